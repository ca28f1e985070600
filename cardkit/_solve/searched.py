"""What the general searches work on: a state or its stand-in, with its hooks and no chance."""

from collections.abc import Callable, Hashable, Sequence
from operator import methodcaller
from typing import Any, NoReturn, cast

from cardkit._primitives.errors import UnsupportedGameError
from cardkit._protocol import AnyState
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._protocol.hooks import (
    HasDeadEnds,
    HasDistance,
    HasDominance,
    HasKey,
    HasPromisingMoves,
    HasStandIn,
    HasUndo,
)
from cardkit._protocol.offers import offers
from cardkit._state.copies import copy_state
from cardkit._state.keys import Snapshots


class NoChance:
    """The generator that a searched game is given. Asking it for anything is refused."""

    def randrange(self, stop: int, /) -> NoReturn:
        """Refuse."""
        raise UnsupportedGameError(
            "it uses chance during play, so no fixed line can be sure to win"
        )


def searched_copy(state: AnyState) -> AnyState:
    """Return what the search works on: a copy of the state, or its stand-in."""
    state = copy_state(state)
    return cast("AnyState", state.stand_in()) if offers(state, HasStandIn) else state


class Hooks:
    """A state's search hooks, unbound, with the plain way in the place of any that it lacks."""

    def __init__(self, state: object) -> None:
        self.key: Callable[[Any], Hashable] = Snapshots()
        self.moves: Callable[[Any], Sequence[Any]] = methodcaller("legal_moves")
        self.undo: Callable[[Any, Any], None] | None = None
        self.dominance: Callable[[Any], tuple[Hashable, int]] | None = None
        self.is_dead_end: Callable[[Any], bool] | None = None
        self.distance: Callable[[Any], float] | None = None
        if offers(state, HasDistance):
            self.distance = type(state).distance_to_win
        if offers(state, HasKey):
            self.key = type(state).key
        if offers(state, HasPromisingMoves[Any]):
            self.moves = type(state).promising_moves
        if offers(state, HasUndo[Any]):
            self.undo = type(state).undo
        if offers(state, HasDominance):
            self.dominance = type(state).dominance
        if offers(state, HasDeadEnds):
            self.is_dead_end = type(state).is_dead_end


def is_won(state: AnyState) -> bool:
    """Say whether a one-player game has ended in a win."""
    outcome = checked_outcome(state)
    return outcome is not None and 0 in outcome.winners


def after(state: AnyState, move: object) -> AnyState:
    """Return a copy in which a move has been made."""
    state = copy_state(state)
    state.apply(move, NoChance())
    return state
