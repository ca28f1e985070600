"""Klondike."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["Klondike"]


@attrs.frozen(kw_only=True)
class Klondike(Patience):
    """Build down in alternate colours, turning the stock and the face-down cards."""

    draw: int = 3
    """How many cards the stock turns at a time."""
    redeals: int | None = None
    """How often the waste may be turned over; by default, without limit."""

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
