"""Beleaguered Castle."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["BeleagueredCastle"]


@attrs.frozen(kw_only=True)
class BeleagueredCastle(Patience):
    """Build down in any suit, with no cells and the aces already up."""

    name = "beleaguered-castle"
    rules = Rules(columns=[6] * 8, build="any-suit", aces_up=True)
