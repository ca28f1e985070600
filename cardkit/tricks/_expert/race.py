"""Finds the best of some plans, by trying them on the same deals (sequential halving)."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

_OUT_OF_THE_RACE = 2.0  # how many standard errors behind the leader a plan is dropped


class Plan(NamedTuple):
    """A move, and what is meant by it."""

    move: Any
    for_moon: bool = False
    cards: frozenset[Any] = frozenset()  # all that are to be passed or discarded


# Tries some plans on new deals. It returns the average lead of each, and the effort spent.
Batch: TypeAlias = Callable[[Sequence[Plan]], tuple[list[float], int]]


def race(plans: list[Plan], batch: Batch, effort: int, doubt: float) -> Plan:
    """Try the plans batch by batch, dropping the worst as it goes, until one is clearly best.

    The first plan stands unless another leads it by ``doubt`` standard errors.
    """
    paid: list[list[float]] = [[] for _ in plans]
    left, spent = list(range(len(plans))), 0
    while len({plans[at].move for at in left}) > 1 and spent < effort:
        averages, cost = batch([plans[at] for at in left])
        for at, average in zip(left, averages, strict=True):
            paid[at].append(average)
        left.sort(key=lambda at: (-math.fsum(paid[at]), at))
        best, spent = paid[left[0]], spent + cost
        room = 2 + (len(plans) - 1) * max(0, effort - spent) ** 3 // effort**3
        others = [at for n, at in enumerate(left) if n and (n < room or not at)]
        left[1:] = [at for at in others if not _is_beaten(paid[at], best)]
    is_doubtful = left[0] and 0 in left and _lead(paid[left[0]], paid[0]) < doubt
    move = plans[0 if is_doubtful else left[0]].move
    return Plan(move, for_moon=all(plans[at].for_moon for at in left))


def _is_beaten(paid: list[float], best: list[float]) -> bool:
    # The spread of a few batches is itself in doubt, so it takes more to be dropped early.
    is_behind = _lead(best, paid) * (len(paid) - 1) > _OUT_OF_THE_RACE * (len(paid) + 1)
    return len(paid) > 2 and (is_behind or paid == best)


def _lead(ours: list[float], theirs: list[float]) -> float:
    """Return by how many standard errors one plan leads another on the same deals."""
    gains = [one - other for one, other in zip(ours, theirs, strict=True)]
    total = math.fsum(gains)
    spread = math.fsum([gain * gain for gain in gains]) - total * total / len(gains)
    return total / math.sqrt(spread) if spread > 0 else math.inf if total > 0 else 0
