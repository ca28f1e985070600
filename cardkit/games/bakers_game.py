"""Baker's Game."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["BakersGame"]


@attrs.frozen(kw_only=True)
class BakersGame(Patience):
    """FreeCell's parent, in which columns build down by suit."""

    name = "bakers-game"
    rules = Rules(columns=[7] * 4 + [6] * 4, build="same-suit", cells=4)
