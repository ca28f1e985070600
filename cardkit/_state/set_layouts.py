"""Reads where a set keeps its members, and builds another set that keeps them in the same way.

Equal sets can iterate and pop in different orders, now or after a change. That depends on their
hash tables, which Python neither shows nor copies. So this reads CPython's ``PySetObject``. It
never writes to one. On any other Python, exact odds refuse a state that holds a set.
"""

import struct
import sys
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from cardkit._primitives.errors import UnsupportedGameError

_IS_KNOWN_PYTHON = sys.implementation.name == "cpython" and sys.version_info < (3, 15)
_HEADER = struct.Struct(f"{object.__basicsize__}xnnnPnn")  # fill, used, mask, table, hash, finger
_ENTRY = struct.Struct("Pn")  # a member's address, and its hash, which is -1 once it is removed
_FILLER = 1 << 30  # plus a slot's index, it is a number that goes in that slot


class Layout(NamedTuple):
    """A set's hash table, without its members."""

    size: int
    held: tuple[int, ...]  # the slot of each member, in the order of iteration
    emptied: tuple[int, ...]  # the slots that members were removed from
    next_pop: int  # the slot where pop starts to look


def layout_of(members: set[Any] | frozenset[Any]) -> Layout:
    """Return all that decides a set's order, apart from its members."""
    from ctypes import string_at

    if not _IS_KNOWN_PYTHON:
        raise _cannot_follow()
    fill, used, mask, table, _, finger = _HEADER.unpack(string_at(id(members), _HEADER.size))
    if not len(members) == used <= fill <= mask or mask & (mask + 1):
        raise _cannot_follow()
    entries = [*enumerate(_ENTRY.iter_unpack(string_at(table, (mask + 1) * _ENTRY.size)))]
    held = [slot for slot, (address, hashed) in entries if address and hashed != -1]
    emptied = [slot for slot, (_, hashed) in entries if hashed == -1]
    return Layout(mask + 1, tuple(held), tuple(emptied), finger)


def set_with(layout: Layout, members: Sequence[Hashable]) -> set[Any]:
    """Return a new set that behaves in every way as the one with this layout and these members."""
    if layout_of(made := set(members)) == layout and [*made] == [*members]:
        return made
    made = set(range(layout.next_pop))
    while made:
        made.pop()
    made.clear()
    # Removing most of a set shrinks its table to eight times what is left.
    fillers = [_FILLER + slot for slot in layout.held + layout.emptied]
    if layout.size > 8:
        made.update(fillers[: layout.size // 8], spare := range(layout.size))
        made.difference_update(spare)
    made.update(fillers)
    for filler, member in zip(fillers, members, strict=False):
        made.remove(filler)
        made.add(member)  # into the one slot that has been emptied
    for filler in fillers[len(members) :]:
        made.remove(filler)
    if layout_of(made) != layout or [*made] != [*members]:
        raise _cannot_follow()
    return made


def _cannot_follow() -> UnsupportedGameError:
    return UnsupportedGameError("the order of a set cannot be followed: use a sorted tuple")
