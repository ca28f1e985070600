"""The file that a subcommand reads a game from, or keeps it in."""

from __future__ import annotations

import os
from argparse import Namespace
from itertools import chain, count
from typing import Any

from cardkit import MissingGameError, RulesChangedError, SaveFile, Session
from cardkit._command.shared_flags import DECK_FLAGS, game_name, refuse
from cardkit.terminal import Parser


def resumed(parser: Parser, args: Namespace) -> tuple[Session[Any, Any, Any], KeptFile]:
    """Open the game that ``--resume`` names, refusing the flags that would start another."""
    new_game = ["--seed", "--game-number", *DECK_FLAGS, "--first-cards", "--board-file", "--option"]
    refuse(parser, args, new_game, "is for a new game, so it cannot go with --resume")
    file = KeptFile(args.resume)
    return file.open(parser, args.game, f"--resume {args.resume}"), file


def check_new_file(parser: Parser, path: str) -> None:
    """Stop before any work is done, unless the file can be made without replacing one."""
    if os.path.lexists(path):
        parser.error(f"--save: {path} exists already; choose another name, or remove it first")
    folder = os.path.dirname(path) or os.curdir  # noqa: PTH120 - Path drops a trailing slash
    if not path or not os.access(folder, os.W_OK):
        parser.error(f"--save: cannot write {path[:200]!r}: its folder is missing or read-only")


def free_name(path: str) -> str:
    """Return the first of ``game.json``, ``game-2.json`` and so on that no file has."""
    stem, suffix = os.path.splitext(path)  # noqa: PTH122 - Path would respell the rest
    names = chain([path], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(name for name in names if not os.path.lexists(name))


class KeptFile:
    """A `SaveFile` that moves to a free name, if another program has written it."""

    def __init__(self, path: str, *, may_replace: bool = False) -> None:
        self.path, self._file = path, SaveFile(path)
        self._may_replace = may_replace  # whatever is there, at the first write

    def open(self, parser: Parser, game: str | None, words: str) -> Session[Any, Any, Any]:
        """Load the save, which must be of any game that the user gave. ``words`` named the save."""
        name = None if game is None else game_name(game)
        try:
            session = self._file.load()
        except (MissingGameError, RulesChangedError) as error:
            if name != game:  # a file was given
                raise
            again = f"{parser.prog} my_game.py {words}"
            advice = f"if this game was played from a file, give that: {again}"
            raise type(error)(f"{advice}. As it is, cardkit {error}") from None
        if name not in (None, session.game.name):
            parser.error(f"{self.path} is a game of {session.game.name}, not of {name}")
        return session

    def write(self, text: str) -> str | None:
        """Write the file. If it has changed meanwhile, take a free name instead and say so."""
        wanted, path, file = self.path, self.path, self._file
        while not file.write(text, replace=self._may_replace):
            file = SaveFile(path := free_name(wanted))
        self.path, self._file, self._may_replace = path, file, False
        if path == wanted:
            return None
        return f"{wanted} was written by something else meanwhile, so this game is saved in {path}"
