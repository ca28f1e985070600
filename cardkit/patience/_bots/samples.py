"""The compiled part of the bot ``expert``: it deals the unknown cards afresh, and searches."""

import numpy as np

from cardkit.fast import jit
from cardkit.patience._solvers.bitmask.depth_first import NODE, dive
from cardkit.patience._solvers.bitmask.encoding import LAYOUT, Layout, Places
from cardkit.patience._solvers.bitmask.moves import MOST_MOVES, Moves, list_moves, play, turnable
from cardkit.patience._solvers.bitmask.pruning import forced_move, settled, shift_for, worthwhile
from cardkit.patience._solvers.shared.compiling import helper, lowest
from cardkit.patience._solvers.shared.slices import WON, Nodes, compiling


@jit
def successors(layout: Layout, position: Places, unknown: int) -> list[tuple[int, int, Places]]:
    """List the moves of known cards that are worth trying. A safe move up is listed alone.

    Each comes with the move to make first, which is a shift if it needs one, and with its result.
    """
    moves = np.full(MOST_MOVES, forced_move(layout, position), np.int64)
    listed = 1
    if moves[0] < 0 or unknown >> (moves[0] & 63) & 1:
        allowed = worthwhile(layout, position, turnable(layout, position) & ~unknown)
        listed = list_moves(layout, position.tops, allowed, moves)
    found = []
    for move in moves[:listed]:
        shift = shift_for(layout, position, move) if layout.whole_runs else -1
        after = play(layout, position if shift < 0 else play(layout, position, shift), move)
        found.append((move, move if shift < 0 else shift, settled(layout, after)))
    return found


@jit
def search_samples(
    layouts: Nodes, position: Places, unknown: int, first: int, stop: int, limit: int
) -> Moves:
    """Search the numbered samples, and return the positions that each took to win, or else -1.

    ``layouts`` holds the layout twice, and the second is overwritten with each sample.
    A sample's number decides where it puts the unknown cards, so all moves meet the same samples.
    """
    layout, sample, taken = layouts[0], layouts[1], np.full(stop - first, -1, np.int64)
    nodes, stack = np.empty(limit + 2, NODE), np.empty(16 * limit + 4 * MOST_MOVES, np.int64)
    slots = np.empty(1 << int(np.log2(limit) + 2), np.int64)
    places = np.array([card for card in range(52) if unknown >> card & 1], np.int64)
    for number in range(first, stop):
        names = np.arange(53, dtype=np.int64)  # the card that replaces each; the last is for none
        names[52], luck = -1, number
        for at in range(len(places)):
            luck = (luck ^ luck >> 31 ^ 0x5DEECE66D) * 0x3F58476D1CE4E5B9 + at
            luck = (luck ^ luck >> 29) * 0x14D049BB133111EB
            one, other = places[at], places[(luck >> 32 & 0xFFFFFFFF) * (at + 1) >> 32]
            names[one], names[other] = names[other], names[one]
        start = _relabelled(layout, position, unknown, names, sample)
        slots[:] = 0
        status, positions = dive(sample, start, nodes, slots, stack, 0, limit + 1, limit)
        if status == WON:
            taken[number - first] = positions
    return taken


@helper
def _relabelled(
    layout: Layout, position: Places, unknown: int, names: Moves, sample: Layout
) -> Places:
    """Write into ``sample`` as much of a layout as `dive` reads, with its unknown cards renamed."""
    sample.talon = 0
    for card in range(52):
        sample.under[names[card]] = names[layout.under[card]]
        if layout.order[card] >= 0:
            name = sample.order[card] = names[layout.order[card]]
            sample.before[name] = sample.talon
            sample.talon |= 1 << name
    up, cells, bottom, built, low, high, tops, waste, redeals = position
    bottom, tops = _renamed(bottom, unknown, names), _renamed(tops, unknown, names)
    return Places(up, cells, bottom, built, low, high, tops, waste, redeals)


@helper
def _renamed(cards: int, unknown: int, names: Moves) -> int:
    renamed, cards = cards & ~unknown, cards & unknown
    while cards:
        renamed, cards = renamed | 1 << names[lowest(cards)], cards & cards - 1
    return renamed


with compiling("the bot expert"):
    _layouts, _empty = np.zeros(2, LAYOUT), Places(*[0] * len(Places._fields))
    _layouts["draw"] = 1
    successors(_layouts[0], _empty, 0)
    search_samples(_layouts, _empty, 0, 0, 0, 1)
