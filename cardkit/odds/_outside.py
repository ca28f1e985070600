"""Finds what a question can reach outside itself, to refuse other chance and lasting changes.

A question is called many times, and each call stands for a separate deal. That is true only if no
call takes chance from elsewhere, or leaves something behind for the next. So this follows the
variables, attributes and functions that the question's code names. It does not go into the code of
libraries, and it cannot see a file or a clock.
"""

from __future__ import annotations

import dis
import functools
import gc
import random
import sys
import types
from collections import deque
from collections.abc import Iterator, Mapping
from io import IOBase
from operator import is_
from typing import Any, NoReturn

from cardkit._primitives.cards import STANDARD_CARDS, Card, Rank, Suit
from cardkit._primitives.errors import ArgumentError

_CHANCE_MODULES: tuple[str, ...] = "random.", "_random.", "secrets.", "numpy.random."
_CHANCE_MODULES += "cardkit._primitives.rng.", "cardkit._play.session."
_CHANCE_FUNCTIONS = {"urandom", "getrandom", "uuid4", "simulate", "Deck.shuffle", "Pile.shuffle"}
_PLAIN = {int, str, float, bool, bytes, type(None), Rank, Suit}
_STANDARD = dict.fromkeys(map(id, [Card, *STANDARD_CARDS]))  # most decks need no closer look
_CHANGEABLE = dict, list, set, deque, types.CellType
_WRAPPERS = tuple, frozenset, Card, property, staticmethod, classmethod, functools.partial
_METHODS = types.MethodType, types.BuiltinMethodType, types.MethodWrapperType
_NEAREST = 1_000  # so many values are compared after every call, and any others after the last


class Outside:
    """Everything that some functions and values can reach, as it is now."""

    def __init__(self, question: object, cards: object = None, outer: Outside | None = None):
        self._outer, self._states = outer, None if outer else _shared_generators()
        self._package: str = outer._package if outer else _module_of(question).partition(".")[0]
        self._seen: dict[int, object] = {} if outer else {**_STANDARD}
        self._classes: set[type] = set()
        self._attributes: set[str] = set()  # every one that the code names, on whatever object
        self._spaces: list[tuple[Mapping[str, Any], bool]] = []  # and whether each is watched
        self._variables: dict[tuple[int, str], Mapping[str, Any]] = {}
        self._holders: list[tuple[object, str, list[Any]]] = []
        self._buffers: list[tuple[Any, str, bytes]] = []
        self._todo = deque([(question, "the question"), (cards, "a card")])
        while self._todo:
            while self._todo:
                self._visit(*self._todo.popleft())
            for space, is_watched in self._spaces:
                for name in self._attributes if is_watched else self._attributes & space.keys():
                    self._follow(space, name, is_watched)
        self._values = [(s, name, s.get(name)) for (_, name), s in self._variables.items()]
        self._nearest, size = [], 0
        for holder, _, held in self._holders:
            if size + len(held) <= _NEAREST:
                self._nearest.append(holder)
                size += len(held)
        self._held = gc.get_referents(*self._nearest)

    def within(self, function: object) -> Outside:
        """Return what a function made during the question can reach, besides all this."""
        return Outside(function, outer=self)

    def check_nearest(self) -> None:
        """Refuse a change to a variable, or to any but a large collection."""
        for space, name, value in self._values:
            if space.get(name) is not value:
                _refuse_change(name)
        if self._nearest and not _are_same(gc.get_referents(*self._nearest), self._held):
            self._check_holders()

    def check(self) -> None:
        """Refuse any change."""
        self.check_nearest()
        self._check_holders()
        if not self._outer and self._states != _shared_generators():
            _refuse_chance("the shared generator of random or of NumPy")

    def _check_holders(self) -> None:
        for holder, name, held in self._holders:
            if not _are_same(gc.get_referents(holder), held):
                _refuse_change(name)
        for buffer, name, data in self._buffers:
            if _bytes_of(buffer) != data:
                _refuse_change(name)

    def _has_seen(self, value: object) -> bool:
        return id(value) in self._seen or bool(self._outer and self._outer._has_seen(value))

    def _is_own(self, module: str) -> bool:
        """Whether a module is the asker's, and not a library."""
        package = module.partition(".")[0]
        if package in sys.stdlib_module_names or package == "cardkit":
            return False
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        return package == self._package or "-packages" not in file

    def _follow(self, space: Mapping[str, Any], name: str, is_watched: bool = True) -> None:
        if is_watched:
            self._variables[id(space), name] = space
        if type(value := space.get(name)) not in _PLAIN and not self._has_seen(value):
            self._todo.append((value, name))

    def _visit(self, value: Any, name: str) -> None:
        if type(value) in _PLAIN or self._has_seen(value):
            return
        self._seen[id(value)] = value
        if type(value) in (dict, list, tuple, Card, types.CellType):  # most are, so this is quick
            self._open(value, name)
            return
        module = _module_of(value)
        is_routine = isinstance(value, types.FunctionType | types.BuiltinFunctionType)
        if _is_chance(module) or (
            is_routine and value.__qualname__ in _CHANCE_FUNCTIONS and not self._is_own(module)
        ):
            _refuse_chance(name)
        if isinstance(value, types.ModuleType):
            self._spaces.append((vars(value), self._is_own(module)))
        elif isinstance(value, type):
            self._visit_class(value, name, can_build=True)
        elif isinstance(value, types.FunctionType) and self._is_own(module):
            self._visit_function(value)
        elif isinstance(value, Iterator) and not isinstance(value, IOBase):
            _refuse_change(name)
        elif isinstance(value, _METHODS):
            self._todo += (value.__self__, name), (getattr(value, "__func__", None), name)
        elif not module.startswith("cardkit.odds."):
            self._visit_object(value, name, module)

    def _visit_class(self, cls: type, name: str, can_build: bool) -> None:
        for base in cls.__mro__[:-1]:
            if _is_chance(base.__module__):
                _refuse_chance(name)
            self._spaces.append((vars(base), is_own := self._is_own(base.__module__)))
            for key, member in vars(base).items() if is_own else ():
                # Special methods are called without being named.
                if key[:2] == "__" and callable(member) and (can_build or "init__" not in key):
                    self._todo.append((member, key))

    def _visit_function(self, function: types.FunctionType) -> None:
        variables, attributes, imports = _names_in(function.__code__)
        self._attributes |= attributes
        for variable in variables:
            self._follow(function.__globals__, variable)
        for module in imports:
            if _is_chance(module):
                _refuse_chance(module)
            self._follow(sys.modules, module, is_watched=False)
        self._todo += zip(function.__closure__ or (), function.__code__.co_freevars, strict=True)
        kept = function.__defaults__, function.__kwdefaults__, vars(function)
        self._todo += [(value, f"a default or attribute of {function.__name__}") for value in kept]

    def _visit_object(self, value: Any, name: str, module: str) -> None:
        if type(value) not in self._classes:
            self._classes.add(type(value))
            self._visit_class(type(value), name, can_build=False)
        fields = getattr(value, "__dict__", None)
        is_own = self._is_own(module)
        is_open = is_own or module.startswith(("cardkit.", "collections", "types"))
        if isinstance(value, _CHANGEABLE + _WRAPPERS) or (is_open and fields is None):
            self._open(value, name)
        elif is_own and isinstance(fields, dict):  # only the fields that are named are followed
            self._holders += [(part, name, gc.get_referents(part)) for part in (value, fields)]
            self._spaces.append((fields, False))
        elif is_open:
            self._todo.append((fields, name))
        elif (data := _bytes_of(value)) is not None:
            self._buffers.append((value, name, data))
        elif fields:  # a library's wrapper, such as a cache
            self._todo += [(fields.get(key), name) for key in ("__wrapped__", "func")]

    def _open(self, holder: object, name: str) -> None:
        held = gc.get_referents(holder)
        if not isinstance(holder, _WRAPPERS):
            self._holders.append((holder, name, held))
        self._todo += [(v, name) for v in held if type(v) not in _PLAIN and v is not type(holder)]


def _is_chance(module: str) -> bool:
    return f"{module}.".startswith(_CHANCE_MODULES)


@functools.lru_cache(256)
def _names_in(code: types.CodeType) -> tuple[set[str], set[str], set[str]]:
    """Return the global variables, the attributes and the modules that some code names."""
    variables, attributes, imports = set[str](), set[str](), set[str]()
    for instruction in dis.get_instructions(code):
        action, argument = instruction.opname, instruction.argval
        if isinstance(argument, types.CodeType):
            for names, more in zip(
                (variables, attributes, imports), _names_in(argument), strict=True
            ):
                names |= more
        elif action.endswith(("_GLOBAL", "_NAME")):
            (imports if action == "IMPORT_NAME" else variables).add(argument)
        elif isinstance(argument, str) and "FAST" not in action and "DEREF" not in action:
            attributes.add(argument)  # a text counts too, since it may be for getattr
    return variables, attributes, imports


def _module_of(value: object) -> str:
    if isinstance(value, types.ModuleType):
        return value.__name__
    if isinstance(value, types.FunctionType):
        return str(value.__globals__.get("__name__", "__main__"))
    return str(getattr(value if callable(value) else type(value), "__module__", None) or "builtins")


def _bytes_of(value: Any) -> bytes | None:
    try:
        return bytes(memoryview(value))
    except (TypeError, ValueError):
        return None


def _shared_generators() -> object:
    """Return the states that a library changes when it takes chance without a seed."""
    if numpy := sys.modules.get("numpy.random"):
        state = numpy.get_state(legacy=False)["state"]
        return random.getstate(), [_bytes_of(part) or part for part in state.values()]
    return random.getstate()


def _are_same(these: list[Any], those: list[Any]) -> bool:
    return len(these) == len(those) and all(map(is_, these, those))


def _refuse_chance(name: str) -> NoReturn:
    raise ArgumentError(
        f"the question can take chance from outside the shoe, through {name}: use "
        "shoe.choice(options), or get an estimate with samples="
    )


def _refuse_change(name: str) -> NoReturn:
    raise ArgumentError(
        f"{name} is changed by a function that did not make it, so one call could affect the next. "
        "Make it inside the question, attempt or test of a card that changes it, and return what "
        "you need. To save work, use functools.cache"
    )
