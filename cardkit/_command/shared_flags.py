"""The flags that several subcommands share, and what they ask for."""

import os
from argparse import Namespace

from cardkit._play.registry import load_game
from cardkit._primitives.error_text import quoted
from cardkit._primitives.rng import MAX_GAME_NUMBER
from cardkit._protocol import AnyGame
from cardkit.terminal import Parser
from cardkit.terminal._arguments import number


def add_game_flags(parser: Parser, *, optional: bool = False) -> None:
    """Add the flags that choose a game, its options and its deal."""
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?" if optional else None, help="a name from 'cardkit list'")
    add(
        "-o",
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set one of the game's options",
    )
    parser.add_deal_arguments()
    add(
        "--game-number",
        type=number(1, MAX_GAME_NUMBER),
        metavar="N",
        help="take game N of the seed's run, counted from 1; a run of games starts there",
    )


def add_move_limit(parser: Parser) -> None:
    """Add ``--move-limit``."""
    parser.add_argument(
        "--move-limit", type=number(1), metavar="N", help="leave a game unfinished after N moves"
    )


def add_run_flags(parser: Parser) -> None:
    """Add the flags of a long run."""
    add = parser.add_argument
    add("--workers", type=number(1, 256), metavar="N", help="cores to use (default: all that pay)")
    add("--json", action="store_true", help="print the result as JSON")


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
