"""Eight Off."""

from cardkit.patience import Patience, Rules

__all__ = ["EightOff"]


class EightOff(Patience):
    """Build down by suit, with eight cells and only kings in spaces.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    The cards are dealt face up into eight columns of six, and into four of the eight cells. A cell
    holds any one card, which may later go to a column or a foundation. Build the columns down by
    suit: the 7 of hearts goes only on the 8 of hearts. Only a king may fill an empty column. Cards
    move one at a time, but a built run may move at once if it could be moved card by card through
    the empty cells.
    """

    name = "eight-off"
    rules = Rules(columns=[6] * 8, build="same-suit", spaces="king", cells=8, filled_cells=4)
