"""Packs `Places` into a node of a search, and looks it up in the transposition table."""

from typing import Any, TypeAlias

from cardkit.patience._solvers.bitmask.encoding import ALL, Layout, Places
from cardkit.patience._solvers.shared.compiling import helper, record
from cardkit.patience._solvers.shared.slices import Nodes
from cardkit.patience._solvers.shared.table import Slots, fill, next_place, node_at

POSITION = [(word, "i8") for word in ("a", "b", "c", "tops")]  # see `store`

Node: TypeAlias = Any  # a record with those fields, such as this:
NODE = record(
    *POSITION,
    ("source", "i4"),  # the node that it was reached from
    ("move", "i2"),
    ("depth", "i2"),
    ("links", "i4", 3),  # for the three queues of `probes`
    ("is_expanded", "?"),
)


@helper
def store(node: Node, position: Places) -> None:
    """Pack a position into a node.

    A card has one bit in each of ``a``, ``b`` and ``c``. If it is built, ``a`` is set and the other
    two give its parent's suit. Otherwise ``b`` and ``c`` say which of four places it is in.
    """
    node.a = position.built | position.waste << 52
    node.b = position.low | position.up | position.bottom | position.redeals << 52
    node.c = position.high | position.up | position.cells
    node.tops = position.tops


@helper
def load(node: Node) -> Places:
    """Unpack a node's position."""
    built = node.a & ALL
    b, c = node.b & ALL & ~built, node.c & ~built
    up, cells, bottom, low, high = b & c, c & ~b, b & ~c, node.b & built, node.c & built
    return Places(up, cells, bottom, built, low, high, node.tops, node.a >> 52, node.b >> 52)


@helper
def _key(layout: Layout, node: Node) -> tuple[int, int, int]:
    # Where runs move whole, a run can go freely from one parent to the other, so the key leaves out
    # which of them it lies on. See `pruning.freeable`.
    kept = ~(node.a & ALL) if layout.whole_runs else -1
    return node.a, node.b & kept, node.c & kept


@helper
def enter(layout: Layout, nodes: Nodes, slots: Slots, index: int) -> int:
    """Return the index of the first node with this one's position, adding this one if it is new."""
    key = _key(layout, nodes[index])
    hashed = key[0] * 0x1E3779B97F4A7C15
    hashed = (hashed ^ hashed >> 29 ^ key[1]) * 0x3F58476D1CE4E5B9
    hashed = (hashed ^ hashed >> 29 ^ key[2]) * 0x14D049BB133111EB
    place = next_place(slots, hashed, -1)
    while slots[place]:
        if _key(layout, nodes[node_at(slots, place)]) == key:
            return node_at(slots, place)
        place = next_place(slots, hashed, place)
    fill(slots, place, hashed, index)
    return index
