"""Seahaven Towers."""

from cardkit.patience import Patience, Rules

__all__ = ["SeahavenTowers"]


class SeahavenTowers(Patience):
    """Build ten columns down by suit, with four cells and only kings in spaces.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    The cards are dealt face up into ten columns of five, and into two of the four cells. A cell
    holds any one card, which may later go to a column or a foundation. Build the columns down by
    suit: the 7 of hearts goes only on the 8 of hearts. Only a king may fill an empty column. Cards
    move one at a time, but a built run may move at once if it could be moved card by card through
    the empty cells.
    """

    name = "seahaven-towers"
    rules = Rules(columns=[5] * 10, build="same-suit", spaces="king", cells=4, filled_cells=2)
