"""Rules that skip a move, or force one, without ever losing a win. They are called dominances.

The conditions in `safe` are from Blake and Gent, JAIR 85, article 21.
"""

from cardkit.patience._solvers.bitmask.encoding import (
    ALL,
    ANY_SUIT,
    SAME_SUIT,
    UNLIMITED,
    Layout,
    Places,
    parent,
    ranks,
    recoloured,
    twins,
    unmoved,
)
from cardkit.patience._solvers.bitmask.moves import (
    CELL,
    FOUNDATION,
    Moves,
    Options,
    children_of,
    next_up,
    options,
    parents_of,
    play,
)
from cardkit.patience._solvers.shared.compiling import count, helper, lowest


@helper
def safe(layout: Layout, up: int) -> int:
    """Return the cards that can go to a foundation, when their turn comes, without losing a win.

    A card in a column is useful only for building on. It is safe once every card that might be
    built on it, directly or not, could go to a foundation instead.
    """
    if layout.build == SAME_SUIT:
        return ALL
    within_two = (up << 8 | 0xFF) & ALL  # the ranks no more than two above each foundation
    if layout.build == ANY_SUIT:
        return ALL & ~(ranks(ALL & ~within_two) * 15)
    # The foundations of the other colour must be within two ranks, and its twin's within three.
    found = recoloured(within_two & twins(within_two)) & twins((up << 12 | 0xFFF) & ALL)
    if not layout.worry_back:  # then it is enough that both its children are on foundations
        within_one = (up << 4 | 15) & ALL
        found |= recoloured(within_one & twins(within_one))
    return found


@helper
def talon_is_open(layout: Layout, position: Places) -> bool:
    """Say whether every card of the talon can always be reached, whichever others have gone."""
    return layout.draw == 1 and position.redeals == UNLIMITED


@helper
def rivals(layout: Layout, cards: int) -> int:
    """Return these cards and their *rivals*: the cards that have the same children."""
    if layout.build == SAME_SUIT:
        return cards
    return ranks(cards) * 15 if layout.build == ANY_SUIT else cards | twins(cards)


@helper
def freeable(layout: Layout, position: Places) -> int:
    """Return the cards in a run that a *shift* would uncover, where runs move whole.

    A shift moves the cards above one card onto its rival, at the top of another column. It can be
    undone at once, so it never matters which rival a run lies on. The search therefore shifts only
    when the uncovered card goes straight to a foundation or a cell.
    """
    return parents_of(position, ALL) & rivals(layout, position.tops)


@helper
def shift_for(layout: Layout, position: Places, move: int) -> int:
    """Return the shift that uncovers a move's card, or -1 if none is needed."""
    card = move & 63
    if move >> 6 in (FOUNDATION, CELL) and not position.tops >> card & 1:
        children = children_of(layout, 1 << card) & position.built
        while children:
            child = lowest(children)
            if parent(position, child) == card:
                return child | lowest(layout.parents[child] & position.tops) << 6
            children &= children - 1
    return -1


@helper
def forced_move(layout: Layout, position: Places) -> int:
    """Return a safe move to a foundation, or -1. If there is one, no other need be tried.

    Only free cards need be looked at. If a safe card that is next to go up lies under a built run,
    then by the rule in `safe` the run's last card is also safe and next, so that goes first.
    """
    ready = next_up(position) & safe(layout, position.up)
    if not ready:
        return -1
    # Taking a card from the talon changes which others can be reached, unless all of them can.
    loose = layout.reserve | (layout.talon if talon_is_open(layout, position) else 0)
    ready &= position.tops | position.cells | loose & unmoved(position)
    return lowest(ready) | FOUNDATION << 6 if ready else -1


@helper
def worthwhile(layout: Layout, position: Places, from_talon: int) -> Options:
    """Return the moves to try, where ``from_talon`` is the talon cards that can be reached."""
    up, card, space, cell = options(layout, position, from_talon)
    # A safe card that was worried back would go straight up again.
    useless = position.up & safe(layout, position.up)
    card, space = card & ~useless, space & ~useless
    if layout.whole_runs:
        lifted = freeable(layout, position)
        up |= lifted & next_up(position)
        cell |= lifted if count(position.cells) < layout.cells else 0
        card &= ~position.built
    return Options(up, card, space, cell)


@helper
def step(layout: Layout, position: Places, move: int, made: Moves) -> tuple[Places, int]:
    """Make a move (none if it is -1) with any shift that it needs, and then every forced move.

    Return the new position and the number of moves made, which are written into ``made``.
    """
    listed = 0
    if move < 0:
        move = forced_move(layout, position)
    while move >= 0:
        shift = shift_for(layout, position, move) if layout.whole_runs else -1
        made[listed] = move if shift < 0 else shift
        position = play(layout, position, made[listed])
        listed += 1
        if shift < 0:
            move = forced_move(layout, position)
    return settled(layout, position), listed


@helper
def settled(layout: Layout, position: Places) -> Places:
    """Turn the waste back into the stock, if redeals are free and reach the same cards."""
    up, cells, bottom, built, low, high, tops, waste, redeals = position
    talon = count(layout.talon & unmoved(position))
    if waste and redeals == UNLIMITED and (waste == talon or waste % layout.draw == 0):
        waste = 0
    return Places(up, cells, bottom, built, low, high, tops, waste, redeals)
