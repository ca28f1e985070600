"""Finds what a finished hand is worth, by having the game's own ``score`` score it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardkit.script import Place, Tabletop
from cardkit.script._declarations import UNSET
from cardkit.script._kit import Kit
from cardkit.script._round import Round, Start, Stop
from cardkit.tricks._rules import POINTS, TAKEN, TRICKS


class NotUnderstoodError(Exception):
    """The game has a rule that the playouts cannot follow. The message says which."""


class _Unknown:
    """Stands for cards that a playout does not track. Any use of it raises an error."""

    __len__ = None


class _Scratch(Round):
    """A table with nothing on it but facts, totals and the cards that have been taken."""

    is_unwatched = True
    taken: list[Any]

    def place(self, place: Place, seat: int | None) -> Any:
        return self.taken[seat] if place == TAKEN and seat is not None else _Unknown()


class Scoring(dict[int, list[float]]):
    """For each *result* of a hand, every seat's lead. Each is worked out when first asked for.

    A result is one number, with a digit for each seat. That digit counts how many the seat has of
    each kind of card with points, and its tricks too unless ``per_trick`` is 0.
    """

    def __init__(self, kit: Kit, start: Start, size: int, per_trick: int) -> None:
        self._kit, self._size, self._facts, self.per_trick = kit, size, dict(start.facts), per_trick
        self._scratch = _Scratch(kit, start, clues=False)
        self._scratch.table = Tabletop(self._scratch)
        self._scratch.begin(start, [])
        self._kinds, self.units = dict[int, list[Any]](), dict[int, int]()
        for card in filter(points_of := kit.game.points, kit.cards):  # type: ignore[attr-defined]
            self._kinds.setdefault(points_of(card), []).append(card)
        self._base = per_trick * size + 1
        for points, cards in self._kinds.items():
            self.units[points], self._base = self._base, self._base * (len(cards) + 1)
        if self._base**kit.seats >= 2**63:
            raise NotUnderstoodError("its cards have too many different points")
        self.digits = [self._base**seat for seat in range(kit.seats)]
        self.cost, self.has_moon = 0, False  # whether a point costs 1 or -1 and, if 1, all of them
        if self._kinds:  # compare taking only one of the cards with taking all the others
            sign = 1 if max(self._kinds) > 0 else -1
            usual = [points for points in self._kinds if points * sign > 0]
            every = sum(self.units[points] * len(self._kinds[points]) for points in usual)
            one = self.units[min(usual, key=abs)]
            few, most, whole = (self._result(0, digit) for digit in (one, every - one, every))
            self.cost = sign if self[most][0] < self[few][0] else -sign
            self.has_moon = self.cost == sign and self[whole][0] > self[few][0]
            if any(self._score(each) != self._score(each, order=-1) for each in (few, most)):
                raise NotUnderstoodError("its score tells cards of equal points apart")

    def wants(self, seat: int) -> int:
        """Return a mask whose bit n says whether a seat wants another trick once it has n."""
        if not self.per_trick:
            return 0 if self.cost * max(self._kinds) > 0 else -1
        paid, sign = [], -1 if self._kit.game.lowest_wins else 1
        for tricks in range(self._size + 1):  # by its own total, since the rival's is made up
            self._score(self._result(seat, tricks))
            paid.append(sign * self._scratch.totals[seat])
        return sum((paid[n + 1] >= paid[n]) << n for n in range(self._size))

    def _result(self, seat: int, digit: int) -> int:
        """Return the result in which a seat has this digit, and one rival has all the rest."""
        rival = next((side[0] for side in self._kit.sides if seat not in side), seat)
        return digit * self.digits[seat] + (self._base - 1 - digit) * self.digits[rival]

    def _score(self, result: int, order: int = 1) -> Sequence[float]:
        """Return each seat's payoff. Equal cards are shared out in this order."""
        scratch, piles = self._scratch, {p: cards[::order] for p, cards in self._kinds.items()}
        scratch.totals, scratch.taken, scratch.steps = list(scratch.start.totals), [], 0
        scratch.facts = facts = self._facts.copy()
        for seat in range(self._kit.seats):
            result, digit = divmod(result, self._base)
            digit, tricks = divmod(digit, self.per_trick * self._size + 1)
            taken, total = list[Any](), 0
            for points, cards in piles.items():
                digit, count = divmod(digit, len(self._kinds[points]) + 1)
                taken, cards[:count], total = taken + cards[:count], (), total + count * points
            facts[TRICKS, seat], facts[POINTS, seat] = tricks if self.per_trick else UNSET, total
            scratch.taken.append(taken)
        try:
            with suppress(Stop):
                self._kit.game.score(scratch.table)  # type: ignore[attr-defined]
            return self._kit.game.prospects(scratch.table, True) or merits(
                self._kit, scratch.totals
            )
        except Exception as error:
            raise NotUnderstoodError("its score needs more than facts and tricks") from error

    def __missing__(self, result: int) -> list[float]:
        return self.setdefault(result, leads(self._kit, self._score(result)))


def merits(kit: Kit, totals: Sequence[int]) -> Sequence[int]:
    """Return the payoffs for some totals, even in a game whose aim is only to win."""
    return kit.game._payoffs(totals) or [-n if kit.game.lowest_wins else n for n in totals]


def leads(kit: Kit, payoffs: Sequence[float]) -> list[float]:
    """Return each seat's payoff less the average of the other sides'."""
    total, others = math.fsum([payoffs[side[0]] for side in kit.sides]), len(kit.sides) - 1
    return [paid - (total - paid) / (others or 1) for paid in payoffs]
