"""Beleaguered Castle."""

from cardkit.patience import Patience, Rules

__all__ = ["BeleagueredCastle"]


class BeleagueredCastle(Patience):
    """Build down in any suit, with no cells and the aces already up.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    The aces start on the foundations, and the other cards are dealt face up into eight columns of
    six. Build the columns down in any suit: a 7 goes on any 8. Any card may fill an empty column.
    Cards move one at a time, but a built run may move at once if it could be moved card by card
    through the empty columns.
    """

    name = "beleaguered-castle"
    rules = Rules(columns=[6] * 8, build="any-suit", aces_up=True)
