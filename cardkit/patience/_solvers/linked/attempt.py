"""One attempt's loop: make the most promising move, and expand the position if it is new.

An exact attempt skips nothing that could matter, so running out of moves proves a loss. A hasty one
skips moves that seldom help. It also treats two positions as the same if they are merely *alike*,
which means that they differ only in which of its possible parents each built card lies on.
"""

import numpy as np

from cardkit.fast import jit
from cardkit.patience._solvers.linked.costs import RELATIONS, Costs
from cardkit.patience._solvers.linked.dead_ends import ROOM, no_column_can_be_emptied
from cardkit.patience._solvers.linked.encoding import (
    COLUMN,
    EMPTY,
    FACE_DOWN,
    FLOOR,
    NUMBER,
    UNLIMITED,
    Game,
    Node,
)
from cardkit.patience._solvers.linked.moves import (
    MOST_MOVES,
    Numbers,
    list_moves,
    unpack,
)
from cardkit.patience._solvers.linked.turns import Turns, add_entry, next_entry
from cardkit.patience._solvers.linked.twins import has_same_faces, hash_of_faces
from cardkit.patience._solvers.shared.compiling import count, helper, mixed, widened
from cardkit.patience._solvers.shared.slices import AT_LIMIT, EXHAUSTED, PAUSED, WON, Nodes
from cardkit.patience._solvers.shared.table import Slots, fill, next_place, node_at


@jit
def explore(
    game: Game,
    costs: Costs,
    is_exact: bool,
    turns: Turns,
    queues: Nodes,
    entries: Nodes,
    nodes: Nodes,
    slots: Slots,
    known: int,
    pause: int,
    limit: int,
) -> tuple[int, int]:
    """Continue an attempt that has ``known`` nodes. Return why it stopped, and the number of nodes.

    It also pauses when the entries are nearly full. After a win, the last node is won.
    """
    moves, homes = np.empty(MOST_MOVES, np.int64), np.empty(EMPTY, np.int64)
    room = np.empty(ROOM, np.int64)
    finds_dead_ends = is_exact and game.needs_a_space  # a hasty attempt is quicker without the test
    while known < pause and turns.used + MOST_MOVES < len(entries):
        node, before = nodes[known], 1
        if known:
            source, move = next_entry(turns, queues, entries)
            if source < 0:
                return EXHAUSTED, known
            nodes[known] = nodes[source]
            node.source, node.move, before = source, move, node.hash
            _make(game, costs, is_exact, node, move)
        if _enter(game, is_exact, nodes, slots, known, before):
            if known == limit:
                return AT_LIMIT, known
            listed = list_moves(game, node, moves, homes)
            if listed < 0:
                return WON, known + 1
            if not (finds_dead_ends and no_column_can_be_emptied(game, node, room)):
                _expand(game, costs, is_exact, turns, queues, entries, nodes, known, moves, listed)
            known += 1
    return PAUSED, known


@helper
def _expand(
    game: Game,
    costs: Costs,
    is_exact: bool,
    turns: Turns,
    queues: Nodes,
    entries: Nodes,
    nodes: Nodes,
    index: int,
    moves: Numbers,
    listed: int,
) -> None:
    """Work out the cost after each of a node's moves, and queue the move."""
    node, child, spaces = nodes[index], nodes[index + 1], 0
    turns.turn_left -= 1
    for pile in range(game.columns):
        spaces += node.tops[pile] == FLOOR
    for at in range(listed):
        source, target, _ = unpack(moves[at])
        if is_exact or listed == 1 or target >= game.columns or not _is_idle(game, node, moves[at]):
            nodes[index + 1] = nodes[index]
            _make(game, costs, is_exact, child, moves[at])
            left = spaces + (child.tops[source] == FLOOR) - (node.tops[target] == FLOOR)
            cost = child.cost + costs.spaces[left]
            add_entry(turns, queues, entries, child.in_stock, cost, index, moves[at])


@helper
def _is_idle(game: Game, node: Node, move: int) -> bool:
    """Say whether a move to a column moves the same card again, or splits a suit into a space."""
    source, target, card = unpack(move)
    splits = source < game.columns and game.faces[node.under[card]] == game.faces[card] + 4
    is_again = node.source >= 0 and unpack(node.move)[2] == card
    return bool(is_again or (splits and (node.tops[target] == FLOOR or not game.whole_suits)))


@helper
def _make(game: Game, costs: Costs, is_exact: bool, node: Node, move: int) -> None:
    """Make a move in a node, and bring its hash and its cost up to date."""
    source, target, card = unpack(move)
    times, is_row = 1, source == game.stock and game.deals_rows
    if source == game.stock:
        times = min(node.in_stock, game.columns if is_row else game.draw)
        node.in_stock -= times
    elif target == game.stock:
        times, node.redeals = FLOOR, node.redeals - (node.redeals != UNLIMITED)
    node.cost += costs.move
    for at in range(times):
        top, onto = widened(node.tops[source]), at if is_row else target
        if top >= FLOOR:  # the whole waste has been turned over
            return
        node.in_stock += target == game.stock
        head = top if card == FLOOR else card
        for pile, below, sign in (source, node.under[head], -1), (onto, node.tops[onto], 1):
            node.hash += sign * _link(game, is_exact, game.kinds[pile], widened(below), head)
            node.cost += sign * _cost(game, costs, node, game.kinds[pile], below, head, top)
        node.tops[source] = node.under[head] & NUMBER
        node.under[head], node.tops[onto] = node.tops[onto], top


@helper
def _link(game: Game, is_exact: bool, kind: int, below: int, card: int) -> int:
    """Return what it adds to a node's hash that one card lies on another.

    A hasty attempt gives alike positions the same hash, by ignoring which parent a card is built
    on. Otherwise it would be swamped by moves from one parent to another.
    """
    if not is_exact:
        below, card = game.faces[below], game.faces[card]
        if kind == COLUMN and below != EMPTY and game.takes[0, below] >> card & 1:
            below = NUMBER - (game.carries[below] >> card & 1)
    return mixed(kind << 16 | below << 8 | card)


@helper
def _cost(game: Game, costs: Costs, node: Node, kind: int, below: int, card: int, top: int) -> int:
    """Return the cost of having the cards from ``card`` to ``top`` lie on ``below``."""
    total = widened(costs.links[kind, np.uint64(game.faces[below]), np.uint64(game.faces[card])])
    beneath = hidden = 0
    while below & NUMBER < FLOOR and costs.looks_beneath[kind]:
        hidden += below >= FACE_DOWN
        beneath |= 1 << game.faces[np.uint64(below & NUMBER)]
        below = node.under[np.uint64(below & NUMBER)]
    while True:
        face = np.uint64(game.faces[top])
        total += costs.cards[kind, face] + costs.hidden * hidden
        for at in range(RELATIONS if beneath else 0):
            buried = beneath & costs.related[at, face]
            total += costs.each[kind, at] * count(buried) + costs.first[kind, at] * (buried != 0)
        if top == card:
            return int(total)
        top = node.under[top]


@helper
def _enter(game: Game, is_exact: bool, nodes: Nodes, slots: Slots, index: int, before: int) -> bool:
    """Add a node to the transposition table unless its position is there, and say if it was added.

    ``before`` is the hash of the node that it came from.
    """
    node = nodes[index]
    # The columns that will be dealt no card are interchangeable.
    ordered = min(game.columns, node.in_stock) if is_exact and game.deals_rows else 0
    key = node.hash
    for pile in range(ordered):
        key = key * 131 + node.tops[pile]
    if is_exact and game.has_twins:
        key = hash_of_faces(game, node, ordered)
    key += node.redeals
    # Moving a run from one parent to another gives an alike position, which would be dropped. But
    # the uncovered parent may be wanted, so the position is kept once for each such parent.
    if node.hash == before and not is_exact:
        key += mixed(-game.faces[node.tops[unpack(node.move)[0]]] - 2)
    hashed = mixed(key)
    place = next_place(slots, hashed, -1)
    while slots[place]:
        if not is_exact or _is_same(game, node, nodes[node_at(slots, place)], ordered):
            return False
        place = next_place(slots, hashed, place)
    fill(slots, place, hashed, index)
    return True


@helper
def _is_same(game: Game, node: Node, other: Node, ordered: int) -> bool:
    """Say whether two positions are equal but for the order of the piles after the first few."""
    differs = False
    for card in range(FLOOR):
        differs |= node.under[card] != other.under[card]
    for pile in range(ordered):
        differs |= node.tops[pile] != other.tops[pile]
    if differs and game.has_twins:
        differs = not has_same_faces(game, node, other, ordered)
    return bool(not differs and node.redeals == other.redeals)
