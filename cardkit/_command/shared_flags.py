"""The flags that several subcommands share, and what they ask for."""

import math
import sys
from argparse import ArgumentTypeError, Namespace
from typing import Any

from cardkit._notation.card_text import MAX_TEXT_SIZE
from cardkit._play.boards import board_text, read_board
from cardkit._play.deals import given_order
from cardkit._play.files import read_at_most
from cardkit._play.game_files import add_file, is_file
from cardkit._play.registry import load_game
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import BoardError, CardTextError, WrongDeckError
from cardkit._primitives.rng import MAX_GAME_NUMBER
from cardkit._protocol import AnyGame
from cardkit.terminal import Parser
from cardkit.terminal._arguments import number

DECK_FLAGS = ["--deck", "--deck-file", "--ms-deal"]
GAME_HELP = "a name from 'cardkit list', or a file: my_game.py or my_game.py:Class"


def add_game_choice(parser: Parser, *, optional: bool = False) -> None:
    """Add the arguments that choose a game and its options."""
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?" if optional else None, help=GAME_HELP)
    add(
        "-o",
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set one of the game's options",
    )


def add_game_flags(parser: Parser, *, optional: bool = False) -> None:
    """Add the flags that choose a game, its options and its deal."""
    add_game_choice(parser, optional=optional)
    parser.add_deal_arguments()
    add = parser.add_argument
    add("--first-cards", metavar="CARDS", help="deal these cards first, and shuffle the rest")
    add(
        "--game-number",
        type=number(1, MAX_GAME_NUMBER),
        metavar="N",
        help="take game N of the seed's run, counted from 1; a run of games starts there",
    )


def add_board_flag(parser: Parser) -> None:
    """Add ``--board-file``."""
    explained = "start from the position in this text file; - is standard input"
    parser.add_argument("--board-file", metavar="FILE", help=explained)


def add_move_limit(parser: Parser, usual: int) -> None:
    """Add ``--move-limit``."""
    explained = "leave a game unfinished after N moves"
    parser.add_argument("--move-limit", type=number(1), default=usual, metavar="N", help=explained)


def add_run_flags(parser: Parser) -> None:
    """Add the flags of a long run."""
    add = parser.add_argument
    add("--workers", type=number(1, 256), metavar="N", help="cores to use (default: all that pay)")
    add("--json", action="store_true", help="print the result as JSON")


def seconds(text: str) -> float:
    """Read the value of ``--max-seconds``."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not value > 0:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return value


def game_name(game: str) -> str:
    """Return the name of the game that a user gave. If they gave a file, import it first."""
    return add_file(game) if is_file(game) else game


def chosen_game(parser: Parser, args: Namespace) -> AnyGame:
    """Load the game with its options, and refuse a game number that names no game."""
    if args.game is None:
        parser.error("give a GAME, from 'cardkit list' or as my_game.py, or else --resume FILE")
    options = {}
    for setting in args.option:
        name, equals, value = setting.partition("=")
        if not equals:
            parser.error(f"-o takes NAME=VALUE, not {quoted(setting)}")
        options[name.strip()] = value
    game = load_game(game_name(args.game), **options)
    if args.game_number is not None and args.seed is None:
        parser.error("--game-number picks a game of a seeded run, so it needs --seed")
    return game


def chosen_start(parser: Parser, args: Namespace, game: AnyGame) -> dict[str, Any]:
    """Return the deck, first cards or board that the flags give, if any, as a keyword."""
    if (path := getattr(args, "board_file", None)) is None:
        if args.first_cards is None:
            deck = parser.chosen_deck(args, game)
            return {} if deck is None else {"deck": deck}
        refuse(parser, args, DECK_FLAGS, "is a whole deal, so it cannot go with --first-cards")
        try:
            return {"first_cards": given_order(game, None, args.first_cards)}
        except (CardTextError, WrongDeckError) as error:
            parser.error(f"--first-cards: {error}")
    refuse(
        parser,
        args,
        [*DECK_FLAGS, "--first-cards"],
        "chooses a deal, so it cannot go with --board-file",
    )
    try:
        if path == "-":
            data = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_TEXT_SIZE + 1)
        else:
            data = read_at_most(path, MAX_TEXT_SIZE)
        if len(data) > MAX_TEXT_SIZE:
            raise BoardError("a board of more than 1 MB is refused")
        read_board(game, board := board_text(data))
    except BoardError as error:
        parser.error(f"--board-file {path}: {error}")
    return {"board": board}


def refuse(parser: Parser, args: Namespace, flags: list[str], reason: str) -> None:
    """Stop if any of these flags was given."""
    for flag in flags:
        value = getattr(args, flag.removeprefix("--").replace("-", "_"))
        if value is not None and value is not False and value != []:
            parser.error(f"{flag} {reason}")
