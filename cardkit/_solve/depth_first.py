"""Depth-first search for a win, using whichever hooks a state offers."""

import time
from collections.abc import Callable, Hashable, Sequence
from operator import methodcaller
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, cast

from cardkit._primitives.errors import UnsupportedGameError
from cardkit._protocol import AnyState
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._protocol.hooks import (
    HasDeadEnds,
    HasDominance,
    HasKey,
    HasPromisingMoves,
    HasStandIn,
    HasUndo,
)
from cardkit._protocol.offers import offers
from cardkit._state.copies import copy_state
from cardkit._state.keys import Snapshots, footprint

Verdict: TypeAlias = Literal["solvable", "unsolvable", "unknown"]
Limit: TypeAlias = Literal["positions", "time", "memory"]

MAX_POSITIONS = 5_000_000

_BYTES_PER_POSITION = 300  # the memory allowed for each position of the limit: 1.5 GB by default
_BYTES_PER_ENTRY = 90  # a dict's own share, at its worst, while it grows
_WEIGH_EVERY = 512  # positions


class Finding(NamedTuple):
    """What a search came to."""

    verdict: Verdict
    moves: list[Any]
    positions: int
    limit: Limit | None = None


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


def search(
    start: AnyState, max_positions: int, max_seconds: float | None = None, *, hooks: bool = True
) -> Finding:
    """Look for a win from a position, which is left as it was."""
    state = searched_copy(start) if hooks else copy_state(start)
    return _Search(Hooks(state if hooks else None), max_positions, max_seconds).run(state)


class _Frame:
    """A position on the current line, with the moves that are still to try."""

    __slots__ = ("is_proved", "key", "move", "standing", "state", "untried")

    def __init__(
        self, state: AnyState, key: Hashable, standing: tuple[Hashable, int] | None, moves: Any
    ) -> None:
        self.state, self.key, self.standing = state, key, standing
        self.untried = list(moves)[::-1]
        self.move = None
        self.is_proved = True


class _Search:
    """One search. A position is *proved* lost once every move from it leads to such a one.

    A position that leads back into the current line is searched only once too, but is not
    proved lost, since it may yet win by way of that line. Only proved ones may dominate.
    """

    def __init__(self, hooks: Hooks, max_positions: int, max_seconds: float | None) -> None:
        self.hooks = hooks
        self.max_positions = max_positions
        self.deadline = None if max_seconds is None else time.monotonic() + max_seconds
        self.seen: dict[Hashable, bool] = {}  # whether each position is proved lost
        self.best_lost: dict[Hashable, int] = {}  # the highest merit proved lost in each group
        self.line: list[_Frame] = []
        self.table_bytes = 0

    def run(self, state: AnyState) -> Finding:
        seen, line, best_lost, chance = self.seen, self.line, self.best_lost, NoChance()
        key_of, moves_of, undo = self.hooks.key, self.hooks.moves, self.hooks.undo
        dominance, is_dead_end = self.hooks.dominance, self.hooks.is_dead_end
        while True:
            # Settle the position at once if that is possible, or else add it to the line.
            proved = seen.get(key := key_of(state))
            if proved is None:
                if limit := self.limit_reached(key):
                    return Finding("unknown", [], len(seen), limit)
                standing = dominance(state) if dominance else None
                beaten = standing and best_lost.get(standing[0], standing[1] - 1) >= standing[1]
                if beaten or (is_dead_end and is_dead_end(state)):
                    proved = seen[key] = True
                elif moves := moves_of(state):
                    seen[key] = False
                    line.append(_Frame(state, key, standing, moves))
                elif _is_won(state):
                    return Finding("solvable", [frame.move for frame in line], len(seen) + 1)
                else:
                    proved = seen[key] = True
            # Back up to the nearest position with a move still to try.
            while line:
                frame = line[-1]
                if proved is not None:
                    frame.is_proved &= proved
                    if undo:
                        undo(state, frame.move)
                if frame.untried:
                    break
                line.pop()
                proved = seen[frame.key] = frame.is_proved
                if proved and frame.standing:
                    group, merit = frame.standing
                    best_lost[group] = max(merit, best_lost.get(group, merit))
            else:
                return Finding("unsolvable", [], len(seen))
            frame.move = frame.untried.pop()
            if not undo:  # the last move to try may use the position up
                state = copy_state(frame.state) if frame.untried else frame.state
            state.apply(frame.move, chance)

    def limit_reached(self, key: Hashable) -> Limit | None:
        positions = len(self.seen)
        if positions >= self.max_positions:
            return "positions"
        if self.deadline is not None and time.monotonic() > self.deadline:
            return "time"
        if positions % _WEIGH_EVERY == 0 and self.line and self.is_too_heavy(key):
            return "memory"
        return None

    def is_too_heavy(self, key: Hashable) -> bool:
        """Estimate the memory in use from this position, as a sample of the recent ones."""
        frame = self.line[-1]
        self.table_bytes += _WEIGH_EVERY * (footprint(key) + _BYTES_PER_ENTRY)
        groups = len(self.best_lost) * (footprint(frame.standing) + _BYTES_PER_ENTRY)
        held = [frame.untried, frame.move, None if self.hooks.undo else frame.state]
        line = len(self.line) * (footprint(held) + _BYTES_PER_ENTRY)
        allowed = _BYTES_PER_POSITION * max(self.max_positions, MAX_POSITIONS)
        return self.table_bytes + groups + line > allowed


def _is_won(state: AnyState) -> bool:
    outcome = checked_outcome(state)
    return outcome is not None and 0 in outcome.winners
