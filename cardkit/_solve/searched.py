"""What the general searches work on: a state or its stand-in, and its search hooks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import methodcaller
from typing import Any, NoReturn, cast

from cardkit._primitives.errors import UnsupportedGameError
from cardkit._protocol import AnyGame, AnyState, hooks
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._protocol.offers import members, offers
from cardkit._state.copies import copy_state
from cardkit._state.keys import Snapshots


class NoChance:
    """The random generator that a game is given during a search. Using it is an error."""

    def randrange(self, stop: int, /) -> NoReturn:
        """Raise `UnsupportedGameError`."""
        raise UnsupportedGameError(
            "it uses chance during play, so no fixed line can be sure to win"
        )


@contextmanager
def naming(game: AnyGame | None) -> Iterator[None]:
    """Put the game's name into any refusal to solve it."""
    try:
        yield
    except UnsupportedGameError as error:
        raise UnsupportedGameError(f"cannot solve {name_of(game)}: {error}") from None


def name_of(game: AnyGame | None) -> str:
    """Return what messages call a game, which is ``None`` if only a state was given."""
    return "this game" if game is None else game.name


def searched_copy(state: AnyState) -> AnyState:
    """Return what the search works on: a copy of the state, or its stand-in."""
    state = copy_state(state)
    return cast("AnyState", state.stand_in()) if offers(state, hooks.HasStandIn) else state


def ignores_move_limit(state: AnyState) -> bool:
    """Say whether a state's searches are allowed to ignore a limit on the length of play.

    Only a state with a compiled search may do so, and it needs a stand-in to check the wins on.
    """
    return offers(state, hooks.HasCompiledSearch[Any]) and offers(state, hooks.HasStandIn)


class Hooks:
    """A state's search hooks, as plain functions. A missing one has a default, or is ``None``."""

    def __init__(self, state: object) -> None:
        def hook(protocol: Any) -> Callable[..., Any] | None:
            [name] = members(protocol)
            return getattr(type(state), name) if offers(state, protocol) else None

        self.key = hook(hooks.HasKey) or Snapshots()
        self.moves = hook(hooks.HasPromisingMoves) or methodcaller("legal_moves")
        self.undo = hook(hooks.HasUndo)
        self.dominance = hook(hooks.HasDominance)
        self.is_dead_end = hook(hooks.HasDeadEnds)
        self.distance = hook(hooks.HasDistance)


def is_won(state: AnyState) -> bool:
    """Say whether a one-player game has ended in a win."""
    outcome = checked_outcome(state)
    if outcome is not None and (players := len(outcome.scores)) > 1:
        raise UnsupportedGameError(f"it has {players} players, and the solver takes one")
    return outcome is not None and 0 in outcome.winners


def after(state: AnyState, move: object) -> AnyState:
    """Return a copy in which a move has been made."""
    state = copy_state(state)
    state.apply(move, NoChance())
    return state
