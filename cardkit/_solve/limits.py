"""The limits on a search, and its result."""

import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from cardkit._protocol.hooks import SlicedSearch
from cardkit._runs.threads import stop_if_abandoned
from cardkit._state.keys import footprint

Verdict: TypeAlias = Literal["solvable", "unsolvable", "unknown"]
Limit: TypeAlias = Literal["positions", "time", "memory", "moves"]
# What a search keeps in memory: for each kind of thing, how many there are, and a recent one.
Held: TypeAlias = list[tuple[int, object]]

MAX_POSITIONS = 5_000_000

_BYTES_PER_ENTRY = 90  # the most that a dict needs for an entry, which is while it is resizing
_WEIGH_EVERY = 512  # positions between estimates of the memory in use
_BYTES_PER_POSITION = 300  # the memory allowed for each position of the limit: 1.5 GB by default


class Finding(NamedTuple):
    """The result of a search."""

    verdict: Verdict
    moves: list[Any]
    positions: int
    limit: Limit | None = None
    is_shortest: bool = False


class Limits:
    """The limits on one search. The time limit runs from when this is created."""

    def __init__(
        self,
        positions: int,
        seconds: float | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        self.positions, self._progress = positions, progress
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def reached(self, positions: int, held: Callable[[], Held]) -> Limit | None:
        """Return the limit that forbids one more position, if any. ``held`` is seldom called."""
        if positions >= self.positions:
            return "positions"
        if self.is_late():
            return "time"
        if positions and positions % _WEIGH_EVERY == 0:
            self.report(positions)
            memory = sum(n * (footprint(sample) + _BYTES_PER_ENTRY) for n, sample in held())
            if memory > _BYTES_PER_POSITION * max(self.positions, MAX_POSITIONS):
                return "memory"
        return None

    def run(self, compiled: SlicedSearch[Any], earlier: int = 0) -> Finding:
        """Run a compiled search to its end, or until the time is up.

        Progress counts from ``earlier``, the positions of any searches that came before it.
        """
        try:
            while (verdict := compiled.advance()) is None:
                if self.is_late():
                    return Finding("unknown", [], compiled.positions, "time")
                self.report(earlier + compiled.positions)
        except MemoryError:
            return Finding("unknown", [], compiled.positions, "memory")
        moves = list(compiled.moves()) if verdict == "solvable" else []
        limit: Limit | None = "positions" if verdict == "unknown" else None
        return Finding(verdict, moves, compiled.positions, limit)

    def is_late(self) -> bool:
        """Say whether the time is up."""
        return self._deadline is not None and time.monotonic() > self._deadline

    def report(self, positions: int) -> None:
        """Report progress, and stop the search if its caller has been interrupted."""
        stop_if_abandoned()
        if self._progress is not None:
            self._progress(positions)
