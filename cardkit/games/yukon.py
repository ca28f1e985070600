"""Yukon."""

from cardkit.patience import Patience, Rules

__all__ = ["Yukon"]


class Yukon(Patience):
    """Klondike with no stock, in which any face-up card moves with all that lies on it.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    Seven columns are dealt. The first has one card, and each of the others has five face up, on one
    to six face down. A face-down card turns up when it is uncovered. Build the columns down in
    alternate colours: a red 7 goes on a black 8. Any face-up card may move, however deep it lies,
    and it takes along all the cards on it. Only a king may fill an empty column.
    """

    name = "yukon"
    rules = Rules(
        columns=[1, 6, 7, 8, 9, 10, 11], face_down=range(7), runs="any-cards", spaces="king"
    )
