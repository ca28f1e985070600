"""The search's loop: take the best position, and make each step that it allows."""

from typing import Any, TypeAlias

from cardkit.fast import jit
from cardkit.patience._solvers.layouts.bounds import can_match, last_ranks
from cardkit.patience._solvers.shared.compiling import count, helper, lowest, mixed, record, widened
from cardkit.patience._solvers.shared.queues import Queue, pop, push
from cardkit.patience._solvers.shared.slices import AT_LIMIT, EXHAUSTED, PAUSED, WON, Nodes
from cardkit.patience._solvers.shared.table import Slots, fill, next_place, node_at

PASS = 64  # the time that one pass through the stock takes
CARD_TIME = 4  # a node's priority is its time, plus this for each card left in the layout

Deal: TypeAlias = Any  # a record of this type, in which each set of cards is a bitmask:
DEAL = record(
    ("ranks", "i8", 52),  # each card's rank, from 0
    ("partners", "i8", 52),  # for each card, those that can follow it in a step
    ("covers", "i8", 52),  # for each card of the layout, those that must go before it
    ("spare", "i8", 52),  # for each time in a chain, the census of the cards still in the stock
    *[(name, "i8") for name in ("layout", "talon", "kings")],
    ("lowest", "i8"),  # the cards of the layout that cover no other
    ("end", "i8"),  # the time at which the last pass is over
    ("fewer_than", "i8"),  # for a shortest win, the moves that it must beat; otherwise 0
    *[(name, "?") for name in ("is_chain", "finds_dead_ends", "wrap", "dead_kings")],
)

Node: TypeAlias = Any  # a record of this type:
NODE = record(
    ("left", "i8"),  # the cards that are left. A chain's talon counts as left throughout
    ("census", "i8"),  # of the cards that are left in the layout
    ("source", "i4"),
    ("links", "i4", (1,)),
    *[(name, "i2") for name in ("time", "moves")],
    *[(name, "u1") for name in ("first", "second")],  # the cards of the step that led here
    ("is_beaten", "?"),  # whether a better node with the same cards has been found
)


@jit
def explore(
    deal: Deal, queue: Queue, nodes: Nodes, slots: Slots, known: int, pause: int, limit: int
) -> tuple[int, int]:
    """Continue a search that has ``known`` nodes. Return why it stopped, and the number of nodes.

    The first node must be filled in beforehand. After a win, the last node is won.
    """
    if not known:
        push(queue, nodes, 0, 0, 0)
        known = 1
    while known < pause:
        index = pop(queue, nodes, 0)
        if index < 0:
            return EXHAUSTED, known
        if not nodes[index].left & deal.layout:
            nodes[known - 1] = nodes[index]
            return WON, known
        if not nodes[index].is_beaten:
            known = _expand(deal, queue, nodes, slots, index, known)
            if known > limit:
                return AT_LIMIT, limit
    return PAUSED, known


@helper
def _expand(deal: Deal, queue: Queue, nodes: Nodes, slots: Slots, index: int, known: int) -> int:
    """Add a node for each useful step from the one at ``index``. Return the number of nodes."""
    node = nodes[index]
    now, talon, free = widened(node.time), node.left & deal.talon, 0
    turned, cards = now % PASS, node.left & deal.layout
    while cards:
        free |= cards & -cards if not node.left & deal.covers[lowest(cards)] else 0
        cards &= cards - 1
    firsts = talon & -2 << turned | 1 << widened(node.second) if deal.is_chain else talon | free
    while firsts:
        first, firsts = lowest(firsts), firsts & firsts - 1
        time, seconds = now, free
        if deal.is_chain:
            time = max(now, first)
            free &= ~deal.partners[first]  # they are played now, so a later time is of no use
        elif talon >> first & 1:
            # A stock card can be played while it is next in the stock, and then while it is on top
            # of the waste. Once another has been drawn onto it, it must wait for the next pass.
            later = talon & -2 << first
            is_buried = later & (1 << turned) - 1 != 0
            time += PASS + first - turned if is_buried else max(first - turned, 0)
            later &= ~deal.kings
            seconds |= later & -later  # on top of the waste, it can pair with the stock's next card
            seconds |= (1 << first) * (first < time % PASS)  # and a king there goes by itself
        seconds &= deal.partners[first] if time < deal.end else 0
        while seconds:
            second, seconds = lowest(seconds), seconds & seconds - 1
            nodes[known] = nodes[index]
            child = nodes[known]
            child.source = index
            _step(deal, child, first, second, time)
            if not _is_dead_end(deal, child) and _enter(deal, nodes, slots, known):
                push(queue, nodes, 0, _priority(deal, child), known)
                known += 1
    return known


@helper
def _step(deal: Deal, node: Node, first: int, second: int, time: int) -> None:
    """Turn the stock until ``time``, and then make a step, changing the node."""
    now, talon = widened(node.time), node.left & deal.talon
    moves = 1 + _turns(talon, now, time)
    is_redealt, ahead, behind = time // PASS > now // PASS, -1 << now % PASS, ~(-1 << time % PASS)
    passed = ahead | behind if is_redealt else ahead & behind
    if talon >> second & 1 and second != first:
        # The first card has to be on the waste, and any king between the two out of the way.
        between = talon & -2 << first & (1 << second) - 1
        moves, passed = moves + (first >= time % PASS) + count(between), passed | between
    # A king in the stock is removed when its turn comes, which takes one move as drawing it would.
    gone = 1 << second | (0 if deal.is_chain else 1 << first) | passed & deal.kings
    node.left &= ~gone
    for card in first, second:
        node.census -= ((gone & deal.layout) >> card & 1) << 4 * deal.ranks[card]
    node.time, node.moves, node.first, node.second = time, node.moves + moves, first, second


@helper
def _turns(talon: int, start: int, stop: int) -> int:
    """Return how many draws and redeals it takes to get from one time to a later one."""
    redeals = stop // PASS - start // PASS
    drawn = count(talon & ~(-1 << stop % PASS)) - count(talon & ~(-1 << start % PASS))
    return redeals * (count(talon) + 1) + drawn


@helper
def _fewest_steps(deal: Deal, node: Node) -> int:
    """Return a lower bound on the moves to a win, which is the A* search's heuristic."""
    if deal.is_chain:
        return count(node.left & deal.layout)
    steps = 0  # two ranks that make 13 need a step for each card of the commoner one
    for rank in range(6):
        steps += max(node.census >> 4 * rank & 15, node.census >> 4 * (11 - rank) & 15)
    return steps


@helper
def _priority(deal: Deal, node: Node) -> int:
    if deal.fewer_than:
        return int(widened(node.moves) + _fewest_steps(deal, node))
    cards = count(node.left & deal.layout)
    return widened(node.time) + CARD_TIME * cards if cards else 0


@helper
def _is_dead_end(deal: Deal, node: Node) -> bool:
    """Say whether a position is plainly lost, or cannot be won in few enough moves."""
    if deal.fewer_than and node.moves + _fewest_steps(deal, node) >= deal.fewer_than:
        return True
    cards = node.left & deal.layout
    if not (deal.finds_dead_ends and cards):
        return False
    if not deal.is_chain:  # look for a card whose last partner has just gone
        cards &= deal.partners[node.first] | deal.partners[node.second]
        while cards and deal.partners[lowest(cards)] & node.left:
            cards &= cards - 1
        return bool(cards)
    top, spare = deal.ranks[node.second], deal.spare[node.time]
    if spare:
        return not _can_match(node.census, spare + (1 << 4 * top), deal.wrap, deal.dead_kings)
    # With no stock, all the cards must be played in one unbroken run, whose last card covers none.
    ends, cards = _last_ranks(node.census, top), cards & deal.lowest
    while cards and not ends >> deal.ranks[lowest(cards)] & 1:
        cards &= cards - 1
    return not cards


_can_match, _last_ranks = helper(can_match), helper(last_ranks)


@helper
def _enter(deal: Deal, nodes: Nodes, slots: Slots, index: int) -> bool:
    """Add a node to the transposition table unless one as good is there. Say if it was added."""
    node = nodes[index]
    hashed = mixed(_key(deal, node))
    place = next_place(slots, hashed, -1)
    while slots[place]:
        other = nodes[node_at(slots, place)]
        if _key(deal, other) == _key(deal, node):
            if _is_as_good(deal, other, node):
                return False
            if _is_as_good(deal, node, other):
                other.is_beaten = True
                break
        place = next_place(slots, hashed, place)
    fill(slots, place, hashed, index)
    return True


@helper
def _key(deal: Deal, node: Node) -> int:
    """Return the cards that are left, and above them the rank at the end of a chain."""
    return widened(node.left | (deal.ranks[node.second] << 52 if deal.is_chain else 0))


@helper
def _is_as_good(deal: Deal, node: Node, other: Node) -> bool:
    """Say whether turning the stock gets from one node to the other, in time for a shortest win."""
    if node.time > other.time or not deal.fewer_than:
        return bool(node.time <= other.time)
    turns = _turns(node.left & deal.talon, widened(node.time), widened(other.time))
    return bool(node.moves + turns <= other.moves)
