"""The rules of play, restated for encoded positions: which moves are legal, and what each does.

A move is a card's number plus 64 times its target, which is another card, `FOUNDATION`, `CELL` or
`SPACE`. Drawing and redealing are not moves here. Instead, every card that they can bring to the
top of the waste may be played at once. That loses nothing, because turning the stock can always be
put off until just before a card is taken from the waste.
"""

from typing import NamedTuple, TypeAlias

from numpy import int64
from numpy.typing import NDArray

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
from cardkit.patience._solvers.shared.compiling import count, helper, lowest

FOUNDATION, CELL, SPACE = 52, 53, 54
MOST_MOVES = 7 * 52

Moves: TypeAlias = NDArray[int64]


class Options(NamedTuple):
    """A set of moves, as the bitmask of cards that can go to each kind of target."""

    foundation: int
    card: int
    space: int
    cell: int


@helper
def next_up(position: Places) -> int:
    """Return the card that each foundation needs."""
    return (position.up << 4 | 15) & ~position.up & ALL


@helper
def parents_of(position: Places, cards: int) -> int:
    """Return the cards that these are built on."""
    low, high, cards = position.low, position.high, cards & position.built
    black = ranks(cards & ~low & ~high) | ranks(cards & ~low & high) << 2
    red = ranks(cards & low & ~high) << 1 | ranks(cards & low & high) << 3
    return (black | red) << 4


@helper
def children_of(layout: Layout, cards: int) -> int:
    """Return the cards that could be built on these."""
    if layout.build == SAME_SUIT:
        return cards >> 4
    if layout.build == ANY_SUIT:
        return ranks(cards >> 4) * 15
    return recoloured(cards | twins(cards)) >> 4


@helper
def turnable(layout: Layout, position: Places) -> int:
    """Return the cards that drawing and redealing can bring to the top of the waste."""
    left = layout.talon & unmoved(position)
    found = size = place = 0
    # Go through the talon from the bottom of the waste. A card can be reached if it is the last, or
    # if the waste will at some time hold exactly the cards up to it. These are the next such sizes
    # of the waste, in this pass through the stock and in the next.
    this_pass = position.waste if position.waste else layout.draw
    next_pass = layout.draw if position.redeals else 0
    while left:
        card = 1 << layout.order[place]
        place += 1
        if left & card:
            left ^= card
            size += 1
            if size in (this_pass, next_pass) or not left:
                found |= card
            this_pass += layout.draw * (size == this_pass)
            next_pass += layout.draw * (size == next_pass)
    return found


@helper
def turns_to(layout: Layout, position: Places, card: int) -> tuple[int, bool]:
    """Return how many draws and redeals bring a card to the top of the waste, or -1 if none do.

    The second value says whether one of them is a redeal.
    """
    left, draw = layout.talon & unmoved(position), layout.draw
    size, total = count(left & layout.before[card]) + 1, count(left)
    ahead = size - position.waste
    if ahead >= 0 and (ahead % draw == 0 or size == total):
        return (ahead + draw - 1) // draw, False
    if position.redeals and size % draw == 0:
        return (total - position.waste + draw - 1) // draw + 1 + size // draw, True
    return -1, False


@helper
def options(layout: Layout, position: Places, from_talon: int) -> Options:
    """Return every legal move, where ``from_talon`` is the talon cards that can be reached."""
    tops, up = position.tops, position.up
    cells, spaces = layout.cells - count(position.cells), layout.columns - count(tops)
    loose = layout.reserve & unmoved(position) | from_talon
    worried = up & ~(up >> 4) if layout.worry_back else 0
    onto_card = into_space = tops | position.cells | loose | worried
    if layout.whole_runs:
        onto_card = into_space = onto_card | parents_of(position, ALL)
    else:  # each empty cell adds a card to the longest run that can move; each space doubles it
        doublings = min(spaces, 5) if layout.fill_spaces == ALL else 0
        longest, heads, size = (cells + 1) << doublings, tops, 1
        while size < longest and heads & position.built:
            heads, size = parents_of(position, heads), size + 1
            onto_card |= heads
            if size <= longest >> min(doublings, 1):
                into_space |= heads
    return Options(
        (tops | position.cells | loose) & next_up(position),
        onto_card & children_of(layout, tops),
        into_space & layout.fill_spaces & ~position.bottom if spaces else 0,
        tops | loose if cells else 0,
    )


@helper
def list_moves(layout: Layout, tops: int, allowed: Options, moves: Moves) -> int:
    """Write the allowed moves into ``moves``, one for each target, and return how many."""
    listed = 0
    for cards, target in (
        (allowed.cell, CELL),
        (allowed.space, SPACE),
        (allowed.card, -1),
        (allowed.foundation, FOUNDATION),
    ):
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            targets = layout.parents[card] & tops if target < 0 else 1 << target
            while targets:
                moves[listed] = card | lowest(targets) << 6
                targets &= targets - 1
                listed += 1
    return listed


@helper
def play(layout: Layout, position: Places, move: int) -> Places:
    """Return the position after a legal move."""
    card, target = move & 63, move >> 6
    bit, still = 1 << card, unmoved(position)
    up, cells, bottom, built, low, high, tops, waste, redeals = position
    if bit & still & layout.talon:
        if redeals != UNLIMITED:
            redeals -= turns_to(layout, position, card)[1]
        waste = count(still & layout.talon & layout.before[card])
    if bit & (up | cells | still & (layout.talon | layout.reserve)):
        tops |= bit
    elif bit & built:
        tops |= 1 << parent(position, card)
    elif bit & still:
        below = layout.under[card]
        tops |= 1 << below
        while layout.fitting >> below & 1:  # a run that was buried is now at the top
            suit = layout.under[below]
            built |= 1 << below
            low, high = low | (suit & 1) << below, high | (suit >> 1 & 1) << below
            below = suit
    up, cells, bottom, built = up & ~bit, cells & ~bit, bottom & ~bit, built & ~bit
    low, high = low & ~bit, high & ~bit
    if target == FOUNDATION:
        up, tops = up | bit, tops & ~bit
    elif target == CELL:
        cells, tops = cells | bit, tops & ~bit
    elif target == SPACE:
        bottom |= bit
    else:
        built, tops = built | bit, tops & ~(1 << target)
        low, high = low | (target & 1) << card, high | (target >> 1 & 1) << card
    return Places(up, cells, bottom, built, low, high, tops, waste, redeals)
