"""Sets a menu in columns."""

from collections.abc import Sequence
from itertools import accumulate, takewhile, zip_longest

MOST_LINES = 8  # of one menu


def in_columns(entries: Sequence[str], room: int, most_lines: int = MOST_LINES) -> list[str]:
    """Set short texts in as few lines as fit that width, to be read down each column in turn.

    If they need more than ``most_lines``, the last line counts those that are left out.
    """
    for rows in range(1, most_lines + 1):
        lines, shown = _filled(entries, room, rows)
        if shown == len(entries):
            return lines
    lines, shown = _filled(entries, room, most_lines - 1) if most_lines > 1 else ([], 0)
    left = f"... and {len(entries) - shown:,} more" if shown else f"{len(entries):,} moves"
    return [*lines, f"{left}. Type part of a move to list those that fit."]


def _filled(entries: Sequence[str], room: int, rows: int) -> tuple[list[str], int]:
    """Fill as many columns of that height as fit, and at least one. Count the entries in them."""
    from rich.cells import cell_len, set_cell_size

    columns = [entries[start : start + rows] for start in range(0, len(entries), rows)][:room]
    widths = [max(map(cell_len, column)) + 2 for column in columns]
    fitting = max(1, len(list(takewhile(lambda end: end - 2 <= room, accumulate(widths)))))
    padded = [
        [set_cell_size(entry, width) for entry in column]
        for column, width in zip(columns[:fitting], widths, strict=False)
    ]
    lines = ["".join(row).rstrip() for row in zip_longest(*padded, fillvalue="")]
    return lines, sum(map(len, padded))
