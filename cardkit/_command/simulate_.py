"""``cardkit simulate``."""

from argparse import Namespace

from cardkit._command.choices import chosen_game
from cardkit._command.runs import report
from cardkit._protocol import MOVE_LIMIT
from cardkit._tools.bots import seat_bots
from cardkit._tools.simulation import simulate
from cardkit.terminal import Parser


def main(parser: Parser, args: Namespace) -> None:
    """Play many games, and print the win rates and scores."""
    game = chosen_game(parser, args)
    deck, bots = parser.chosen_deck(args, game), args.bot or "random"
    seat_bots(game, bots)  # so that a mistake is the only thing reported
    seed = parser.chosen_seed(args)
    report(
        lambda progress: simulate(
            game,
            args.games,
            seed=seed,
            bots=bots,
            first_game=args.game_number or 1,
            deck=deck,
            move_limit=args.move_limit or MOVE_LIMIT,
            workers=args.workers or "auto",
            progress=progress,
        ),
        args.games,
        args.json,
    )
