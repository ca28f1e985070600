"""The reflective walk over all that a state holds."""

import dataclasses
import functools
from collections import deque
from enum import Enum
from types import ModuleType
from typing import Any

import attrs

from cardkit._primitives.cards import Card
from cardkit._primitives.deck import Deck
from cardkit._primitives.pile import Pile

CACHED_HASH = "_attrs_cached_hash"  # where attrs keeps it: no part of the value
ATOMS = (int, float, str, bytes, type(None), Enum, Card, frozenset, range, type, ModuleType)


def walk(value: object) -> list[object]:
    """Return a value and all that it holds, down to its piles and decks but not into them."""
    found = [value]
    for part in parts_of(value) or ():
        kind: type = type(part)
        found += [part] if is_leaf(kind) else walk(part)
    return found


def holders(state: object) -> list[Pile[Any] | Deck[Any]]:
    """Return every pile and deck in a state."""
    return [part for part in walk(state) if isinstance(part, Pile | Deck)]


def parts_of(value: object) -> list[object] | None:
    """Return what a container or a record holds, or ``None`` for anything else."""
    kind: type = type(value)
    if is_leaf(kind):
        return None
    if isinstance(value, list | tuple | deque):
        return list(value)
    if isinstance(value, dict):
        return [part for item in value.items() for part in item]
    if is_record(kind) or (_is_plain(kind) and not callable(value)):
        return [getattr(value, name) for name in field_names(value)] or None
    return None


@functools.lru_cache(maxsize=1024)
def is_leaf(kind: type) -> bool:
    """Say whether the walk stops at values of this type."""
    return issubclass(kind, (*ATOMS, Pile, Deck))


@functools.lru_cache(maxsize=1024)
def is_record(kind: type) -> bool:
    """Say whether this is an attrs class or a dataclass."""
    return attrs.has(kind) or dataclasses.is_dataclass(kind)


def _is_plain(kind: type) -> bool:
    """Say whether a class has no equality of its own, and so is compared by its attributes."""
    return not any("__eq__" in vars(base) for base in kind.__mro__[:-1])


@functools.lru_cache(maxsize=1024)
def _slots(kind: type) -> tuple[str, ...]:
    names = []
    for base in kind.__mro__:
        declared = vars(base).get("__slots__", ())
        for name in [declared] if isinstance(declared, str) else declared:
            if not name.endswith("__") and name != CACHED_HASH:
                names.append(f"_{base.__name__.lstrip('_')}{name}" if name[:2] == "__" else name)
    return tuple(names)


def field_names(record: object) -> list[str]:
    """Return the names of the attributes that an object holds."""
    kind: type = type(record)
    slots = [name for name in _slots(kind) if hasattr(record, name)]
    return [*slots, *(name for name in getattr(record, "__dict__", ()) if name != CACHED_HASH)]
