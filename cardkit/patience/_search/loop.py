"""The search itself: take a position, try its moves, and keep those that lead somewhere new."""

import numpy as np

from cardkit.fast import jit
from cardkit.patience._search.bits import ALL
from cardkit.patience._search.encoding import Layout, Position
from cardkit.patience._search.moves import MOST_MOVES, Moves, list_moves
from cardkit.patience._search.order import Agenda, choose, schedule
from cardkit.patience._search.pruning import step, worthwhile
from cardkit.patience._search.table import Nodes, Slots, enter, load, store

PAUSED, WON, EXHAUSTED, AT_LIMIT = range(4)


@jit
def explore(
    layout: Layout,
    start: Position,
    agenda: Agenda,
    nodes: Nodes,
    slots: Slots,
    known: int,
    pause: int,
    limit: int,
) -> tuple[int, int]:
    """Search on from ``known`` nodes, and return why it stopped and how many there are now.

    It pauses only between positions, so where it pauses never changes what it finds. There must be
    room for one position's moves beyond ``pause``. A win is the last node.
    """
    moves, made = np.full(MOST_MOVES, -1, np.int64), np.empty(MOST_MOVES, np.int64)
    while known < pause:
        source, depth, position, listed = -1, 0, start, 1  # at first, no move leads to the start
        if known:
            source = choose(agenda, nodes)
            if source < 0:
                return EXHAUSTED, known
            nodes[source].is_expanded = True
            position, depth = load(nodes[source]), min(nodes[source].depth + 1, 30_000)
            listed = list_moves(layout, position.tops, worthwhile(layout, position), moves)
        for at in range(listed):
            after, node = step(layout, position, moves[at], made)[0], nodes[known]
            store(node, after)
            if enter(layout, nodes, slots, known):
                if known == limit:
                    return AT_LIMIT, known
                node.source, node.move, node.depth, node.is_expanded = (
                    source,
                    moves[at],
                    depth,
                    False,
                )
                known += 1
                if after.up == ALL:
                    return WON, known
                schedule(layout, agenda, nodes, known - 1, depth)
    return PAUSED, known


@jit
def unfold(layout: Layout, start: Position, steps: Moves, line: Moves) -> int:
    """Write out every move that the search's steps stand for, and return how many there are."""
    position, length = start, 0
    for move in steps:
        position, listed = step(layout, position, move, line[length:])
        length += listed
    return length
