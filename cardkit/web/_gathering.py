"""How people come to a table, talk there, and leave it."""

import re
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException

from cardkit import ArgumentError
from cardkit.web import _limits as limits
from cardkit.web._catalogue import usual_bot_for
from cardkit.web._messages import Message
from cardkit.web._party import Guest, Party, digest
from cardkit.web._saved_table import AnyTable
from cardkit.web._setup import HUMAN

_SECRET = re.compile(r"[\w-]{32,80}", re.ASCII)
# Spaces, control characters, and the marks that turn the direction of text.
_NOT_TEXT = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def join(message: Message, table: AnyTable, party: Party) -> None:
    """Give an open seat to whoever has the secret that their own browser drew."""
    seat, secret = message.get("seat", int), message.get("secret", str)
    if not _SECRET.fullmatch(secret):
        raise ArgumentError("a seat's secret has from 32 to 80 letters and digits")
    if digest(secret) in party.digests:
        if party.seat_of(secret) != seat:
            raise HTTPException(409, "that secret is in use at this table")
        return  # the request has come again
    if not party.is_waiting:
        raise HTTPException(409, "the game has started, but you can watch")
    if seat not in party.people or not party.seated[seat].is_open:
        raise HTTPException(409, "someone has just taken that seat")
    rename(seat, message.get("name", str), table, party)
    party.clear(seat, Guest(is_person=True))
    party.admit(secret, seat)


def rename(seat: int, name: str, table: AnyTable, party: Party) -> None:
    """Give a person a name."""
    table.rename(seat, name)
    if not table.names[seat]:
        raise ArgumentError("a name cannot be empty")


def arrive(seat: int, table: AnyTable, party: Party) -> None:
    """Put a person in their seat, which may be open or have a bot standing in."""
    party.seated[seat].is_open = party.seated[seat].has_left = False
    table.reseat(seat, HUMAN)


def start(about: dict[str, Any], message: Message, table: AnyTable, party: Party) -> None:
    """End the wait, and give each open seat to a bot with the first of the names that is free."""
    if (bot := message.get("bot", str, about["usual_bot"])) not in about["bots"]:
        raise ArgumentError(f"a bot is one of: {', '.join(about['bots'])}")
    players = [
        "" if guest.is_open else who for guest, who in zip(party.seated, table.seats, strict=True)
    ]
    for seat in (seat for seat, who in enumerate(players) if not who):
        party.clear(seat, Guest(is_person=False))
        table.reseat(
            seat, usual_bot_for(seat, about, players) if bot == about["usual_bot"] else bot
        )
        table.rename(seat, "")
        for name in message.get("names", list, []):
            with suppress(ArgumentError):
                table.rename(seat, table.names[seat] or name)
    party.is_waiting = False


def leave(seat: int, about: dict[str, Any], table: AnyTable, party: Party) -> None:
    """Hand a seat to a bot or, before the start, open it to someone else."""
    if not party.is_waiting:
        if len(party.people) == 1:
            raise HTTPException(403, "no one else is here to play on: your game will wait for you")
        party.seated[seat].has_left, party.seated[seat].wants_rematch = True, False
        table.reseat(seat, usual_bot_for(seat, about, table.seats))
    elif seat == party.host:
        raise HTTPException(403, "the host cannot leave before the start, but can close the table")
    else:
        party.clear(seat, Guest(is_person=True, is_open=True))
        table.rename(seat, "")


def say(seat: int, message: Message, table: AnyTable, party: Party) -> None:
    """Add a line to the chat."""
    text = _NOT_TEXT.sub(" ", message.get("text", str)).strip()
    if not 0 < len(text) <= limits.CHAT_LENGTH:
        raise ArgumentError(f"a message has from 1 to {limits.CHAT_LENGTH} characters")
    name = table.names[seat] or f"Seat {seat}"
    line = {"id": message.get("id", str), "seat": party.number(seat), "name": name, "text": text}
    party.chat = [*party.chat, line][-limits.CHAT_LINES :]
