"""Writes a value in full, and alike in every process.

A ``repr`` would not do, since it may leave fields out, or depend on the order of a set.
"""

from collections import deque
from collections.abc import Mapping, Set
from enum import Enum

from cardkit._primitives.cards import Card
from cardkit._state.walk import HOLDERS, field_names, parts_of
from cardkit.script._view import View

_CONTAINERS = (list, tuple, deque, Mapping, Set)


def written_fields(value: object) -> tuple[str, ...]:
    """Write each field of a record, or nothing for any other value."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        names = value._fields
    elif isinstance(value, HOLDERS) or (parts_of(value) and not isinstance(value, _CONTAINERS)):
        # A script's view holds its game, but a policy must also play a subclass that seats it.
        names = [
            name for name in field_names(value) if name != "game" or not isinstance(value, View)
        ]
    else:
        return ()
    return tuple(f"{name}={written(getattr(value, name))}" for name in names)


def written(value: object) -> str:
    """Write a value in full."""
    if value is None or type(value) in (int, str, bool):  # most are, and later tests are slow
        return repr(value)
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, (list, tuple, deque)):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(sorted(f'{written(k)}: {written(value[k])}' for k in value))}}}"
    if isinstance(value, Set):
        return f"{{{', '.join(sorted(map(written, value)))}}}"
    if (fields := written_fields(value)) or type(value).__repr__ is object.__repr__:
        return f"{type(value).__name__}({', '.join(fields)})"
    return repr(value)
