"""Streets and Alleys."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["StreetsAndAlleys"]


@attrs.frozen(kw_only=True)
class StreetsAndAlleys(Patience):
    """Beleaguered Castle with the aces buried in the columns."""

    name = "streets-and-alleys"
    rules = Rules(columns=[7] * 4 + [6] * 4, build="any-suit")
