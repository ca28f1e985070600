"""A saved game's file that other programs may write too."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cardkit._play.files import read_at_most, write_atomically
from cardkit._play.save_format import MAX_SAVE_SIZE
from cardkit._play.session import Session, opened
from cardkit._protocol import OpaqueCard, OpaqueMove


class SaveFile:
    """A file in which you keep a game, without ever replacing what another program put there.

    `Session.save` replaces whatever is in a file. This remembers what it last read or wrote, and
    writes only if the file still holds that, or does not exist.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = path
        self._holds: bytes | None = None  # what this last read or wrote

    @property
    def is_current(self) -> bool:
        """Whether the file still holds what this last read or wrote."""
        return self._holds is not None and self._has(self._holds)

    def load(self) -> Session[OpaqueCard, OpaqueMove, object]:
        """Open the game, as `Session.load` does."""
        data = read_at_most(self._path, MAX_SAVE_SIZE)
        session, self._holds = opened(self._path, data), data
        return session

    def write(self, text: str, *, replace: bool = False) -> bool:
        """Write the text of `Session.to_json` or `Table.to_json`, and return ``True``.

        If something else has written the file, return ``False`` and leave it alone, unless
        ``replace`` is set. A failure raises `SaveFileError`, and leaves any old file whole.
        """
        data = text.encode()
        with _locked(self._path):
            if os.path.lexists(self._path) and not (replace or self.is_current or self._has(data)):
                return False
            write_atomically(self._path, data)
        self._holds = data
        return True

    def _has(self, data: bytes) -> bool:
        return Path(self._path).is_file() and read_at_most(self._path, len(data)) == data


@contextmanager
def _locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Keep other cardkit programs from writing between a look and a write, where that can be."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError, ValueError):
                file = Path(os.path.realpath(path))
                lock = os.open(file if file.is_file() else file.parent, os.O_RDONLY)
                held.callback(os.close, lock)
                for _ in range(100):  # a program that is stuck holding it must not hang this one
                    with suppress(BlockingIOError):
                        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    time.sleep(0.01)
        yield
