"""Baker's Game."""

from cardkit.patience import Patience, Rules

__all__ = ["BakersGame"]


class BakersGame(Patience):
    """FreeCell's parent, in which columns build down by suit.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    The cards are dealt face up into eight columns, and there are four empty cells. A cell holds any
    one card, which may later go to a column or a foundation. Build the columns down by suit: the 7
    of hearts goes only on the 8 of hearts. Any card may fill an empty column. Cards move one at a
    time, but a built run may move at once if it could be moved card by card through the empty cells
    and columns.
    """

    name = "bakers-game"
    proper_title = "Baker's Game"
    rules = Rules(columns=[7] * 4 + [6] * 4, build="same-suit", cells=4)
