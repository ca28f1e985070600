"""Watches all that a game's rules and bots can reach outside the state.

Exact odds run each move many times, and in no real game's order. That is only right if a run
leaves no trace: if nothing remembers a card, or draws random numbers of its own.
"""

import builtins
import dis
import functools
import gc
import operator
import os
import pickle
import random
import sys
import sysconfig
import types
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import OWN_CHANCE, SeededRng
from cardkit._state.stand_ins import lasting_fields
from cardkit._state.walk import HOLDERS, is_record

_SIMPLE = int | float | str | bytes | None
_CONTAINERS = list, set, deque, tuple, frozenset
_WRAPPED = "__wrapped__", "__func__", "__self__", "fget", "func", "args", "keywords"
_UNKNOWN = object()


class Surroundings:
    """The objects and functions that can be reached from some roots, outside any library."""

    def __init__(self, roots: Sequence[object]) -> None:
        modules = {str(getattr(root, "__module__", "")).partition(".")[0] for root in roots}
        self._packages = modules - sys.stdlib_module_names
        self._watched: list[tuple[str, Callable[[], Any], Any]] = []
        self._code: list[tuple[types.CodeType, list[dis.Instruction], dict[str, Any]]] = []
        self.found: dict[int, object] = {}
        waiting = [(getattr(root, "__name__", type(root).__name__), root) for root in roots]
        while waiting:
            name, value = waiting.pop()
            if id(value) not in self.found and not isinstance(value, _SIMPLE | types.ModuleType):
                self.found[id(value)] = value
                waiting += self._open(name, value)

    def check(self) -> None:
        """Refuse if anything has changed."""
        for name, read, before in self._watched:
            now = read()
            is_same = len(now) == len(before) and (
                now == before if type(now) is bytes else all(map(operator.is_, now, before))
            )
            if not is_same:
                raise UnsupportedGameError(
                    f"{name} changed during a move, so the rules or a bot remember something "
                    "outside the state, or have chance of their own. Keep it in the state and the "
                    "view, use the rng that is given, and use functools.cache for a cache"
                )

    def identity_test(self, kinds: Collection[type]) -> str:
        """Say where a stand-in for a card of those types might be told from the card itself."""
        # Built-ins such as join raise TypeError for the stand-in of a text or a number.
        may_raise = any(issubclass(kind, str | bytes | int | float | tuple) for kind in kinds)
        for code, steps, names in self._code if kinds else ():
            for at, step in enumerate(steps):
                if step.opname == "IS_OP":
                    other = _operand(steps, at, names)
                    if other is _UNKNOWN or any(k is other or k is type(other) for k in kinds):
                        return f"{_line(code, step)} uses 'is', where == would do"
                is_function = step.opname == "LOAD_GLOBAL" and step.argval in ("type", "id")
                if is_function or (step.opcode in dis.hasname and step.argval in ("is_", "is_not")):
                    return f"{_line(code, step)} uses {step.argval}()"
                if may_raise and step.opname == "PUSH_EXC_INFO":
                    return f"{code.co_name} catches exceptions"
        return ""

    def _is_own(self, names: Mapping[str, Any]) -> bool:
        """Say whether the module with these globals is the user's, and not a library."""
        package, file = str(names.get("__name__")).partition(".")[0], names.get("__file__")
        if package == "cardkit" or package in self._packages:
            return package != "cardkit"
        if not file:
            return package not in sys.stdlib_module_names
        return "-packages" not in file and not file.startswith(sysconfig.get_path("stdlib"))

    def _is_own_class(self, kind: type) -> bool:
        return self._is_own(getattr(sys.modules.get(kind.__module__), "__dict__", {}))

    def _watch(self, name: str, read: Callable[[], Any]) -> None:
        self._watched.append((name, read, read()))

    def _open(self, name: str, value: Any) -> Iterator[tuple[str, object]]:
        """Watch a value if it can change, and yield what it holds, each with a name."""
        kind: Any = type(value)
        if _makes_chance(value):
            raise UnsupportedGameError(f"{name} is used: {OWN_CHANCE}")
        if isinstance(value, type):
            yield from self._open_class(value) if self._is_own_class(value) else ()
        elif isinstance(value, Enum):
            yield from [(name, kind), (name, value.value)]
        elif kind is types.FunctionType and self._is_own(value.__globals__):
            yield from self._open_function(value)
        elif (is_own := self._is_own_class(kind)) or _items(value) is not None or _is_frozen(kind):
            if not (_is_frozen(kind) or isinstance(value, tuple | frozenset)):
                self._watch(name, functools.partial(_held if is_own else _items, value))
            yield name, kind
            yield from ((f"{name}.{n}", getattr(value, n)) for n in lasting_fields(value))
            yield from ((name, item) for item in _items(value) or ())
        elif callable(value) or hasattr(kind, "__get__"):
            yield from ((name, getattr(value, part, None)) for part in _WRAPPED)
        elif kind.__module__ == "itertools":
            self._watch(name, lambda: repr([value, *gc.get_referents(value)]).encode())
        elif isinstance(value, (*HOLDERS, SeededRng)) or not kind.__module__.startswith("cardkit."):
            with suppress(Exception):  # such as a file, which cannot be pickled
                self._watch(name, functools.partial(pickle.dumps, value))

    def _open_class(self, kind: type) -> Iterator[tuple[str, object]]:
        members = vars(kind)
        yield from ((kind.__name__, base) for base in kind.__bases__)

        def plain() -> list[object]:  # Python and Enum keep their own notes under the other names
            return [member for name, member in members.items() if not name[0] == "_" == name[-1]]

        self._watch(f"the class {kind.__name__}", plain)
        for name, member in members.items():
            if callable(member) or not name[0] == "_" == name[-1]:
                yield f"{kind.__name__}.{name}", member

    def _open_function(self, function: types.FunctionType) -> Iterator[tuple[str, object]]:
        names, codes = function.__globals__, [function.__code__]
        yield from zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        for part in function.__defaults__, function.__kwdefaults__:
            yield f"a default of {function.__name__}", part
        if vars(function) or function.__name__ in codes[0].co_names + codes[0].co_freevars:
            yield function.__name__, vars(function)
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, types.CodeType)]
            steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
            if (
                not code.co_filename.startswith("<attrs")
                and "__create_fn__" not in code.co_qualname
            ):
                self._code.append((code, steps, {**vars(builtins), **names}))
            named = [step for step in steps if step.opcode in dis.hasname]
            for step in named:
                if step.opname == "STORE_GLOBAL":
                    self._watch(step.argval, lambda name=step.argval: [names.get(name)])  # type: ignore[misc]
            imported = [step.argval for step in named if step.opname == "IMPORT_NAME"]
            imported += [f"{names.get('__package__')}.{name}".rstrip(".") for name in imported]
            found = [(name, names.get(name)) for name in code.co_names]
            found += [(name, sys.modules.get(name)) for name in imported]
            yield from self._through_modules(found, code.co_names)

    def _through_modules(
        self, found: list[tuple[str, Any]], used: Iterable[str]
    ) -> list[tuple[str, object]]:
        """Add to some values what a function's names mean in any modules that are among them."""
        opened = set()
        for name, module in found:
            if isinstance(module, types.ModuleType) and module not in opened:
                opened.add(module)
                is_own = self._is_own(members := vars(module))
                if is_own:
                    self._watch(name, lambda get=members.get: [*map(get, used)])  # type: ignore[misc]
                for part in used:
                    member = getattr(module, part, None) if part == "random" else members.get(part)
                    if is_own or callable(member) or isinstance(member, types.ModuleType):
                        found.append((f"{name}.{part}", member))
        return found


def _makes_chance(value: Any) -> bool:
    """Say whether this gives random numbers that would leave no trace to watch."""
    if value is random.Random or value is random.SystemRandom or value is os.urandom:
        return True
    is_numpy = callable(value) and getattr(value, "__name__", "") == "default_rng"
    is_secret = type(value) is types.FunctionType and value.__module__ == "secrets"
    return is_numpy or is_secret or isinstance(value, random.SystemRandom)


def _is_frozen(kind: Any) -> bool:
    return bool(is_record(kind) and kind.__hash__ and kind.__setattr__ is not object.__setattr__)


def _items(value: Any) -> list[object] | None:
    """Return what a container holds, or ``None`` for anything else."""
    if isinstance(value, dict | types.MappingProxyType):
        return [*value, *value.values()]
    if isinstance(value, types.CellType | types.GeneratorType):
        return [part for part in gc.get_referents(value) if type(part) is not types.FrameType]
    return [*value] if isinstance(value, _CONTAINERS) else None


def _held(value: object) -> list[object]:
    return [getattr(value, name) for name in lasting_fields(value)] + (_items(value) or [])


def _operand(steps: list[dis.Instruction], at: int, names: Mapping[str, object]) -> object:
    """Return what an ``is`` compares with, if that is a constant such as ``Suit.SPADES``."""
    if steps[at - 1].argval == "__class__":  # which a stand-in answers truly
        return None
    start = at - 1
    while steps[start].opname == "LOAD_ATTR":
        start -= 1
    first, *attributes, _ = chain = steps[start : at + 1]
    if any(step.is_jump_target for step in chain[1:]):
        return _UNKNOWN
    if first.opname == "LOAD_CONST":
        return first.argval
    value = names.get(first.argval, _UNKNOWN) if first.opname == "LOAD_GLOBAL" else _UNKNOWN
    for step in attributes:
        value = getattr(value, step.argval, _UNKNOWN)
    return value


def _line(code: types.CodeType, step: dis.Instruction) -> str:
    return f"line {step.positions and step.positions.lineno} of {code.co_filename}"
