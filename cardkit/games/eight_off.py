"""Eight Off."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["EightOff"]


@attrs.frozen(kw_only=True)
class EightOff(Patience):
    """Build down by suit, with eight cells and only kings in spaces."""

    name = "eight-off"
    rules = Rules(columns=[6] * 8, build="same-suit", spaces="king", cells=8, filled_cells=4)
