"""Chooses a search for a position, and checks any win by replaying it under the game's rules."""

import functools
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardkit._primitives.errors import IllegalMoveError, RulesError
from cardkit._protocol import AnyGame, AnyState
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.hooks import HasCompiledSearch, SlicedSearch
from cardkit._protocol.offers import offers
from cardkit._runs.extra_fast import INSTALL, has_numba
from cardkit._runs.threads import sheltered
from cardkit._solve.best_first import best_first
from cardkit._solve.depth_first import depth_first
from cardkit._solve.limits import Finding, Limits
from cardkit._solve.searched import (
    Hooks,
    NoChance,
    after,
    ignores_move_limit,
    is_won,
    name_of,
    naming,
    searched_copy,
)
from cardkit._solve.shortening import shortened
from cardkit._solve.shortest import Shortener
from cardkit._state.copies import copy_state

# The last game whose search was made ready. Another of its deals has nothing to compile, and so
# does without the thread that shelters the compiler, which can cost more than the search does.
_last_compiled: AnyGame | None = None


def find_win(
    game: AnyGame | None,
    state: AnyState,
    max_positions: int,
    max_seconds: float | None = None,
    progress: Callable[[int], object] | None = None,
    *,
    shortens: bool = True,
    shortest: bool = False,
) -> Finding:
    """Search from a position, without changing it. Compiling does not count against the time."""
    compiled = compiled_search(state, max_positions, game)
    limits = Limits(max_positions, max_seconds, progress)
    with naming(game):
        found = search(state, limits) if compiled is None else limits.run(compiled)
        if found.verdict != "solvable":
            return found
        moves, replayed = None, functools.partial(_replayed, game, state, compiled)
        if compiled is None and shortens:
            with suppress(RulesError):  # a key that merges too much can make a shortcut illegal
                moves = replayed(shortened(state, found.moves, limits))
        if moves is None and (moves := replayed(found.moves)) is None:
            return Finding("unknown", [], found.positions, "moves")
        found = found._replace(moves=moves)
        if shortest:
            return Shortener(found, limits, replayed).run(state, compiled)
    return found


def search(start: AnyState, limits: Limits) -> Finding:
    """Run the general search, with whichever hooks the state has."""
    hooks = Hooks(state := searched_copy(start))
    if hooks.distance:
        return best_first(state, hooks, hooks.distance, limits)
    return depth_first(state, hooks, limits)


def compiled_search(
    state: AnyState, max_positions: int, game: AnyGame | None = None
) -> SlicedSearch[Any] | None:
    """Return the state's own search, compiled and ready, if it has one that can be run."""
    global _last_compiled
    if not offers(state, HasCompiledSearch[Any]):
        return None
    if game is not None and game is _last_compiled:
        return state.compiled_search(max_positions)
    found = sheltered(lambda: state.compiled_search(max_positions) if has_numba() else None)
    _last_compiled = game if found is not None else None
    return found


def suggest_fast(state: AnyState) -> None:
    """Say, once, that Numba would speed up the search of this position."""
    if offers(state, HasCompiledSearch[Any]):
        is_imported = "cardkit.fast" in sys.modules  # then there is no need to start a thread
        if not (has_numba() if is_imported else sheltered(has_numba)):
            _suggest_once()


@functools.cache
def _suggest_once() -> None:
    warnings.warn(f"to solve this game far faster, {INSTALL}", RuntimeWarning, stacklevel=4)


def _replayed(
    game: AnyGame | None, start: AnyState, compiled: object, moves: list[Any]
) -> list[Any] | None:
    """Replay a win, and return the game's own move objects for it.

    Return ``None`` if it wins on the stand-in, but the game's limit on moves ends it early.
    """
    fault = f"the search hooks of {name_of(game)} disagree with its rules"
    state, chance, is_cut_short = copy_state(start), NoChance(), False
    made: list[Any] = []
    # Listing every legal move is slow, so our own search brings the rules' check of a single one.
    makes_if_legal = getattr(compiled, "makes_if_legal", None)
    for move in moves:
        if makes_if_legal and makes_if_legal(state, move):
            made.append(move)
            continue
        if not ((legal := state.legal_moves()) or is_cut_short) and ignores_move_limit(start):
            state, is_cut_short = functools.reduce(after, made, searched_copy(start)), True
            legal = state.legal_moves()
        try:
            made.append(checked(move, legal))
        except IllegalMoveError as error:
            raise RulesError(f"{fault}: {error}") from None
        state.apply(made[-1], chance)
    if not is_won(state):
        raise RulesError(f"{fault}: the line that they found does not win")
    return None if is_cut_short else made
