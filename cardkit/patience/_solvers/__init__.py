"""The searches for a win. They see a `Position`, and nothing of views, boards or games.

Each compiled search has a folder. ``bitmask`` takes games like Klondike and FreeCell, ``linked``
takes every other description, and ``layouts`` takes Golf, Black Hole, Pyramid and TriPeaks. They
are built from the parts in ``shared``, and need Numba. ``general`` guides cardkit's own search,
which is plain Python, and ``scope`` says which positions a search may take.
"""

from cardkit.hooks import SlicedSearch
from cardkit.patience._moves import AnyMove, is_basic
from cardkit.patience._position import Position


def search_from(position: Position, max_positions: int) -> SlicedSearch[AnyMove] | None:
    """Return the compiled search for a position, or ``None`` if none understands it."""
    # Importing a search compiles it, so only the one that is needed is imported.
    if is_basic(position.rules):
        from cardkit.patience._solvers.bitmask.search import search_from
    else:
        from cardkit.patience._solvers.linked.search import search_from
    return search_from(position, max_positions)
