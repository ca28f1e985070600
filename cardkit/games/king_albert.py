"""King Albert."""

from cardkit.patience import Patience, Rules

__all__ = ["KingAlbert"]


class KingAlbert(Patience):
    """Build nine face-up columns down in alternate colours, with a reserve of seven.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    Nine columns are dealt face up, with one to nine cards. The other seven cards are the reserve:
    any of them may be played, and none goes back. Build the columns down in alternate colours: a
    red 7 goes on a black 8. Any card may fill an empty column. Cards move one at a time, but a
    built run may move at once if it could be moved card by card through the empty columns. A
    foundation's top card may come back to a column.
    """

    name = "king-albert"
    rules = Rules(columns=range(1, 10), reserve=7, worry_back=True)
