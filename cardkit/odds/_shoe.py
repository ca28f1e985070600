"""The shuffled cards that a question draws from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Generic, NoReturn, TypeVar, TypeVarTuple

from cardkit._primitives.cards import C
from cardkit._primitives.error_text import counted, quoted, whole_number
from cardkit._primitives.errors import ArgumentError, CardNotFoundError, NotEnoughCardsError
from cardkit.odds._answers import T, hashable
from cardkit.odds._hand import Hand
from cardkit.odds._known import OUT, SHOE, Known
from cardkit.odds._ways import EveryWay, Way

V = TypeVar("V")
R = TypeVarTuple("R")  # the rest of a question's arguments


class Shoe(Generic[C]):
    """The shuffled cards that `chances` gives to a question. ``len`` is how many are left.

    cardkit builds it; you only draw from it.
    """

    __slots__ = ("_shuffles", "_size", "_way")

    def __init__(self, way: Way, known: Known, size: int) -> None:
        self._way, self._shuffles, self._size = way, [known], size
        way.in_use = self._shuffles

    def draw(self, count: int = 1) -> Hand[C]:
        """Take cards from the top, as a `Hand`, which has no order."""
        if type(count) is not int or not 0 <= count <= self._size:
            count = self._at_most_all(count)
        way, shuffles = self._way, self._shuffles
        way.step(shuffles, -1, way.draw, (number := way.move(shuffles), count))
        self._size -= count
        return Hand(way, shuffles, ((len(shuffles) - 1, number),), count)

    def deal(self, count: int = 1) -> list[C]:
        """Take cards from the top, as a list in the order dealt.

        Every order of every card is a way to go through, so use `draw` where order does not matter.
        """
        cards, way, shuffles = [], self._way, self._shuffles
        for _ in range(self._at_most_all(count)):
            [(kind, _)] = way.step(shuffles, -1, Known.deal, (way.move(shuffles), 1))
            cards.append(way.kinds.cards[kind])
            self._size -= 1
        return cards

    def put_back(self, cards: Hand[C] | Mapping[C, int] | Iterable[C]) -> None:
        """Return cards that were drawn, and shuffle the whole shoe.

        Give a hand, a list of cards, or counts. The hand that they came from does not change.
        """
        self._return(cards, SHOE, in_order=False)
        # Deciding a few cards that stay out is quicker than following those that went back.
        while (at := self._shuffles[-1].cheap_to_decide()) is not None:
            self._way.step(self._shuffles, -1, Known.split, (at, self._way.dealer.own_kind))
        self._shuffle()

    def put_on_bottom(self, cards: Hand[C] | Mapping[C, int] | Iterable[C]) -> None:
        """Put cards that were drawn under the shoe, without shuffling it.

        A list goes in its own order, with its last card lowest. A hand, a set or counts go in a
        random order. The hand that they came from does not change: write ``hand -= cards``.
        """
        lowest = max([SHOE, *(piece.place for piece in self._shuffles[-1].pieces)])
        self._return(cards, lowest + 1, in_order=not isinstance(cards, Hand | Mapping | Set))

    def choice(self, options: Sequence[V]) -> V:
        """Return one of the options, each as likely as any other. It takes no card."""
        if not isinstance(options, Sequence) or not options:
            raise ArgumentError(f"choice takes a list of options, not {quoted(options)}")
        self._way.move(self._shuffles)
        return options[self._way.choose(self._shuffles, len(options))]

    def attempt(self, question: Callable[[Shoe[C], *R], T], *arguments: *R) -> T:
        """Return the answer to ``question(shoe, *arguments)``, then shuffle its cards back.

        Only the answer is remembered, so the work of several attempts adds up and does not
        multiply. The inner question uses the shoe that it is given, and no hand from outside it.
        If it raises an exception, its cards go back too, and the caller may catch that.
        If a hand that is still out is not fully known, the answer would be evidence about it: the
        result is then still exact, but the work does multiply.
        """
        if not callable(question):
            raise ArgumentError(f"attempt takes a function of a shoe, not {quoted(question)}")
        self._way.move(self._shuffles)
        way, size = self._way, self._size
        start = self._shuffles[-1].moved(lambda piece: piece.place - (piece.place < SHOE))
        untouched = all(p.place == SHOE and not p.draws for p in start.pieces if p.place >= SHOE)
        answer: T
        inner = None
        try:
            if isinstance(way, EveryWay) and untouched and start.is_out_decided:
                start = start.shuffled()
                given = [("the attempt", question), ("an argument of shoe.attempt", arguments)]
                answer = way.attempt(
                    self._shuffles, lambda w: question(Shoe(w, start, size), *arguments), given
                )
                return answer
            inner = Shoe[C](way, start, size)
            answer = question(inner, *arguments)
            try:
                return hashable(answer, "an answer")
            except ArgumentError as error:
                way.refuse(error)
        finally:
            if inner is not None:
                # Its first shuffle is this one, which may have told it about the hands outside.
                self._shuffles[-1] = inner._shuffles[0].moved(lambda p: p.place + (p.place < SHOE))
            way.in_use = self._shuffles
            self._shuffle()

    def __len__(self) -> int:
        return self._size

    def __reduce__(self) -> NoReturn:
        self._way.refuse("a shoe cannot be copied: to try something and undo it, use shoe.attempt")

    def _at_most_all(self, count: int) -> int:
        if type(count) is not int or count < 0:
            count = whole_number("the number of cards", count)
        if count > self._size:
            raise NotEnoughCardsError(
                f"cannot draw {counted(count, 'card')}: the shoe has {self._size:,} left"
            )
        return count

    def _shuffle(self) -> None:
        known = self._shuffles[-1]
        if known.is_out_decided:
            self._shuffles.append(known.shuffled())
        else:
            self._shuffles[-1] = known.moved(lambda piece: min(piece.place, SHOE))

    def _return(self, cards: Any, place: int, in_order: bool) -> None:
        self._way.move(self._shuffles)
        if isinstance(cards, Hand) and (draws := self._draws_if_all_out(cards)):
            self._shuffles[-1] = self._shuffles[-1].moved(
                lambda piece: place if draws.intersection(piece.draws) else piece.place
            )
            self._size += cards.total()
            return
        try:
            runs = cards._runs() if isinstance(cards, Hand) else self._way.kinds.numbers(cards)
            for layer, (kind, count) in enumerate(runs):
                self._return_kind(kind, count, place + layer * in_order)
        except Exception as error:
            self._way.refuse(error)

    def _draws_if_all_out(self, hand: Hand[C]) -> set[int]:
        """Return a hand's draws, if it is just those and can go back without being decided."""
        draws = {number for shuffle, number in hand._draws if shuffle == len(self._shuffles) - 1}
        pieces = self._shuffles[-1].pieces
        out = sum(p.size for p in pieces if p.place == OUT and draws.intersection(p.draws))
        is_just_those = hand._shuffles is self._shuffles and not hand._extra
        return draws if is_just_those and out == hand.total() else set()

    def _return_kind(self, kind: int, count: int, place: int) -> None:
        """Look through the cards that are out until enough of this kind are found."""
        lacking = count
        while lacking:
            known = self._shuffles[-1]
            pieces = enumerate(known.pieces)
            out = [(p.kinds, at) for at, p in pieces if p.place == OUT and p.kinds >> kind & 1]
            if not out:
                raise CardNotFoundError(
                    f"cannot put back {count:,} of {quoted(self._way.kinds.cards[kind])}: "
                    f"{count - lacking or 'none'} had been drawn"
                )
            piece = known.pieces[at := min(out)[1]]
            if piece.is_decided:
                size = min(lacking, piece.size)
                self._shuffles[-1], lacking = (
                    known.cut(at, size, piece.draws, place),
                    lacking - size,
                )
            else:
                is_it = tuple(k == kind for k in known.dealer.own_kind)
                self._way.step(self._shuffles, -1, Known.split, (at, is_it))
        self._size += count
