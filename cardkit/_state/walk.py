"""The reflective walk over all that a state holds."""

import dataclasses
import functools
import operator
from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum
from types import ModuleType
from typing import Any

import attrs

from cardkit._primitives.cards import Card
from cardkit._primitives.deck import Deck
from cardkit._primitives.pile import Pile

CACHED_HASH = "_attrs_cached_hash"  # where attrs caches a hash, which is no part of the value
ATOMS = (int, float, str, bytes, type(None), Enum, Card, frozenset, range, type, ModuleType)
HOLDERS = (Pile, Deck)
# Nearly every value has one of these types, and testing for them first saves a call for each.
COMMON_ATOMS = frozenset({Card, int, bool, str, type(None)})
_COMMON_ENDS = COMMON_ATOMS.union(HOLDERS)


def walk(value: object, found: list[object] | None = None) -> list[object]:
    """Return a value and all that it holds, down to its piles and decks but not into them."""
    found = [] if found is None else found
    found.append(value)
    for part in parts_of(value) or ():
        if type(part) in _COMMON_ENDS:
            found.append(part)
        else:
            walk(part, found)
    return found


def holders(state: object) -> list[Pile[Any] | Deck[Any]]:
    """Return every pile and deck in a state."""
    if own := getattr(state, "_as_piles", None):  # a script's state holds only its record
        return list(own())
    return [part for part in walk(state) if isinstance(part, HOLDERS)]


def parts_of(value: object) -> Sequence[object] | None:
    """Return what a container or a record holds, or ``None`` for anything else."""
    kind: type = type(value)
    return read(value) if (read := _reader(kind)) else None


@functools.lru_cache(maxsize=1024)
def _reader(kind: Any) -> Callable[[Any], Sequence[object] | None] | None:
    """Return the function that lists what a value of this type holds, if it can be looked into."""
    if issubclass(kind, ATOMS + HOLDERS):
        return None
    if issubclass(kind, list | tuple | deque):
        return tuple
    if issubclass(kind, dict):
        return lambda mapping: [part for item in mapping.items() for part in item]
    # A class with no equality of its own is compared by its attributes, unless it is a function.
    is_plain = not any({"__eq__", "__call__"} & vars(base).keys() for base in kind.__mro__[:-1])
    if not (is_record(kind) or is_plain):
        return None
    if kind.__dictoffset__ or len(_slots(kind)) < 2:
        return _attributes
    return functools.partial(_slot_values, operator.attrgetter(*_slots(kind)))


def _attributes(record: object) -> list[object] | None:
    return [getattr(record, name) for name in field_names(record)] or None


def _slot_values(
    read: Callable[[Any], Sequence[object]], record: object
) -> Sequence[object] | None:
    try:
        return read(record)
    except AttributeError:  # a slot is empty
        return _attributes(record)


@functools.lru_cache(maxsize=1024)
def is_record(kind: type) -> bool:
    """Say whether this is an attrs class or a dataclass."""
    return attrs.has(kind) or dataclasses.is_dataclass(kind)


@functools.lru_cache(maxsize=1024)
def _slots(kind: type) -> tuple[str, ...]:
    names = []
    for base in kind.__mro__:
        declared = vars(base).get("__slots__", ())
        for name in [declared] if isinstance(declared, str) else declared:
            if not name.endswith("__") and name != CACHED_HASH:
                names.append(f"_{base.__name__.lstrip('_')}{name}" if name[:2] == "__" else name)
    # A field that is marked as a cache follows from the others, and is no part of the value.
    caches = (
        [f.name for f in attrs.fields(kind) if "cache" in f.metadata] if attrs.has(kind) else []
    )
    return tuple(name for name in names if name not in caches)


def field_names(record: object) -> list[str]:
    """Return the names of the attributes that an object holds."""
    kind: type = type(record)
    names = [name for name in _slots(kind) if hasattr(record, name)]
    if own := getattr(record, "__dict__", None):
        names += [name for name in own if name != CACHED_HASH]
    return names
