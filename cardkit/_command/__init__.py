"""The ``cardkit`` command. Each subcommand is a module, imported only when it is run."""

from importlib import import_module
from typing import NoReturn

from cardkit._command.flags import build_parser
from cardkit._primitives.errors import CardkitError, RulesError
from cardkit._primitives.messages import located
from cardkit.terminal import run


def main() -> NoReturn:
    """Run the command line, and exit."""
    run(dispatch)


def dispatch(argv: list[str] | None = None) -> int | None:
    """Run one subcommand, and return its exit status."""
    parser = build_parser()
    args = parser.parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(f"cardkit {version('cardkit')}")
        return 0
    if args.command is None:
        parser.error("give a command: list, play, simulate, solve, replay or check (see --help)")
    command = import_module(f"{__name__}.{args.command}_")
    try:
        status: int | None = command.main(args.parser, args)
    except (CardkitError, EOFError, OSError):
        raise
    except Exception as error:  # a bug in a game's rules, most likely: say where
        raise RulesError(located(error)) from error
    return status
