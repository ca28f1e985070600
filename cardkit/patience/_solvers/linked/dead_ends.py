"""Proves some positions lost in games like Forty Thieves, because no column can ever be emptied.

Until a column is emptied, cards move one at a time, and only onto a parent or a foundation. The
test plays an easier game, in which nothing that has become possible ever stops being so. A card
that has somewhere to go is taken into the hand, from where it can be used any number of times. A
card that could once be at the end of a column can always be built on. A foundation that has once
wanted a card always does. But the stock is still drawn in order, and buries the waste.

In that game no move can hurt, so it is enough to make every move there is before each draw. If even
that empties no column, the real game cannot.
"""

from cardkit.patience._solvers.linked.encoding import (
    FLOOR,
    FOUNDATION,
    MOST_PILES,
    NUMBER,
    Game,
    Node,
)
from cardkit.patience._solvers.linked.moves import Numbers
from cardkit.patience._solvers.shared.compiling import helper, lowest

ROOM = MOST_PILES + 2 * FLOOR  # how many numbers the test needs to work in
_ALL_FACES = (1 << 52) - 1


@helper
def no_column_can_be_emptied(game: Game, node: Node, room: Numbers) -> bool:
    """Say whether a position is lost for that reason.

    The game must have ``needs_a_space`` set, which says that its rules are those assumed here.
    """
    # These are bitmasks of faces: the cards that are at hand, those that can be at the end of a
    # column, and those that a column or a foundation can take.
    at_hand = ends = to_column = to_foundation = 0
    for pile in range(game.stock - 1):
        room[pile] = node.tops[pile]
        if game.kinds[pile] == FOUNDATION:
            to_foundation |= game.takes[pile, game.faces[room[pile]]]
    # The waste's faces are kept in the room too, from index ``bottom`` up to ``top``.
    bottom = top = MOST_PILES + FLOOR
    card, drawn = node.tops[game.stock - 1], node.tops[game.stock]
    while card < FLOOR:
        bottom -= 1
        room[bottom], card = game.faces[card], node.under[card]
    while True:
        wanted, uncovered = to_column | to_foundation, 0
        for pile in range(game.columns):
            while room[pile] < FLOOR and wanted >> game.faces[room[pile]] & 1:
                uncovered |= 1 << game.faces[room[pile]]
                room[pile] = node.under[room[pile]] & NUMBER
            if room[pile] >= FLOOR:
                return False
            uncovered |= 1 << game.faces[room[pile]]
        at_hand |= uncovered
        while True:  # draw until something new becomes possible
            while top > bottom and wanted >> room[top - 1] & 1:
                at_hand, top = at_hand | 1 << room[top - 1], top - 1
            new_ends = (uncovered | at_hand & to_column) & ~ends
            next_up = (to_foundation & at_hand) << 4 & _ALL_FACES & ~to_foundation
            if new_ends or next_up:
                break
            if drawn >= FLOOR:
                return True
            room[top], top, drawn = game.faces[drawn], top + 1, node.under[drawn]
        ends, to_foundation = ends | new_ends, to_foundation | next_up
        while new_ends:
            to_column |= game.takes[0, lowest(new_ends)]
            new_ends &= new_ends - 1
