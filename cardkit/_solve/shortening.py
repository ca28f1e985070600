"""Shortens a winning line of any game, by looking for quicker ways between its positions."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import accumulate
from typing import Any

from cardkit._primitives.errors import UnsupportedGameError
from cardkit._protocol import AnyState
from cardkit._solve.breadth_first import BreadthFirst
from cardkit._solve.limits import Limits
from cardkit._solve.searched import Hooks, after, is_won, searched_copy

_DETOURS = 1, 2, 3  # in each round, how many moves off the line a shortcut may take
_MOST_POSITIONS = 20_000  # for each round after the first


def shortened(start: AnyState, moves: list[Any], limits: Limits) -> list[Any]:
    """Return a line that wins in no more moves. It stops early when the time is up."""
    state = searched_copy(start)
    with suppress(UnsupportedGameError):  # a move that the search never tried may draw chance
        for detour in _DETOURS:
            if len(shorter := _with_shortcuts(state, moves, detour, limits)) < len(moves):
                moves = shorter
            elif detour > 1:
                break
    return moves


def _with_shortcuts(state: AnyState, moves: list[Any], detour: int, limits: Limits) -> list[Any]:
    """Follow a line, taking at each position the shortcut that saves the most moves.

    It finds each next move by comparing keys, and does not reuse the line's own moves. A shortcut
    may reach a position with the same key but, say, its columns swapped, where those are illegal.
    """
    hooks, place, line, spare = Hooks(state), 0, list[Any](), _MOST_POSITIONS
    places = {hooks.key(s): at for at, s in enumerate(accumulate(moves, after, initial=state))}

    def moves_of(key: Hashable, position: AnyState) -> Iterable[Any]:
        if position is state:
            return state.legal_moves()
        return () if key in places else hooks.moves(position)

    while place < len(moves) and not limits.is_late():
        nearby = BreadthFirst(state, hooks.key, detour if spare > 0 else 1, moves_of)
        ways = [
            (reached, later, path)
            for key, later, path in nearby
            if (reached := places[key] if key in places else len(moves) * is_won(later)) > place
        ]
        if not ways:
            return moves
        place, state, path = max(ways, key=lambda way: way[0] - len(way[2]))
        line, spare = line + path, spare - len(nearby.seen)
    return line + moves[place:]
