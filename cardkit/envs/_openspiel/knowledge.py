"""Writes all that a seat has seen and heard as text, which is its information state."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardkit._bots.turn import Past
from cardkit._protocol import AnyGame, AnyState
from cardkit._protocol.hooks import HasAnnouncements, HasPublicMoves
from cardkit._protocol.offers import offers
from cardkit.envs._actions import Actions
from cardkit.envs._value_text import written, written_fields

_LONGEST_KEPT = 2_000  # a longer text is joined each time, or a long game would fill the memory


class Sight(NamedTuple):
    """What one seat learns from the deal, or from one move."""

    news: str
    view: tuple[str, ...]  # each of its fields
    actions: str  # those that the seat may take, if it is now to move


def sight(
    game: AnyGame, actions: Actions, state: AnyState, seat: int, made: tuple[int, Any] | None
) -> Sight:
    """Return what a seat learns on reaching a position. ``made`` is the mover and its move."""
    news = f"seat {seat}"
    if made:
        mover, move = made
        announces = offers(state, HasAnnouncements[Any])
        is_public = not announces and offers(game, HasPublicMoves) and game.public_moves
        news = f"{mover}: {str(move)!r}" if is_public or mover == seat else f"{mover} moved"
        if offers(state, HasAnnouncements[Any]):
            news += f" {str(state.announcement_for_seat(move, mover, seat))!r}"
    view = state.view(seat)
    moves = state.legal_moves()
    allowed = sorted(actions.numbered(moves)) if moves and state.player == seat else ""
    return Sight(news, written_fields(view) or (written(view),), str(allowed))


class Memory:
    """All of one seat's sights. Each is a line, which has only the fields that have changed."""

    __slots__ = ("_earlier", "_text", "line", "view")

    def __init__(self, earlier: Memory | None, latest: Sight) -> None:
        self._earlier, self.view = earlier, latest.view
        changed: Sequence[str] = latest.view
        if earlier and _names(earlier.view) == _names(latest.view):
            changed = [new for old, new in zip(earlier.view, changed, strict=True) if new != old]
        elif earlier:
            changed = ["a new view:", *changed]
        self.line = " | ".join([latest.news, " ".join(changed), latest.actions]).rstrip(" |")
        self._text = ""

    def __str__(self) -> str:
        if self._text:
            return self._text
        lines: list[str] = []
        memory: Memory | None = self
        while memory:
            lines.append(memory.line)
            memory = memory._earlier
        text = "\n".join(reversed(lines))
        self._text = text if len(text) <= _LONGEST_KEPT else ""
        return text


def _names(view: tuple[str, ...]) -> list[str]:
    return [field.partition("=")[0] for field in view] if len(view) > 1 else []


def remembered(game: AnyGame, actions: Actions, past: Past, seat: int) -> Memory:
    """Return a seat's memory of a game that is being played with real cards."""
    positions = past()
    state, _ = next(positions)
    memory, mover = Memory(None, sight(game, actions, state, seat, None)), state.player
    for state, move in positions:
        memory = Memory(memory, sight(game, actions, state, seat, (mover, move)))
        mover = state.player
    return memory
