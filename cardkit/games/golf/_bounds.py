"""Counting arguments that prove a Golf or Black Hole position lost, from its ranks alone.

They ignore the order of the columns and the stock, so they never rule out a win. A *census*
packs how many cards there are of each rank, 0 to 12, into four bits apiece.
"""

from collections.abc import Iterable
from functools import lru_cache

_RANKS = 13
_SHIFTS = range(0, 4 * _RANKS, 4)
# The ranks by twos, so that each shares a neighbour with the one before it.
_ONE_LAP = [(2 * step % _RANKS, False) for step in range(_RANKS)]
_TWO_LAPS = _ONE_LAP + [(rank, True) for rank, _ in _ONE_LAP]  # a ring has no first rank


def census(ranks: Iterable[int]) -> int:
    """Count cards by rank."""
    return sum(1 << 4 * rank for rank in ranks)


@lru_cache(maxsize=1 << 16)
def can_match(left: int, spare: int, wrap: bool, dead_kings: bool) -> bool:
    """Say whether every card left could be played on a neighbour that is its alone.

    A card is played on another that is left, or on a spare one: the stock's or the top.
    """
    cards = left + spare
    bases = [cards >> shift & 15 for shift in _SHIFTS]
    if dead_kings:
        bases[-1] = 0
    # What lies above the king and, as bases[-1], below the ace.
    bases += (bases[0], bases[-1]) if wrap else (0, 0)
    taken = 0  # from the rank below this one, by the rank below that
    for rank, is_again in _TWO_LAPS if wrap else _ONE_LAP:
        taken = (left >> 4 * rank & 15) - (bases[rank - 1] - taken)
        if taken <= 0:
            if is_again:  # from here, the second lap would only repeat the first
                break
            taken = 0
        elif taken > bases[rank + 1]:
            return False
    return True


@lru_cache(maxsize=1 << 16)
def last_ranks(left: int, top: int) -> frozenset[int]:
    """Return the ranks at which a walk from the top through all the cards left could end.

    The walk steps up or down round the ring of ranks. It enters and leaves each card once, and
    since the ring is odd, that fixes how often it must cross between each pair of neighbours.
    """
    cards = [left >> 4 * ((top + step) % _RANKS) & 15 for step in range(_RANKS)]
    return frozenset(
        (top + end) % _RANKS for end in range(_RANKS) if cards[end] and _has_walk(cards, end)
    )


def _has_walk(cards: list[int], end: int) -> bool:
    """Say whether a walk from place 0 can visit each place that often, and finish at ``end``."""
    touches = [2 * count for count in cards]
    touches[0] += 1
    touches[end] -= 1
    crossings = (sum(touches[::2]) - sum(touches[1::2])) // 2  # between the last place and 0
    gaps = []
    for place, count in enumerate(touches):
        crossings = count - crossings
        if crossings < 0:
            return False
        if crossings == 0:
            gaps.append(place)
    # Cards between two gaps that are never crossed cannot be reached.
    return not gaps or not any(cards[gaps[0] + 1 : gaps[-1] + 1])
