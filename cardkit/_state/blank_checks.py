"""Checks a step that was run with blank cards, by running it again with other cards in it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum
from itertools import product
from random import Random
from typing import Any, TypeAlias

from cardkit._primitives.rng import Shuffler
from cardkit._state.blanks import Blank, Stopped
from cardkit._state.codes import Codes

Swaps: TypeAlias = dict[int, Any]  # what to put in place of each blank or card, by its id

# The first check of each sort may take this many runs, the second half as many, and so on. So a
# small game is checked thoroughly, and a large one is not slowed much.
_RUNS_FOR_BLANKS = 2_000
_RUNS_FOR_ALIKE = 6_000
_LEAST_WITH_ENUMS = 100  # an enum's members, such as the jokers, are often tested with ``is``


class Substitutes:
    """Chooses the changes of cards that should make no difference to a step."""

    def __init__(self, deck: Sequence[Hashable], codes: Codes) -> None:
        self._cards, self._random = codes.cards, Random(0)
        by_type, by_kind = defaultdict(list), defaultdict(list)
        for code, card in enumerate(codes.cards):
            by_type[type(card)].append(card)
            by_kind[codes.kinds.get(code, code)].append(card)
        self._by_type = list(by_type.values())
        self._alike = [cards for cards in by_kind.values() if len(cards) > 1]
        copies = Counter(deck)
        self._repeated = [cards for cards in self._alike if any(copies[c] > 1 for c in cards)]
        self._least = _LEAST_WITH_ENUMS if any(issubclass(kind, Enum) for kind in by_type) else 2
        self._blank_checks = self._alike_checks = 0

    def for_blanks(self, blanks: Sequence[Blank]) -> Iterator[Swaps]:
        """Yield real cards for blanks that the rules held and, as far as is known, never looked at.

        Every card is tried in every blank. If there are few combinations, all are tried. They need
        not be possible deals: rules that never look cannot tell.
        """
        if not blanks:
            return
        cards, ids, choice = self._cards, [*map(id, blanks)], self._random.choice
        self._blank_checks += len(ids) > 1
        extra = max(self._least, _RUNS_FOR_BLANKS // (self._blank_checks or 1))
        if len(cards) ** len(ids) <= len(cards) + extra:
            for fill in product(cards, repeat=len(ids)):
                yield dict(zip(ids, fill, strict=True))
            return
        starts = [self._random.randrange(len(cards)) for _ in ids]
        for turn in range(len(cards)):
            yield {at: cards[start - turn] for at, start in zip(ids, starts, strict=True)}
        for run in range(extra):
            # Draw from only a few cards, with the rarer types favoured, so that they meet.
            few = [choice(choice(self._by_type)) for _ in range(1 + run % 4)]
            yield {at: choice(few) for at in ids}

    def for_alike_cards(self) -> Iterator[Swaps]:
        """Yield ways to exchange cards that count as alike. At first each becomes every other."""
        if not self._alike:
            return
        self._alike_checks += 1
        for cards in self._alike:
            self._random.shuffle(cards)
        turns = range(0 if self._repeated else 1, max(map(len, self._alike)))
        runs = min(len(turns), max(1, _RUNS_FOR_ALIKE // self._alike_checks))
        for turn in self._random.sample(turns, runs):
            if turn:
                yield {
                    id(card): cards[(place + turn) % len(cards)]
                    for cards in self._alike
                    for place, card in enumerate(cards)
                }
            else:  # with several decks, two alike cards may also be equal
                yield {id(card): cards[0] for cards in self._repeated for card in cards}


def swapped(leaves: Sequence[Any], swaps: Swaps) -> list[Any]:
    """Return the leaves with those changes made."""
    return list(map(swaps.get, map(id, leaves), leaves))


class Repeat(Shuffler):
    """Gives a step the chance that it had before, and stops it if it asks for any other."""

    def __init__(self, requests: Sequence[tuple[Any, Any]], swaps: Swaps) -> None:
        self.left, self._swaps = [*reversed(requests)], swaps

    def randrange(self, stop: int, /) -> int:
        """Return the value that was drawn before."""
        if not self.left or self.left[-1][0] != stop:
            raise Stopped
        value: int = self.left.pop()[1]
        return value

    def _shuffled(self, items: list[Any]) -> list[Any]:
        before = self.left[-1][0] if self.left else None
        if not isinstance(before, list) or swapped(before, self._swaps) != items:
            raise Stopped
        return swapped(self.left.pop()[1], self._swaps)
