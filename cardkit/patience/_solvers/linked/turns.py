"""Chooses the move that an attempt tries next.

Costs before and after a deal cannot be compared, so there is a queue for each size of the stock,
and the queues take turns. What waits in a queue is an *entry*: a move, and the node that it starts
from. The position that it leads to is stored only when the entry is chosen, since most never are.

In a best-first search, entries wait until they are chosen. In a beam search, those that are left
at the end of a queue's turn are dropped. A beam has two sets of queues, and fills one set while it
empties the other.
"""

from typing import Any, TypeAlias

import numpy as np

from cardkit.patience._solvers.shared.compiling import helper, record
from cardkit.patience._solvers.shared.queues import new_queues, pop, push
from cardkit.patience._solvers.shared.slices import Nodes

_LEVELS = 16_384
_FIRST_LEVEL = _LEVELS * 7 // 8  # that of the first node, since costs mostly fall from there

ENTRY = record(("source", "i4"), ("move", "i4"), ("links", "i4", (1,)))  # entry 0 is never used

Turns: TypeAlias = Any  # a record of this type:
_TURNS = record(
    ("waiting", "i8"),  # how many entries all the queues hold
    ("used", "i8"),  # the last entry that has ever been written
    ("free", "i8"),  # the first of a linked list of entries that can be written again
    ("stages", "i8"),  # how many sizes the stock can have
    *[(name, "i8") for name in ("is_beam", "turn", "queue", "turn_left")],
)


def new_turns(talon: int, turn: int, is_beam: bool) -> tuple[Turns, Nodes]:
    """Return turns of ``turn`` nodes each, and the queues for a stock of up to ``talon`` cards."""
    turns = np.zeros(1, _TURNS)[0]
    turns.stages, turns.turn, turns.is_beam = talon + 1, turn, is_beam
    return turns, new_queues(talon + 1 << is_beam, _LEVELS)


@helper
def add_entry(
    turns: Turns, queues: Nodes, entries: Nodes, in_stock: int, cost: int, source: int, move: int
) -> None:
    """Queue a move from the node ``source``, given the size of the stock and the cost after it."""
    queue, index = (
        in_stock + turns.stages * (turns.is_beam and turns.queue < turns.stages),
        turns.free,
    )
    if index:
        turns.free = entries[index].links[0]
    else:
        index = turns.used = turns.used + 1
    entries[index].source, entries[index].move = source, move
    push(queues[queue], entries, 0, _FIRST_LEVEL + cost, index)
    turns.waiting += 1


@helper
def next_entry(turns: Turns, queues: Nodes, entries: Nodes) -> tuple[int, int]:
    """Remove the next entry, and return its node and move. The node is -1 if there is none."""
    while turns.waiting:
        if not queues[turns.queue].waiting or (turns.turn_left <= 0 and not turns.is_beam):
            turns.queue, turns.turn_left = (turns.queue or len(queues)) - 1, turns.turn
            continue
        index = pop(queues[turns.queue], entries, 0)
        entries[index].links[0], turns.free = turns.free, index
        turns.waiting -= 1
        if turns.turn_left > 0:
            return int(entries[index].source), int(entries[index].move)
    return -1, 0
