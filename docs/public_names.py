"""Fills the API page from each public module's ``__all__``, so that no name can be left out."""

import enum
import importlib
import inspect
import pkgutil
import re
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import NewType, get_origin

from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util import logging

import cardkit

# The top-level names are sorted into topics by the private module that defines them.
TOPICS = {
    "Cards": (
        "_primitives.cards",
        "_primitives.deck",
        "_primitives.pile",
        "_notation.card_text",
        "_notation.deck_lists",
    ),
    "Chance": ("_primitives.rng", "_notation.ms_deals"),
    "Writing a game": ("_protocol", "_notation", "_drawing"),
    "Playing": ("_play", "_table"),
    "Bots": ("_bots", "_state"),
    "Simulation": ("_measure",),
    "Solving": ("_solve",),
    "Errors": ("",),
}
# Users never call these classes: they are protocols, or cardkit builds them.
NO_CONSTRUCTOR = re.compile(
    r"Has\w+|SlicedSearch|\w*(State|View|Env)|Comparison|Hint|Review|Seat|Simulation|Solution|Turn"
    r"|Winnability|BestPlay|Challenge|Chances|Estimates|ExactOdds|Hand|MoveValues|Shoe|\w+Data"
    r"|Cards|Event|Player|Question|Side|Tabletop"
)
HAVE_PRIVATE_BASES = {"PatienceState", "Player", "Tabletop"}
HAVE_PRIVATE_BASES |= {"PatienceView", "GolfState", "PyramidState", "TriPeaksState"}
# The other methods of these classes are for cardkit itself.
MEMBERS = {"Event": ":members:\n   :exclude-members: told_to"}


def _public_modules() -> Iterator[ModuleType]:
    """Yield the library's public modules, and then the games'."""
    for package in cardkit, importlib.import_module("cardkit.games"):
        for _, name, _ in pkgutil.iter_modules(package.__path__):
            if not name.startswith("_") and name != "games":
                yield importlib.import_module(f"{package.__name__}.{name}")


def _definition(module: ModuleType, name: str) -> tuple[str, list[str]]:
    """Return the module that defines a constant or an alias, and the docstring under it."""
    value = getattr(module, name)
    for source in module.__name__, *sorted(sys.modules):
        if source.startswith("cardkit") and vars(sys.modules[source]).get(name) is value:
            docstrings = ModuleAnalyzer.for_module(source).find_attr_docs()
            if ("", name) in docstrings:
                return source, docstrings["", name]
    logging.getLogger(__name__).warning("%s.%s has no docstring", module.__name__, name)
    return module.__name__, []


def _entry(module: ModuleType, name: str) -> tuple[str, str]:
    """Return the module that defines a public name, and the directive that documents it."""
    value, full_name = getattr(module, name), f"{module.__name__}.{name}"
    if inspect.isfunction(value):
        return value.__module__, f".. autofunction:: {full_name}"
    if inspect.isclass(value):
        if issubclass(value, Exception):
            lines = [f".. autoexception:: {full_name}", ":show-inheritance:", ":members:"]
        else:
            signature = "()" if NO_CONSTRUCTOR.fullmatch(name) else ""
            lines = [f".. autoclass:: {full_name}{signature}", MEMBERS.get(name, ":members:")]
            lines.append(":special-members: __call__" if name == "Bot" else "")
            lines.append(":inherited-members:" if name in HAVE_PRIVATE_BASES else "")
            lines.append(":undoc-members:" if issubclass(value, enum.Enum) else "")
        return value.__module__, "\n   ".join(filter(None, lines))
    source, docstring = _definition(module, name)
    is_type = get_origin(value) is not None or isinstance(value, NewType)
    lines = [f".. py:{'class' if is_type else 'data'}:: {name}", f":module: {module.__name__}"]
    if isinstance(value, NewType):
        lines.append(f":canonical: {source}.{name}")
    return source, "\n   ".join([*lines, "", *docstring])


def _section(title: str, directives: list[str]) -> str:
    return "\n\n".join([f"## {title}", "```{eval-rst}", *directives, "```\n\n"])


def _sections() -> Iterator[str]:
    topics: dict[str, list[str]] = {title: [] for title in TOPICS}
    for name in dir(cardkit):
        source, directive = _entry(cardkit, name)
        part = source.removeprefix("cardkit.")
        topics[next(title for title in TOPICS if part.startswith(TOPICS[title]))].append(directive)
    yield from (_section(title, directives) for title, directives in topics.items())
    for module in _public_modules():
        directives = [_entry(module, name)[1] for name in module.__all__]
        yield _section(module.__name__, [f".. automodule:: {module.__name__}", *directives])


def _fill(app: Sphinx, page: str, source: list[str]) -> None:
    if page == "reference/api":
        source[0] += "\n" + "".join(_sections())


def _keep_colons(
    app: Sphinx, kind: str, name: str, value: object, options: object, lines: list[str]
) -> None:
    """Give an attribute an empty type, or Napoleon takes all before its first colon to be one."""
    if kind in ("attribute", "data", "property") and lines:
        lines[0] = f": {lines[0]}"


def setup(app: Sphinx) -> None:
    """Have the entries added to the page as Sphinx reads it."""
    app.connect("source-read", _fill)
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", _keep_colons, priority=400)  # before Napoleon
