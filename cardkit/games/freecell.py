"""FreeCell."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["FreeCell"]


@attrs.frozen(kw_only=True)
class FreeCell(Patience):
    """Build down in alternate colours, with every card in sight and four cells."""

    cells: int = 4
    """How many cells there are."""

    name = "freecell"

    @property
    def rules(self) -> Rules:
        return Rules(columns=[7] * 4 + [6] * 4, cells=self.cells)
