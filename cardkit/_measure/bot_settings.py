"""What a bot was set up with, as text, so that two runs are merged only if their bots agree."""

import dataclasses
import functools
from collections.abc import Mapping, Set
from enum import Enum
from numbers import Number
from types import FunctionType
from typing import Any

import attrs

from cardkit._bots.seating import SeatedBot
from cardkit._primitives.cards import Card


def settings_of(seated: SeatedBot) -> str | None:
    """Write out a bot's settings, or return ``None`` if any of them cannot be written."""
    try:
        return seated.name if seated.is_known_by_name else _written(seated.bot)
    except (ValueError, RecursionError):
        return None


def _written(value: Any) -> str:
    """Write a value in the same way in every process, or raise `ValueError`."""
    kind = type(value)
    if isinstance(value, Number | str | bytes | Enum | Card | None):
        return repr(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, Set | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return f"{{{', '.join(sorted(map(_written, items)))}}}"
    if isinstance(value, functools.partial):
        return f"partial{_written([value.func, value.args, value.keywords])}"
    if isinstance(value, FunctionType) and value.__name__ != "<lambda>":
        if "<locals>" not in value.__qualname__:
            return value.__qualname__
        # A function that was made by another is set up by the values that it captured.
        captured = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__qualname__ + _written([captured, value.__defaults__, value.__kwdefaults__])
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind) if field.eq]
    elif dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind) if field.compare]
    else:
        raise ValueError(f"cannot write a {kind.__name__}")
    settings = [f"{name}={_written(getattr(value, name, None))}" for name in names]
    return f"{kind.__name__}({', '.join(settings)})"
