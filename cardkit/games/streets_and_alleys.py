"""Streets and Alleys."""

from cardkit.patience import Patience, Rules

__all__ = ["StreetsAndAlleys"]


class StreetsAndAlleys(Patience):
    """Beleaguered Castle with the aces buried in the columns.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    The cards are dealt face up into eight columns. Build the columns down in any suit: a 7 goes on
    any 8. Any card may fill an empty column. Cards move one at a time, but a built run may move at
    once if it could be moved card by card through the empty columns.
    """

    name = "streets-and-alleys"
    proper_title = "Streets and Alleys"
    rules = Rules(columns=[7] * 4 + [6] * 4, build="any-suit")
