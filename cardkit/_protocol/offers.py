"""The one place that decides whether a game, a state or a view offers an optional member."""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Callable, Mapping, Sequence
from types import MemberDescriptorType
from typing import TYPE_CHECKING, TypeVar

from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import RulesError
from cardkit._protocol import hooks
from cardkit._protocol.game import AnyGame, M, State, optional_member, teams_of

if TYPE_CHECKING:
    from typing_extensions import TypeIs

P = TypeVar("P")

# What each of a game's optional attributes must be. `teams_of` checks the teams.
_SHAPES: Mapping[object, tuple[Callable[[object], object], str]] = {
    hooks.HasRulesVersion: (lambda value: type(value) is int, "a whole number"),
    hooks.HasTitle: (lambda value: isinstance(value, str) and value.strip(), "some text"),
    hooks.HasPatience: (lambda value: isinstance(value, bool), "True or False"),
    hooks.HasPublicMoves: (lambda value: isinstance(value, bool), "True or False"),
    hooks.HasUsualBot: (lambda value: isinstance(value, str), "the name of one of its bots"),
    hooks.HasBots: (
        lambda value: (
            isinstance(value, Mapping)
            and all(isinstance(name, str) and callable(bot) for name, bot in value.items())
        ),
        "a dict from names to bots",
    ),
}


def offers(thing: object, protocol: Callable[..., P]) -> TypeIs[P]:
    """Say whether something has the member of one of the protocols in `hooks`.

    A member that is ``None`` is not offered, and one of the wrong shape raises `RulesError`.
    A fast path counts only on the class that names it, since a subclass may have other rules.
    """
    protocol, kind = getattr(protocol, "__origin__", protocol), type(thing)
    [name] = members(protocol)
    if protocol in hooks.FAST_PATHS and not _defines(kind, name):
        return False
    if (member := optional_member(thing, name)) is None:
        return False
    fits, shape = _SHAPES.get(protocol, (callable, "a method"))
    if not fits(member):
        raise RulesError(f"{kind.__name__}.{name} must be {shape}, not {quoted(member, 80)}")
    return True


def _defines(kind: type, name: str) -> bool:
    """Say whether a class's own body has this name, other than as a field."""
    is_slot = isinstance(vars(kind).get(name), MemberDescriptorType)
    return name in vars(kind) and not (is_slot or name in getattr(kind, "__dataclass_fields__", ()))


def check_members(game: AnyGame) -> None:
    """Raise `RulesError` if one of a game's optional members has the wrong shape."""
    teams_of(game)
    methods = hooks.HasAllMoves, hooks.HasBoards, hooks.HasKernel, hooks.HasKernelForBots
    for protocol in *_SHAPES, *methods:
        offers(game, protocol)  # type: ignore[arg-type]


def has_search_hooks(state: object) -> bool:
    """Say whether a state gives the solver any help."""
    return any(
        offers(state, protocol) for protocol in (*hooks.SEARCH_HOOKS, hooks.HasCompiledSearch)
    )


def title_of(game: AnyGame) -> str:
    """Return what players call a game: its own title, or else one that is made from its name."""
    # An inherited title is the parent's, and is wrong for a subclass that has another name.
    titled = next((kind for kind in type(game).__mro__ if "proper_title" in vars(kind)), None)
    name_it_is_for = getattr(titled, "name", None)
    is_renamed = isinstance(name_it_is_for, str) and name_it_is_for != game.name
    if offers(game, hooks.HasTitle) and not is_renamed:
        return game.proper_title
    return string.capwords(re.sub("[-_]", " ", game.name))


def early_moves_of(state: State[M, object], seat: int) -> Sequence[M]:
    """Return the moves that a seat may choose without waiting for its turn."""
    if offers(state, hooks.HasEarlyMoves[M]) and state.outcome() is None:
        return state.early_moves_for_seat(seat)
    return ()


@functools.cache
def members(protocol: object) -> Mapping[str, bool]:
    """Return a protocol's members, with whether each is a method."""
    return {name: callable(value) for name, value in vars(protocol).items() if name[0] != "_"}
