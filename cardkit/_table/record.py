"""What a table stores in the tags of a saved game, beside the game itself."""

import json
from contextlib import suppress
from typing import Any

from cardkit._play.old_spellings import moves_hash
from cardkit._play.session import Session
from cardkit._primitives.errors import ArgumentError, EditedSaveError, IllegalMoveError
from cardkit._table.early_choices import EarlyChoices
from cardkit._table.players import cleaned_name, own_bots
from cardkit._table.table_state import Stop, TableState

_SWITCHES = "safe_moves", "forced_moves"
_PREFIX = "table."
_ONCE_UNPREFIXED = "seats", "revision", "automatic"


def tags_of(table: TableState[Any, Any]) -> dict[str, str]:
    """Return the session's own tags, and the table's."""
    session, undone, early = table.session, table.timeline.undone_steps(), table.early_now()
    own = {
        "seats": ",".join(name.replace(",", "") for name in table.company.seats),
        "own_bots": " ".join(map(str, own_bots(session.game, table.players))),
        "revision": str(table.position),
        "automatic": " ".join(sorted(table.switches)),
        "names": json.dumps(table.names) if any(table.names) else "",
        "choices": json.dumps(sorted(table.choices.items())) if table.choices else "",
        "pending": "",
    }
    pending = {
        "redo": [str(step.move) for step in undone],
        "redo_chance": [draw for step in undone for draw in step.draws],
        "chosen": sorted(early.held.items()),
        "asked_at": sorted(early.asked_at.items()),
        "beaten": sorted(early.beaten.items()),
        "stopped": (stop := table.stop_now()) and {"seat": stop.resigned},
    }
    if pending := {name: value for name, value in pending.items() if value}:
        own["pending"] = json.dumps(pending | {"after": moves_hash(session.history)})
    replaced = {_PREFIX + name for name in own}
    tags = {name: text for name, text in session.tags.items() if name not in replaced}
    return tags | {_PREFIX + name: text for name, text in own.items() if text}


def restore(table: TableState[Any, Any]) -> None:
    """Give a new table what an earlier one stored in its session's tags."""
    session, own = table.session, _own_tags(table.session)
    table.switches = frozenset(own.get("automatic", "").split())
    try:
        # A name is not refused here, since two seats of an old table may share one.
        names = json.loads(own.get("names", "[]")) or table.names
        table.names = tuple(cleaned_name(n) for n, _ in zip(names, table.players, strict=True))
        table.choices = {int(s): int(n) for s, n in json.loads(own.get("choices", "[]"))}
        pending = json.loads(own.get("pending", "{}"))
        if pending and pending["after"] != moves_hash(session.history):
            pending = {}  # the game has been played on without a table
        if "redo" in pending and not session.can_redo:
            _make_and_undo(table, pending["redo"], pending.get("redo_chance", []))
        # Loading does not replay every change, so the count of them is carried over.
        revision = own.get("revision", "")[:18]
        if revision.isdecimal():
            table.earlier_changes = max(0, int(revision) - table.timeline.changes)
        if "stopped" in pending:
            table.stop = Stop(table.position, pending["stopped"]["seat"])
        held, asked_at, beaten = (
            dict(pending.get(k, [])) for k in ("chosen", "asked_at", "beaten")
        )
        if held or asked_at or beaten:
            table.early = EarlyChoices(table.position, held, asked_at, beaten)
    except (ValueError, LookupError, TypeError) as error:
        raise EditedSaveError(f"the table's own tags have been edited: {error}") from error


def stored_seats(session: Session[Any, Any, Any]) -> list[str] | None:
    """Return the seats that a table put in a session's tags, if one did."""
    seats = _own_tags(session).get("seats", "").split(",")
    return seats if len(seats) == session.game.players and all(seats) else None


def restored_seats(session: Session[Any, Any, Any]) -> list[str] | None:
    """Return `stored_seats`, unless a bot was the user's own, of which only a name is stored."""
    if seats := _own_tags(session).get("own_bots", "").split():
        raise ArgumentError(
            f"the bot in seat {' and '.join(seats)} was your own, and only its name was stored: "
            "give the seats again, as in Table.load(path, ['human', my_bot])"
        )
    return stored_seats(session)


def _own_tags(session: Session[Any, Any, Any]) -> dict[str, str]:
    """Return the table's tags without their prefix, which an old save's are first given."""
    tags = session.tags
    seats, revision, automatic = (tags.get(name, "?") for name in _ONCE_UNPREFIXED)
    is_old = revision.isdecimal() and set(automatic.split()) <= set(_SWITCHES) and seats != "?"
    if is_old and f"{_PREFIX}seats" not in tags:
        tags |= {_PREFIX + name: tags.pop(name) for name in _ONCE_UNPREFIXED}
    return {n.removeprefix(_PREFIX): text for n, text in tags.items() if n.startswith(_PREFIX)}


def _make_and_undo(table: TableState[Any, Any], moves: list[str], chance: Any) -> None:
    """Leave these moves ready to be redone, unless the rules no longer allow them."""
    with suppress(IllegalMoveError), table.timeline.all_or_nothing():
        table.timeline.expect([(stop, value) for stop, value in chance])
        for move in moves:
            table.session.play(move)
        for _ in moves:
            table.session.undo()
