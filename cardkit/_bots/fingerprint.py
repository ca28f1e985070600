"""Tells apart bots that have the same name, so that their runs are never merged."""

import functools
import hashlib
import inspect
import pickle
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, MethodType

from cardkit._state.walk import field_names

_DEEPEST = 12


def fingerprint(bot: object) -> str:
    """Digest a bot's code and all that it was set up with, alike in any process."""
    digest = hashlib.sha256()
    for text in _texts(bot, set(), _DEEPEST):
        digest.update(f"{text}\0".encode(errors="backslashreplace"))
    return digest.hexdigest()


def _texts(value: object, within: set[int], depth: int) -> Iterator[str]:
    yield type(value).__qualname__
    if isinstance(value, int | float | str | bytes | None):
        yield repr(value)
    elif isinstance(value, set | frozenset):
        yield from sorted(" ".join(_texts(item, within, depth)) for item in value)
    elif depth and id(value) not in within:
        for part in _parts(value):
            yield from _texts(part, within | {id(value)}, depth - 1)


def _parts(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, functools.partial):
        return [value.func, value.args, sorted(value.keywords.items())]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, FunctionType):
        held = []
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # a variable that has no value yet
                held.append(cell.cell_contents)
        return [_code(value), value.__defaults__, value.__kwdefaults__, held]
    if isinstance(value, type) or inspect.ismodule(value):
        return [value.__name__]
    if hasattr(value, "tobytes"):  # an array
        return [value.tobytes()]
    if names := [name for name in field_names(value) if not name.startswith("__")]:
        return [(name, getattr(value, name)) for name in names]
    try:
        return [pickle.dumps(value, 4)]
    except Exception:
        return []


def _code(function: FunctionType) -> object:
    """Prefer the source, which is the same on every Python. Lambdas may share a line of it."""
    with suppress(OSError):
        if function.__name__ != "<lambda>":
            return inspect.getsource(function.__code__)
    return function.__code__
