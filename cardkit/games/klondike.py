"""Klondike."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["Klondike"]


@attrs.frozen(kw_only=True)
class Klondike(Patience):
    """Build down in alternate colours, turning the stock and the face-down cards.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    Seven columns are dealt, with one to seven cards and only the top ones face up. A face-down card
    turns up when it is uncovered. Build the columns down in alternate colours: a red 7 goes on a
    black 8. A built run, or the top part of one, moves at once. Only a king, with any run on it,
    may fill an empty column. A foundation's top card may come back to a column.

    The other 24 cards are the stock. Draw them onto the waste, usually three at a time, and its top
    card may be played. When the stock is empty, redeal to turn the waste over in the same order.
    There is no limit on redeals, unless you choose one.
    """

    draw: int = attrs.field(default=3, metadata={"labels": {1: "One card", 3: "Three cards"}})
    """How many cards the stock turns at a time. One is easier."""
    redeals: int | None = attrs.field(
        default=None, metadata={"labels": {None: "No limit", 2: "Two", 1: "One", 0: "No redeal"}}
    )
    """How many times the waste may be turned over. By default there is no limit."""

    name = "klondike"

    @property
    def rules(self) -> Rules:
        return Rules(
            columns=range(1, 8),
            face_down=range(7),
            runs="whole",
            spaces="king",
            stock=24,
            draw=self.draw,
            redeals=self.redeals,
            worry_back=True,
        )
