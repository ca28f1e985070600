"""Whole numbers that stand for a game's cards, and for the other leaves of its states."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum
from typing import Any

from cardkit._primitives.cards import Card
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._state.fields import fields_of
from cardkit._state.stand_ins import Alike


def grouped(deck: Iterable[Hashable], by: Callable[[Any], Hashable]) -> list[list[Any]]:
    """Sort cards into the groups that count as one. Cards of different types never do."""
    groups = defaultdict(list)
    for card in deck:
        groups[type(card), by(card)].append(card)
    return list(groups.values())


class Codes:
    """Gives each value a *code*. The cards come first.

    Cards that count as one have one *kind*. If every field of theirs is the same, they share a
    code, which is that kind. Otherwise each has a stand-in with a code of its own, and the first of
    those codes is the kind. Each of the ``constants`` has its own code too, so it stays itself.
    """

    def __init__(
        self,
        deck: Sequence[Hashable],
        by: Callable[[Any], Hashable],
        constants: Iterable[object],
        stops: list[Any],
    ) -> None:
        self.values: list[Any] = []
        self.deck: list[int] = []  # each card's code, in rising order, as in any pool
        self.kinds: dict[int, int] = {}  # of the stand-ins
        self.kind_of_card: dict[int, int] = {}  # by the id of each real card
        for cards in grouped(deck, by):
            kind, first = len(self.values), cards[0]
            of_type: Any = type(first)
            if of_type.__hash__ is object.__hash__ and not isinstance(first, Card | Enum | None):
                raise UnsupportedGameError(
                    f"a {of_type.__name__} is equal only to itself, and might change in play: "
                    "make the cards frozen values"
                )
            self.kind_of_card |= dict.fromkeys(map(id, cards), kind)
            if len({*map(fields_of, cards)}) == 1:
                self.values.append(first)
                self.deck += [kind] * len(cards)
            else:
                self.values += Alike(cards, stops).stand_ins
                self.deck += range(kind, len(self.values))
                self.kinds |= dict.fromkeys(range(kind, len(self.values)), kind)
        self.cards, self.real_cards = tuple(self.values), deck
        own = {*map(id, self.values)}
        self.values += [value for value in constants if id(value) not in own]
        self.by_id = {id(value): code for code, value in enumerate(self.values)}
        self._by_fields: dict[Hashable, int] = {}

    def of(self, value: object) -> int:
        """Return the code of a value."""
        if (code := self.by_id.get(id(value))) is None:
            code = self._by_fields.setdefault(fields_of(value), len(self.values))
            if code == len(self.values):
                self.values.append(value)
                self.by_id[id(value)] = code
        return code

    def take(self, pool: list[int], kind: int) -> int:
        """Take a card of that kind out of a pool, and return its code."""
        return pool.pop(bisect_left(pool, kind))
