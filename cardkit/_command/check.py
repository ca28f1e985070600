"""``cardkit check``."""

from argparse import Namespace

from cardkit._command.shared_flags import add_game_flags, add_move_limit, chosen_game
from cardkit._measure.engines import has_numba
from cardkit._primitives.error_text import counted
from cardkit._protocol.options import title
from cardkit.terminal import Parser
from cardkit.terminal._arguments import number
from cardkit.terminal._run import FAILED
from cardkit.terminal._text import say
from cardkit.testing._check import GAMES, MOVE_LIMIT, check_game
from cardkit.testing._trial import ConformanceError


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add_game_flags(parser)
    parser.add_argument("--games", type=number(1), metavar="N", help="how many to play")
    add_move_limit(parser)


def main(parser: Parser, args: Namespace) -> int:
    """Run the conformance check, and print the rule that was broken if one was."""
    game = chosen_game(parser, args)
    deck, games = parser.chosen_deck(args, game), args.games or GAMES
    seed = parser.chosen_seed(args)
    try:
        check_game(
            game,
            games,
            seed=seed,
            first_game=args.game_number or 1,
            deck=deck,
            move_limit=args.move_limit or MOVE_LIMIT,
        )
    except ConformanceError as error:
        say(error)
        return FAILED
    say(f"{title(game)} passed every check in {counted(games, 'game')} with seed {seed}.")
    if hasattr(game, "kernel") and not has_numba():
        say("Its kernel was not checked, because the extra 'fast' is not installed.")
    return 0
