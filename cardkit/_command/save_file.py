"""The file that a subcommand reads a game from, or keeps it in."""

import os
from argparse import Namespace
from typing import Any

from cardkit._command.shared_flags import DECK_FLAGS, refuse
from cardkit._play.files import KeptFile, read_at_most
from cardkit._play.save_format import MAX_SAVE_SIZE
from cardkit._play.session import Session, opened
from cardkit._primitives.error_text import quoted
from cardkit.terminal import Parser


def resumed(parser: Parser, args: Namespace) -> tuple[Session[Any, Any, Any], KeptFile]:
    """Open the game that ``--resume`` names, refusing the flags that would start another."""
    new_game = ["--seed", "--game-number", *DECK_FLAGS, "--first-cards", "--board-file", "--option"]
    refuse(parser, args, new_game, "is for a new game, so it cannot go with --resume")
    data = read_at_most(args.resume, MAX_SAVE_SIZE)
    session = opened(args.resume, data)
    if args.game not in (None, session.game.name):
        parser.error(f"{args.resume} is a game of {session.game.name}, not of {args.game}")
    return session, KeptFile(args.resume, data)


def check_new_file(parser: Parser, path: str) -> None:
    """Stop before any work is done, unless the file can be made without replacing one."""
    if os.path.lexists(path):
        parser.error(f"--save: {path} exists already; choose another name, or remove it first")
    folder = os.path.dirname(path) or os.curdir  # noqa: PTH120 - Path drops a trailing slash
    if not path or not os.access(folder, os.W_OK):
        parser.error(
            f"--save: cannot write {quoted(path, 200)}: its folder is missing or read-only"
        )


def keep(session: Session[Any, Any, Any], file: KeptFile) -> str | None:
    """Save a game, and return what the user must be told if it went to another file."""
    return file.write(session.to_json().encode("ascii"))
