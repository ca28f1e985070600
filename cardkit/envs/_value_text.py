"""Writes a value in full, and alike in every process.

A ``repr`` would not do, since it may leave fields out, or depend on the order of a set.
"""

from collections import deque
from collections.abc import Mapping, Set
from enum import Enum

from cardkit._primitives.cards import Card
from cardkit._state.walk import HOLDERS, field_names, parts_of
from cardkit.script import Fact, Place, View

_PLAIN = frozenset({int, str, bool, type(None)})
_SEQUENCES = tuple, list, deque
_CONTAINERS = *_SEQUENCES, Mapping, Set
# A script's view holds its game, but a policy must also play a subclass that seats it. It holds all
# the hand's events too, but each of those was among the latest events of this or an earlier view.
_NOT_OF_A_SCRIPT = "game", "events"


def written_fields(value: object) -> tuple[str, ...]:
    """Write each field of a record, or nothing for any other value."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        names = value._fields
    elif isinstance(value, HOLDERS) or (parts_of(value) and not isinstance(value, _CONTAINERS)):
        left_out = _NOT_OF_A_SCRIPT if isinstance(value, View) else ()
        names = [name for name in field_names(value) if name not in left_out]
    else:
        return ()
    return tuple(f"{name}={written(getattr(value, name))}" for name in names)


def written(value: object) -> str:
    """Write a value in full."""
    if type(value) in _PLAIN:
        return repr(value)
    if type(value) is Place or type(value) is Fact:
        return repr(value.label)
    if isinstance(value, _SEQUENCES):  # most items are plain, and a call for each would be slow
        items = [repr(item) if type(item) in _PLAIN else written(item) for item in value]
        return f"[{', '.join(items)}]"
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, Mapping):
        return f"{{{', '.join(sorted(f'{written(k)}: {written(value[k])}' for k in value))}}}"
    if isinstance(value, Set):
        return f"{{{', '.join(sorted(map(written, value)))}}}"
    if (fields := written_fields(value)) or type(value).__repr__ is object.__repr__:
        return f"{type(value).__name__}({', '.join(fields)})"
    return repr(value)
