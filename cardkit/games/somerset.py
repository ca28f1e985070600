"""Somerset."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["Somerset"]


@attrs.frozen(kw_only=True)
class Somerset(Patience):
    """Build ten face-up columns down in alternate colours, with no cells."""

    name = "somerset"
    rules = Rules(columns=[*range(1, 9), 8, 8], worry_back=True)
