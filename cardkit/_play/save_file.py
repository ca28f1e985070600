"""A saved game's file that other programs may write too."""

from __future__ import annotations

import os

from cardkit._play.files import holds, read_at_most, write_if_unchanged
from cardkit._play.save_format import MAX_SAVE_SIZE
from cardkit._play.session import Session, opened
from cardkit._protocol import OpaqueCard, OpaqueMove


class SaveFile:
    """A file in which you keep a game, without ever replacing what another program put there.

    It remembers what it last read or wrote, and writes only if the file still holds that, or does
    not exist. `Session.save` does the same, but this can also tell you when to load the file again.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = path
        self._known: list[bytes] = []  # what this last read or wrote

    @property
    def is_current(self) -> bool:
        """Whether the file still holds what this last read or wrote."""
        return holds(self._path, self._known)

    def load(self) -> Session[OpaqueCard, OpaqueMove, object]:
        """Open the game, as `Session.load` does."""
        data = read_at_most(self._path, MAX_SAVE_SIZE)
        session, self._known = opened(self._path, data), [data]
        return session

    def write(self, text: str, *, replace: bool = False) -> bool:
        """Write the text of `Session.to_json` or `Table.to_json`, and return ``True``.

        If something else has written the file, return ``False`` and leave it alone, unless
        ``replace`` is set. A failure raises `SaveFileError`, and leaves any old file whole.
        """
        data = text.encode()
        if is_written := write_if_unchanged(self._path, data, self._known, replace=replace):
            self._known = [data]
        return is_written
