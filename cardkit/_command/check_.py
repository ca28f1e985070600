"""``cardkit check``."""

from argparse import Namespace

from cardkit._command.choices import chosen_game
from cardkit._primitives.messages import counted
from cardkit._tools.engines import has_numba
from cardkit._tools.options import title
from cardkit.terminal import Parser
from cardkit.terminal._run import FAILED
from cardkit.terminal._text import say
from cardkit.testing._check import GAMES, MOVE_LIMIT, check_game
from cardkit.testing._trial import ConformanceError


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
