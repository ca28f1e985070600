"""The transposition table, in which a search looks up the positions that it has already reached.

It is a hash table with linear probing, held in an array of *slots* whose length is a power of two.
An empty slot is 0. A full one has the top 32 bits of a position's hash, and below them the index
of its node plus 1. Those top bits also say where probing starts, so the table can grow without
reading any node.

Different positions may share those 32 bits, so the caller compares the nodes themselves::

    place = next_place(slots, hashed, -1)
    while slots[place] and not is_same(nodes[node_at(slots, place)], node):
        place = next_place(slots, hashed, place)
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardkit.fast import jit
from cardkit.patience._solvers.shared.compiling import helper

Slots: TypeAlias = NDArray[np.int64]

_INDEX = (1 << 32) - 1  # the bits of a slot that hold the index


@helper
def next_place(slots: Slots, hashed: int, after: int) -> int:
    """Return the next place that is empty or may hold this position. Start with ``after`` as -1."""
    last = len(slots) - 1
    place = (hashed >> 32 if after < 0 else after + 1) & last
    while slots[place] and (slots[place] ^ hashed) & ~_INDEX:
        place = place + 1 & last
    return place


@helper
def node_at(slots: Slots, place: int) -> int:
    """Return the index of the node in a full slot."""
    return int(slots[place] & _INDEX) - 1


@helper
def fill(slots: Slots, place: int, hashed: int, index: int) -> None:
    """Put the node at ``index`` in a slot that `next_place` returned."""
    slots[place] = hashed & ~_INDEX | index + 1


def doubled(slots: Slots) -> Slots:
    """Return the same table with twice as many slots."""
    # NumPy asks the system for large pages, and Numba does not. They make each lookup quicker.
    return _copied(slots, np.zeros(2 * len(slots), np.int64))


@jit
def _copied(slots: Slots, larger: Slots) -> Slots:
    last = len(larger) - 1
    for slot in slots:
        if slot:
            place = slot >> 32 & last
            while larger[place]:
                place = place + 1 & last
            larger[place] = slot
    return larger
