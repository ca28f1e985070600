"""Spends what is left of a search's limits on finding a shorter win, and on proving it shortest."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple, Protocol, runtime_checkable

from cardkit._primitives.errors import UnsupportedGameError
from cardkit._protocol import AnyState
from cardkit._protocol.hooks import SlicedSearch
from cardkit._solve.breadth_first import BreadthFirst
from cardkit._solve.limits import Finding, Held, Limits
from cardkit._solve.searched import after, is_won
from cardkit._state.keys import Snapshots

# A compiled search that proves nothing is tried many times, with more and more positions.
_ATTEMPTS, _FEWEST_EACH, _MOST_EACH = 200, 5_000, 1_000_000
_ENDING = 2_000  # positions for the plain search, which is slow, where there is a compiled one


@runtime_checkable
class SearchesAgain(Protocol):
    """One of cardkit's compiled searches, which can look for a shorter win than its first."""

    finds_shortest: bool
    """Whether one attempt settles it, by finding the shortest win or that there is none shorter."""

    def search_again(self, attempt: int, moves: int, max_positions: int, /) -> SlicedSearch[Any]:
        """Return a search for a win in fewer than that many moves. Each attempt is different."""
        ...


class _Offer(NamedTuple):
    moves: list[Any] | None  # a win, which may be no shorter than the best so far
    is_shortest: bool = False


class Shortener:
    """Improves on one win. ``replayed`` checks a line, and gives ``None`` if it is cut short."""

    def __init__(
        self, found: Finding, limits: Limits, replayed: Callable[[list[Any]], list[Any] | None]
    ) -> None:
        self._moves, self._positions = found.moves, found.positions
        self._limits, self._replayed = limits, replayed

    def run(self, start: AnyState, compiled: object) -> Finding:
        """Return the shortest win that is found. ``compiled`` is the search that won, if any."""
        is_shortest = not self._moves
        for moves, is_shortest in self._offers(start, compiled) if self._moves else ():
            if moves is not None and len(moves) < len(self._moves):
                replayed = self._replayed(moves)
                self._moves = replayed or self._moves
                is_shortest &= replayed is not None
            if is_shortest:
                break
        return Finding("solvable", self._moves, self._positions, is_shortest=is_shortest)

    def _offers(self, start: AnyState, compiled: object) -> Iterator[_Offer]:
        limits, needed = self._limits, max(self._positions, _FEWEST_EACH)
        if not isinstance(compiled, SearchesAgain):
            yield from self._endings(start, limits.positions)
            return
        for attempt in range(1 if compiled.finds_shortest else _ATTEMPTS):
            left = limits.positions - self._positions - _ENDING * (not compiled.finds_shortest)
            if left <= 0 or limits.is_late():
                break
            share = min(needed * (2 + attempt // 4), _MOST_EACH)
            most = left if compiled.finds_shortest else min(left, share)
            search = compiled.search_again(attempt, len(self._moves), most)
            found = limits.run(search, self._positions)
            self._positions += found.positions
            is_settled = compiled.finds_shortest and found.verdict != "unknown"
            yield _Offer(found.moves or None, is_settled)
        yield from self._endings(start, min(limits.positions, self._positions + _ENDING))

    def _endings(self, start: AnyState, most: int) -> Iterator[_Offer]:
        """Find the quickest way to finish the win from earlier and earlier in it, to the start."""
        back = 1
        while True:
            back = min(2 * back, len(self._moves))
            kept = self._moves[: len(self._moves) - back]
            *_, state = accumulate(kept, after, initial=start)
            try:
                ending = self._quickest(state, back, most)
            except UnsupportedGameError:  # a move that the first search never tried draws chance
                return
            if ending is None:
                return
            yield _Offer(kept + ending if ending else None, not kept)
            if not kept:
                return

    def _quickest(self, start: AnyState, fewer_than: int, most: int) -> list[Any] | None:
        """Search breadth first. Return a win, ``[]`` if there is none, or ``None`` at a limit.

        It uses no search hook, since those promise to keep a win, and not the shortest one.
        """
        nearest = BreadthFirst(start, Snapshots(), fewer_than - 1)

        def held() -> Held:
            return [(len(nearest.seen), key), (len(nearest.waiting), state)]

        for key, state, line in nearest:  # noqa: B007 - `held` reads the key
            if self._positions >= most or self._limits.reached(self._positions, held):
                return None
            self._positions += 1
            if is_won(state):
                return line
        return []
