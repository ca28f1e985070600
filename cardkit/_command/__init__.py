"""The ``cardkit`` command. Each subcommand is a module, imported only when it is named."""

import atexit
import gc
import sys
from collections.abc import Container
from importlib import import_module
from typing import NoReturn

from cardkit._command.faults import REPORTS, is_a_fault, is_from_a_game, traceback_of
from cardkit._primitives.error_text import located
from cardkit._primitives.errors import CardkitError, RulesError
from cardkit.terminal import Parser, run

_COMMANDS = {  # each one's module and summary
    "list": ("list_games", "show the installed games"),
    "play": ("play", "play a game, with people and bots in any seats"),
    "serve": ("serve", "play in a browser, alone or with friends"),
    "simulate": ("simulate", "measure win rates and scores over many games"),
    "odds": ("odds", "work out a small game's exact odds"),
    "compare": ("compare", "measure how much better one bot is than another"),
    "solve": ("solve", "find whether a patience can be won, with every card known"),
    "replay": ("replay", "step through a saved game"),
    "check": ("check", "test that a game keeps the protocol's rules"),
}


def main() -> NoReturn:
    """Run the command line, and exit."""
    # A command starts by importing many lasting objects, which the collector need not search.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    run(dispatch)


def build_parser(wanted: Container[str] = _COMMANDS) -> Parser:
    """Return the command's parser, with the flags of those subcommands."""
    parser = Parser(prog="cardkit", description="Play, simulate, solve and check card games.")
    parser.add_argument("--version", action="store_true", help="show cardkit's version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name in wanted:
            loaded = import_module(f"{__name__}.{module}")
            loaded.add_flags(command)
            command.set_defaults(parser=command, main=loaded.main)
    return parser


def dispatch(argv: list[str] | None = None) -> int | None:
    """Run one subcommand, and return its exit status."""
    words = sys.argv[1:] if argv is None else argv
    parser = build_parser([word for word in words if word in _COMMANDS][:1])
    args = parser.parse_args(words)
    if args.version:
        from importlib.metadata import version

        print(f"cardkit {version('cardkit')}")
        return 0
    if args.command is None:
        parser.error(f"give a command: {', '.join(_COMMANDS)} (see --help)")
    try:
        status: int | None = args.main(args.parser, args)
    except Exception as error:
        is_mistake = isinstance(error, CardkitError | EOFError | OSError)
        if is_mistake and not is_a_fault(error):
            raise
        blame = "the game's own code raised " if is_from_a_game(error) else ""
        report = error if isinstance(error, REPORTS) else RulesError(blame + located(error))
        if traceback := traceback_of(error):
            report.add_note(traceback.rstrip())
        if report is error:
            raise
        raise report from error
    return status
