"""Scorpion."""

from cardkit.patience import Patience, Rules

__all__ = ["Scorpion"]


class Scorpion(Patience):
    """Build four whole suits, moving any face-up card with all that lies on it.

    Build four runs from king down to ace, each in one suit. When such a run lies at the end of a
    column, move its king to a foundation, and the whole suit goes with it. You lose when no move is
    left, or after 300 moves in a row without progress.

    Seven columns of seven are dealt. The first four each have three cards face down. A face-down
    card turns up when it is uncovered. Build the columns down by suit: the 7 of hearts goes only on
    the 8 of hearts. Any face-up card may move, however deep it lies, and it takes along all the
    cards on it. Only a king may fill an empty column.

    The other three cards are the stock. Deal them whenever you like, onto the first three columns.
    Moves name their columns by number, as in 7S from 3 to 5.
    """

    name = "scorpion"
    rules = Rules(
        columns=[7] * 7,
        face_down=[3] * 4 + [0] * 3,
        build="same-suit",
        runs="any-cards",
        spaces="king",
        stock=3,
        deal_onto="columns",
        goes_up="whole-suits",
    )
