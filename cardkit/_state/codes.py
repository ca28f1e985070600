"""Whole numbers that stand for a game's cards, and for the other leaves of its states."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from numbers import Number
from typing import Any

from cardkit._primitives.errors import UnsupportedGameError


class Codes:
    """Gives each value a *code*. Cards that count as alike have one *kind*: the first one's code.

    The deck's cards get the first codes, in order. Cards are alike if ``by`` gives the same for
    them, or without ``by`` if they are equal. Two equal objects still have a code each, since
    ``is`` tells them apart. A number that is in no pile or deck is never taken for a card.
    """

    def __init__(self, deck: Sequence[Hashable], by: Callable[[Any], Hashable] | None) -> None:
        self.values: list[Any] = list({id(card): card for card in deck}.values())
        self.cards = tuple(self.values)
        self.by_id = {id(card): code for code, card in enumerate(self.cards)}
        self.by_value: dict[tuple[type, Hashable], int] = {}
        self.has_numbers = any(isinstance(card, Number) for card in self.cards)
        for code, card in enumerate(self.cards):
            of_type: Any = type(card)
            if of_type.__hash__ is object.__hash__ and card is not None:
                raise UnsupportedGameError(
                    f"a {of_type.__name__} is equal only to itself, and might change in play: "
                    "make the cards frozen values"
                )
            if not isinstance(card, Number):
                self.by_value.setdefault((of_type, card), code)
        self._copies = Counter(deck)
        self.group(by)

    def group(self, by: Callable[[Any], Hashable] | None) -> None:
        """Sort the cards into kinds."""
        firsts: dict[Hashable, int] = {}
        keys: list[Any] = [by(card) if by else (type(card), card) for card in self.cards]
        kinds = [firsts.setdefault(key, code) for code, key in enumerate(keys)]
        # It lacks any code that is its own kind.
        self.kinds = {code: kind for code, kind in enumerate(kinds) if code != kind}
        self.alike = {*self.kinds, *self.kinds.values()}  # the cards that share a kind
        self.unique = {code for code in self.alike if self._copies[self.cards[code]] == 1}

    def of_card(self, card: Hashable) -> int:
        """Return the code of something that lies in a pile or a deck."""
        code = self.by_id.get(id(card))
        return self.of_value(card) if code is None else code

    def of_value(self, value: Hashable) -> int:
        """Return the code of a value, which is a card's only if it is not a number."""
        code = self.by_value.setdefault((type(value), value), len(self.values))
        if code == len(self.values):
            self.values.append(value)
            self.by_id.setdefault(id(value), code)
        return code

    def take(self, pool: list[int], kind: int) -> tuple[int, int]:
        """Take a card of that kind out of a pool. Return its code, and how many there were.

        Of alike cards it takes the one with the most copies, so that equal cards come last.
        """
        kinds = self.kinds
        alike = [c for c in pool if kinds.get(c, c) == kind] if kinds else [kind] * pool.count(kind)
        if not alike:
            return kind, 0
        pool.remove(code := alike[0] if alike[0] == alike[-1] else max(alike, key=alike.count))
        return code, len(alike)

    def of_loose(self, value: Hashable) -> int:
        """Return the code of something that lies in no pile or deck."""
        is_number = self.has_numbers and isinstance(value, Number)
        return self.of_value(value) if is_number else self.of_card(value)
