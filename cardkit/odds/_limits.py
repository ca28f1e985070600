"""The time and memory that a question about a deck may take."""

import math
from collections.abc import Callable
from time import monotonic, thread_time

from cardkit._primitives.errors import ArgumentError

SECONDS = 4
_BYTES = 100_000_000  # for any one table; a few are alive at once
_REPORT_EVERY = 2_048


class Limits:
    """Refuses a question that is too large, and reports progress."""

    def __init__(self, max_ways: float | None, progress: Callable[[int], object] | None) -> None:
        self._end = thread_time() + SECONDS if max_ways is None else math.inf
        # The wall clock is quicker to read, and processor time cannot run out before it does.
        self._earliest_end = monotonic() + SECONDS if max_ways is None else math.inf
        self._max_ways, self._progress, self._ways = max_ways or math.inf, progress, 0

    def count_way(self) -> None:
        """Note that the question is about to be asked once more."""
        self._ways += 1
        if self._ways > self._max_ways:
            raise too_large(f"has more than {self._max_ways:,} ways", "; or raise max_ways")
        if self._progress and not self._ways % _REPORT_EVERY:
            self._progress(self._ways)
        if monotonic() > self._earliest_end:
            self.check()

    @staticmethod
    def most_entries(bits: int) -> int:
        """Return how many entries a table may have, if each holds numbers of that many bits."""
        return _BYTES // (150 + bits // 8)

    def check(self, entries: int = 0, most: int = 0) -> None:
        """Refuse the question if its time is up, or if a table has more entries than it may."""
        if entries > most:
            raise too_large("needs too much memory")
        if monotonic() > self._earliest_end and thread_time() > self._end:
            raise too_large(
                f"takes more than {SECONDS} seconds", "; or wait for it with max_ways=10_000_000"
            )


def too_large(reason: str, cure: str = "") -> ArgumentError:
    """Return the refusal of a question that is too large, which says what to try."""
    return ArgumentError(
        f"the question {reason}. Draw cards together and ask only for a count, sum or pattern; "
        "put each mulligan in shoe.attempt; say what matters about a card with by=; get an "
        f"estimate with samples={cure}"
    )
