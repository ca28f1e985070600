"""A depth-first search that finds out whether a position can be won, but not how.

Since it keeps no line of moves, it can merge positions that the best-first search must tell apart,
so it proves a loss far sooner. The bot ``expert`` also runs it on each of its samples.

It saves work in two ways. In both, the move that led to a position limits which cards may move
next, and those are called the *allowed* cards. A position that is reached again is searched again
only if it now has an allowed card that it has not had before.

* With unlimited redeals, the size of the waste decides only which talon card can be taken next. So
  that size is left out of the position, and the allowed talon cards are those that can be reached.
* If every talon card can always be reached (see `talon_is_open`), there is no hurry to put one on
  a column. That can wait until the move that needs it there, which either builds on it, or shifts
  a run onto it to free a rival. So after such a card is put down, only those moves are tried.

The allowed cards are stored in one integer, and its sign tells the two cases apart. If it is
negative, it is an ordinary bitmask, in which all the bits above the cards' are set as well. If it
is positive, it is the talon card that has just been put down, with its rivals in the columns
and cells.
"""

import numpy as np

from cardkit.fast import jit
from cardkit.patience._solvers.bitmask.encoding import ALL, UNLIMITED, Layout, Places, unmoved
from cardkit.patience._solvers.bitmask.moves import (
    FOUNDATION,
    MOST_MOVES,
    Moves,
    Options,
    children_of,
    list_moves,
    turnable,
)
from cardkit.patience._solvers.bitmask.nodes import POSITION, Node, enter, load, store
from cardkit.patience._solvers.bitmask.pruning import rivals, step, talon_is_open, worthwhile
from cardkit.patience._solvers.shared.compiling import helper, record
from cardkit.patience._solvers.shared.slices import AT_LIMIT, EXHAUSTED, PAUSED, WON, Nodes, Slices
from cardkit.patience._solvers.shared.table import Slots

# ``allowed`` is the cards that are being tried from a node now, and ``tried`` all that ever were.
NODE = record(*POSITION, ("allowed", "i8"), ("tried", "i8"))
_STACK_SIZE = 1 << 20


class DepthFirst(Slices):
    """One depth-first search from one position."""

    def __init__(self, layout: Layout, start: Places, max_positions: int) -> None:
        super().__init__(NODE, MOST_MOVES, max_positions)
        self._layout, self._start, self._stack = layout, start, np.empty(_STACK_SIZE, np.int64)

    def explore(self, pause: int) -> tuple[int, int]:
        """Run one slice of the search."""
        memory = self.nodes, self.slots, self._stack
        return dive(self._layout, self._start, *memory, self.positions, pause, self.limit)


@jit
def dive(
    layout: Layout,
    start: Places,
    nodes: Nodes,
    slots: Slots,
    stack: Moves,
    known: int,
    pause: int,
    limit: int,
) -> tuple[int, int]:
    """Continue a search that has ``known`` nodes. Return why it stopped, and the number of nodes.

    The stack holds the moves still to try, each plus 4096 times its node's index. Its first place
    keeps the index of its top between slices. A full stack counts as reaching the limit.
    """
    top, made = stack[0] if known else 0, stack[-MOST_MOVES:]
    while known < pause:
        before, move, source = start, -1, nodes[0]
        if known:
            if not top:
                return EXHAUSTED, known
            source, move, top = nodes[stack[top] >> 12], stack[top] & 4095, top - 1
            before = load(source)
        after = step(layout, before, move, made)[0]
        if after.up == ALL:
            return WON, known
        allowed = _allowed_after(layout, source, move, after)
        if not allowed:
            continue
        store(nodes[known], after)
        if after.redeals == UNLIMITED:
            nodes[known].a &= ALL  # drops the size of the waste
        nodes[known].tried = 0
        index = enter(layout, nodes, slots, known)
        node = nodes[index]
        if allowed & ~node.tried:
            if known == limit or top + 2 * MOST_MOVES >= len(stack):
                return AT_LIMIT, known
            # Talon cards that were tried here before are not tried again. Every other card is,
            # since the positions that it leads to must be searched with the new talon cards too.
            spent = node.tried & layout.talon & unmoved(after)
            node.allowed = allowed & ~spent
            node.tried |= allowed
            top = _push_moves(layout, node, index, stack, top)
        known += index == known
    stack[0] = top
    return PAUSED, known


@helper
def _allowed_after(layout: Layout, source: Node, move: int, after: Places) -> int:
    """Return the allowed cards after a move from ``source``, or 0 if the move was of no use."""
    talon, card = layout.talon & unmoved(after), 1 << (move & 63)
    is_from_talon = move >= 0 and card & layout.talon & unmoved(load(source)) != 0
    if not talon_is_open(layout, after):
        reached: int = turnable(layout, after) if is_from_talon or move < 0 else source.allowed
        return int(~talon | reached)  # every card, but for the talon's that are out of reach
    if not is_from_talon or move >> 6 == FOUNDATION:
        return -1
    # If a rival is at the end of a column already, that can take whatever this card would.
    is_spare = layout.whole_runs and rivals(layout, card) & after.tops != card
    return 0 if is_spare else rivals(layout, card) & ~(talon | layout.reserve & unmoved(after))


@helper
def _push_moves(layout: Layout, node: Node, index: int, stack: Moves, top: int) -> int:
    """Push a node's moves with the most promising last, and return the new top of the stack."""
    position, first = load(node), top + 1
    still = unmoved(position)
    talon, loose = still & layout.talon, still & (layout.talon | layout.reserve)
    reached = talon & node.allowed if node.allowed < 0 else talon
    up, card, space, cell = worthwhile(layout, position, reached)
    if node.allowed >= 0:
        up, cell = up & node.allowed, cell & node.allowed
        card, space = card & children_of(layout, node.allowed), 0
    for cards in (position.up, ALL & ~(still | position.up), loose, still & ~loose):
        some = Options(up & cards, card & cards, space & cards, cell & cards)
        top += list_moves(layout, position.tops, some, stack[top + 1 :])
    for place in range(first, top + 1):
        stack[place] |= index << 12
    return top
