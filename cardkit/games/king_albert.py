"""King Albert."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["KingAlbert"]


@attrs.frozen(kw_only=True)
class KingAlbert(Patience):
    """Build nine face-up columns down in alternate colours, with a reserve of seven."""

    name = "king-albert"
    rules = Rules(columns=range(1, 10), reserve=7, worry_back=True)
