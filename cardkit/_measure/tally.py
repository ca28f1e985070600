"""Running counts over some games."""

from collections import Counter
from collections.abc import Mapping
from typing import Self

import attrs

from cardkit._measure.means import Sums
from cardkit._protocol import Outcome

BATCH = 1_000  # games whose outcomes are gathered before they are summed, which is slow


@attrs.define
class Tally:
    """Running counts over some games."""

    wins: list[int]
    scores: list[Counter[int]]
    payoffs: tuple[Sums, ...]
    lengths: Sums = attrs.Factory(Sums)  # of the finished games whose moves were counted
    unfinished: int = 0
    draws: int = 0

    @classmethod
    def empty(cls, seats: int) -> Self:
        """Return the tally of no games."""
        return cls([0] * seats, [Counter() for _ in range(seats)], (Sums(),) * seats)

    def count(self, endings: Mapping[Outcome | None, int]) -> None:
        """Count games, given how many ended each way."""
        self.unfinished += endings.get(None, 0)
        paid = [Counter[float]() for _ in self.payoffs]
        for outcome, games in endings.items():
            if outcome is None:
                continue
            self.draws += games * outcome.drawn
            for seat in outcome.winners:
                self.wins[seat] += games
            for seat, score in enumerate(outcome.scores):
                self.scores[seat][score] += games
                paid[seat][outcome.payoffs[seat]] += games
        self.payoffs = tuple(map(Sums.plus, self.payoffs, [Sums.of(p.items()) for p in paid]))

    def update(self, other: Self, /) -> None:
        """Count another tally's games."""
        self.unfinished += other.unfinished
        self.draws += other.draws
        self.lengths = self.lengths.plus(other.lengths)
        for seat, scores in enumerate(other.scores):
            self.scores[seat].update(scores)
            self.wins[seat] += other.wins[seat]
        self.payoffs = tuple(map(Sums.plus, self.payoffs, other.payoffs))
