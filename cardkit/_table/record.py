"""What a table stores in the tags of a saved game, beside the game itself."""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from cardkit._play.session import Session
from cardkit._primitives.errors import EditedSaveError, IllegalMoveError
from cardkit._table.early_choices import EarlyChoices

if TYPE_CHECKING:
    from cardkit._table.table import Table

SWITCHES = "safe_moves", "forced_moves"
_NAMES, _PENDING = "table.names", "table.pending"


class Stop(NamedTuple):
    """The end of play at a table whose game was not over."""

    revision: int  # it holds only while the table is at this one, so an undo takes it back
    resigned: int | None  # None if the table was closed


def tags_of(table: Table[Any, Any, Any]) -> dict[str, str]:
    """Return the session's own tags, and the table's."""
    session, undone, early = table.session, table._timeline.undone_steps(), table._early_now()
    tags = {name: text for name, text in session.tags.items() if name not in (_NAMES, _PENDING)}
    tags["seats"] = ",".join(name.replace(",", "") for name in table.seats)
    tags["revision"] = str(table.revision)
    tags["automatic"] = " ".join(name for name in SWITCHES if getattr(table, name))
    if any(table.names):
        tags[_NAMES] = json.dumps(table.names)
    pending = {
        "redo": [str(step.move) for step in undone],
        "redo_chance": [draw for step in undone for draw in step.draws],
        "chosen": sorted(early.held.items()),
        "asked_at": sorted(early.asked_at.items()),
        "stopped": (stop := table._stop_now()) and {"seat": stop.resigned},
    }
    if pending := {name: value for name, value in pending.items() if value}:
        tags[_PENDING] = json.dumps(pending | {"after": _fingerprint(session)})
    return tags


def restore(table: Table[Any, Any, Any]) -> None:
    """Give a new table whatever an earlier one stored in its session's tags."""
    session = table.session
    for name in SWITCHES:
        setattr(table, name, name in session.tags.get("automatic", "").split())
    try:
        for seat, name in enumerate(json.loads(session.tags.get(_NAMES, "[]"))):
            table.rename(seat, name)
        pending = json.loads(session.tags.get(_PENDING, "{}"))
        if pending and pending["after"] != _fingerprint(session):
            pending = {}  # the game has been played on without a table
        if "redo" in pending and not session.can_redo:
            _make_and_undo(session, pending["redo"], pending.get("redo_chance", []))
        # Loading does not replay every change, so the count of them is carried over.
        revision = session.tags.get("revision", "")[:18]
        if revision.isdecimal():
            table._earlier_changes = max(0, int(revision) - table._timeline.changes)
        if "stopped" in pending:
            table._stop = Stop(table.revision, pending["stopped"]["seat"])
        if "chosen" in pending or "asked_at" in pending:
            held, asked_at = (dict(pending.get(name, [])) for name in ("chosen", "asked_at"))
            table._early = EarlyChoices(table.revision, held, asked_at)
    except (ValueError, LookupError, TypeError) as error:
        raise EditedSaveError(f"the table's own tags have been edited: {error}") from error


def stored_seats(session: Session[Any, Any, Any]) -> list[str] | None:
    """Return the seats that a table put in a session's tags, if one did."""
    seats = session.tags.get("seats", "").split(",")
    return seats if len(seats) == session.game.players and all(seats) else None


def _make_and_undo(session: Session[Any, Any, Any], moves: list[str], chance: Any) -> None:
    """Leave these moves ready to be redone, unless the rules no longer allow them."""
    with suppress(IllegalMoveError), session._timeline.all_or_nothing():
        session._timeline.expect([(stop, value) for stop, value in chance])
        for move in moves:
            session.play(move)
        for _ in moves:
            session.undo()


def _fingerprint(session: Session[Any, Any, Any]) -> str:
    """Identify the moves that have been made."""
    return hashlib.sha256(json.dumps(list(map(str, session.history))).encode()).hexdigest()[:16]
