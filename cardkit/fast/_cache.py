"""Numba's cache of compiled code, made to survive damage and to notice more edits."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from numba.core.caching import FunctionCache

_LIBRARIES = ("numba", "numpy")


class Cache(FunctionCache):  # type: ignore[misc]
    """A cache that is only ever a saving: if it cannot be used, the function is compiled."""

    def load_overload(self, signature: object, context: object) -> object:
        """Return the cached code, or ``None`` to have it compiled."""
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, code: object) -> None:
        """Keep the code, if that is possible."""
        with suppress(Exception):
            super().save_overload(signature, code)

    def _index_key(self, signature: object, codegen: object) -> object:
        # Numba watches only the function's own file, though it compiles in all that it uses.
        used = "\0".join(sorted(set(_used_by(self._py_func, set()))))
        return super()._index_key(signature, codegen), hashlib.sha256(used.encode()).hexdigest()


def _used_by(function: FunctionType, seen: set[object]) -> Iterator[str]:
    """Yield the source of a function and of its helpers, and the constants that they name."""
    if function.__code__.co_filename not in seen:
        seen.add(function.__code__.co_filename)
        with suppress(OSError):
            yield Path(function.__code__.co_filename).read_text("latin-1")
    seen.add(function)
    names = set(_names(function.__code__))
    spaces: list[dict[str, Any]] = [function.__globals__]
    for space in spaces:
        for name in names & space.keys():
            value = getattr(space[name], "py_func", space[name])
            if isinstance(value, ModuleType):
                if not value.__name__.startswith(_LIBRARIES) and all(
                    vars(value) is not s for s in spaces
                ):
                    spaces.append(vars(value))
            elif isinstance(value, FunctionType):
                if value not in seen and not (value.__module__ or "").startswith(_LIBRARIES):
                    yield from _used_by(value, seen)
            elif hasattr(value, "tobytes") and not isinstance(value, type):
                yield f"{name} = {value.tobytes()!r}"
            elif isinstance(value, int | float | str | tuple):
                yield f"{name} = {value!r}"


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
