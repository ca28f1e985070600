"""``cardkit simulate``."""

from argparse import Namespace
from functools import partial

from cardkit._bots.seating import seat_bots
from cardkit._command.run_report import report
from cardkit._command.shared_flags import add_game_flags, add_move_limit, add_run_flags, chosen_game
from cardkit._measure.simulate import simulate
from cardkit._protocol import MOVE_LIMIT
from cardkit.terminal import Parser
from cardkit.terminal._arguments import number


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add_game_flags(parser)
    add = parser.add_argument
    add("--games", type=number(1), default=1000, metavar="N", help="how many (default: 1000)")
    add(
        "--bot",
        action="append",
        metavar="NAME",
        help="once for all seats, or once for each (default: random)",
    )
    add_move_limit(parser, MOVE_LIMIT)
    add_run_flags(parser)


def main(parser: Parser, args: Namespace) -> None:
    """Play many games, and print the win rates and scores."""
    game, bots = chosen_game(parser, args), args.bot or "random"
    seat_bots(game, bots)  # so that a mistake is the only thing reported
    report(parser, args, game, partial(simulate, game, bots=bots, move_limit=args.move_limit))
