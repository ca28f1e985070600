"""What all questions about cards share, and the one whose answer is a single card."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cardkit._notation.card_text import cards_and_words
from cardkit.script._declarations import Must
from cardkit.script._events import Clue
from cardkit.script._mistakes import mistake
from cardkit.script._questions import Answer, OpenQuestion, Say

if TYPE_CHECKING:
    from cardkit.script._cards import Cards
    from cardkit.script._round import Round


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
