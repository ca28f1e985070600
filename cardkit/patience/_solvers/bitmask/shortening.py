"""Shortens a winning line by local search: it tries small edits, and keeps those that help.

After an edit, the later moves that have become illegal are left out. So dropping a move to a cell
also drops the move back, and moving a run at once drops the moves that rebuilt it card by card.

The *trail* holds the position before each move of the line. A node's ``source`` field is reused
there for the number of moves, with draws and redeals, from that position to the win.
"""

import numpy as np

from cardkit.fast import jit
from cardkit.patience._solvers.bitmask.encoding import ALL, Layout, Places, unmoved
from cardkit.patience._solvers.bitmask.moves import CELL, FOUNDATION, Moves, options, play, turns_to
from cardkit.patience._solvers.bitmask.nodes import NODE, load, store
from cardkit.patience._solvers.shared.compiling import count, helper
from cardkit.patience._solvers.shared.slices import Nodes

_NEVER = 1 << 30
_MOST_LEFT_OUT = 12  # an edit that breaks more moves than this has ruined the line
_FURTHEST = 80  # how many moves ahead a move may be fetched from, or put off to


@helper
def cost(layout: Layout, position: Places, move: int) -> int:
    """Return 1 plus the draws and redeals that a move needs, or 0 if it is illegal."""
    card, target = move & 63, move >> 6
    from_talon, turns = layout.talon & unmoved(position) & 1 << card, 0
    if from_talon:
        turns = turns_to(layout, position, card)[0]
    if turns < 0 or (target < FOUNDATION and not position.tops >> target & 1):
        return 0
    up, onto_card, space, cell = options(layout, position, from_talon)
    allowed = (onto_card, up, cell, space)[max(0, target - FOUNDATION + 1)]
    return turns + 1 if allowed >> card & 1 else 0


@helper
def _cost_to_win(
    layout: Layout, position: Places, line: Moves, first: int, held: int, due: int, trail: Nodes
) -> int:
    """Return the cost of playing the line from index ``first``, or `_NEVER` if that does not win.

    Unless ``held`` is -1, that move is inserted before index ``due``.
    """
    total = left_out = 0
    at = first
    while at < len(line):
        if held < 0 and position == load(trail[at]):
            return int(total + trail[at].source)
        move = line[at]
        if held >= 0 and at == due:
            move, held = held, -1
        else:
            at += 1
        moves = cost(layout, position, move)
        if moves:
            position, total = play(layout, position, move), total + moves
        elif move >> 6 != FOUNDATION:
            left_out += 1
        elif not position.up >> (move & 63) & 1:
            return _NEVER
        if left_out > _MOST_LEFT_OUT:
            return _NEVER
    return total if position.up == ALL else _NEVER


@helper
def _retrace(layout: Layout, position: Places, line: Moves, trail: Nodes) -> int:
    """Remove a line's illegal moves, fill in the trail, and return the line's new length."""
    length = 0
    for at in range(len(line)):
        move = line[at]
        moves = cost(layout, position, move) if move >= 0 and position.up != ALL else 0
        if moves:
            store(trail[length], position)
            trail[length].source, line[length] = moves, move
            position, length = play(layout, position, move), length + 1
    for at in range(length - 2, -1, -1):
        trail[at].source += trail[at + 1].source
    return length


@helper
def _best_edit(layout: Layout, line: Moves, trail: Nodes, at: int) -> tuple[int, int]:
    """Return the best move for index ``at``, and the index to which the old move is put off.

    Either may be -1, for no new move and for dropping the old one.
    """
    position, old = load(trail[at]), line[at]
    best, edit = trail[at].source, (old, -1)
    end = min(len(line), at + _FURTHEST)
    is_from_talon = layout.talon & unmoved(position) & 1 << (old & 63)
    # Try making no move here, each later move, and the same card's move to a cell or a space.
    for source in range(at, end + 2):
        new = line[source] if source < end else old & 63 | CELL + source - end << 6
        new = -1 if source == at else new
        moves = cost(layout, position, new) if new >= 0 else 0
        if new == old or (new >= 0 and not moves):
            continue
        after = play(layout, position, new) if moves else position
        # The old move is dropped or comes next. One from the talon may also wait for a later pass.
        for due in range(at, end if new < 0 and is_from_talon else at + 2):
            held = -1 if due == at else old
            total = moves + _cost_to_win(layout, after, line, at + 1, held, due, trail)
            if total < best:
                best, edit = total, (new, -1 if due == at else due)
    return edit


@jit
def shorten(layout: Layout, start: Places, line: Moves, turns: Moves) -> int:
    """Try an edit at each index of a line, until a pass finds none. Return the line's new length.

    The array must be twice as long as the line, and padded with -1. ``turns`` receives the
    number of draws and redeals that come before each move.
    """
    trail = np.empty(len(line), NODE)
    length = _retrace(layout, start, line, trail)
    at, end, last_edit = 0, length, -1
    while end > 0:
        # Nothing can be saved once every move that is left puts a card up.
        if at >= min(end, length) or trail[at].source == 52 - count(load(trail[at]).up):
            # The next pass can stop at this one's last edit, since the rest has been tried.
            at, end, last_edit = 0, last_edit, -1
            continue
        old = line[at]
        new, due = _best_edit(layout, line[:length], trail, at)
        if new == old or length == len(line):
            at += 1
            continue
        line[at], end, last_edit = new, len(line), at
        if due >= 0:
            for place in range(length, due, -1):
                line[place] = line[place - 1]
            line[due], length = old, length + 1
        length = _retrace(layout, start, line[:length], trail)
    for at in range(length):
        turns[at] = cost(layout, load(trail[at]), line[at]) - 1
    return length
