"""Finds what a finished hand is worth, by having the game's own ``score`` score it."""

import math
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardkit.script import Place, Tabletop
from cardkit.script._declarations import UNSET
from cardkit.script._kit import Kit
from cardkit.script._round import Round, Start, Stop
from cardkit.tricks._rules import POINTS, TAKEN, TRICKS

_ONE_AT_A_TIME = threading.Lock()  # tables in different threads may share a scratch table


class NotUnderstoodError(Exception):
    """The game has a rule that the playouts cannot follow. The message says which."""


class _Unknown:
    """Stands for cards that a playout does not track. Any use of it raises an error."""

    __len__ = None


class _Scratch(Round):
    """A table with nothing on it but facts, totals and the cards that have been taken."""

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
        self._scratch.table, self._scratch.start = Tabletop(self._scratch), start
        self._scratch.is_drawn, self._scratch.is_unwatched = False, True
        self._kinds, self.units = dict[int, list[Any]](), dict[int, int]()
        for card in filter(points_of := kit.game.points, kit.cards):
            self._kinds.setdefault(points_of(card), []).append(card)
        self._base = per_trick * size + 1
        for points, cards in self._kinds.items():
            self.units[points], self._base = self._base, self._base * (len(cards) + 1)
        if self._base**kit.seats >= 2**63:
            raise NotUnderstoodError("its cards have too many different points")
        self.digits: list[int] = [self._base**seat for seat in range(kit.seats)]
        self.cost, self.has_moon = 0, False  # the cost is 1 if points are bad, or -1 if good
        if self._kinds:  # compare taking only one of the cards with taking all the others
            sign = 1 if max(self._kinds) > 0 else -1
            usual = [points for points in self._kinds if points * sign > 0]
            every = sum(self.units[points] * len(self._kinds[points]) for points in usual)
            one = self.units[min(usual, key=abs)]
            few, most, whole = (self._result(0, digit) for digit in (one, every - one, every))
            self.cost = sign if self[most][0] < self[few][0] else -sign
            self.has_moon = self.cost == sign and self[whole][0] > self[few][0]
            each, turns = self._result(0, sum(self.units.values())), map(len, self._kinds.values())
            if any(self._score(each, first) != self[each] for first in range(1, max(turns))):
                raise NotUnderstoodError("its score tells cards of equal points apart")

    def wants(self, seat: int) -> int:
        """Return a mask whose bit n says whether a seat wants another trick once it has n."""
        if not self.per_trick:
            return 0 if self.cost * max(self._kinds) > 0 else -1
        paid, sign = list[int](), -1 if self._kit.game.lowest_wins else 1
        for tricks in range(self._size + 1):  # by its own total, since the rival's is made up
            self._score(self._result(seat, tricks))
            paid.append(sign * self._scratch.totals[seat])
        return sum(1 << n for n in range(self._size) if paid[n + 1] >= paid[n])

    def _result(self, seat: int, digit: int) -> int:
        """Return the result in which a seat has this digit, and one rival has all the rest."""
        rival = next((side[0] for side in self._kit.sides if seat not in side), seat)
        return digit * self.digits[seat] + (self._base - 1 - digit) * self.digits[rival]

    def _score(self, result: int, first: int = 0) -> list[float]:
        """Return each seat's lead. Equal cards are shared out starting from the ``first``."""
        kit, scratch = self._kit, self._scratch
        piles = {points: cards[first:] + cards[:first] for points, cards in self._kinds.items()}
        scratch.totals, scratch.taken, scratch.steps = list(scratch.start.totals), [], 0
        scratch.facts = facts = self._facts.copy()
        for seat in range(kit.seats):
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
                kit.game.score(scratch.table)
            return leads(kit, scratch.totals, kit.game.prospects(scratch.table, True))
        except Exception as error:
            raise NotUnderstoodError("its score needs more than facts and tricks") from error

    def __missing__(self, result: int) -> list[float]:
        with _ONE_AT_A_TIME:
            return self.setdefault(result, self._score(result))


def leads(kit: Kit, totals: Sequence[int], payoffs: Sequence[float] | None = None) -> list[float]:
    """Return each seat's payoff, or else the merit of its total, less the other sides' average."""
    payoffs = payoffs or [-total if kit.game.lowest_wins else total for total in totals]
    whole, others = math.fsum([payoffs[side[0]] for side in kit.sides]), len(kit.sides) - 1
    return [paid - (whole - paid) / (others or 1) for paid in payoffs]
