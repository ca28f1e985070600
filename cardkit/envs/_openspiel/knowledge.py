"""Writes all that a seat has seen and heard as text, which is its information state."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from typing import Any, NamedTuple

from cardkit._bots.turn import Past
from cardkit._primitives.cards import Card
from cardkit._protocol import AnyGame, AnyState
from cardkit._protocol.hooks import HasAnnouncements, HasPublicMoves
from cardkit._protocol.offers import offers
from cardkit._state.walk import HOLDERS, field_names, parts_of
from cardkit.envs._actions import Actions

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
    return Sight(news, _fields(view) or (_written(view),), str(allowed))


def _fields(value: object) -> tuple[str, ...]:
    """Write each field of a record, or nothing for any other value."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        names = value._fields
    elif isinstance(value, HOLDERS) or (parts_of(value) and not isinstance(value, _CONTAINERS)):
        names = field_names(value)
    else:
        return ()
    return tuple(f"{name}={_written(getattr(value, name))}" for name in names)


_CONTAINERS = (list, tuple, deque, Mapping, Set)


def _written(value: object) -> str:
    """Write a value in full. Its ``repr`` might leave fields out, or depend on a set's order."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, Mapping):
        return f"{{{', '.join(sorted(f'{_written(k)}: {_written(value[k])}' for k in value))}}}"
    if isinstance(value, Set):
        return f"{{{', '.join(sorted(map(_written, value)))}}}"
    if isinstance(value, list | tuple | deque):
        return f"[{', '.join(map(_written, value))}]"
    if (fields := _fields(value)) or type(value).__repr__ is object.__repr__:
        return f"{type(value).__name__}({', '.join(fields)})"
    return repr(value)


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
