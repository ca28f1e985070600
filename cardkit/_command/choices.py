"""Turns the shared flags into a game, a seed and a file to write."""

import os
from argparse import Namespace

from cardkit._primitives.messages import quoted
from cardkit._tools.options import AnyGame
from cardkit._tools.registry import load_game
from cardkit.terminal import Parser


def chosen_game(parser: Parser, args: Namespace) -> AnyGame:
    """Load the game with its options, and refuse a game number that names no game."""
    options = {}
    for setting in args.option:
        name, equals, value = setting.partition("=")
        if not equals:
            parser.error(f"-o takes NAME=VALUE, not {quoted(setting)}")
        options[name.strip()] = value
    game = load_game(args.game, **options)
    if args.game_number is not None and args.seed is None:
        parser.error("--game-number picks a game of a seeded run, so it needs --seed")
    return game


def refuse(parser: Parser, args: Namespace, flags: list[str], reason: str) -> None:
    """Stop if any of these flags was given."""
    for flag in flags:
        value = getattr(args, flag.removeprefix("--").replace("-", "_"))
        if value is not None and value is not False and value != []:
            parser.error(f"{flag} {reason}")


def check_new_file(parser: Parser, path: str) -> None:
    """Stop before any work is done, unless the file can be made without replacing one."""
    if os.path.lexists(path):
        parser.error(f"--save: {path} exists already; choose another name, or remove it first")
    folder = os.path.dirname(path) or os.curdir  # noqa: PTH120 - Path drops a trailing slash
    if not path or not os.access(folder, os.W_OK):
        parser.error(
            f"--save: cannot write {quoted(path, 200)}: its folder is missing or read-only"
        )
