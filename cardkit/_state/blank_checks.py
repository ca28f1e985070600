"""Checks a step that was run with blank cards, by running it again with other cards in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product
from math import isqrt
from random import Random
from typing import Any, TypeAlias

from cardkit._primitives.rng import Shuffler
from cardkit._state.blanks import Blank, Stopped
from cardkit._state.codes import Codes

Swaps: TypeAlias = dict[int, Any]  # what to put in place of each blank or card, by its id

# The first check of each sort may take this many runs, the second half as many, and so on. So a
# small game is checked thoroughly, and a large one is not slowed much.
_RUNS_FOR_BLANKS = 3_600
_RUNS_FOR_ALIKE = 3_000
_CHECKS_PER_MIX = 8
_RANDOM_RUNS = 100


class Substitutes:
    """Chooses the changes of cards that should make no difference to a step."""

    def __init__(self, codes: Codes) -> None:
        self._cards, self._random = codes.cards, Random(0)
        by_type, by_kind = defaultdict(list), defaultdict(list)
        for code, card in enumerate(codes.cards):
            by_type[type(card)].append(card)
            by_kind[codes.kinds.get(code, code)].append(card)
        self._by_type = list(by_type.values())
        self._alike = [cards for cards in by_kind.values() if len(cards) > 1]
        unique = {id(codes.cards[code]) for code in codes.unique}
        self._repeated = [cards for cards in self._alike if not unique.issuperset(map(id, cards))]
        self._exchanges: list[Swaps] = []
        self._blank_checks = self._alike_checks = 0

    def for_blanks(self, blanks: Sequence[Blank]) -> Iterator[Swaps]:
        """Yield real cards for blanks that the rules held and, as far as is known, never looked at.

        Every card is tried in every blank. So is every pair of cards in every two blanks, or even
        every combination, if there are runs enough. They need not be possible deals: rules that
        never look cannot tell.
        """
        if not blanks:
            return
        cards, ids, choice = self._cards, [*map(id, blanks)], self._random.choice
        self._blank_checks += len(ids) > 1
        runs = max(2 * len(cards), _RUNS_FOR_BLANKS // (self._blank_checks or 1))
        if len(cards) ** len(ids) <= runs:
            for fill in product(cards, repeat=len(ids)):
                yield dict(zip(ids, fill, strict=True))
            return
        # An orthogonal array: modulo a prime, one line passes through any two points.
        prime = next(filter(_is_prime, count(max(len(cards), min(len(ids), isqrt(runs))))))
        slopes = self._random.sample(range(1, prime), min(prime - 1, max(1, runs // prime - 1)))
        for slope, start in product([*slopes, 0], range(prime)):
            yield {at: cards[(start + slope * n) % prime % len(cards)] for n, at in enumerate(ids)}
        for _ in range(min(runs, _RANDOM_RUNS) if len(self._by_type) == 1 else _RANDOM_RUNS):
            # Each type of card is as likely as any other, so that jokers meet each other.
            yield {at: choice(choice(self._by_type)) for at in ids}

    def for_alike_cards(self) -> Iterator[Swaps]:
        """Yield ways to exchange cards that count as alike. At first each becomes every other."""
        if not self._alike:
            return
        if self._alike_checks % _CHECKS_PER_MIX == 0:
            self._exchanges = self._mixed()
        self._alike_checks += 1
        runs = min(len(self._exchanges), max(1, _RUNS_FOR_ALIKE // self._alike_checks))
        for run in range(runs):
            yield self._exchanges[(self._alike_checks + run) % len(self._exchanges)]

    def _mixed(self) -> list[Swaps]:
        """Put each kind's cards in a ring at random, and return each way to turn the rings."""
        for cards in self._alike:
            self._random.shuffle(cards)
        exchanges = [
            {
                id(c): ring[(at + turn) % len(ring)]
                for ring in self._alike
                for at, c in enumerate(ring)
            }
            for turn in range(1, max(map(len, self._alike)))
        ]
        if self._repeated:  # with several decks, two alike cards may also be equal
            exchanges.append({id(card): ring[0] for ring in self._repeated for card in ring})
        return exchanges


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, number))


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
