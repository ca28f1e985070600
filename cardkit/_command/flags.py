"""Every subcommand's flags."""

import argparse
import math

from cardkit._primitives.rng import MAX_GAME_NUMBER
from cardkit.terminal._arguments import Parser, number


def build_parser() -> Parser:
    """Return the whole command's parser."""
    parser = Parser(prog="cardkit", description="Play, simulate, solve and check card games.")
    parser.add_argument("--version", action="store_true", help="show cardkit's version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary, add_flags in [
        ("list", "show the installed games", None),
        ("play", "play a game, with people and bots in any seats", _play),
        ("simulate", "measure win rates and scores over many games", _simulate),
        ("solve", "find whether a patience can be won, with every card known", _solve),
        ("replay", "step through a saved game", _replay),
        ("check", "test that a game keeps the protocol's rules", _check),
    ]:
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        command.set_defaults(parser=command)
        if add_flags:
            add_flags(command)
    return parser


def _game(parser: Parser, *, optional: bool = False) -> None:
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


def _play(parser: Parser) -> None:
    _game(parser, optional=True)
    add = parser.add_argument
    add(
        "--seat",
        action="append",
        metavar="WHO",
        help="'human' or a bot's name, once for each seat in order; the last fills any seats "
        "left (default: human, then random)",
    )
    add("--auto", action="store_true", help="make every forced move without asking")
    add("--winnable", action="store_true", help="deal only a game that is proved winnable")
    add("--save", metavar="FILE", help="keep this new file current after every move")
    add("--resume", metavar="FILE", help="carry on with a saved game, and keep its file current")


def _simulate(parser: Parser) -> None:
    _game(parser)
    add = parser.add_argument
    add("--games", type=number(1), default=1000, metavar="N", help="how many (default: 1000)")
    add(
        "--bot",
        action="append",
        metavar="NAME",
        help="once for all seats, or once for each (default: random)",
    )
    _move_limit(parser)
    _run_flags(parser)


def _solve(parser: Parser) -> None:
    _game(parser)
    add = parser.add_argument
    add("--games", type=number(1), metavar="N", help="measure winnability over this many deals")
    add("--max-positions", type=number(1), metavar="N", help="give a deal up after this many")
    add("--max-seconds", type=_seconds, metavar="S", help="give a deal up after this long")
    add("--save", metavar="FILE", help="write the solution to this new file, for 'cardkit replay'")
    _run_flags(parser)


def _replay(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    parser.add_argument("--auto", action="store_true", help="print every move without waiting")


def _check(parser: Parser) -> None:
    _game(parser)
    parser.add_argument("--games", type=number(1), metavar="N", help="how many to play")
    _move_limit(parser)


def _move_limit(parser: Parser) -> None:
    parser.add_argument(
        "--move-limit", type=number(1), metavar="N", help="leave a game unfinished after N moves"
    )


def _run_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--workers", type=number(1, 256), metavar="N", help="cores to use (default: all that pay)")
    add("--json", action="store_true", help="print the result as JSON")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return seconds
