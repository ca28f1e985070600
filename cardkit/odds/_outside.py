"""Finds what some code can reach outside itself, to refuse other chance and lasting changes.

A question, or a move of a game, is run many times, and each run stands for a separate deal. That is
true only if no run takes chance from elsewhere, or leaves something behind for the next. So this
follows the variables, attributes and functions that the code names. It does not go into the code of
libraries, and it cannot see a file or a clock.
"""

from __future__ import annotations

import gc
import os
import random
import sys
import types
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, Flag
from functools import cached_property, lru_cache, partial
from io import IOBase
from typing import Any, NoReturn, Self, TypeAlias

from cardkit._primitives.cards import STANDARD_CARDS, Card, Rank, Suit
from cardkit._primitives.errors import ArgumentError, UnsupportedGameError
from cardkit._primitives.rng import OWN_CHANCE
from cardkit._state.fields import lasting_fields
from cardkit._state.walk import is_record
from cardkit.odds._bytecode import names_in
from cardkit.odds._snapshot import Snapshot

Roots: TypeAlias = Sequence[tuple[str, object]]  # each with the name that a refusal gives it

_CHANCE_MODULES: tuple[str, ...] = "random.", "_random.", "secrets.", "numpy.random."
_CHANCE_MODULES += "cardkit._primitives.rng.", "cardkit._play.session."
_CHANCE_FUNCTIONS = {"urandom", "getrandom", "uuid4", "simulate", "Deck.shuffle", "Pile.shuffle"}
_TRACELESS = {"Random", "SystemRandom", "default_rng", "urandom", "getrandom", "uuid4"}
_PLAIN = {int, str, float, bool, bytes, type(None), Rank, Suit}
_STANDARD = {id(card): card for card in (Card, *STANDARD_CARDS)}  # these need no closer look
_FIXED = tuple, frozenset, Card, types.MappingProxyType
_CHANGEABLE = dict, list, set, deque, types.CellType
_WRAPPED = "__wrapped__", "__func__", "__self__", "fget", "fset", "func", "args", "keywords"
_STANDARD_LIBRARY = os.path.dirname(os.__file__)  # noqa: PTH120


class Outside:
    """Everything that a question about a deck can reach, as it is now."""

    _follows_unnamed = False  # whether to follow the attributes that no code names
    _most_nearest: float = 1_000  # so many values are compared after every run, and others at last

    def __init__(self, roots: Roots, outer: Outside | None = None) -> None:
        self._outer, self._states = outer, None if outer else _shared_generators()
        self._packages: set[str] = outer._packages if outer else _packages_of(roots)
        self.found: dict[int, object] = {} if outer else {**_STANDARD}
        self.functions: list[types.FunctionType] = []  # those that are not a library's
        self._snapshot, self._classes = Snapshot(self._refuse_change), set[tuple[type, bool]]()
        self._attributes: set[str] = set()  # every one that the code names, on whatever object
        # The attributes of each module, class and object, and whether it is the asker's own.
        self._spaces: list[tuple[str, Mapping[str, Any], bool]] = []
        self._modules: dict[int, tuple[str, Mapping[str, Any]]] = {}  # the asker's own
        self._todo = deque(roots)
        while self._todo:
            while self._todo:
                self._visit(*self._todo.popleft())
            follows_all = self._follows_unnamed or "__dict__" in self._attributes
            for name, space, is_own in self._spaces:
                is_whole = is_own and follows_all and id(space) not in self._modules
                for key in [*space] if is_whole else self._attributes & space.keys():
                    value = space[key]
                    is_code = callable(value) or type(value) is types.ModuleType
                    if (is_code or (is_own and not _is_special(key))) and self._is_new(value):
                        self._todo.append((f"{name}.{key}", value))
        for name, space in self._modules.values():
            self._snapshot.add_variables(name, space, self._attributes)
        self.check_nearest = self._snapshot.quick_check(self._most_nearest)
        """Refuse a change to a variable, or to any but a large collection."""

    def within(self, roots: Roots) -> Self:
        """Return what things made during the question can reach, besides all this."""
        return type(self)(roots, self)

    def check(self) -> None:
        """Refuse any change."""
        self._snapshot.check()
        if not self._outer and self._states != _shared_generators():
            self._refuse_chance("the shared generator of random or of NumPy")

    def has_found(self, value: object) -> bool:
        """Say whether this very object was there before the code ran."""
        return id(value) in self.found or bool(self._outer and self._outer.has_found(value))

    def _is_new(self, value: object) -> bool:
        return type(value) not in _PLAIN and not self.has_found(value)

    def _is_own(self, value: object) -> bool:
        """Whether a module, function, class or object is the asker's, and not a library's."""
        names = _globals_of(value)
        package = str(names.get("__name__")).partition(".")[0]
        return package in self._packages or not _is_library(package, names.get("__file__"))

    def _visit(self, name: str, value: Any) -> None:
        if not self._is_new(value):
            return
        self.found[id(value)] = value
        kind: Any = type(value)
        if kind in _CHANGEABLE or kind in _FIXED:  # most are, so this is quick
            self._open(name, value)
            return
        is_own = self._is_own(value)
        if not is_own and self._is_chance(value):
            self._refuse_chance(name)
        if isinstance(value, types.ModuleType):
            self._spaces.append((name, vars(value), is_own))
            if is_own:
                self._modules[id(vars(value))] = name, vars(value)
        elif isinstance(value, type):
            self._visit_class(value, can_build=True)
        elif kind is types.FunctionType and is_own:
            self._visit_function(value)
        elif isinstance(value, Iterator) and not isinstance(value, IOBase):
            self._refuse_change(name)
        elif not is_own and (callable(value) or hasattr(kind, "__get__")) and not is_record(kind):
            self._todo += [(name, getattr(value, part, None)) for part in _WRAPPED]
        elif not kind.__module__.startswith("cardkit.odds."):
            self._visit_object(name, value, is_own)

    def _visit_class(self, cls: type, can_build: bool) -> None:
        for base in cls.__mro__[:-1]:
            if (base, can_build) in self._classes:
                continue
            is_own, members = self._is_own(base), vars(base)
            if not is_own and base is not cls and self._is_chance(base):
                self._refuse_chance(cls.__name__)
            if (base, not can_build) not in self._classes:
                self._spaces.append((base.__name__, members, is_own))
                if is_own:
                    self._snapshot.add(
                        f"the class {base.__name__}", partial(_plain_members, members)
                    )
            self._classes.add((base, can_build))
            for key, member in members.items() if is_own else ():
                # Special methods are called without being named.
                if key[:2] == "__" and callable(member) and (can_build or "init__" not in key):
                    self._todo.append((key, member))

    def _visit_function(self, function: types.FunctionType) -> None:
        self.functions.append(function)
        variables, attributes, imports = names_in(function.__code__)
        self._attributes |= attributes | (
            {"__dict__"} if variables & {"vars", "getattr"} else set()
        )
        names = function.__globals__
        self._snapshot.add_variables("", names, variables)
        self._todo += [(variable, names.get(variable)) for variable in variables]
        for module in imports:
            if not self._follows_unnamed and f"{module}.".startswith(_CHANCE_MODULES):
                self._refuse_chance(module)
            relative = f"{names.get('__package__')}.{module}".rstrip(".")
            self._todo += [(module, sys.modules.get(full)) for full in (module, relative)]
        self._todo += zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        kept = function.__defaults__, function.__kwdefaults__, vars(function)
        self._todo += [(f"a default or attribute of {function.__name__}", value) for value in kept]

    def _visit_object(self, name: str, value: Any, is_own: bool) -> None:
        kind: Any = type(value)
        self._visit_class(kind, can_build=False)
        is_open = kind.__module__.startswith(("cardkit", "collections", "types"))
        if isinstance(value, Enum):
            self._todo.append((name, value.value))
        is_closed = not (is_own or is_open or isinstance(value, _CHANGEABLE + _FIXED))
        if is_closed and (self._snapshot.add_pickle(name, value) or isinstance(value, IOBase)):
            return
        if not is_own and is_record(kind) and kind.__setattr__ is not object.__setattr__:
            self._todo += [(f"{name}.{key}", getattr(value, key)) for key in lasting_fields(value)]
        elif not isinstance(value, Flag):  # which keeps notes of its own
            self._fill_caches(value)
            fields = getattr(value, "__dict__", None)
            if fields is not None:  # only the fields that are named are followed
                self.found[id(fields)] = fields
                self._snapshot.add_holder(name, fields)
                if is_own:
                    self._spaces.append((name, fields, True))
                else:
                    self._todo += [(name, field) for field in fields.values()]
            if fields is not None and kind.__basicsize__ == object.__basicsize__:
                # It holds only those fields, and Python 3.13.0 gives them all as its referents.
                self._snapshot.add_holder(name, value)
            else:
                self._open(name, value)

    def _fill_caches(self, value: object) -> None:
        """Work out now what an object would cache later, so that this is no change."""
        with suppress(Exception):
            hash(value)
        for base in type(value).__mro__[:-1]:
            for key, member in vars(base).items():
                if type(member) is cached_property:
                    with suppress(Exception):
                        getattr(value, key)
        lasting_fields(value)  # attrs keeps a cached property in a slot

    def _open(self, name: str, holder: object) -> None:
        if type(holder) not in _FIXED:
            self._snapshot.add_holder(name, holder)
        if isinstance(holder, dict) and holder:  # a dict's referents lack any keys that are texts
            self._snapshot.add(name, partial(list, holder))
        held = gc.get_referents(holder)
        self._todo += [(name, v) for v in held if type(v) not in _PLAIN and v is not type(holder)]

    def _is_chance(self, value: Any) -> bool:
        """Whether to refuse code that so much as names this part of a library."""
        is_function = getattr(value, "__qualname__", "") in _CHANCE_FUNCTIONS
        return is_function or f"{_module_of(value)}.".startswith(_CHANCE_MODULES)

    def _refuse_chance(self, name: str) -> NoReturn:
        raise ArgumentError(
            f"the question can take chance from outside the shoe, through {name}: use "
            "shoe.choice(options), or get an estimate with samples="
        )

    def _refuse_change(self, name: str) -> NoReturn:
        raise ArgumentError(
            f"{name} is changed by a function that did not make it, so one call could affect the "
            "next. Make it, or a copy of it, inside the question, attempt or test of a card that "
            "changes it, and return what you need. To save work, use functools.cache"
        )


class OutsideState(Outside):
    """Everything that a game's rules and bots can reach outside the state, as it is now."""

    _follows_unnamed, _most_nearest = True, float("inf")  # cardkit calls the rules' methods

    def _is_chance(self, value: Any) -> bool:
        """Whether this leaves no trace to watch. Rules name a generator and a shuffle by right."""
        name = getattr(value, "__name__", "") if callable(value) else ""
        is_secret = isinstance(value, random.SystemRandom) or _module_of(value) == "secrets"
        return is_secret or name in _TRACELESS

    def _refuse_chance(self, name: str) -> NoReturn:
        raise UnsupportedGameError(f"{name} is used: {OWN_CHANCE}")

    def _refuse_change(self, name: str) -> NoReturn:
        raise UnsupportedGameError(
            f"{name} changed during a move, so the rules or a bot remember something outside the "
            "state, or have chance of their own. Keep it in the state and the view, use the rng "
            "that is given, and use functools.cache for a cache"
        )


def _is_special(name: object) -> bool:
    """Whether Python or ``Enum`` may keep its own notes under this name."""
    return type(name) is str and name[:1] == "_" == name[-1:]


def _plain_members(members: Mapping[str, object]) -> list[object]:
    return [member for name, member in members.items() if not name[0] == "_" == name[-1]]


def _module_of(value: object) -> str:
    if isinstance(value, types.ModuleType):
        return value.__name__
    if isinstance(value, types.FunctionType):
        return str(value.__globals__.get("__name__", "__main__"))
    is_named = (
        isinstance(value, type | types.BuiltinFunctionType) or "cython" in type(value).__name__
    )
    return str(getattr(value if is_named else type(value), "__module__", None) or "builtins")


def _globals_of(value: object) -> Mapping[str, Any]:
    if isinstance(value, types.FunctionType):
        return value.__globals__
    module = value if isinstance(value, types.ModuleType) else sys.modules.get(_module_of(value))
    return getattr(module, "__dict__", {})


def _packages_of(roots: Roots) -> set[str]:
    """Return the packages that the roots come from. Even an installed one is the asker's."""
    modules = {str(getattr(root, "__module__", "")).partition(".")[0] for _, root in roots}
    return modules - sys.stdlib_module_names - {"cardkit"}


@lru_cache(1_024)
def _is_library(package: str, file: str | None) -> bool:
    if package == "cardkit" or not file:
        return package == "cardkit" or package in sys.stdlib_module_names
    return "-packages" in file or file.startswith(_STANDARD_LIBRARY)


def _shared_generators() -> object:
    """Return the states that a library changes when it takes chance without a seed."""
    if numpy := sys.modules.get("numpy.random"):
        state = numpy.get_state(legacy=False)["state"]
        return random.getstate(), [
            getattr(part, "tobytes", part.__str__)() for part in state.values()
        ]
    return random.getstate()
