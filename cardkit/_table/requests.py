"""Works out which moves a player asks for, and makes them or says why not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from cardkit._primitives.error_text import listed, quoted
from cardkit._primitives.errors import IllegalMoveError
from cardkit._protocol import AnyState, M
from cardkit._protocol.amounts import grouped
from cardkit._protocol.checked_moves import checked
from cardkit._state.hidden_cards import hidden_runs
from cardkit._table.typed_moves import matching, several

if TYPE_CHECKING:
    from cardkit._table.table import Table


def meant(asked: object, moves: Sequence[M], why_refused: Callable[[str], str | None]) -> list[M]:
    """Return the one move, or the several in a row, that a player asks for."""
    try:
        return [checked(asked, moves)]
    except IllegalMoveError as error:
        reason = error.reason
    text = str(asked)
    found = matching(text, moves, lambda: bool(why_refused(text))) if isinstance(asked, str) else []
    if len(found) > 1:
        refuse(asked, f"it could be {listed(grouped(found), ' or ')}")
    if not (found := found or several(text, moves)):
        refuse(asked, why_refused(text) or reason)
    return found


def in_a_row(table: Table[Any, M, Any], asked: object, moves: Sequence[M]) -> None:
    """Make one seat's moves, or raise after some that the caller must take back.

    A refusal must not depend on a card that it then hides again. So a move that turns up a card, or
    draws chance, can only be the last.
    """
    timeline, (*earlier, last) = table._timeline, moves
    seat, menu = (
        timeline.state.player,
        set(map(str, timeline.state.legal_moves() if earlier else ())),
    )
    for move, following in zip(earlier, moves[1:], strict=True):
        hidden = _hidden(timeline.state, seat)
        table._make(move)
        state, [step] = timeline.state, timeline.steps_after(timeline.made - 1)
        if step.draws or hidden - _hidden(state, seat):
            refuse(asked, f"make these moves one at a time, since {move} may change the next")
        # A later move must be chosen from the same menu, or what is left of it.
        legal = state.legal_moves() if state.player == seat else ()
        if following not in legal or not set(map(str, legal)) <= menu:
            refuse(asked, f"{following} cannot follow {move} in this turn")
    table._make(last)


def refuse(asked: object, reason: str) -> NoReturn:
    """Raise the error for something that a player may not do."""
    error = IllegalMoveError(f"{quoted(str(asked))} is not a move here: {reason}")
    error.reason = reason
    raise error from None


def _hidden(state: AnyState, seat: int) -> Counter[Hashable]:
    return Counter(card for run in hidden_runs(state, seat) for card in run)
