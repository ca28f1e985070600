"""Command-line arguments for choosing a deal, read the same way by every program."""

import argparse
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from cardkit._notation.card_text import MAX_TEXT_SIZE, arrange
from cardkit._notation.ms_deals import MAX_MS_DEAL, ms_deal
from cardkit._play.boards import board_text, read_board
from cardkit._primitives.cards import STANDARD_CARDS, C
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError, BoardError, CardTextError, WrongDeckError
from cardkit._primitives.rng import MAX_SEED, choose_seed
from cardkit._protocol import Game
from cardkit._protocol.hooks import HasBoards
from cardkit._protocol.offers import offers
from cardkit.terminal._run import MISUSED
from cardkit.terminal._text import note

_IF_A_BOARD = "If it is a board, give it to 'cardkit play' or 'cardkit solve' with --board-file"
_MOST = 10**18
_GROUPED = r"\+?(\d{1,30}|\d{1,3}(,\d{3}){1,9}|\d{1,30}(_\d{1,30}){1,9})"
_SCIENTIFIC = r"\+?(\d{1,30})(?:\.(\d{1,30}))?[eE]\+?(\d{1,2})"


class Parser(argparse.ArgumentParser):
    """An argument parser that knows the flags for a deal, and reports a mistake in one line."""

    def add_deal_arguments(self, *, ms_deal: bool = True) -> None:
        """Add the flags ``--seed``, ``--deck``, ``--deck-file`` and ``--ms-deal``.

        Pass ``ms_deal=False`` for a game that does not use the standard 52 cards.
        """
        add = self.add_argument
        add("--seed", type=number(0, MAX_SEED), metavar="N", help="repeat the run with this seed")
        add = self.add_mutually_exclusive_group().add_argument
        add("--deck", metavar="CARDS", help="deal these cards, the first listed first")
        add("--deck-file", metavar="FILE", help="deal the cards listed in this text file")
        if ms_deal:
            deals = number(1, MAX_MS_DEAL)
            explained = "deal Microsoft's numbered deal N; PySolFC's differ above 32000"
            add("--ms-deal", type=deals, metavar="N", help=explained)

    def chosen_deck(self, args: argparse.Namespace, game: Game[C, Any, Any]) -> Deck[C] | None:
        """Return the deck that the flags ask for, or ``None`` if they ask for none.

        If its cards are not exactly the game's, print the error and exit.
        """
        deck = game.deck()
        if getattr(args, "ms_deal", None) is not None:
            if len(deck) != len(STANDARD_CARDS) or set(deck) != set(STANDARD_CARDS):
                self.error(f"--ms-deal is for games of the standard 52 cards, unlike {game.name}")
            return arrange(deck, ms_deal(args.ms_deal))
        source = "--deck" if args.deck_file is None else f"--deck-file {args.deck_file}"
        try:
            if args.deck_file is not None:
                with open(args.deck_file, "rb") as file:  # noqa: PTH123 - pathlib is slow to import
                    return _deck_in(file.read(MAX_TEXT_SIZE + 1), game)
            return None if args.deck is None else _deck_in(args.deck, game)
        except OSError as error:
            self.error(f"{source}: cannot read it: {error.strerror or error}")
        except (CardTextError, WrongDeckError) as error:
            advice = f". {_IF_A_BOARD}" if offers(game, HasBoards[Any, Any]) else ""
            self.error(f"{source}: {error}{advice}")

    def chosen_seed(self, args: argparse.Namespace) -> int:
        """Return the value of ``--seed``, or choose a seed and print it on standard error."""
        seed = choose_seed(args.seed)
        if args.seed is None:
            note(f"Seed: {seed}")
        return seed

    def _get_values(self, action: argparse.Action, arg_strings: list[str]) -> Any:
        # Some versions of argparse drop this value, and hand the program an empty list.
        if action.option_strings and arg_strings == ["--"]:
            raise argparse.ArgumentError(action, "expected one argument")
        return super()._get_values(action, arg_strings)

    def error(self, message: str) -> NoReturn:
        """Print one line on standard error, and exit with status 2."""
        note(f"{self.prog}: error: {message}")
        sys.exit(MISUSED)


def _deck_in(text: str | bytes, game: Game[C, Any, Any]) -> Deck[C]:
    deck = arrange(game.deck(), text)
    with suppress(BoardError):  # a board of columns alone is also a list of all the cards
        if "\n" in (board := board_text(text)).strip():
            read_board(game, board)
            raise WrongDeckError(
                "this could be a deck or a board. If it is a deck, put it on one line"
            )
    return deck


def parse_count(text: str) -> int:
    """Read a whole number of at least 1, as people write large ones.

    >>> {parse_count(text) for text in ["1000000", "1,000,000", "1_000_000", "1e6"]}
    {1000000}
    """
    return _parse(text, 1, _MOST)


def number(least: int, most: int = _MOST) -> Callable[[str], int]:
    """Return an argument type for whole numbers within these bounds."""

    def read(text: str) -> int:
        try:
            return _parse(text, least, most)
        except ArgumentError as error:
            raise argparse.ArgumentTypeError(error) from None

    return read


def _parse(text: str, least: int, most: int) -> int:
    value = None
    if re.fullmatch(_GROUPED, text.strip()):
        value = int(text.replace(",", ""))
    elif match := re.fullmatch(_SCIENTIFIC, text.strip()):
        whole, fraction, exponent = match.groups("")
        scaled, rest = divmod(int(whole + fraction) * 10 ** int(exponent), 10 ** len(fraction))
        value = None if rest else scaled
    if value is not None and least <= value <= most:
        return value
    is_open = most == _MOST and (value is None or value < least)
    allowed = f"of at least {least}" if is_open else f"from {least} to {most}"
    raise ArgumentError(f"{quoted(text)} is not a whole number {allowed}")
