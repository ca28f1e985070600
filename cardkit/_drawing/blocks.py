"""Rectangles that are put beside and above each other. The unit is a character or a pixel."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

START, MIDDLE, END = 0.0, 0.5, 1.0  # ways to align a block in more room than it needs


class Block(NamedTuple, Generic[T]):
    """A rectangle, and the things to draw in it, each with its x and y."""

    width: int = 0
    height: int = 0
    parts: Sequence[tuple[int, int, T]] = ()

    def at(self, left: int, top: int) -> list[tuple[int, int, T]]:
        """Return the parts, as they lie when the block's corner is at that place."""
        return [(left + x, top + y, part) for x, y, part in self.parts]

    def widened(self, width: int, align: float = START) -> Block[T]:
        """Return the block with space at its sides, to make it at least that wide."""
        spare = max(0, width - self.width)
        return Block(self.width + spare, self.height, self.at(int(spare * align), 0))


def beside(blocks: Iterable[Block[T]], gap: int = 0, align: float = START) -> Block[T]:
    """Put blocks in a row. One with no width is left out."""
    row = [block for block in blocks if block.width]
    height, x, parts = max((block.height for block in row), default=0), 0, []
    for block in row:
        parts += block.at(x, int((height - block.height) * align))
        x += block.width + gap
    return Block(max(0, x - gap), height, parts)


def stacked(blocks: Iterable[Block[T]], gap: int = 0, align: float = START) -> Block[T]:
    """Put blocks in a column. One with no height is left out."""
    column = [block for block in blocks if block.height]
    width, y, parts = max((block.width for block in column), default=0), 0, []
    for block in column:
        parts += block.at(int((width - block.width) * align), y)
        y += block.height + gap
    return Block(width, max(0, y - gap), parts)


def in_rows(blocks: Iterable[Block[T]], room: int, gap: int) -> list[list[Block[T]]]:
    """Split blocks into rows that fit that width, as words are split into lines."""
    rows: list[list[Block[T]]] = []
    for block in blocks:
        if rows and sum(each.width + gap for each in rows[-1]) + block.width <= room:
            rows[-1].append(block)
        else:
            rows.append([block])
    return rows
