"""Tells apart values that ``==`` does not, such as 1 and ``True``, or sets in different orders."""

import functools
import pickle
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from enum import Enum
from numbers import Number
from typing import Any

from cardkit._primitives.cards import Card
from cardkit._state.set_layouts import layout_of
from cardkit._state.walk import field_names

_OWN_KEYS = frozenset({int, str, type(None), Card})


def lasting_fields(value: object) -> list[str]:
    """Return the names of an object's attributes, apart from any cached property."""
    kind, cached = type(value), functools.cached_property
    return [name for name in field_names(value) if type(getattr(kind, name, None)) is not cached]


class _CycleError(Exception):
    """The value whose id is the argument holds itself."""


def fields_of(
    value: Any,
    any_order: bool = False,
    any_number: bool = False,
    is_constant: Callable[[object], bool] | None = None,
    _path: tuple[int, ...] = (),
) -> Hashable:
    """Return a key that two values share only if they agree in every type, field and order.

    ``any_order`` overlooks the order of a set, and ``any_number`` the type of a number. A constant,
    or a value that holds itself, shares its key with no other.
    """
    kind: Any = type(value)
    if kind in _OWN_KEYS or (kind is tuple and _OWN_KEYS.issuperset(map(type, value))):
        return value  # type: ignore[no-any-return]
    if kind.__hash__ is object.__hash__ or issubclass(kind, Enum):
        return kind, value
    if any_number and (issubclass(kind, Number) or (kind.__module__ == "numpy" and kind.__hash__)):
        return value  # type: ignore[no-any-return]
    if kind is bool or kind is float:
        return kind, value or str(value)  # 0.0 equals -0.0
    if refuse := getattr(kind, "_refuse_key", None):  # a stand-in, which is no one card
        refuse(value)
    if is_constant and is_constant(value):
        return id, id(value)
    if id(value) in _path:
        raise _CycleError(id(value))
    how = any_order, any_number, is_constant, (*_path, id(value))
    try:
        return _by_parts(value, lambda parts: (*[fields_of(p, *how) for p in parts],), any_order)
    except _CycleError as error:
        if error.args != (id(value),):
            raise
        return id, id(value)


def _by_parts(
    value: Any, keys: Callable[[Iterable[Any]], tuple[Hashable, ...]], any_order: bool
) -> Hashable:
    kind: Any = type(value)
    if kind is tuple or kind is list:
        return kind, *keys(value)
    names = lasting_fields(value)
    own: Hashable
    if issubclass(kind, set | frozenset):
        own = frozenset(keys(value)) if any_order else (layout_of(value), keys(value))
    elif issubclass(kind, tuple | list | deque | Set | Mapping):
        own = keys(value.items() if issubclass(kind, Mapping) else value)
    elif names or kind.__new__ is object.__new__:
        own = value if kind.__hash__ else None
    else:  # it is written in C, as a Decimal or an array is
        try:
            own = pickle.dumps(value)
        except (pickle.PicklingError, TypeError, AttributeError):
            own = value if kind.__hash__ else object()
    return kind, own, *names, *keys([getattr(value, name) for name in names])
