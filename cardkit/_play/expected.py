"""What a save expects of its replay, so that edited rules cannot turn it into another game.

It is all that players could notice: their cards, their choices and the result. It names no field,
pile or view, so an author may rebuild a state or reword a view and keep their saves.
"""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.pile import Pile
from cardkit._protocol import AnyState
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._state.walk import holders

_MOST_TEXTS = 100  # more legal moves than this are only counted

# A turn's legal moves, or how many there are, or None if there are too many to count.
Choices: TypeAlias = tuple[object, ...] | int | None


def cards_in_sight(state: AnyState, seats: int) -> list[list[str]]:
    """Return the face-down cards that each seat may look at, and then all the face-up cards.

    Each list holds sorted texts. This is the only function here that looks inside a state.
    """
    piles = [holder for holder in holders(state) if isinstance(holder, Pile)]
    own = ([c for p in piles if seat in p.seen_by for c in p.face_down] for seat in range(seats))
    return [sorted(map(str, cards)) for cards in (*own, [c for p in piles for c in p.face_up])]


def choices_of(moves: Sequence[object]) -> Choices:
    """Return as much of a turn's legal moves as `turn_hash` needs."""
    try:
        return tuple(moves) if len(moves) <= _MOST_TEXTS else len(moves)
    except ArgumentError:
        return None


def turn_hash(seat: int, choices: Choices, earlier_turns: int = 0) -> int:
    """Add a turn to a running hash: who is to move, and their legal moves in any order."""
    offered = [str(choices)] if isinstance(choices, int) else sorted(map(str, choices or ()))
    text = "\n".join([str(seat), *offered])
    return zlib.crc32(text.encode(errors="replace"), earlier_turns)


def position_notes(state: AnyState, seats: int) -> dict[str, Any]:
    """Describe the last position. If the game's code fails there, it can still be saved."""
    notes: dict[str, Any] = {"held": cards_in_sight(state, seats)}
    if totals := getattr(state, "_totals", None):  # only a script has a running score
        notes["totals"] = totals
    with suppress(Exception):
        end, moves = checked_outcome(state), state.legal_moves()
        notes["next"] = turn_hash(state.player, choices_of(moves)) if moves else None
        notes["result"] = end and {
            "scores": [*map(str, end.scores)],
            "winners": sorted(map(int, end.winners)),
            "drawn": end.drawn,
        }
    return notes


def difference(saved: Mapping[str, Any], now: Mapping[str, Any]) -> str | None:
    """Say how a replay differs from what its save expects, if it does. No card is named."""
    differs = {name for name in saved.keys() & now.keys() if saved[name] != now[name]}
    # A state may keep its hands in something other than piles, and then none are in sight.
    if "dealt" in differs and any(saved["dealt"]) and any(now["dealt"]):
        return "the players are dealt other cards"
    # A rebuilt state may keep more cards or fewer, such as old tricks. So only a swap counts.
    places = zip(saved.get("held", ()), now["held"], strict=False)
    if any(len(then) == len(cards) and then != cards for then, cards in places):
        return "its moves lead to other cards in hand or on the table"
    if "result" in differs:
        return "its moves lead to another result"
    if "totals" in differs:
        return "its moves lead to other scores"
    if differs & {"turns", "next"}:
        return "the players take other turns, or have other moves to choose from"
    return None
