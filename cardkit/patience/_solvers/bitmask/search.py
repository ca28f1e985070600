"""Runs the best-first and depth-first searches by turns, and turns a win back into moves."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from cardkit import SeededRng
from cardkit.hooks import SlicedSearch
from cardkit.patience._moves import DRAW, REDEAL, AnyMove, Move
from cardkit.patience._position import Position
from cardkit.patience._solvers.bitmask.best_first import WEIGHTS, explore, unfold
from cardkit.patience._solvers.bitmask.depth_first import DepthFirst
from cardkit.patience._solvers.bitmask.encoding import CARDS, UNLIMITED, can_encode, encode
from cardkit.patience._solvers.bitmask.moves import MOST_MOVES
from cardkit.patience._solvers.bitmask.nodes import NODE
from cardkit.patience._solvers.bitmask.probes import new_agenda
from cardkit.patience._solvers.bitmask.pruning import talon_is_open
from cardkit.patience._solvers.bitmask.shortening import shorten
from cardkit.patience._solvers.scope import any_position
from cardkit.patience._solvers.shared.slices import Slices, Verdict, compiling

_HEAD_START = 30_000  # positions that the best-first search has to itself
_TURNS = 8  # after that, it has one slice in this many
_TARGETS: tuple[Any, ...] = *CARDS, "foundation", "cell", "space"


def search_from(state: Position, max_positions: int) -> SlicedSearch[AnyMove] | None:
    """Return a search from a position, or ``None`` if it is not understood."""
    return BitmaskSearch(state, max_positions) if can_encode(state) else None


class BitmaskSearch:
    """One search from one position.

    The best-first search wins most deals quickly. In a game with a stock, the proof that a deal is
    lost can take it millions of positions, so the depth-first search soon gets most of the time.
    That first tries an easier game, drawing one card with unlimited redeals, since a deal that is
    lost there is lost under any rule for the stock. A win always comes from the best-first search.
    """

    finds_shortest = False
    makes_if_legal = staticmethod(Position._makes_if_legal)

    def __init__(self, state: Position, max_positions: int) -> None:
        self._state = state
        self._best_first = best = BestFirst(state, max_positions)
        self.moves, self.positions, self._turn = best.moves, 0, 0
        self._proof: DepthFirst | None = None
        self._to_prove = [(best.layout, best.start)] if best.layout.talon else []
        if best.layout.talon and not talon_is_open(best.layout, best.start):
            easier = np.array([best.layout], best.layout.dtype)[0]  # a copy
            easier.draw = 1
            self._to_prove.append((easier, best.start._replace(redeals=UNLIMITED)))

    def advance(self) -> Verdict | None:
        """Search for a moment, and return the verdict if there is one yet."""
        best = self._best_first
        if self._proof is None and self._to_prove and best.positions >= _HEAD_START:
            self._proof = DepthFirst(*self._to_prove.pop(), best.limit)
        self._turn += 1
        search = self._proof if self._proof and self._turn % _TURNS else best
        verdict = search.advance()
        # The searches cover much the same positions, so the larger count is the better estimate.
        self.positions = max(self.positions, search.positions)
        if search is not best and verdict in ("solvable", "unknown"):
            self._proof = verdict = None
        return verdict

    def search_again(self, attempt: int, moves: int, max_positions: int, /) -> "BestFirst":
        """Return a best-first search with other weights, in which a move made counts for more."""
        rng = SeededRng(attempt)
        weights = [weight * (2 + rng.randrange(3)) for weight in WEIGHTS[:-1]]
        return BestFirst(self._state, max_positions, [*weights, 6 + 2 * (attempt % 8)])


class BestFirst(Slices):
    """One best-first search from one position."""

    def __init__(
        self, state: Position, max_positions: int, weights: Sequence[int] = WEIGHTS
    ) -> None:
        super().__init__(NODE, MOST_MOVES, max_positions)
        self.layout, self.start = encode(state)
        self._in_stock, self._agenda = len(state.stock), new_agenda(weights)

    def explore(self, pause: int) -> tuple[int, int]:
        """Run one slice of the search."""
        memory = *self._agenda, self.nodes, self.slots
        return explore(self.layout, self.start, *memory, self.positions, pause, self.limit)

    def moves(self) -> list[AnyMove]:
        """Return the win that was found, shortened, and with its draws and redeals."""
        steps = self.path()["move"].astype(np.int64)
        # A step is a move and perhaps a shift. Besides those, each card goes up (perhaps after a
        # shift) once, and once more for each time it is worried back. Shortening needs twice that.
        line = np.full(2 * (4 * len(steps) + 2 * len(CARDS)), -1, np.int64)
        line[unfold(self.layout, self.start, steps, line) :] = -1
        turns = np.zeros(len(line), np.int64)
        kept = line[: shorten(self.layout, self.start, line, turns)].tolist()
        return self._with_turns(kept, turns.tolist()) if turns.any() else [*map(decoded, kept)]

    def _with_turns(self, line: list[int], turns: list[int]) -> list[AnyMove]:
        moves: list[AnyMove] = []
        talon, draw = int(self.layout["talon"]), int(self.layout["draw"])
        in_stock = self._in_stock
        for move, count in zip(line, turns, strict=False):
            for _ in range(count):
                moves.append(DRAW if in_stock else REDEAL)
                in_stock = max(0, in_stock - draw) if in_stock else talon.bit_count()
            talon &= ~(1 << (move & 63))
            moves.append(decoded(move))
        return moves


@functools.cache
def decoded(number: int) -> Move:
    """Return the move that a number stands for."""
    return Move(CARDS[number & 63], _TARGETS[number >> 6])


def _load_or_compile() -> None:
    search = BestFirst(any_position(), 1)
    with compiling("the patience solver"):
        search.advance()
        search.moves()
        DepthFirst(search.layout, search.start, 1).advance()


_load_or_compile()
