"""``cardkit check``."""

import gc
from argparse import Namespace

from cardkit._command.shared_flags import add_game_flags, add_move_limit, chosen_game, chosen_start
from cardkit._primitives.error_text import counted
from cardkit._protocol.options import title
from cardkit.terminal import Parser, Progress
from cardkit.terminal._arguments import number
from cardkit.terminal._run import FAILED
from cardkit.terminal._text import note, say
from cardkit.testing._check import GAMES, MOVE_LIMIT, run_checks
from cardkit.testing._trial import ConformanceError


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add_game_flags(parser)
    parser.add_argument("--games", type=number(1), metavar="N", help="how many to play")
    add_move_limit(parser, MOVE_LIMIT)


def main(parser: Parser, args: Namespace) -> int:
    """Run the conformance check, and print the rule that was broken if one was."""
    game = chosen_game(parser, args)
    start, games = chosen_start(parser, args, game), args.games or GAMES
    seed = parser.chosen_seed(args)
    deal = args.game_number or 1, start.get("deck"), start.get("first_cards")
    # The checks keep many copies of states, which the collector would go through again and again.
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        with Progress(games, unit="games") as bar:
            gaps = run_checks(game, games, seed, *deal, args.move_limit, bar.update)
    except ConformanceError as error:
        say(error)
        return FAILED
    finally:
        gc.set_threshold(*thresholds)
    checks = ", with the notes below," if gaps else " every check"
    say(f"{title(game)} passed{checks} in {counted(games, 'game')} with seed {seed}.")
    for gap in gaps:
        note(f"note: {gap}")
    return 0
