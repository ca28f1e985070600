"""Finds what a finished hand is worth, by having the game's own ``score`` score it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardkit import Deck
from cardkit.script import Place, Tabletop
from cardkit.script._declarations import UNSET
from cardkit.script._kit import kit_of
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
    taken: Sequence[Any] = ()

    def place(self, place: Place, seat: int | None) -> Any:
        if place == TAKEN and seat is not None:
            return self.taken[seat]
        return _Unknown()


class Scoring(dict[int, list[float]]):
    """For each *result* of a hand, every seat's lead over the average of its rivals.

    A result is one number, with a digit for each seat. That digit counts the seat's tricks, and
    how many it has of each kind of card with points. A lead is worked out when first asked for.
    """

    def __init__(self, game: Any, size: int, *known: Any) -> None:
        totals, _, facts, _ = known
        self._game, self._facts, self._totals, self._size = game, dict(facts), totals, size
        self._scratch = _Scratch(kit_of(game), start := Start(Deck([]), (), *known), clues=False)
        self._scratch.table = Tabletop(self._scratch)
        self._scratch.begin(start, [])
        self._kinds: dict[int, list[Any]] = {}
        for card in game.deck():
            if points := game.points(card):
                self._kinds.setdefault(points, []).append(card)
        self._lay_out(per_trick=int(not self._kinds))
        try:
            self._probe()
        except NotUnderstoodError:  # perhaps it counts tricks as well as points
            self._lay_out(per_trick=1)
            self._probe()

    def _lay_out(self, per_trick: int) -> None:
        self.clear()
        self.per_trick, self.units, self._base = (
            per_trick,
            dict[int, int](),
            per_trick * self._size + 1,
        )
        for points, cards in self._kinds.items():
            self.units[points], self._base = self._base, self._base * (len(cards) + 1)
        if self._base**self._game.players >= 2**63:
            raise NotUnderstoodError("its cards have too many different points")
        self.digits = [self._base**seat for seat in range(self._game.players)]

    def _probe(self) -> None:
        """Score a few results, to find which cards and tricks each seat should want."""
        sides, size, digits = self._scratch.kit.sides, self._size, self.digits
        rivals = [next((s[0] for s in sides if at not in s), at) for at in range(len(digits))]
        tricks, self.sign, self.has_moon = self.per_trick * size, 1, False
        cards = self._base - 1 - tricks
        if self._kinds:  # compare taking all but one of the cards with taking only that one
            one, ours, theirs = self.units[min(self._kinds, key=abs)], digits[0], digits[rivals[0]]
            plain = sum(self.units[p] * len(self._kinds[p]) for p in self._kinds if p < 0)
            plain *= plain != cards
            most, few, every = (
                own * ours + (cards - own + tricks) * theirs
                for own in (cards - plain - one, one, cards - plain)
            )
            is_bad = self[most][0] < self[few][0]
            self.sign = (-1 if is_bad else 1) * (1 if max(self._kinds) > 0 else -1)
            self.has_moon = is_bad and self[every][0] > self[few][0]
            if any(self._score(at) != self._score(at, order=-1) for at in (most, few)):
                raise NotUnderstoodError("its score tells cards of equal points apart")
        self.wants = [-(self.sign > 0)] * len(digits)
        for seat, rival in enumerate(rivals if tricks else ()):
            results = (
                n * digits[seat] + (size - n + cards) * digits[rival] for n in range(size + 1)
            )
            paid = [self._score(result)[seat] for result in results]
            self.wants[seat] = sum((paid[n + 1] >= paid[n]) << n for n in range(size))

    def _score(self, result: int, order: int = 1) -> Sequence[float]:
        """Return each seat's payoff."""
        scratch, piles = self._scratch, {p: cards[::order] for p, cards in self._kinds.items()}
        scratch.totals, scratch.taken, scratch.steps = list(self._totals), [], 0
        scratch.facts = facts = self._facts.copy()
        for seat, unit in enumerate(self.digits):
            digit, taken, total = result // unit % self._base, [], 0
            facts[TRICKS, seat] = digit % (self._size + 1) if self.per_trick else UNSET
            for points, cards in piles.items():
                count = digit // self.units[points] % (len(self._kinds[points]) + 1)
                taken, total, cards[:] = (
                    taken + cards[:count],
                    total + count * points,
                    cards[count:],
                )
            facts[POINTS, seat] = total
            scratch.taken.append(taken)
        try:
            with suppress(Stop):
                self._game.score(scratch.table)
            return self._game.prospects(scratch.table, True) or merits(self._game, scratch.totals)
        except Exception as error:
            raise NotUnderstoodError(
                "its score needs more than the facts and the tricks"
            ) from error

    def __missing__(self, result: int) -> list[float]:
        found = self[result] = leads(self._game, self._score(result), self._scratch.kit.sides)
        return found


def merits(game: Any, totals: Sequence[int]) -> Sequence[int]:
    """Return totals in which more is better."""
    return [-total for total in totals] if game.lowest_wins else totals


def leads(game: Any, payoffs: Sequence[float], sides: Sequence[Sequence[int]]) -> list[float]:
    """Return each seat's payoff less the average of the other sides'."""
    total, others = sum([payoffs[side[0]] for side in sides]), len(sides) - 1
    return [paid - (total - paid) / (others or 1) for paid in payoffs]
