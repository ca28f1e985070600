"""Seahaven Towers."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["SeahavenTowers"]


@attrs.frozen(kw_only=True)
class SeahavenTowers(Patience):
    """Build ten columns down by suit, with four cells and only kings in spaces."""

    name = "seahaven-towers"
    rules = Rules(columns=[5] * 10, build="same-suit", spaces="king", cells=4, filled_cells=2)
