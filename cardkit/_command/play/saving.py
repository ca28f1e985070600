"""Saving in ``cardkit play``: the file that is kept current, and the command ``save``."""

import os
import shlex
from typing import Any, Literal

from cardkit import SaveError, Table
from cardkit._command.kept_file import KeptFile, free_name
from cardkit._command.screen import Screen


class Saver:
    """Knows where a table is saved, and whether that is up to date."""

    def __init__(
        self, table: Table[Any, Any, Any], screen: Screen, file: KeptFile | None, game_file: str
    ) -> None:
        self._game_file = game_file  # as the user gave it, or "" for an installed game
        self._table, self._screen = table, screen
        self._kept = self._last = file  # the file that is kept current, and the last one written
        self._saved = table.revision
        self._first_path = file.path if file else ""

    @property
    def is_behind(self) -> bool:
        """Whether there are moves that no file has."""
        return self._saved != self._table.revision

    def start(self) -> None:
        """Write any file that is to be kept current, or fail before play begins."""
        if self._kept:
            is_new = not os.path.lexists(self._kept.path)
            if moved := self._kept.write(self._table.to_json()):
                self._screen.refuse(moved)
            if is_new:
                self._explain_resuming(self._kept)

    def keep_current(self) -> None:
        """Bring that file up to date."""
        if self._kept and self.is_behind:
            self._write(self._kept)

    def change_table(self, table: Table[Any, Any, Any]) -> None:
        """Move on to a new game. It is kept in another file, so that the old one is not lost."""
        self._table, self._saved = table, table.revision
        self._kept = self._last = self._kept and KeptFile(free_name(self._first_path))
        if self._kept and self._write(self._kept):
            self._screen.show(f"This game is kept in {self._kept.path}.")

    def save(self, path: str = "") -> Literal["saved", "unsaved", "quit"]:
        """Save to that file, or to the last one, or ask which. The player may answer ``quit``."""
        if not path and not self._last:
            default = free_name(f"{self._table.session.game.name}.json")
            path = self._screen.ask(f"File name (Enter for {default}): ") or default
            if path.lower().removeprefix("/") == "quit":
                return "quit"
        if not (file := self._named(path) if path else self._last):
            self._screen.show("Not saved.")
        elif self._write(file):
            self._last = file
            self._screen.show(f"Saved to {file.path}.")
            self._explain_resuming(file)
            return "saved"
        return "unsaved"

    def _explain_resuming(self, file: KeptFile) -> None:
        if self._game_file:
            command = f"cardkit play {shlex.join([self._game_file, '--resume', file.path])}"
            self._screen.show(f"To carry on later, give the game's file again: {command}")

    def _named(self, path: str) -> KeptFile | None:
        """Return the file that the player names, unless they would rather not replace it."""
        path = os.path.expanduser(path.strip("'\""))  # noqa: PTH111 - Path raises on a strange ~name
        for file in self._kept, self._last:
            if file and os.path.realpath(file.path) == os.path.realpath(path):
                return file
        if not os.path.lexists(path):
            return KeptFile(path)
        if self._screen.confirm(f"{path} exists. Replace it?"):
            return KeptFile(path, may_replace=True)
        return None

    def _write(self, file: KeptFile) -> bool:
        """Save, or say why not. The game goes on either way, so that nothing is lost."""
        try:
            if moved := file.write(self._table.to_json()):
                self._screen.refuse(moved)
        except SaveError as error:
            self._screen.refuse(f"error: {error}")
            return False
        self._saved = self._table.revision
        return True
