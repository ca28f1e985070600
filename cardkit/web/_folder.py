"""The folder of saved tables, and the links that lead into it."""

import re
import secrets
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import filelock
from starlette.exceptions import HTTPException

from cardkit import SaveFileError
from cardkit.web import _limits as limits
from cardkit.web._compiling import compiled
from cardkit.web._messages import FolderInUseError
from cardkit.web._party import NO_SUCH_SEAT, Party
from cardkit.web._room import Room, in_thread
from cardkit.web._saved_table import Change, save_new
from cardkit.web._setup import Setup

# A key is the part of a link after the "#": the table's name, a dot, and the seat's secret.
_KEY = re.compile(r"([\w-]{1,80})\.([\w-]{1,80})", re.ASCII)


class Place(NamedTuple):
    """What a key opens, and the key's two parts."""

    room: Room
    seat: int | None  # None for the invitation
    table: str
    secret: str


class Folder:
    """All of a server's tables. Each is one file, named after the table."""

    def __init__(self, path: Path, pace: float, shared_host: str | None) -> None:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)  # a save shows every hand
        self._path, self._pace = path, pace
        self.shared_host = shared_host  # a name by which other computers can reach the server
        self._lock: filelock.BaseFileLock | None = None
        self._rooms = WeakValueDictionary[str, Room]()
        self._new_tables = limits.Rate(limits.NEW_TABLES_PER_MINUTE, "new tables")
        self.chat_lines = limits.Rate(limits.CHAT_PER_MINUTE, "messages")
        self.slow_requests = limits.Capacity(limits.SLOW_REQUESTS, "hints and searches")

    def claim(self) -> None:
        """Keep other processes' servers out, until `release` or the end of this process.

        It is not done when the app is made, since a program may make one that it never runs, as
        a server's reloader does. Apps in one process share the lock.
        """
        if self._lock:
            return
        try:
            lock = filelock.FileLock(
                self._path.resolve() / ".cardkit.lock", thread_local=False, is_singleton=True
            )
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise FolderInUseError(f"another server is already using {self._path}") from None
        except OSError as error:
            raise SaveFileError(f"cannot lock {self._path}: {error.strerror}") from error
        self._lock = lock
        if lock.lock_counter == 1:
            for draft in self._path.glob(".cardkit-*.tmp"):  # left by a server that was killed
                with suppress(OSError):
                    draft.unlink()

    def release(self) -> None:
        """Let another server have the folder."""
        if self._lock:
            self._lock.release()
            self._lock = None

    async def find(self, key: str) -> Place:
        """Return the table and the seat that a key opens."""
        self.claim()
        if not (match := _KEY.fullmatch(key)):
            raise HTTPException(404, NO_SUCH_SEAT)
        name, secret = match.groups()
        if (room := self._rooms.get(name)) is None:
            room = self._rooms[name] = Room(self._path / f"{name}.json", self._pace)
        return Place(room, (await room.opened()).party.seat_of(secret), name, secret)

    async def add(
        self, setup: Setup, party: Party, address: str, prepare: Change | None = None
    ) -> str:
        """Deal and save a new table for the browser at that address, and return its name."""
        self.claim()
        self._new_tables.count(address)
        with self.slow_requests.one() if setup.deal == "winnable" else nullcontext():
            return await in_thread(self._add, setup, party, prepare)

    def _add(self, setup: Setup, party: Party, prepare: Change | None) -> str:
        if sum(1 for _ in self._path.glob("*.json")) >= limits.TABLES:
            raise HTTPException(
                507, f"the server keeps at most {limits.TABLES:,} tables: old saves must be removed"
            )
        name = f"{re.sub('[^A-Za-z0-9]', '-', setup.game)[:40]}-{secrets.token_hex(8)}"
        save_new(self._path / f"{name}.json", setup, party, prepare)
        compiled(setup.game)
        return name
