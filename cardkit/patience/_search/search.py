"""Runs the compiled search in slices, growing its arrays as it goes."""

import functools
import logging
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numba.core import event

from cardkit import PlayingCard, SeededRng
from cardkit.patience._game import Patience
from cardkit.patience._moves import DRAW, REDEAL, AnyMove, Move
from cardkit.patience._rules import Rules
from cardkit.patience._search import loop
from cardkit.patience._search.bits import CARDS
from cardkit.patience._search.encoding import encode
from cardkit.patience._search.moves import MOST_MOVES
from cardkit.patience._search.order import AGENDA
from cardkit.patience._search.shortening import shorten_once
from cardkit.patience._search.table import NODE, enter_all
from cardkit.patience._state import PatienceState

_FIRST_SIZE = 4096  # nodes
_SLICE = 50_000  # nodes; a twentieth of a second or so
_MOST_NODES = 2**30  # an index must fit in 32 bits
_TARGETS: Sequence[PlayingCard | Literal["foundation", "cell", "space"]] = (
    *CARDS,
    "foundation",
    "cell",
    "space",
)


class CompiledSearch:
    """One search from one position."""

    def __init__(self, state: PatienceState, max_positions: int) -> None:
        self.positions = 0
        self._layout, self._start = encode(state)
        self._in_stock = len(state.stock)
        self._limit = min(max_positions, _MOST_NODES)
        self._agenda = np.zeros(1, AGENDA)[0]
        self._nodes = np.empty(_FIRST_SIZE, NODE)
        self._slots = np.zeros(2 * _FIRST_SIZE, np.int64)
        self._entered = 0  # how many of the nodes the slots know

    def advance(self) -> Literal["solvable", "unsolvable", "unknown"] | None:
        """Search for a moment, and return the verdict if there is one yet."""
        if self.positions + MOST_MOVES >= len(self._nodes):
            self._nodes.resize(2 * len(self._nodes), refcheck=False)
            self._slots, self._entered = np.zeros(2 * len(self._nodes), np.int64), 0
        if self._entered < self.positions:
            stop = min(self.positions, self._entered + 10 * _SLICE)
            enter_all(self._layout, self._nodes, self._slots, self._entered, stop)
            self._entered = stop
            return None
        pause = min(self.positions + _SLICE, len(self._nodes) - MOST_MOVES)
        status, self.positions = loop.explore(
            self._layout,
            self._start,
            self._agenda,
            self._nodes,
            self._slots,
            self.positions,
            pause,
            self._limit,
        )
        self._entered = self.positions
        return _VERDICTS[status]

    def moves(self) -> list[AnyMove]:
        """Return the win that was found, shortened, and with its draws and redeals."""
        sources, moves = self._nodes["source"], self._nodes["move"]
        steps, index = [], self.positions - 1
        while index >= 0:
            steps.append(moves[index])
            index = sources[index]
        # Each step is a move, with perhaps a shift; and a card goes up, again with perhaps a
        # shift, at most once more than it is worried back.
        line = np.full(2 * (4 * len(steps) + 2 * len(CARDS)), -1, np.int64)
        length = loop.unfold(self._layout, self._start, np.array(steps[::-1], np.int64), line)
        turns, before = np.zeros(len(line), np.int64), None
        while before != (before := line[:length].tolist()):
            line[length:] = -1
            length = shorten_once(self._layout, self._start, line, turns)
        return self._with_turns(line[:length].tolist(), turns.tolist())

    def _with_turns(self, line: list[int], turns: list[int]) -> list[AnyMove]:
        moves: list[AnyMove] = []
        talon, draw = int(self._layout["talon"]), int(self._layout["draw"])
        in_stock = self._in_stock
        for move, count in zip(line, turns, strict=False):
            for _ in range(count):
                moves.append(DRAW if in_stock else REDEAL)
                in_stock = max(0, in_stock - draw) if in_stock else talon.bit_count()
            talon &= ~(1 << (move & 63))
            moves.append(_move(move))
        return moves


_VERDICTS: dict[int, Literal["solvable", "unsolvable", "unknown"] | None] = {
    loop.PAUSED: None,
    loop.WON: "solvable",
    loop.EXHAUSTED: "unsolvable",
    loop.AT_LIMIT: "unknown",
}


@functools.cache
def _move(number: int) -> Move:
    return Move(CARDS[number & 63], _TARGETS[number >> 6])


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says that Numba has begun to compile, once."""

    has_spoken = False

    def on_start(self, _: object) -> None:
        if not self.has_spoken:
            self.has_spoken = True
            logging.getLogger("cardkit").warning(
                "Compiling the patience solver, which is done only once..."
            )

    def on_end(self, _: object) -> None:
        pass


def _load_or_compile() -> None:
    """Run every compiled function, so that no search is held up, or timed out, by the compiler."""
    game = type("Tiny", (Patience,), {"rules": Rules(columns=[0], reserve=52)})()
    search = CompiledSearch(game.deal(game.deck(), SeededRng(0)), 1)
    with event.install_listener("numba:compile", _Announcer()):
        enter_all(search._layout, search._nodes, search._slots, 0, 0)
        search.advance()
        search.moves()


_load_or_compile()
