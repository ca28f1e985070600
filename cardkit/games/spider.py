"""Spider."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["Spider"]


@attrs.frozen(kw_only=True)
class Spider(Patience):
    """Build eight whole suits in ten columns, with new rows dealt on top of your work.

    Build eight runs from king down to ace, each in one suit. When such a run lies at the end of a
    column, move its king to a foundation, and the whole suit goes with it. You lose when no move is
    left, or after 300 moves in a row without progress.

    There are 104 cards, in one, two or four suits. Ten columns are dealt 54 of them, with only the
    top ones face up. A face-down card turns up when it is uncovered. Build the columns down in any
    suit: a 7 goes on any 8. Cards move together only if they are a run of one suit. Any card or run
    may fill an empty column.

    The other 50 cards are the stock. Deal whenever you like, to put one card face up on each
    column. You cannot deal while a column is empty, unless too few cards are left to fill them all.
    Moves name their columns by number, as in 7S from 3 to 5.
    """

    suits: int = attrs.field(
        default=1, metadata={"labels": {1: "One", 2: "Two", 4: "Four"}, "no_others": True}
    )
    """How many different suits the 104 cards have: 1, 2 or 4. More is harder."""

    name = "spider"

    @property
    def rules(self) -> Rules:
        return Rules(
            decks=2,
            suits=self.suits,
            columns=[6] * 4 + [5] * 6,
            face_down=[5] * 4 + [4] * 6,
            build="any-suit",
            runs="one-suit",
            stock=50,
            deal_onto="filled-columns",
            goes_up="whole-suits",
        )
