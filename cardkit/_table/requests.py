"""Makes the moves that a player asks for, or says why not."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import Any, NoReturn

from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import IllegalMoveError
from cardkit._protocol import AnyState, M
from cardkit._protocol.many_moves import split
from cardkit._state.hidden_cards import hidden_runs
from cardkit._table.table_state import TableState
from cardkit._table.typed_moves import meant


def make_asked(table: TableState[M, Any], asked: object, why: Callable[[str], str | None]) -> M:
    """Make the move or moves that the seat to move asks for and return the last, or make none.

    ``why`` gives the game's own reason for refusing a text.
    """
    with table.all_or_nothing():
        moves, reason = meant(asked, table.standing()[0], why)
        if not moves:
            refuse(asked, reason)
        _in_a_row(table, asked, moves, reason)
    return moves[-1]


def _in_a_row(table: TableState[M, Any], asked: object, moves: Sequence[M], reason: str) -> None:
    """Make one seat's moves, or raise after some that the caller must take back.

    ``reason`` is given if a later move is not on the menu that the first was chosen from.
    A refusal must not depend on a card that it then hides again. So a move that turns up a card, or
    draws chance, can only be the last.
    """
    timeline, seat = table.timeline, table.session.player
    for move, following in pairwise(moves):
        hidden, menu = _hidden(timeline.state, seat), _menu(timeline.state)
        table.make(move)
        state = timeline.state
        if timeline.last.draws or hidden - _hidden(state, seat):
            refuse(asked, f"make these moves one at a time, since {move} turns up something new")
        if state.player != seat or not {str(following)} <= _menu(state) <= menu:
            refuse(asked, reason)
    table.make(moves[-1])


def refuse(asked: object, reason: str) -> NoReturn:
    """Raise the error for something that a player may not do."""
    error = IllegalMoveError(f"{quoted(str(asked))} is not a move here: {reason}")
    error.reason = reason
    raise error from None


def _menu(state: AnyState) -> set[str]:
    return set(map(str, split(state.legal_moves())[0]))


def _hidden(state: AnyState, seat: int) -> Counter[Hashable]:
    return Counter(card for run in hidden_runs(state, seat) for card in run)
