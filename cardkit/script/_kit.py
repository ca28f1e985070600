"""What can be worked out once for a game, and shared by all its rounds."""

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from cardkit._protocol import AnyGame, teams_of


class Kit:
    """A game's cards and seats. In a bitmask of cards, each copy of a card has its own bit."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.seats: int = game.players
        self.sides = sides_of(game)
        self.side_of = {seat: side for side in self.sides for seat in side}
        self.rivals = [[s[0] for s in self.sides if seat not in s] for seat in range(self.seats)]
        self.cards: list[Hashable] = list(game.deck())
        self.copies = dict.fromkeys(self.cards, 0)
        for bit, card in enumerate(self.cards):
            self.copies[card] |= 1 << bit
        self.has_copies = len(self.copies) < len(self.cards)
        self.has_turns, self.has_own_deal = _overrides(game, "turn"), _overrides(game, "deal")
        self.order = self.ranked(game.order)
        self._moves: dict[str, Callable[[Any], Any]] = {}

    def ranked(self, key: Callable[[Any], Any]) -> Callable[[Any], int]:
        """Return a key that sorts as this one does, and breaks ties by the deck's order."""
        return {card: at for at, card in enumerate(sorted(self.copies, key=key))}.__getitem__

    def move(self, word: str) -> Callable[[Any], Any]:
        """Return the function that gives a card's move with that word."""
        if (found := self._moves.get(word)) is None:
            moves = {card: self.game.move(word, card) for card in self.copies}
            found = self._moves[word] = moves.__getitem__
        return found

    def one_of_each(self, cards: Sequence[Any]) -> list[Any]:
        """Return a new list of the cards, without any that is a copy of an earlier one."""
        return [*dict.fromkeys(cards)] if self.has_copies else [*cards]

    def mask(self, test: Callable[[Any], object]) -> int:
        """Return the cards that pass a test."""
        return sum(map(self.copies.__getitem__, filter(test, self.copies)))

    def card(self, bit: int) -> Hashable:
        """Return the card that has this bit."""
        return self.cards[bit.bit_length() - 1]


kit_of = functools.lru_cache(maxsize=64, typed=True)(Kit)


def _overrides(game: object, method: str) -> bool:
    return sum(method in vars(kind) for kind in type(game).__mro__) > 1


def sides_of(game: AnyGame) -> tuple[tuple[int, ...], ...]:
    """Return the seats of each side. Without partners, each seat is a side."""
    return teams_of(game) or tuple((seat,) for seat in range(game.players))
