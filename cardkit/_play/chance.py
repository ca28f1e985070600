"""A generator that records what it draws, so that a game can be rewound and replayed."""

from collections.abc import Callable, Iterable

from cardkit._primitives.error_text import whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import Rng


class Chance:
    """An `Rng` on a tape. After a rewind, the same requests get the same values again."""

    def __init__(self, source: Rng, restart: Callable[[], Rng] | None = None) -> None:
        self.draws: list[tuple[int, int]] = []  # each request's stop, and the value drawn
        self.position = 0
        self.is_sealed = False  # whether to refuse any request that is not on the tape
        self._source = source
        self._restart = restart  # makes the source afresh, if it is seeded
        self._drawn = 0  # how much of the tape the source has produced

    def load(self, draws: Iterable[tuple[int, int]]) -> None:
        """Start from a saved tape, and draw nothing new until it is unsealed."""
        self.draws, self.is_sealed = list(draws), True

    def restore(self, draws: list[tuple[int, int]]) -> None:
        """Go back to an earlier `draws`, after a move that failed."""
        self.draws, self._drawn = draws, -1

    def randrange(self, stop: int, /) -> int:
        """Return the next value on the tape, or a new one if the game has gone another way."""
        stop = whole_number("stop", stop, 1)
        if self.position == len(self.draws) or self.draws[self.position][0] != stop:
            if self.is_sealed:
                raise ArgumentError("the rules ask for chance that was not saved")
            self._record(stop)
        self.position += 1
        return self.draws[self.position - 1][1]

    def _record(self, stop: int) -> None:
        if self._restart is not None and self._drawn != self.position:
            # Put a seeded source where it would be had nothing been undone, saved or loaded.
            self._source = self._restart()
            for earlier, _ in self.draws[: self.position]:
                self._source.randrange(earlier)
        value = whole_number("the generator's value", self._source.randrange(stop), 0, stop - 1)
        if self.position < len(self.draws):
            self.draws = self.draws[: self.position]  # a new list, so that the old can be restored
        self.draws.append((stop, value))
        self._drawn = len(self.draws)
