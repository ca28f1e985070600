"""Runs a compiled search a slice at a time, and grows its memory between slices.

Compiled code cannot be interrupted, so it runs for a moment and then returns. A search keeps each
position that it reaches as a *node*, which is a record in one array, and finds it again through
the transposition table.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias

import numpy as np
from numba.core import event
from numpy.typing import NDArray

from cardkit.patience._solvers.shared.table import doubled

Verdict: TypeAlias = Literal["solvable", "unsolvable", "unknown"]
Nodes: TypeAlias = NDArray[Any]

PAUSED, WON, EXHAUSTED, AT_LIMIT = range(4)  # why a slice ended

_VERDICTS: tuple[Verdict | None, ...] = None, "solvable", "unsolvable", "unknown"
_FIRST_SIZE = 4096  # nodes
_SLICE = 50_000  # nodes, which take about a twentieth of a second
_MOST_NODES = 2**30  # so that an index fits in 32 bits


class Slices(ABC):
    """The base of a compiled search, which makes it a `cardkit.hooks.SlicedSearch`.

    ``node`` is the dtype of a node, and ``most_moves`` the most moves that a position can have.
    """

    def __init__(self, node: np.dtype[Any], most_moves: int, max_positions: int) -> None:
        self.positions, self.limit = 0, min(max_positions, _MOST_NODES)
        self.nodes, self.slots = np.empty(_FIRST_SIZE, node), np.zeros(2 * _FIRST_SIZE, np.int64)
        self._most_moves = most_moves

    @abstractmethod
    def explore(self, pause: int) -> tuple[int, int]:
        """Search until there are ``pause`` nodes. Return why it stopped and the node count."""

    def advance(self) -> Verdict | None:
        """Search for a moment, and return the verdict if there is one yet."""
        while self.positions + self._most_moves >= len(self.nodes):
            self.nodes, self.slots = grown(self.nodes), doubled(self.slots)
        pause = min(self.positions + _SLICE, len(self.nodes) - self._most_moves)
        with np.errstate(over="ignore"):  # hashes wrap around, which uncompiled NumPy warns of
            status, self.positions = self.explore(pause)
        return _VERDICTS[status]

    def path(self) -> Nodes:
        """Return the nodes that lead from the first to the last, by following each ``source``."""
        sources, path, index = self.nodes["source"], [], self.positions - 1
        while index >= 0:
            path.append(index)
            index = sources[index]
        return self.nodes[path[::-1]]


def grown(records: Nodes) -> Nodes:
    """Return a copy with twice the room. The new half takes no memory until it is written."""
    larger = np.empty(2 * len(records), records.dtype)
    larger[: len(records)].view(np.uint8)[:] = records.view(np.uint8)
    return larger


@contextmanager
def compiling(what: str) -> Iterator[None]:
    """Log one notice if Numba has to compile anything inside the block.

    A search runs each of its compiled functions in such a block when its module is imported, so
    that compiling never counts against a time limit.
    """
    with event.install_listener("numba:compile", _Notice(what)):
        doubled(np.zeros(1, np.int64))
        yield


class _Notice(event.Listener):  # type: ignore[misc]
    def __init__(self, what: str) -> None:
        self.unsaid = [f"Compiling {what}, which is done only once..."]

    def on_start(self, _: object) -> None:
        if self.unsaid:
            logging.getLogger("cardkit").warning(self.unsaid.pop())

    def on_end(self, _: object) -> None:
        pass
