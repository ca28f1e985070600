"""Breadth-first search, which reaches each position by the fewest moves."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from cardkit._protocol import AnyState
from cardkit._solve.searched import after


class BreadthFirst:
    """Iterates over the positions within ``depth`` moves of a start, nearest first.

    Each comes once, as its key, its state and the moves that lead to it. ``moves_of`` is given a
    position's key and state, and says which moves to try from there.
    """

    def __init__(
        self,
        start: AnyState,
        key: Callable[[Any], Hashable],
        depth: float = math.inf,
        moves_of: Callable[[Hashable, AnyState], Iterable[Any]] = lambda _, s: s.legal_moves(),
    ) -> None:
        self._key, self._depth, self._moves_of = key, depth, moves_of
        self.seen = {first := key(start)}
        self.waiting = deque([(first, start, list[Any]())] if depth else [])

    def __iter__(self) -> Iterator[tuple[Hashable, AnyState, list[Any]]]:
        while self.waiting:
            known, state, line = self.waiting.popleft()
            for move in self._moves_of(known, state):
                if (key := self._key(later := after(state, move))) not in self.seen:
                    self.seen.add(key)
                    reached = key, later, [*line, move]
                    if len(line) + 1 < self._depth:
                        self.waiting.append(reached)
                    yield reached
