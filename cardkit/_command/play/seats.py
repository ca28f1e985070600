"""Who sits where in ``cardkit play``, which a saved game remembers in its tags."""

from typing import Any

from cardkit._bots.seating import find_bot, named_bots, usual_bot
from cardkit._play.session import Session
from cardkit._primitives.error_text import choices, counted, quoted
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol import AnyGame

HUMAN = "human"


def fill_seats(game: AnyGame, given: list[str] | None) -> list[str]:
    """Return a person or a bot for every seat; the last one given takes the seats left."""
    seats = given or [HUMAN, usual_bot(game)][: game.players]
    if len(seats) > game.players:
        has = counted(game.players, "seat")
        raise ArgumentError(f"{game.name} has {has}, but --seat was given {len(seats)} times")
    known = [HUMAN, *named_bots(game)]
    for who in seats:
        if who not in known and who.rpartition(":")[0] in known[1:]:
            find_bot(game, who)
        elif who not in known:
            raise ArgumentError(f"--seat cannot be {quoted(who)}: {choices(who, known, 'choices')}")
    return seats + seats[-1:] * (game.players - len(seats))


def remember_seats(session: Session[Any, Any, Any], seats: list[str]) -> None:
    """Put the seats in the session's tags."""
    session.tags["seats"] = ",".join(seats)


def saved_seats(session: Session[Any, Any, Any]) -> list[str] | None:
    """Return the seats that a session was played with, if it says."""
    seats = session.tags.get("seats", "").split(",")
    return seats if len(seats) == session.game.players and all(seats) else None
