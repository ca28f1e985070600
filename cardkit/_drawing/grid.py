"""The piles of a scene's grid, for text and pictures alike: their rows, spacing and layers."""

from collections.abc import Callable, Iterable
from itertools import groupby, pairwise

from cardkit._drawing.scene_parts import CardData, PileData

FAN_LENGTH = 17  # a longer fan goes on below
_MOST_BACKS = 13  # more face-down cards than this are drawn as one, with their count


def layers(pile: PileData, *, spread_backs: bool) -> list[CardData | int]:
    """Return what to draw for a pile, from the bottom up. A number is that many cards' backs."""
    hidden = pile["face_down"]
    is_spread = spread_backs and pile["kind"] != "stack" and hidden <= _MOST_BACKS
    return [*([1] * hidden if is_spread or not hidden else [hidden]), *pile["cards"]]


def rows_of(piles: Iterable[PileData]) -> list[list[PileData]]:
    """Return the rows that have a pile, each from left to right."""
    in_order = sorted(piles, key=lambda pile: (pile["row"], pile["column"]))
    return [list(row) for _, row in groupby(in_order, key=lambda pile: pile["row"])]


def is_tiled(row: list[PileData]) -> bool:
    """Say whether a row is part of a layout of overlapping cards."""
    return any(pile["kind"] == "tile" for pile in row)


def left_edge(pile: PileData, step: int) -> int:
    """Return where a pile starts, in a grid whose columns are ``step`` wide."""
    return pile["column"] * step // (2 if pile["kind"] == "tile" else 1)


def pitch(
    rows: list[list[PileData]],
    least: int,
    cards: Callable[[PileData], int],
    label: Callable[[PileData], int],
) -> int:
    """Return the narrowest grid column that keeps piles apart, and labels too.

    ``cards`` and ``label`` give the width that those parts of a pile need.
    """
    needs = [least]
    for row in rows:
        untiled = [pile for pile in row if pile["kind"] != "tile"]
        for piles, width in (untiled, cards), ([pile for pile in row if pile["label"]], label):
            needs += [
                -(-width(left) // (right["column"] - left["column"]))
                for left, right in pairwise(piles)
            ]
    return max(needs)
