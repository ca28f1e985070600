"""Counting arguments that prove a chain lost, from the ranks of its cards alone.

They ignore the order of the cards in the layout and the stock. That only makes winning easier, so
they never rule out a real win. They are plain Python that Numba can also compile, so Golf's search
uses them with the extra ``fast`` and without it.

Ranks are numbered from 0 (ace) to 12 (king). A *census* is an integer that holds how many cards
there are of each rank, in four bits for each.
"""

from collections.abc import Iterable

_RANKS = 13


def census(ranks: Iterable[int]) -> int:
    """Return the census of cards with these ranks."""
    return sum(1 << 4 * rank for rank in ranks)


def can_match(left: int, spare: int, wrap: bool, dead_kings: bool) -> bool:
    """Say whether each card in the layout can be given a different card to be played on.

    That card, its base, must be one rank up or down. It comes from ``left``, the census of the
    layout, or from ``spare``, the census of the stock and the foundation's top card. With
    ``dead_kings``, nothing may be played on a king. This is a bipartite matching, found greedily:
    each rank uses the bases below it first, and takes the rest from above.
    """
    bases = left + spare & (1 << 48) - 1 if dead_kings else left + spare
    # Move the census up a place, to make room for the bases below the ace and above the king.
    bases = bases << 4 | (bases >> 48 | (bases & 15) << 56 if wrap else 0)
    taken = 0  # how many bases the previous rank took from the rank just below this one
    # Go through the ranks in steps of two, so that each competes with the one before it for the
    # rank between them. When the ranks wrap, the last competes with the first, so go round twice.
    for step in range(2 * _RANKS if wrap else _RANKS):
        shift = 4 * (2 * step % _RANKS)
        taken = max(0, (left >> shift & 15) - (bases >> shift & 15) + taken)
        if taken > bases >> shift + 8 & 15:
            return False
        if not taken and step >= _RANKS:  # from here, the second lap would only repeat the first
            break
    return True


def last_ranks(left: int, top: int) -> int:
    """Return a bitmask of the ranks that could come last, if all of ``left`` is played in one run.

    Such a run is a walk round the ring of 13 ranks, from ``top``, one step up or down at a time. It
    arrives at each card once, and leaves each but the last. Since the ring has an odd length, that
    fixes how often it must cross between each pair of neighbouring ranks.
    """
    ring = left >> 4 * top | (left & (1 << 4 * top) - 1) << 4 * (_RANKS - top)  # starts at top
    found = balance = 0
    for place in range(_RANKS):
        balance = (ring >> 4 * place & 15) - balance
    for end in range(_RANKS):
        crossings = balance + end % 2  # between the last place and the first
        is_walk, has_gap, is_cut_off = ring >> 4 * end & 15 > 0, False, False
        for place in range(_RANKS):
            cards = ring >> 4 * place & 15
            crossings = 2 * cards + (place == 0) - (place == end) - crossings  # to the next place
            # Cards between two gaps that are never crossed cannot be reached.
            is_cut_off = is_cut_off or (has_gap and cards > 0)
            has_gap = has_gap or crossings == 0
            if not is_walk or crossings < 0 or (crossings == 0 and is_cut_off):
                is_walk = False
                break
        found |= int(is_walk) << (top + end) % _RANKS
    return found
