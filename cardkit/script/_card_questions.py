"""The questions whose answers are cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cardkit._notation.card_text import cards_and_words
from cardkit._protocol.groups import Group
from cardkit.script._declarations import Must
from cardkit.script._events import Clue
from cardkit.script._mistakes import mistake
from cardkit.script._questions import Answer, OpenQuestion, Say

if TYPE_CHECKING:
    from cardkit.script._cards import Cards
    from cardkit.script._round import Round

_MOST_GROUPS = 50_000  # that are tested one by one


class CardQuestion(OpenQuestion):
    """A choice among the cards in one place."""

    source: Cards[Any]
    is_strict: bool  # whether its rules bind even a player who cannot obey them

    def how_many(self) -> str:
        """Say how many cards are wanted."""
        return "a card"

    def options(self) -> Sequence[Any]:
        """Return the cards to choose among, before any rule is applied."""
        if not self.source._seen_by >> self.seat & 1:
            raise mistake(
                f"seat {self.seat} cannot see {self.source._name}, and so cannot choose its cards: "
                "have the player pick a position, or move a card with at_random=True"
            )
        return self.source._look()

    def has_enough(self, cards: Sequence[Any]) -> object:
        """Say whether a move can be made from these cards."""
        return cards

    def verdicts(self) -> Iterator[tuple[Must[Any], Sequence[Any], bool]]:
        """Yield each rule, the cards that are left after it, and whether it binds."""
        return self.obeyed(self.options(), self.is_strict, self.has_enough)

    def narrowing(self) -> Iterator[Must[Any]]:
        """Yield the rules that rule out one of the cards."""
        count = len(self.options())
        for must, left, _ in self.verdicts():
            if count > (count := len(left)):
                yield must

    def words(self) -> str:
        rules = [must.words for must in self.narrowing()]
        if self.moves[0] in self._words_for_nothing:
            cannot = rules[-1] if rules else f"{self.word} {self.how_many()}"
            return f"You cannot {cannot}, so {self.moves[0]}."
        instead = f", or {self.may}." if self.may else "."
        if not rules:
            return self.prompt or f"{self.word.capitalize()} {self.how_many()}{instead}"
        return f"{self.prompt} You must {', and '.join(rules)}{instead}".lstrip()

    def refusal(self, typed: Sequence[str]) -> str | None:
        text = f" {' '.join(typed)} "
        spelt = {card: " ".join(cards_and_words(str(card))) for card in self.round.kit.copies}
        for card in [card for card, words in spelt.items() if f" {words} " in text]:
            if card not in self.source:
                is_own = self.source._is_hand
                return (
                    f"you do not hold {card}" if is_own else f"{card} is not there to {self.word}"
                )
            if card not in self.options():
                return f"you have already chosen {card}"
            for must, left, _ in self.verdicts():
                if card not in left:
                    return f"you must {must.words}"
        return None


class OneCard(CardQuestion):
    """A choice of one card."""

    def __init__(
        self,
        round_: Round,
        seat: int,
        musts: Sequence[Must[Any]],
        source: Cards[Any],
        to: Cards[Any] | None,
        word: str,
        ways: Callable[[Any], Mapping[Any, Any]] | None,
        may: str | None,
        otherwise: str | None,
        prompt: str,
        say: Say,
    ) -> None:
        self.round, self.seat, self.musts, self.prompt, self.say = round_, seat, musts, prompt, say
        self.source, self.to = source, source if to is None else to
        self.word, self.ways, self.may, self.otherwise = word, ways, may, otherwise
        self.is_strict = bool(may or otherwise)
        cards = self.options()
        for must in musts:
            if (allowed := [*filter(must.allows, cards)]) or self.is_strict:
                cards = allowed
        self.cards = self.values = round_.kit.one_of_each(cards)
        moves = self._each_way(ways) if ways else [*map(round_.kit.move(word), self.cards)]
        self.offer(moves, may, otherwise)

    def _each_way(self, ways: Callable[[Any], Mapping[Any, Any]]) -> list[Any]:
        """Return every card's moves, with those of one type together. Note what each one means."""
        moves, self.values, cards = list[Any](), [], []
        for card in self.cards:
            moves += (own := ways(card))
            self.values += own.values()
            cards += [card] * len(own)
        self.cards = cards
        if len(kinds := [*dict.fromkeys(map(type, moves))]) > 1:
            order = sorted(range(len(moves)), key=lambda at: kinds.index(type(moves[at])))
            for each in moves, self.values, cards:
                each[:] = map(each.copy().__getitem__, order)
        return moves

    def answer(self, move: Any, at: int | None) -> Answer:
        at = self.moves.index(move) if at is None else at
        clue = None if self.round.clues is None else self._clue(at == len(self.cards))
        if at == len(self.cards):
            return move, None, (), clue
        return move, self.values[at], (self.cards[at],), clue

    def _clue(self, has_declined: bool) -> Clue | None:
        """Return the cards that the player has shown that they lack."""
        if has_declined and (self.may or (self.ways and self._has_allowed_card())):
            return None
        mask, lacks, obeyed = self.round.kit.mask, 0, []
        for must, _, binds in self.verdicts():
            if binds:
                obeyed.append(must)
            else:
                lacks |= mask(_all_of([*obeyed, must]))
        lacks = mask(_all_of(obeyed)) if has_declined else lacks
        return Clue(lacks) if lacks else None

    def refusal(self, typed: Sequence[str]) -> str | None:
        has_several = sum(str(card) in typed for card in set(self.options())) > 1
        return super().refusal(typed) or (
            f"{self.word} one card at a time" if has_several else None
        )

    def _has_allowed_card(self) -> bool:
        return any(map(_all_of(self.musts), self.options()))

    def every_move(self) -> Sequence[Any]:
        kit = self.round.kit
        moves = self.moves if self.ways else map(kit.move(self.word), kit.copies)
        return [*moves, *self._words_for_nothing]

    def moves_of(self, cards: Sequence[Any]) -> Sequence[Any]:
        return [move for move, card in zip(self.moves, self.cards, strict=False) if card in cards]


def _all_of(musts: Sequence[Must[Any]]) -> Callable[[Any], object]:
    if len(musts) == 1:
        return musts[0].allows
    return lambda card: all(must.allows(card) for must in musts)


class SeveralCards(CardQuestion):
    """A choice of some cards, as one move or one at a time."""

    def __init__(
        self,
        round_: Round,
        seat: int,
        musts: Sequence[Must[Any]],
        source: Cards[Any],
        to: Cards[Any] | None,
        word: str,
        sizes: tuple[int, int],
        alike: Callable[[Any], Hashable] | None,
        fit: Must[Any] | None,
        one_at_a_time: bool,
        may: str | None,
        prompt: str,
        say: Say,
    ) -> None:
        self.round, self.seat, self.musts, self.prompt, self.say = round_, seat, musts, prompt, say
        self.source, self.to, self.word = source, source if to is None else to, word
        self.sizes, self.alike, self.fit, self.is_strict = sizes, alike, fit, may is not None
        self.may, (least, most) = may, sizes
        self.cards_needed = most * one_at_a_time
        if one_at_a_time and (least != most or not most or alike or fit or may):
            raise mistake("one_at_a_time takes a fixed number of cards, with no alike, fit or may")
        self.cards = [*self.options()]
        for _, allowed, _ in self.verdicts() if musts else ():
            self.cards = [*allowed]
        if one_at_a_time:
            self._kinds = round_.kit.one_of_each(self.cards) if len(self.cards) >= most else []
            self.offer([*map(round_.kit.move(word), self._kinds)], None)
        else:
            self.offer(self.has_enough(self.cards), may)

    def how_many(self) -> str:
        least, most = self.sizes
        count = most if least == most else f"{least} to {most}" if least else f"up to {most}"
        return "a card" if count == 1 else f"{count} cards"

    def options(self) -> Sequence[Any]:
        cards = super().options()
        return [*(Counter(cards) - Counter(self.chosen)).elements()] if self.chosen else cards

    def has_enough(self, cards: Sequence[Any]) -> Sequence[Any]:
        """Return the groups that can be made from these cards."""
        least, most = self.sizes[0] - len(self.chosen), self.sizes[1] - len(self.chosen)
        if self.alike is None and self.fit is None:
            return Group.any_of(self.word, cards, least, most)
        kinds: dict[Hashable, list[Any]] = {}
        for card in cards:
            kinds.setdefault(self.alike and self.alike(card), []).append(card)
        runs = [
            Group.any_of(self.word, run, least, most) for run in kinds.values() if run[least - 1 :]
        ]
        if sum(map(len, runs)) > _MOST_GROUPS:
            raise mistake(f"there are over {_MOST_GROUPS:,} groups of cards to test: allow fewer")
        groups = dict.fromkeys(group for run in runs for group in run)
        return [group for group in groups if not self.fit or self.fit.allows(group.cards)]

    def answer(self, move: Any, at: int | None) -> Answer:
        if self.cards_needed:
            at = self.moves.index(move) if at is None else at
            self.cards.remove(card := self._kinds[at])
            self.chosen = (*self.chosen, card)
            if len(self.chosen) < self.cards_needed:
                if card not in self.cards:
                    del self._kinds[at]
                    self.moves = [*self.moves[:at], *self.moves[at + 1 :]]
                return move, None, (), None
            move = Group(self.word, self.chosen)
        if not isinstance(move, Group):
            return move, None, (), None
        return move, move.cards, move.cards, None

    def early_moves(self) -> Sequence[Any]:
        return self.has_enough(self.cards) if self.cards_needed else self.moves

    def words(self) -> str:
        more = f" You need {self.cards_needed - len(self.chosen)} more." if self.chosen else ""
        return super().words() + (f" You must {self.fit.words}." if self.fit else more)

    def refusal(self, typed: Sequence[str]) -> str | None:
        left = self.cards_needed - len(self.chosen)
        is_too_many = 0 < left < len({*typed} & {*map(str, self.round.kit.copies)})
        return f"choose {left} more to {self.word}" if is_too_many else super().refusal(typed)

    def every_move(self) -> Sequence[Any]:
        kit = self.round.kit
        if self.cards_needed:
            return [*map(kit.move(self.word), kit.copies)]
        return Group.any_of(self.word, kit.cards, *self.sizes) + self._words_for_nothing

    def moves_of(self, cards: Sequence[Any]) -> Sequence[Any]:
        if not self.cards_needed:
            return [Group(self.word, cards)]
        left = Counter(cards) - Counter(self.chosen)
        return [*map(self.round.kit.move(self.word), left)][:1]
