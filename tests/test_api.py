"""Pins the public API. After an addition, run ``python tests/test_api.py``."""

import argparse
import enum
import importlib
import inspect
import pkgutil
import re
import sys
from itertools import chain
from pathlib import Path

import attrs

import cardkit
from cardkit import games
from cardkit._command import build_parser
from cardkit._protocol.hooks import SEARCH_HOOKS
from cardkit._protocol.offers import members
from programs import ROOT, python

SNAPSHOT = Path(__file__).parent / "data/api.txt"
GAMES = [
    f"cardkit.games.{name}" for _, name, _ in pkgutil.iter_modules(games.__path__) if name[0] != "_"
]
MODULES = [
    "cardkit",
    "cardkit.envs",
    "cardkit.fast",
    "cardkit.hooks",
    "cardkit.odds",
    "cardkit.patience",
    "cardkit.script",
    "cardkit.terminal",
    "cardkit.testing",
    "cardkit.tricks",
    "cardkit.web",
    *GAMES,
]
BUILT_BY_THE_LIBRARY = re.compile(
    r"\w*(State|View|Env)|BestPlay|Challenge|Chances|Comparison|Estimates|ExactOdds|Hand|Hint|Review"
    r"|MoveValues|Seat|Shoe|Simulation|Solution|Turn|Winnability|Cards|Player|Question|Side|Tabletop"
)
OPERATORS = {"__bool__", "__call__", "__contains__", "__copy__", "__enter__", "__iter__", "__len__"}
OPERATORS |= {"__getitem__", "__reversed__"}


def signature(function):
    """Write parameters' names, kinds and defaults. Types are pinned in static_types/."""
    full = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in full.parameters.values()]
    text = str(inspect.Signature([p for p in parameters if p.name != "self"]))
    return re.sub(r"<function (\w+) at \w+>", r"\1", text)


def is_public(cls):
    return any(cls is getattr(sys.modules.get(name), cls.__name__, None) for name in MODULES)


def describe_class(name, cls):
    if issubclass(cls, enum.Enum):
        yield f"{name}: {' '.join(f'{member.name}={member.value}' for member in cls)}"
    elif issubclass(cls, Exception):
        yield f"{name} < {', '.join(base.__name__ for base in cls.__bases__)}"
    elif getattr(cls, "_is_protocol", False):
        yield f"{name}: protocol"
    elif BUILT_BY_THE_LIBRARY.fullmatch(name.split(".")[-1]):
        yield f"{name}: built by the library"
    else:
        yield f"{name}{signature(cls.__init__) if '__init__' in vars(cls) else ''}"
    fields = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else []
    own = [b for b in cls.__mro__ if b.__module__.startswith("cardkit") and not is_public(b)] + [
        cls
    ]
    for member in sorted({*chain(*map(vars, own)), *inspect.get_annotations(cls), *fields}):
        value = getattr(cls, member, None)
        if (member[0] != "_" or member in OPERATORS) and not isinstance(value, enum.Enum):
            yield f"{name}.{member}{signature(value) if inspect.isfunction(value) else ''}"


def describe_api():
    for module in map(importlib.import_module, MODULES):
        for public in sorted(module.__all__):
            name, value = f"{module.__name__}.{public}", getattr(module, public)
            if inspect.isclass(value):
                yield from describe_class(name, value)
            elif inspect.isfunction(value):
                yield f"{name}{signature(value)}"
            else:
                yield f"{name} = {value!r}" if isinstance(value, str) else name
    yield f"search hooks: {' '.join(name for hook in SEARCH_HOOKS for name in members(hook))}"
    [commands] = [a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    for name, command in commands.choices.items():
        flags = [flag for action in command._actions for flag in action.option_strings]
        yield f"cardkit {name}: {' '.join(sorted(flags))}"


def test_the_public_api_is_the_snapshot():
    assert list(describe_api()) == SNAPSHOT.read_text().splitlines()


def test_every_public_class_and_function_has_a_docstring():
    """The API page is made from these, and the ``docs`` session refuses any other bare name."""
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value) or inspect.isfunction(value):
                assert value.__doc__, name


def test_games_and_examples_use_public_names_alone():
    for path in [*(ROOT / "examples").rglob("*.py"), *(ROOT / "cardkit/games").rglob("*.py")]:
        imports = re.findall(r"from (cardkit[\w.]*) import ([\w, ]+)", path.read_text("utf-8"))
        for module, names in imports:
            if "games" in path.parts and module.startswith("cardkit.patience._layouts"):
                continue  # the rules of Golf and Pyramid lie beside their search
            is_own = module == f"cardkit.games.{path.parent.name}" or re.search(
                r"s\.(\w+\.)?_", module
            )
            if not ("games" in path.parts and module.startswith("cardkit.games.") and is_own):
                assert module in MODULES
                assert set(names.split(", ")) <= set(importlib.import_module(module).__all__)


def test_importing_cardkit_is_silent_and_loads_attrs_alone():
    code = (
        "import sys; before = set(sys.modules); import cardkit; print(*set(sys.modules) - before)"
    )
    done = python("-c", code)
    packages = {name.partition(".")[0] for name in done.stdout.split()}
    assert (packages - sys.stdlib_module_names, done.stderr) == ({"attr", "attrs", "cardkit"}, "")


def test_the_package_lists_its_names_and_no_others():
    assert dir(cardkit) == sorted(cardkit.__all__)
    assert not hasattr(cardkit, "simulator")


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in describe_api()))
