"""Makes the moves that a player asks for, or says why not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NoReturn

from cardkit._play.views import scene_of
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import IllegalMoveError
from cardkit._protocol import AnyState, M, State
from cardkit._protocol.many_moves import split
from cardkit._state.hidden_cards import hidden_runs
from cardkit._table.faults import games_own_code

if TYPE_CHECKING:
    from cardkit._table.table import Table


def in_a_row(table: Table[Any, M, Any], asked: object, moves: Sequence[M], reason: str) -> None:
    """Make one seat's moves, or raise after some that the caller must take back.

    ``reason`` is given if a later move is not on the menu that the first was chosen from.
    A refusal must not depend on a card that it then hides again. So a move that turns up a card, or
    draws chance, can only be the last.
    """
    timeline, seat = table._timeline, table.session.player
    for move, following in pairwise(moves):
        hidden, menu = _hidden(timeline.state, seat), _menu(timeline.state)
        table._make(move)
        state = timeline.state
        if timeline.last.draws or hidden - _hidden(state, seat):
            refuse(asked, f"make these moves one at a time, since {move} turns up something new")
        if state.player != seat or not {str(following)} <= _menu(state) <= menu:
            refuse(asked, reason)
    table._make(moves[-1])


def automatic_move(state: State[M, object], *, safe: bool, forced: bool) -> list[M]:
    """Return the only move or a safe one, if a person has asked to have those made."""
    with games_own_code():
        moves = state.legal_moves()
        if forced and len(moves) == 1:
            return [moves[0]]
        scene = scene_of(state.view(state.player)) if safe else None
    return [m for m in split(moves)[0] if str(m) in scene._safe_moves][:1] if scene else []


def refuse(asked: object, reason: str) -> NoReturn:
    """Raise the error for something that a player may not do."""
    error = IllegalMoveError(f"{quoted(str(asked))} is not a move here: {reason}")
    error.reason = reason
    raise error from None


def _menu(state: AnyState) -> set[str]:
    return set(map(str, split(state.legal_moves())[0]))


def _hidden(state: AnyState, seat: int) -> Counter[Hashable]:
    return Counter(card for run in hidden_runs(state, seat) for card in run)
