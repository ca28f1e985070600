"""The ending of a race between two seats to a number of points."""

from collections.abc import Sequence

from cardkit import Outcome


def leads(totals: Sequence[int]) -> tuple[int, int]:
    """Return how far ahead each seat is."""
    return totals[0] - totals[1], totals[1] - totals[0]


def first_to(target: int, totals: Sequence[int]) -> Outcome | None:
    """Return the outcome once a seat has reached the target. The payoff is the lead."""
    if max(totals) < target:
        return None
    return Outcome(scores=totals, winners=[totals.index(max(totals))], payoffs=leads(totals))
