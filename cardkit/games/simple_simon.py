"""Simple Simon."""

from cardkit.patience import Patience, Rules

__all__ = ["SimpleSimon"]


class SimpleSimon(Patience):
    """Spider with one deck, no stock and every card in sight.

    Build four runs from king down to ace, each in one suit. When such a run lies at the end of a
    column, move its king to a foundation, and the whole suit goes with it. You lose when no move is
    left, or after 300 moves in a row without progress.

    The cards are dealt face up into ten columns: three of eight cards, and then seven down to one.
    Build the columns down in any suit: a 7 goes on any 8. Cards move together only if they are a
    run of one suit. Any card or run may fill an empty column.
    """

    name = "simple-simon"
    rules = Rules(
        columns=[8, 8, 8, 7, 6, 5, 4, 3, 2, 1],
        build="any-suit",
        runs="one-suit",
        goes_up="whole-suits",
    )
