"""Who is connected to a table, who is away, and the views that each connection is owed."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from starlette.exceptions import HTTPException

from cardkit.web import _limits as limits

_MOST_VIEWS_OWED = 100  # a connection that falls further behind misses the oldest


class Watcher:
    """One connection to a seat, or to what is public if the seat is ``None``."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self._owed = deque[dict[str, Any]](maxlen=_MOST_VIEWS_OWED)
        self._latest: dict[str, Any] | None = None
        self._has_news = asyncio.Event()

    def tell(self, view: dict[str, Any]) -> None:
        """Queue a view, unless it is the last one again. A repeat would betray a secret change."""
        if view != self._latest:
            self._latest = view
            self._owed.append(view)
            self._has_news.set()

    def wake(self) -> None:
        """Make `next_view` return now."""
        self._has_news.set()

    async def next_view(self, seconds: float) -> dict[str, Any] | None:
        """Return the oldest view that is owed, or ``None`` if none comes within the time."""
        if not self._owed:
            self._has_news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._has_news.wait()
        return self._owed.popleft() if self._owed else None


class Audience:
    """All of one table's connections."""

    def __init__(self) -> None:
        self._watchers: list[Watcher] = []
        self._began = self._last_move = time.monotonic()
        self._last_heard: dict[int | None, float] = {}  # when each seat last came, went or asked

    @property
    def present(self) -> list[int]:
        """The seats that have a connection."""
        return sorted({watcher.seat for watcher in self._watchers if watcher.seat is not None})

    def count(self, seat: int | None) -> int:
        """Return how many connections a seat has."""
        return sum(watcher.seat == seat for watcher in self._watchers)

    def is_away(self, seat: int, *, is_awaited: bool) -> bool:
        """Say whether a person has been gone too long, or has kept the table waiting too long."""
        since = self._last_heard.get(seat, self._began)
        if seat in self.present:
            if not is_awaited:
                return False
            since = max(since, self._last_move)
        return time.monotonic() - since >= limits.AWAY_SECONDS

    def hear_from(self, seat: int | None) -> None:
        """Note a sign of life from a seat."""
        self._last_heard[seat] = time.monotonic()

    def note_move(self) -> None:
        """Note that the table has only just begun to wait for whoever is to move."""
        self._last_move = time.monotonic()

    def tell(self, views: dict[int | None, dict[str, Any]], live: dict[str, Any]) -> None:
        """Give every connection its seat's view, with what is the same for all and is not saved."""
        for watcher in self._watchers:
            if watcher.seat in views:
                watcher.tell(views[watcher.seat] | live)

    @contextmanager
    def joined(self, seat: int | None) -> Iterator[Watcher]:
        """Count a connection for the length of a ``with`` block."""
        most = limits.CONNECTIONS_PER_SEAT
        if self.count(seat) >= most:
            what = "a table can be watched" if seat is None else "a seat can be open"
            raise HTTPException(429, f"{what} in at most {most} tabs")
        self._watchers.append(watcher := Watcher(seat))
        self.hear_from(seat)
        try:
            yield watcher
        finally:
            self._watchers.remove(watcher)
            self.hear_from(seat)
