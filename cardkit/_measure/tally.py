"""Running counts over some games."""

from collections import Counter
from typing import Self

import attrs

from cardkit._protocol import Outcome


@attrs.define
class Tally:
    """Running counts over some games."""

    wins: list[int]
    scores: list[Counter[int]]
    unfinished: int = 0

    @classmethod
    def empty(cls, seats: int) -> Self:
        """Return the tally of no games."""
        return cls([0] * seats, [Counter() for _ in range(seats)])

    def count(self, outcome: Outcome | None) -> None:
        """Count one game."""
        if outcome is None:
            self.unfinished += 1
            return
        for seat, score in enumerate(outcome.scores):
            self.scores[seat][score] += 1
            self.wins[seat] += seat in outcome.winners

    def add(self, other: Self) -> None:
        """Count another tally's games."""
        self.unfinished += other.unfinished
        for seat, scores in enumerate(other.scores):
            self.scores[seat].update(scores)
            self.wins[seat] += other.wins[seat]
