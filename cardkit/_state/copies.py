"""Copies of a state that share nothing mutable with it."""

import copy
import functools
import operator
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from cardkit._primitives.errors import RulesError
from cardkit._state.walk import ATOMS, CACHED_HASH, field_names, is_record, parts_of

T = TypeVar("T")


def copy_state(state: T) -> T:
    """Return an independent copy of a state, so that moves on one do not affect the other.

    If the state defines ``__copy__``, that is used. Otherwise ``copy.copy`` would share the piles,
    and ``copy.deepcopy`` is many times slower than this.

    >>> from cardkit import SeededRng, Session, load_game
    >>> state = Session(load_game("clock"), seed=1).state
    >>> twin = copy_state(state)
    >>> twin.apply("turn", SeededRng(1))
    >>> twin == state
    False
    """
    own: Callable[[], T] | None = getattr(state, "__copy__", None)
    return own() if own else _copy_record(state)


def _copy(value: Any) -> Any:
    kind: type = type(value)
    return _copier(kind)(value)


def _copy_record(record: T) -> T:
    twin = object.__new__(type(record))
    for name in field_names(record):
        object.__setattr__(twin, name, _copy(getattr(record, name)))
    if hasattr(record, CACHED_HASH):
        object.__setattr__(twin, CACHED_HASH, None)
    return twin


def _copy_frozen_record(record: object) -> object:
    """Keep a frozen value's identity, unless it holds something that has to be copied."""
    for name in field_names(record):
        if _copy(field := getattr(record, name)) is not field:
            return _copy_record(record)
    return record


def _copy_tuple(items: tuple[object, ...]) -> object:
    twins = tuple([_copy(item) for item in items])
    return items if all(map(operator.is_, twins, items)) else twins


def _copy_dict(mapping: dict[object, object]) -> object:
    twin = mapping.copy()
    for key, value in mapping.items():
        twin[key] = _copy(value)
    return twin


@functools.lru_cache(maxsize=1024)
def _copier(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, ATOMS):
        return lambda value: value
    if kind is tuple:
        return _copy_tuple
    if issubclass(kind, list | tuple):
        build = getattr(kind, "_make", kind)  # a named tuple has a constructor of its own
        return lambda items: build([_copy(item) for item in items])
    if issubclass(kind, deque):
        return lambda items: deque(map(_copy, items), items.maxlen)
    if issubclass(kind, dict):
        return _copy_dict
    if issubclass(kind, set | bytearray):
        return lambda items: items.copy()
    if hasattr(kind, "__copy__"):
        return lambda value: value.__copy__()
    if is_record(kind):
        is_value = kind.__hash__ not in (None, object.__hash__)
        return _copy_frozen_record if is_value else _copy_record
    return copy.deepcopy if kind.__hash__ is None else _share


def _share(value: object) -> object:
    """Pass on an immutable value, but refuse an object that might change under both copies."""
    if parts_of(value) is not None:
        name = type(value).__name__
        raise RulesError(
            f"a state that holds a {name} cannot be copied: make {name} an attrs class, "
            "or give it or the state a __copy__"
        )
    return value
