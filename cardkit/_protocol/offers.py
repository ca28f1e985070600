"""The one place that decides whether a game, a state or a view offers an optional member."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Mapping
from inspect import getattr_static
from typing import TYPE_CHECKING, TypeVar, get_origin

import attrs

from cardkit._protocol import hooks

if TYPE_CHECKING:
    from typing_extensions import TypeIs

P = TypeVar("P")


def offers(thing: object, protocol: Callable[..., P]) -> TypeIs[P]:
    """Say whether something has the members of one of the protocols in `hooks`.

    A field is not taken for a method of its name. A member that restates the rules, such as a
    fast path, is not offered by a subclass that changes the rules that it was written for.
    """
    protocol, kind = get_origin(protocol) or protocol, type(thing)
    for name, is_method in members(protocol).items():
        if not (callable(getattr(kind, name, None)) if is_method else hasattr(thing, name)):
            return False
        if protocol in hooks.BOUND_TO_RULES and _changes_rules(kind, _author(kind, name)):
            return False
    return True


def has_search_hooks(state: object) -> bool:
    """Say whether a state gives the solver any help."""
    return any(
        offers(state, protocol) for protocol in (*hooks.SEARCH_HOOKS, hooks.HasCompiledSearch)
    )


@functools.cache
def members(protocol: object) -> Mapping[str, bool]:
    """Return a protocol's members, with whether each is a method."""
    return {name: callable(value) for name, value in vars(protocol).items() if name[0] != "_"}


def _author(kind: type, name: str) -> type:
    """Return the class that a fast path was written for: the first to join it to any rules."""
    owner = next((base for base in kind.__mro__ if name in vars(base)), kind)
    heirs = [base for base in kind.__mro__ if owner in base.__mro__]
    return next((c for c in reversed(heirs) if hasattr(c, "apply") or hasattr(c, "deal")), kind)


def _changes_rules(kind: type, author: type) -> bool:
    """Say whether a subclass replaces any member of the author's that could be a rule."""
    added = {name for base in kind.__mro__ if base not in author.__mro__ for name in vars(base)}
    for name in added and added - _not_rules() - _fields(kind):
        if not name.startswith("__") and hasattr(author, name):
            old, new = getattr_static(author, name), getattr_static(kind, name)
            if new is not old and not (name == "bots" and _only_adds(old, new)):
                return True
    return False


@functools.cache
def _not_rules() -> frozenset[str]:
    # A fast path may rely on what a named bot does, but on no other optional member.
    protocols = [value for name, value in vars(hooks).items() if name.startswith("Has")]
    optional = {name for protocol in protocols for name in members(protocol)} - {"bots"}
    return frozenset({"name", "view", "_abc_impl", "_is_protocol", *optional})


def _fields(kind: type) -> set[str]:
    """Return a record's fields, which are data that a fast path reads for itself."""
    if dataclasses.is_dataclass(kind):
        names = {field.name for field in dataclasses.fields(kind)}
    else:
        names = {field.name for field in attrs.fields(kind)} if attrs.has(kind) else set()
    return {name for name in names if not isinstance(getattr_static(kind, name, None), property)}


def _only_adds(old: object, new: object) -> bool:
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return False
    return all(new.get(name, bot) is bot for name, bot in old.items())
