"""Reads and writes the position of any game that has boards."""

from contextlib import suppress
from typing import Any

from cardkit._notation.card_text import arrange, decode
from cardkit._primitives.errors import BoardError, CardTextError, WrongDeckError
from cardkit._protocol import AnyGame, AnyState
from cardkit._protocol.hooks import HasBoards, HasBoardText
from cardkit._protocol.offers import offers

_AS_DECK = "as deck= or --deck-file"


def board_text(board: str | bytes) -> str:
    """Return a board as text, decoding it if it came as the bytes of a file."""
    if not isinstance(board, str | bytes):
        raise TypeError(f"a board is text or bytes, not {type(board).__name__}")
    return decode(board) if isinstance(board, bytes) else board


def read_board(game: AnyGame, text: str) -> AnyState:
    """Return the position that a board describes."""
    if not offers(game, HasBoards[Any, Any]):
        raise BoardError(
            f"{game.name} has no boards: to choose its deal, list its cards in dealing order, "
            f"{_AS_DECK}"
        )
    try:
        return game.state_from_board(text)
    except BoardError as error:
        with suppress(CardTextError, WrongDeckError):
            arrange(game.deck(), text)
            error.args = (f"{error}. If it lists the cards in dealing order, give it {_AS_DECK}",)
        raise


def write_board(game: AnyGame, state: AnyState) -> str:
    """Return a position as a board."""
    if offers(game, HasBoards[Any, Any]) and offers(state, HasBoardText):
        return state.as_board()
    raise BoardError(f"{game.name} has no boards: to keep its position, save the game")
