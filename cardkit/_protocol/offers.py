"""The one place that decides whether a game, a state or a view offers an optional member."""

from __future__ import annotations

import dataclasses
import functools
import re
import string
from collections.abc import Callable, Mapping, Sequence
from inspect import getattr_static
from typing import TYPE_CHECKING, TypeVar, get_origin

from cardkit._protocol import hooks
from cardkit._protocol.game import AnyGame, M, State

if TYPE_CHECKING:
    from typing_extensions import TypeIs

P = TypeVar("P")


def offers(thing: object, protocol: Callable[..., P]) -> TypeIs[P]:
    """Say whether something has the members of one of the protocols in `hooks`.

    A field is not taken for a method of its name, and a method that is set to ``None`` is not
    offered. Nor is a fast path that was inherited by a class which overrides one of its rules.
    """
    protocol, kind = get_origin(protocol) or protocol, type(thing)
    for name, is_method in members(protocol).items():
        if not (callable(getattr(kind, name, None)) if is_method else hasattr(thing, name)):
            return False
        if protocol in hooks.FAST_PATHS and not keeps_fast_path(kind, name):
            return False
    return True


def has_search_hooks(state: object) -> bool:
    """Say whether a state gives the solver any help."""
    return any(
        offers(state, protocol) for protocol in (*hooks.SEARCH_HOOKS, hooks.HasCompiledSearch)
    )


def title_of(game: AnyGame) -> str:
    """Return what players call a game: its own title, or else one that is made from its name."""
    title = getattr(game, "proper_title", None)
    # An inherited title is the parent's, and is wrong for a subclass that has another name.
    titled = next((kind for kind in type(game).__mro__ if "proper_title" in vars(kind)), None)
    name_it_is_for = getattr(titled, "name", None)
    is_renamed = isinstance(name_it_is_for, str) and name_it_is_for != game.name
    if isinstance(title, str) and title.strip() and not is_renamed:
        return title
    return string.capwords(re.sub("[-_]", " ", game.name))


def stated_patience(game: AnyGame) -> bool | None:
    """Return whether a game says that it is a patience, or ``None`` if it does not say."""
    stated = getattr(game, "counts_as_patience", None)
    return stated if isinstance(stated, bool) else None


def early_moves_of(state: State[M, object], seat: int) -> Sequence[M]:
    """Return the moves that a seat may choose without waiting for its turn."""
    if offers(state, hooks.HasEarlyMoves[M]) and state.outcome() is None:
        return state.early_moves_for_seat(seat)
    return ()


@functools.cache
def members(protocol: object) -> Mapping[str, bool]:
    """Return a protocol's members, with whether each is a method."""
    return {name: callable(value) for name, value in vars(protocol).items() if name[0] != "_"}


# What a subclass may override and still inherit a fast path. Python itself sets the two private
# names. Teams can decide who wins, so they count as a rule.
_NOT_RULES = {"name", "view", "_abc_impl", "_is_protocol"}.union(
    *(members(protocol) for name, protocol in vars(hooks).items() if name.startswith("Has"))
) - {"teams"}


def keeps_fast_path(kind: type, name: str) -> bool:
    """Say whether a class overrides no rule of the class that this fast path was written for."""
    owner = next((base for base in kind.__mro__ if name in vars(base)), kind)
    # A mixin has no rules, so its fast path is for the first game or state to mix it in.
    heirs = [base for base in reversed(kind.__mro__) if owner in base.__mro__]
    author = next((c for c in heirs if hasattr(c, "apply") or hasattr(c, "deal")), kind)
    if author is kind:
        return True
    own, written_for = _rules(kind, name), _rules(author, name)
    return all(own.get(rule, value) is value for rule, value in written_for.items())


def _rules(kind: type, fast_path: str) -> dict[str, object]:
    """Return the members of a class that a fast path may rely on."""
    options = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = set(dir(kind)) - _NOT_RULES - {option.name for option in options}
    rules = {name: getattr_static(kind, name) for name in names if not name.startswith("__")}
    bots = getattr(kind, "bots", {}) if fast_path == "kernel" else {}  # it knows them by name
    named = bots.items() if isinstance(bots, Mapping) else [("", bots)]
    return rules | {f"bot {name}": bot for name, bot in named}
