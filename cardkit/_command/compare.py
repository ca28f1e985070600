"""``cardkit compare``."""

from argparse import Namespace
from functools import partial

from cardkit._bots.seating import find_bot
from cardkit._command.run_report import report
from cardkit._command.shared_flags import add_game_flags, add_move_limit, add_run_flags, chosen_game
from cardkit._measure.compare import compare
from cardkit._protocol import MOVE_LIMIT
from cardkit.terminal import Parser
from cardkit.terminal._arguments import number


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add_game_flags(parser)
    add = parser.add_argument
    add(
        "--bot",
        action="append",
        default=[],
        metavar="NAME",
        help="give it twice, once for each of the two bots",
    )
    add(
        "--games",
        "--deals",
        type=number(1),
        default=1000,
        metavar="N",
        help="how many deals (default: 1000)",
    )
    add_move_limit(parser, MOVE_LIMIT)
    add_run_flags(parser)


def main(parser: Parser, args: Namespace) -> None:
    """Play two bots on the same deals, and print the difference in their wins and payoffs."""
    game = chosen_game(parser, args)
    if len(args.bot) != 2:
        parser.error(f"name two bots, as in: cardkit compare {game.name} --bot search --bot random")
    first, second = (find_bot(game, bot).name for bot in args.bot)  # so that a mistake comes first
    run = partial(compare, game, first, second, move_limit=args.move_limit)
    report(parser, args, game, run, "deals")
