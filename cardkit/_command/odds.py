"""``cardkit odds``."""

import math
import shlex
import time
from argparse import Namespace
from collections.abc import Hashable
from typing import Any

from cardkit._bots.seating import usual_bot
from cardkit._command.shared_flags import add_game_choice, chosen_game, seconds
from cardkit._play.deals import given_order
from cardkit._primitives.cards import Card
from cardkit._primitives.errors import CardTextError, UnsupportedGameError, WrongDeckError
from cardkit._protocol import AnyGame
from cardkit._state.stand_ins import BY_IS_TOO_COARSE
from cardkit.odds import best_play, exact_odds
from cardkit.odds._calculation import MAX_POSITIONS, MAX_SECONDS, TooLargeError
from cardkit.terminal import Parser, Progress
from cardkit.terminal._arguments import number
from cardkit.terminal._text import note, say


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add_game_choice(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    each = "once for all seats, or once for each (default: random)"
    add("--bot", action="append", metavar="NAME", help=each)
    add("--best", action="store_true", help="play a one-player game as well as it can be played")
    add = parser.add_argument
    add("--first-cards", metavar="CARDS", help="deal these cards first; ?? is any card")
    add("--ignore-suits", action="store_true", help="count the cards of one rank as the same")
    add(
        "--max-positions",
        type=number(1),
        default=MAX_POSITIONS,
        metavar="N",
        help=f"give up after this many (default: {MAX_POSITIONS:,})",
    )
    add(
        "--max-seconds",
        type=seconds,
        default=MAX_SECONDS,
        metavar="S",
        help=f"give up after this long (default: {MAX_SECONDS:g})",
    )
    add("--json", action="store_true", help="print the result as JSON")
    parser.set_defaults(game_number=None)


def main(parser: Parser, args: Namespace) -> int:
    """Print a game's exact odds, or say why they cannot be had and what to run instead."""
    game = chosen_game(parser, args)
    try:
        order = given_order(game, None, args.first_cards)
    except (CardTextError, WrongDeckError) as error:
        parser.error(f"--first-cards: {error}")
    try:
        # How much work is left cannot be known, so the bar shows the time that is allowed.
        with Progress(math.ceil(min(args.max_seconds, 1e6)), unit="seconds at most") as bar:
            start = time.thread_time()
            how: dict[str, Any] = {
                "first_cards": order,
                "by": _rank if args.ignore_suits else None,
                "max_positions": args.max_positions,
                "max_seconds": args.max_seconds,
                "progress": lambda _: bar.update(int(time.thread_time() - start)),
            }
            bots = args.bot or "random"
            odds = best_play(game, **how) if args.best else exact_odds(game, bots=bots, **how)
    except UnsupportedGameError as error:
        note(f"error: {_reason(error, args, game)}")
        note(f"For an estimate, run: {_simulation(args, game)}")
        return 2
    print(odds.to_json()) if args.json else say(odds)
    return 0


def _rank(card: Hashable) -> Hashable:
    return (card.rank,) if isinstance(card, Card) else card


def _reason(error: UnsupportedGameError, args: Namespace, game: AnyGame) -> str:
    """Say why there are no exact odds, in the command's words."""
    if not isinstance(error, TooLargeError):
        return str(error).replace(BY_IS_TOO_COARSE, "--ignore-suits does not fit this game")
    has_suits = len({*map(_rank, game.deck())}) < len({*game.deck()})
    advice = ". If suits do not matter in it, try --ignore-suits"
    return error.reason + advice * (has_suits and not args.ignore_suits)


def _simulation(args: Namespace, game: AnyGame) -> str:
    """Return the command that estimates the same odds."""
    bots = [usual_bot(game)] if args.best else args.bot or []
    words = ["cardkit", "simulate", args.game]
    for flag, values in ("-o", args.option), ("--bot", bots), ("--first-cards", [args.first_cards]):
        words += [word for value in values if value for word in (flag, value)]
    return shlex.join(words)
