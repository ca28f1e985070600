"""The questions whose answers are several cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any

from cardkit._protocol.groups import Group
from cardkit.script._card_questions import CardQuestion
from cardkit.script._declarations import Must
from cardkit.script._mistakes import mistake
from cardkit.script._questions import Answer, Say

if TYPE_CHECKING:
    from cardkit.script._cards import Cards
    from cardkit.script._round import Round

_MOST_GROUPS = 50_000  # that are tested one by one


class SeveralCards(CardQuestion):
    """A choice of some cards, as one move."""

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
        may: str | None,
        prompt: str,
        say: Say,
    ) -> None:
        self.round, self.seat, self.musts, self.prompt, self.say = round_, seat, musts, prompt, say
        self.source, self.to, self.word = source, source if to is None else to, word
        self.sizes, self.alike, self.fit, self.is_strict = sizes, alike, fit, may is not None
        cards = self.options()
        for _, allowed, _ in self.verdicts() if musts else ():
            cards = allowed
        self.offer(self.first_moves(cards), may)

    def first_moves(self, cards: Sequence[Any]) -> Sequence[Any]:
        """Return the moves, given the cards that the rules allow."""
        return self.has_enough(cards)

    def how_many(self) -> str:
        least, most = self.sizes
        count = most if least == most else f"{least} to {most}" if least else f"up to {most}"
        return "a card" if count == 1 else f"{count} cards"

    def has_enough(self, cards: Sequence[Any]) -> Sequence[Any]:
        """Return the groups that can be made from these cards."""
        least, most = self.sizes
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
        is_group = isinstance(move, Group)
        return (move, move.cards, move.cards, None) if is_group else (move, None, (), None)

    def words(self) -> str:
        return super().words() + (f" You must {self.fit.words}." if self.fit else "")

    def every_move(self) -> Sequence[Any]:
        return Group.any_of(self.word, self.round.kit.cards, *self.sizes) + self._words_for_nothing

    def moves_of(self, cards: Sequence[Any]) -> Sequence[Any]:
        return [Group(self.word, cards)]


class OneAtATime(SeveralCards):
    """A choice of a fixed number of cards, with a move for each."""

    def first_moves(self, cards: Sequence[Any]) -> Sequence[Any]:
        self.cards_needed, self._left = self.sizes[0], [*cards]
        return self._list_moves() if len(cards) >= self.cards_needed else []

    def _list_moves(self) -> list[Any]:
        self._kinds = self.round.kit.one_of_each(self._left)
        return [*map(self.round.kit.move(self.word), self._kinds)]

    def options(self) -> Sequence[Any]:
        cards = super().options()
        return [*(Counter(cards) - Counter(self.chosen)).elements()] if self.chosen else cards

    def has_enough(self, cards: Sequence[Any]) -> Sequence[Any]:
        more = self.sizes[0] - len(self.chosen)
        return Group.any_of(self.word, cards, more, more)

    def answer(self, move: Any, at: int | None) -> Answer:
        at = self.moves.index(move) if at is None else at
        self._left.remove(card := self._kinds[at])
        self.chosen = (*self.chosen, card)
        if len(self.chosen) == self.cards_needed:
            group = Group(self.word, self.chosen)
            return group, group.cards, group.cards, None
        if card not in self._left:
            del self._kinds[at]
            self.moves = [*self.moves[:at], *self.moves[at + 1 :]]
        else:  # its move is now listed where its next copy lies
            self.moves = self._list_moves()
        return move, None, (), None

    def early_moves(self) -> Sequence[Any]:
        return self.has_enough(self._left)

    def words(self) -> str:
        more = self.cards_needed - len(self.chosen)
        return super().words() + (f" You need {more} more." if self.chosen else "")

    def refusal(self, typed: Sequence[str]) -> str | None:
        more = self.cards_needed - len(self.chosen)
        is_too_many = 0 < more < len({*typed} & {*map(str, self.round.kit.copies)})
        return f"choose {more} more to {self.word}" if is_too_many else super().refusal(typed)

    def every_move(self) -> Sequence[Any]:
        return [*map(self.round.kit.move(self.word), self.round.kit.copies)]

    def moves_of(self, cards: Sequence[Any]) -> Sequence[Any]:
        left = Counter(cards) - Counter(self.chosen)
        return [*map(self.round.kit.move(self.word), left)][:1]
