"""Why a move of Golf or Black Hole is not legal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardkit.games.golf import GolfState


def refusal(state: GolfState, words: Sequence[str], /) -> str | None:
    """Say why a card cannot be played, or none drawn."""
    top = state.foundation.top
    for column in state.columns:
        for card in [card for card in column.face_up if str(card) in words]:
            if card != column.top:
                return f"{card} is covered by {column.top}"
            if not state.goes_on(card.rank, top.rank):
                is_next = abs(card.value - top.value) in (1, 12)
                why = "this game's options forbid it" if is_next else "ranks must differ by one"
                return f"{card} cannot go on {top}: {why}"
    return "there is no card to draw" if "draw".startswith(words[0]) and not state.stock else None
