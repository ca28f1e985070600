"""The most that a browser may ask of the server. The manual lists the same limits."""

import sys
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException

BODY_BYTES = 8_192
NAME_LENGTH = 24  # which a table itself checks
CHAT_LENGTH = 200
CHAT_LINES = 50  # that a table keeps
ID_LENGTH = 40
OPTION_NUMBER = 1_000  # the largest number in an option...
OPTION_GROWTH = 100  # ...unless this many times the option's default is larger
CARDS = 1_000
SEATS = 12
TABLES = 10_000
CONNECTIONS = 500
CONNECTIONS_PER_SEAT = 20  # and for all of a table's watchers
SLOW_REQUESTS = 16  # hints, reviews and searches for a winnable deal, at one time
REQUESTS_PER_MINUTE = 20_000  # from one address, which a whole classroom may share
NEW_TABLES_PER_MINUTE = 200  # from one address
ACTIONS_PER_MINUTE = 1_200  # by one seat
CHAT_PER_MINUTE = 20  # lines from one seat
IDLE_SECONDS = 300.0  # after which a table leaves memory
AWAY_SECONDS = 60.0  # after which the others may hand a person's seat to a bot

SPARE_FILES = 64  # that are open beside the tabs' connections: requests, saves and Python's own


def most_connections() -> int:
    """Return how many tabs there is room for, since each takes one of the process's open files."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return CONNECTIONS if files == resource.RLIM_INFINITY else min(CONNECTIONS, files - SPARE_FILES)


class Rate:
    """Counts how often each client does something, starting afresh every minute."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._counts = Counter[Hashable]()
        self._since = time.monotonic()

    def count(self, client: Hashable) -> None:
        """Count one more, and refuse it if that is too many."""
        if time.monotonic() - self._since > 60:
            self._counts, self._since = Counter(), time.monotonic()
        self._counts[client] += 1
        if self._counts[client] > self._most:
            raise HTTPException(429, f"the limit is {self._most:,} {self._what} a minute")


class Capacity:
    """Limits how many of something go on at once. One too many is refused, and never queued."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._used = 0

    @contextmanager
    def one(self) -> Iterator[None]:
        """Take one place for the length of a ``with`` block."""
        if self._used >= self._most:
            raise HTTPException(429, f"too busy: the limit is {self._most:,} {self._what} at once")
        self._used += 1
        try:
            yield
        finally:
            self._used -= 1
