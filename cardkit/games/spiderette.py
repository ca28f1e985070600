"""Spiderette."""

from cardkit.patience import Patience, Rules

__all__ = ["Spiderette"]


class Spiderette(Patience):
    """Spider with one deck, dealt like Klondike.

    Build four runs from king down to ace, each in one suit. When such a run lies at the end of a
    column, move its king to a foundation, and the whole suit goes with it. You lose when no move is
    left, or after 300 moves in a row without progress.

    Seven columns are dealt, with one to seven cards and only the top ones face up. A face-down card
    turns up when it is uncovered. Build the columns down in any suit: a 7 goes on any 8. Cards move
    together only if they are a run of one suit. Any card or run may fill an empty column.

    The other 24 cards are the stock. Deal whenever you like, to put one card face up on each
    column. You cannot deal while a column is empty, unless too few cards are left to fill them all.
    Moves name their columns by number, as in 7S from 3 to 5.
    """

    name = "spiderette"
    rules = Rules(
        columns=range(1, 8),
        face_down=range(7),
        build="any-suit",
        runs="one-suit",
        stock=24,
        deal_onto="filled-columns",
        goes_up="whole-suits",
    )
