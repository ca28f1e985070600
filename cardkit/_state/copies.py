"""Copies of a state that share nothing mutable with it."""

import copy
import functools
import operator
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from cardkit._primitives.errors import RulesError
from cardkit._state.walk import ATOMS, CACHED_HASH, COMMON_ATOMS, field_names, is_record, parts_of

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


def _copies(values: Iterable[Any]) -> list[Any]:
    return [v if type(v) in COMMON_ATOMS else _copier(type(v))(v) for v in values]


def _copy_record(record: T, *, is_value: bool = False) -> T:
    """Copy an object's fields. A frozen value is kept, unless it holds something that is copied."""
    names = field_names(record)
    twins = _copies(fields := [getattr(record, name) for name in names])
    if is_value and all(map(operator.is_, twins, fields)):
        return record
    twin, assign = object.__new__(type(record)), object.__setattr__
    for name, value in zip(names, twins, strict=True):
        assign(twin, name, value)
    if hasattr(record, CACHED_HASH):
        assign(twin, CACHED_HASH, None)
    return twin


def _copy_tuple(items: tuple[object, ...]) -> object:
    twins = _copies(items)
    return items if all(map(operator.is_, twins, items)) else tuple(twins)


def _copy_dict(mapping: dict[object, object]) -> object:
    twin = mapping.copy()
    for key, value in zip(mapping, _copies(mapping.values()), strict=True):
        twin[key] = value
    return twin


def _copier_for(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, ATOMS):
        return lambda value: value
    if kind is list:
        return _copies
    if kind is tuple:
        return _copy_tuple
    if issubclass(kind, list | tuple):
        build = getattr(kind, "_make", kind)  # a named tuple has a constructor of its own
        return lambda items: build(_copies(items))
    if issubclass(kind, deque):
        return lambda items: deque(_copies(items), items.maxlen)
    if issubclass(kind, dict):
        return _copy_dict
    if issubclass(kind, set | bytearray):
        return lambda items: items.copy()
    if own := getattr(kind, "__copy__", None):
        return cast("Callable[[Any], Any]", own)
    if is_record(kind):
        is_value = kind.__hash__ not in (None, object.__hash__)
        return functools.partial(_copy_record, is_value=is_value)
    return copy.deepcopy if kind.__hash__ is None else _share


_copier: Callable[[Any], Callable[[Any], Any]] = functools.lru_cache(1024)(_copier_for)


def _share(value: object) -> object:
    """Pass on an immutable value, but refuse an object that might change under both copies."""
    if parts_of(value) is not None:
        name = type(value).__name__
        raise RulesError(
            f"a state that holds a {name} cannot be copied: make {name} an attrs class, "
            "or give it or the state a __copy__"
        )
    return value
