"""The best-first search, which finds the wins.

It takes the position that looks nearest to a short win, makes each move that is worth trying, and
keeps every position that it has not reached before. Running out of positions proves a loss.
"""

import numpy as np

from cardkit.fast import jit
from cardkit.patience._solvers.bitmask.encoding import ALL, Layout, Places, parent, unmoved
from cardkit.patience._solvers.bitmask.moves import MOST_MOVES, Moves, list_moves, next_up, turnable
from cardkit.patience._solvers.bitmask.nodes import enter, load, store
from cardkit.patience._solvers.bitmask.probes import Agenda, choose, schedule
from cardkit.patience._solvers.bitmask.pruning import step, worthwhile
from cardkit.patience._solvers.shared.compiling import count, helper, lowest
from cardkit.patience._solvers.shared.slices import AT_LIMIT, EXHAUSTED, PAUSED, WON, Nodes
from cardkit.patience._solvers.shared.table import Slots

WEIGHTS = 4, 4, 2, 4, 3, 4, 1, 2, 2, 1  # one for each of `features`


@helper
def features(layout: Layout, position: Places, depth: int) -> tuple[int, ...]:
    """Measure how far a position is from a short win, in several ways."""
    still, loose, tops = unmoved(position), layout.talon | layout.reserve, position.tops
    built_on_lower = over_needed = 0
    while tops:
        card = lowest(tops)
        tops &= tops - 1
        run = 1 << card
        while position.built >> card & 1:
            card = parent(position, card)
            run |= 1 << card
        if still >> card & 1:
            below = layout.before[card]
            built_on_lower += count((run ^ 1 << card) >> (lowest(below) | 3) + 1)
            needed = below & next_up(position)
            while needed:
                over_needed += count(run | below & ~layout.before[lowest(needed)]) - 1
                needed &= needed - 1
    return (
        52 - count(position.up),
        count(still & layout.blocking),  # cards that were dealt above a lower rank
        built_on_lower,  # cards that have been moved above a lower rank
        count(still & layout.hidden),
        count(position.cells),
        count(position.tops) if layout.fill_spaces else 0,  # columns that are not spaces
        over_needed,  # cards above one that a foundation needs next
        count(still & ~loose),
        count(still & loose),
        depth,
    )


@jit
def explore(
    layout: Layout,
    start: Places,
    agenda: Agenda,
    queues: Nodes,
    nodes: Nodes,
    slots: Slots,
    known: int,
    pause: int,
    limit: int,
) -> tuple[int, int]:
    """Continue a search that has ``known`` nodes. Return why it stopped, and the number of nodes.

    It pauses only after finishing a node, so where it pauses never changes what it finds. The
    arrays need room for one node's children beyond ``pause``. After a win, the last node is won.
    """
    moves, made = np.full(MOST_MOVES, -1, np.int64), np.empty(MOST_MOVES, np.int64)
    while known < pause:
        source, depth, position, listed = -1, 0, start, 1  # no move leads to the first node
        if known:
            source = choose(agenda, queues, nodes)
            if source < 0:
                return EXHAUSTED, known
            nodes[source].is_expanded = True
            position, depth = load(nodes[source]), min(nodes[source].depth + 1, 30_000)
            tried = worthwhile(layout, position, turnable(layout, position))
            listed = list_moves(layout, position.tops, tried, moves)
        for at in range(listed):
            after, node = step(layout, position, moves[at], made)[0], nodes[known]
            store(node, after)
            if enter(layout, nodes, slots, known) == known:
                if known == limit:
                    return AT_LIMIT, known
                node.source, node.move = source, moves[at]
                node.depth, node.is_expanded = depth, False
                known += 1
                if after.up == ALL:
                    return WON, known
                schedule(agenda, queues, nodes, known - 1, features(layout, after, depth), depth)
    return PAUSED, known


@jit
def unfold(layout: Layout, start: Places, steps: Moves, line: Moves) -> int:
    """Expand the search's steps into single moves in ``line``, and return how many there are."""
    position, length = start, 0
    for move in steps:
        position, listed = step(layout, position, move, line[length:])
        length += listed
    return length
