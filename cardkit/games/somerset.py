"""Somerset."""

from cardkit.patience import Patience, Rules

__all__ = ["Somerset"]


class Somerset(Patience):
    """Build ten face-up columns down in alternate colours, with no cells.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    The cards are dealt face up into ten columns: one to eight cards, and two more of eight. Build
    the columns down in alternate colours: a red 7 goes on a black 8. Any card may fill an empty
    column. Cards move one at a time, but a built run may move at once if it could be moved card by
    card through the empty columns. A foundation's top card may come back to a column.
    """

    name = "somerset"
    rules = Rules(columns=[*range(1, 9), 8, 8], worry_back=True)
