"""Cards that were drawn together, and that are decided only as far as they are asked about."""

from __future__ import annotations

import operator
from collections.abc import (
    Callable,
    Hashable,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    ValuesView,
)
from itertools import groupby
from typing import Any, Generic, NoReturn, Self

from cardkit._primitives.cards import C, in_order
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import CardNotFoundError
from cardkit.odds._counting import Column
from cardkit.odds._known import Known
from cardkit.odds._ways import Shuffles, Way


class Hand(Generic[C]):
    """The cards of a `Shoe.draw`, in no order.

    ``hand[kind]`` is how many cards are of a kind, and ``kind in hand`` whether any is. A kind that
    is not in the deck is an error. ``+`` and ``-`` take another hand, a list of cards or counts.
    Taking away a card that is not held raises `~cardkit.CardNotFoundError`.

    Only a hand of one card can be iterated, as in ``[card] = shoe.draw()``. `count`, `sum` and
    `pattern` are quick, since they decide no more than their answer. `sorted`, `values` and `items`
    decide every card.
    """

    __slots__ = ("_draws", "_extra", "_shuffles", "_size", "_way")

    def __init__(
        self,
        way: Way,
        shuffles: Shuffles,
        draws: tuple[tuple[int, int], ...],  # the shuffle and the number of each
        size: int,
        extra: tuple[tuple[int, int], ...] = (),  # each kind added or taken away, and how many
    ) -> None:
        self._way, self._shuffles = way, shuffles
        self._draws, self._size, self._extra = draws, size, extra

    def __getitem__(self, kind: C) -> int:
        try:
            column = self._way.kinds.column(kind)
        except Exception as error:
            self._way.refuse(error)
        return self._total(column)

    def __contains__(self, kind: C) -> bool:
        return self[kind] > 0

    def count(self, test: Callable[[C], object]) -> int:
        """Return how many cards pass a test."""
        return self._total(self._column(test, bool))

    def sum(self, value: Callable[[C], int] | None = None) -> int:
        """Return the total of a whole number for each card, which by default is the card itself."""
        return self._total(self._column(_itself if value is None else value, operator.index))

    def pattern(self, by: Callable[[C], Hashable] | None = None) -> tuple[int, ...]:
        """Group the cards by a function, or else by kind, and return the sizes, largest first.

        By rank, a full house is ``(3, 2)``.
        """
        labels: dict[Hashable, int] = {}
        column = self._column(
            _itself if by is None else by, lambda label: labels.setdefault(label, len(labels))
        )
        shuffles, numbers = zip(*self._draws, strict=True)
        if not self._extra and len(set(shuffles)) == 1:
            return (*self._way.step(self._shuffles, shuffles[0], Known.pattern, (numbers, column)),)
        counts = [self._total(tuple(n == label for n in column)) for label in set(column)]
        return tuple(sorted(filter(None, counts), reverse=True))

    def total(self) -> int:
        """Return how many cards there are."""
        return self._size

    def sorted(self, key: Callable[[C], Any] | None = None) -> list[C]:
        """Return every card, as Python sorts them. Playing cards go by rank, then by suit."""
        kinds, held = self._way.kinds, []
        cards = kinds.cards
        for kind, count in self._runs():
            if count == 1:
                held.append(cards[kind])
            else:
                held += [cards[kind]] * count
        try:
            return sorted(held, key=key or kinds.order)
        except TypeError:
            return in_order(held, key, ace_high=False)

    def items(self) -> ItemsView[C, int]:
        """Return each kind in the hand, with how many there are of it."""
        if self._way.kinds.has_twins:
            self._way.refuse(
                "items() cannot list cards that are equal and yet differ: use hand.sorted(), or "
                "say what matters about a card with by="
            )
        return self._counts().items()

    def values(self) -> ValuesView[int]:
        """Return how many there are of each kind in the hand."""
        return self._counts().values()

    def __add__(self, other: Hand[C] | Mapping[C, int] | Iterable[C]) -> Hand[C]:
        if isinstance(other, Hand) and other._shuffles is self._shuffles:
            draws, extra = self._draws + other._draws, self._extra + other._extra
            return Hand(self._way, self._shuffles, draws, self._size + other._size, extra)
        return self._with(self._numbers(other, are_new=True))

    def __sub__(self, other: Hand[C] | Mapping[C, int] | Iterable[C]) -> Hand[C]:
        hand, kinds = self._with([]), self._way.kinds
        for kind, count in self._numbers(other):
            held = hand._total(tuple(k == kind for k in range(len(kinds.cards))))
            if held < count:
                error = CardNotFoundError(
                    f"cannot take {count:,} of {quoted(kinds.cards[kind])} from a hand that has "
                    f"{held or 'none'}: test 'card in hand' first, or take at most hand[card]"
                )
                if sum(kinds.column(kinds.cards[kind])) > 1:  # it may hold one that is equal
                    self._way.refuse(error)
                raise error
            hand = hand._with([(kind, -count)])
        return hand

    def __iadd__(self, other: Hand[C] | Mapping[C, int] | Iterable[C]) -> Self:
        return self._become(self + other)

    def __isub__(self, other: Hand[C] | Mapping[C, int] | Iterable[C]) -> Self:
        return self._become(self - other)

    def __deepcopy__(self, _: object) -> Hand[C]:
        return self._with([])

    def __bool__(self) -> bool:
        return self._size > 0

    def __iter__(self) -> Iterator[C]:
        if self._size > 1:
            self._way.refuse(
                "a hand of several cards has no order: use hand.sorted() for its cards, "
                "hand.sum(value) or hand.count(test) to add up, or shoe.deal(count) for an order"
            )
        runs = self._runs()
        return iter((self._way.kinds.cards[runs[0][0]],) if runs else ())

    elements = __reversed__ = __iter__

    def __len__(self) -> int:
        if self._size > 1:
            self._way.refuse(
                "len of a hand could mean two things: use hand.total() for its cards, or "
                "len(hand.pattern()) for its kinds. To list its cards, use hand.sorted()"
            )
        return self._size

    def __eq__(self, other: object) -> NoReturn:
        self._way.refuse(
            "a hand cannot be compared: compare hand.sorted(), or use [card] = shoe.draw()"
        )

    def __repr__(self) -> str:
        if self._way.in_use is not self._shuffles:
            return f"<Hand of {self._size:,}>"
        cards = self._way.kinds.cards
        return f"Hand({[cards[kind] for kind, n in sorted(self._runs()) for _ in range(n)]})"

    def _become(self, other: Hand[C]) -> Self:
        self._way.move(self._shuffles)  # so that no attempt or function of a card can change it
        self._draws, self._size, self._extra = other._draws, other._size, other._extra
        return self

    def _with(self, runs: Sequence[tuple[int, int]]) -> Hand[C]:
        size = self._size + sum(count for _, count in runs)
        return Hand(self._way, self._shuffles, self._draws, size, (*self._extra, *runs))

    def _numbers(self, cards: object, are_new: bool = False) -> Sequence[tuple[int, int]]:
        if not isinstance(cards, Hand):
            try:
                return self._way.kinds.numbers(cards, are_new)
            except Exception as error:
                self._way.refuse(error)
        if cards._shuffles is not self._shuffles:
            self._way.refuse_use()
        return cards._runs()

    def _runs(self) -> Sequence[tuple[int, int]]:
        """Decide every card, and return each kind's number with how many there are."""
        if len(self._draws) == 1 and not self._extra:
            [(at, number)] = self._draws
            return self._way.step(self._shuffles, at, Known.reveal, (number,))  # type: ignore[no-any-return]
        runs: list[tuple[int, int]] = []
        for at, number in self._draws:
            runs += self._way.step(self._shuffles, at, Known.reveal, (number,))
        counts: dict[int, int] = {}
        for kind, count in *runs, *self._extra:
            counts[kind] = counts.get(kind, 0) + count
        return [run for run in counts.items() if run[1]]

    def _counts(self) -> dict[C, int]:
        cards = self._way.kinds.cards
        counts: dict[C, int] = {}
        for kind, count in self._runs():
            counts[cards[kind]] = counts.get(cards[kind], 0) + count
        return counts

    def _total(self, column: Column) -> int:
        total = 0
        for kind, count in self._extra:
            total += column[kind] * count
        for at, draws in groupby(self._draws, _SHUFFLE):
            numbers = tuple(map(_NUMBER, draws))
            total += self._way.step(self._shuffles, at, Known.total, (numbers, column))
        return total

    def _column(self, function: Callable[[C], Any], number: Callable[[Any], int]) -> Column:
        if self._way.in_use is not self._shuffles:
            self._way.refuse_use()
        try:
            return self._way.column(function, number)
        except Exception as error:  # it may be about a card that is not in the hand
            self._way.refuse(error)


_SHUFFLE, _NUMBER = operator.itemgetter(0), operator.itemgetter(1)


def _itself(card: Any) -> Any:
    return card
