"""FreeCell."""

import attrs

from cardkit.patience import Patience, Rules

__all__ = ["FreeCell"]


@attrs.frozen(kw_only=True)
class FreeCell(Patience):
    """Build down in alternate colours, with every card in sight and four cells.

    Move every card to the four foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    The cards are dealt face up into eight columns, and there are usually four empty cells. A cell
    holds any one card, which may later go to a column or a foundation. Build the columns down in
    alternate colours: a red 7 goes on a black 8. Any card may fill an empty column. Cards move one
    at a time, but a built run may move at once if it could be moved card by card through the empty
    cells and columns.
    """

    cells: int = attrs.field(
        default=4, metadata={"label": "Free cells", "labels": {n: str(n) for n in range(1, 7)}}
    )
    """How many cells there are. Fewer is harder."""

    name = "freecell"
    proper_title = "FreeCell"

    @property
    def rules(self) -> Rules:
        return Rules(columns=[7] * 4 + [6] * 4, cells=self.cells)
