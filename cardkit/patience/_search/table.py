"""Every position that the search has reached. Whole keys are compared, never hashes alone."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardkit.fast import jit
from cardkit.patience._search.bits import ALL, helper
from cardkit.patience._search.encoding import Layout, Position

Node: TypeAlias = Any  # a record of this type:
NODE = np.dtype(
    [
        *[(word, "i8") for word in ("a", "b", "c", "tops")],  # the position, in three bits a card
        ("source", "i4"),  # the node that it was reached from
        ("links", "i4", 3),  # the next node in each queue
        ("move", "i2"),
        ("depth", "i2"),
        ("is_expanded", "?"),
    ],
    align=True,
)
Nodes: TypeAlias = NDArray[Any]
Slots: TypeAlias = NDArray[np.int64]  # half a hash and a node's index plus 1, or 0 if empty

_INDEX = (1 << 32) - 1


@helper
def store(node: Node, position: Position) -> None:
    """Put a position in a node."""
    node.a = position.built | position.waste << 52
    node.b = position.low | position.up | position.bottom | position.redeals << 52
    node.c = position.high | position.up | position.cells
    node.tops = position.tops


@helper
def load(node: Node) -> Position:
    """Return a node's position."""
    built = node.a & ALL
    b, c = node.b & ALL & ~built, node.c & ~built
    return Position(
        b & c,
        c & ~b,
        b & ~c,
        built,
        node.b & built,
        node.c & built,
        node.tops,
        node.a >> 52,
        node.b >> 52,
    )


@helper
def _key(layout: Layout, node: Node) -> tuple[int, int, int]:
    # Where runs move whole, it does not matter which rival each lies on: see `freeable`.
    kept = ~(node.a & ALL) if layout.whole_runs else -1
    return node.a, node.b & kept, node.c & kept


@helper
def _hash(key: tuple[int, int, int]) -> int:
    mixed = key[0] * 0x1E3779B97F4A7C15
    mixed = (mixed ^ mixed >> 29 ^ key[1]) * 0x3F58476D1CE4E5B9
    mixed = (mixed ^ mixed >> 29 ^ key[2]) * 0x14D049BB133111EB
    return mixed ^ mixed >> 32 & _INDEX


@helper
def enter(layout: Layout, nodes: Nodes, slots: Slots, index: int) -> bool:
    """Make a node known, and say whether its position is new."""
    key, last = _key(layout, nodes[index]), len(slots) - 1
    tag, place = _hash(key) & ~_INDEX, _hash(key) & last
    while slots[place]:
        slot = slots[place]
        if slot & ~_INDEX == tag and _key(layout, nodes[(slot & _INDEX) - 1]) == key:
            return False
        place = place + 1 & last
    slots[place] = tag | index + 1
    return True


@jit
def enter_all(layout: Layout, nodes: Nodes, slots: Slots, start: int, stop: int) -> None:
    """Make those nodes known to a new and larger array of slots."""
    for index in range(start, stop):
        enter(layout, nodes, slots, index)
