"""What a person can do at a table."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException

from cardkit import ArgumentError, IllegalMoveError, Table, review
from cardkit.web._folder import Folder, Place
from cardkit.web._messages import Message, games_own_code
from cardkit.web._room import Room, in_thread
from cardkit.web._saved_table import (
    ASSISTED,
    DIGESTS,
    NEXT_TABLE,
    NO_HINTS,
    AnyTable,
    SavedTable,
    digest,
    secrets_from,
)
from cardkit.web._setup import HUMAN


async def act(folder: Folder, place: Place, message: Message, address: str) -> object:
    """Carry out a seat's request, and return the answer to it."""
    room, seat = place.room, place.seat
    saved = await room.opened()
    room.audience.hear_from(seat)

    async def change(action: Callable[[AnyTable], object]) -> object:
        return {"revision": await room.change(seat, action, message.get("revision", int))}

    async def settle(action: Callable[[AnyTable], object]) -> object:
        """Make a change that needs no revision, since it does no harm late or twice."""
        return {"revision": await room.change(seat, action)}

    match message.get("action", str):
        case "play":
            return await change(lambda table: table.seat(seat).play(message.get("move", str)))
        case "choose":
            return await settle(partial(_choose, seat, message))
        case "explain":
            return await change(partial(_explain, seat, message.get("move", str)))
        case "hint":
            if (by := message.get("by", str)) not in saved.views[seat]["hints"]:
                raise ArgumentError("this table does not offer that hint")
            advise = partial(saved.table.seat(seat).hint, early=message.get("early", bool, False))
            with room.slow_requests.one(), folder.slow_requests.one():
                hint = await in_thread(advise, by)
            return {"move": None if hint.move is None else str(hint.move), "text": hint.text}
        case "rename":
            return await settle(partial(_rename, seat, message.get("name", str)))
        case "hand_over":
            return await settle(_handing_over(room, saved, message.get("seat", int), seat))
        case "back":
            return await settle(lambda table: table.reseat(seat, HUMAN))
        case "resign":
            return await settle(lambda table: None if table.ending() else table.resign(seat))
        case "again":
            return {"table": await _deal_again(folder, room, seat, address)}
        case "latest":
            return {"table": await _latest(folder, place)}
        case "close" | "hints" | "links" if seat != saved.setup.host:
            raise HTTPException(403, "only the host can do that")
        case "close":
            return await settle(lambda table: None if table.ending() else table.close())
        case "hints":
            return await settle(_tagging(NO_HINTS, "" if message.get("on", bool) else "yes"))
        case "links":
            return {"keys": await _links(place, saved)}
        case _ if len(saved.setup.people) > 1:
            raise HTTPException(403, "that cannot be done where several people play")
        case "undo":
            return await change(Table.undo)
        case "redo":
            return await change(Table.redo)
        case "rewind":
            return await change(lambda table: table.rewind(message.get("made", int)))
        case "safe_moves" | "forced_moves" as switch:
            return await change(lambda table: setattr(table, switch, message.get("on", bool)))
        case "finish":
            with room.slow_requests.one(), folder.slow_requests.one():
                return await change(_finish)
        case "review":
            with room.slow_requests.one(), folder.slow_requests.one():
                return await _review(room, saved.table)
    raise ArgumentError("there is no such action")


def _tagging(tag: str, text: str) -> Callable[[AnyTable], object]:
    return lambda table: table.session.tags.update({tag: text})


def _rename(seat: int, name: str, table: AnyTable) -> None:
    table.rename(seat, name)
    if not table.names[seat]:
        raise ArgumentError("a name cannot be empty")


def _choose(seat: int, message: Message, table: AnyTable) -> None:
    """Make or withdraw an early choice. Only the table knows which revisions it is good for."""
    move = message.get("move", str) if message.has("move") else None
    table.seat(seat).choose(move, revision=message.get("revision", int))


def _explain(seat: int, text: str, table: AnyTable) -> None:
    """Raise the game's reason against a drop that the page found no move for.

    The text may still fit a move, such as that of an equal card in another pile. Raising takes
    that move back.
    """
    table.seat(seat).play(text)
    raise IllegalMoveError("that card cannot be moved like that")


def _finish(table: AnyTable) -> None:
    table.finish()
    table.session.tags[ASSISTED] = "yes"


def _handing_over(
    room: Room, saved: SavedTable, seat: int, asker: int
) -> Callable[[AnyTable], object]:
    """Return the change that gives an absent person's seat to the game's usual bot."""
    is_done = seat in saved.views and saved.views[seat]["seats"][seat] != HUMAN
    if seat == asker or not (is_done or seat in room.away()):
        raise HTTPException(403, "a bot can only take the seat of someone who is away")
    return lambda table: None if is_done else table.reseat(seat, saved.about["usual_bot"])


async def _links(place: Place, saved: SavedTable) -> list[str | None]:
    """Return each seat's key, or ``None`` for a bot's seat."""
    secrets = secrets_from(place.secret, saved.setup.people)
    # At a table from an earlier release these are new links, which work beside the old ones.
    digests = saved.digests | {digest(secret): seat for seat, secret in secrets.items()}
    if digests != saved.digests:
        await place.room.change(place.seat, _tagging(DIGESTS, json.dumps(digests)))
    return saved.setup.keys(place.table, secrets)


async def _deal_again(folder: Folder, room: Room, seat: int, address: str) -> str:
    """Return a new table that the same secrets open. Friends who ask all get the same one."""
    async with room.dealing_again:
        saved = await room.opened()
        view, is_shared = saved.views[seat], len(saved.setup.people) > 1
        if is_shared and not view["outcome"]:
            raise HTTPException(403, "this game is not over yet")
        setup = saved.setup.again(view["safe_moves"])
        name: str = view["next"] or await folder.add(setup, saved.digests, address, saved.table)
        if is_shared:
            await room.change(seat, _tagging(NEXT_TABLE, name))
        return name


async def _latest(folder: Folder, place: Place) -> str:
    """Return the newest of the tables that have followed this one."""
    while following := (await place.room.opened()).views[place.seat]["next"]:
        place = await folder.find(f"{following}.{place.secret}")
    return place.table


async def _review(room: Room, table: AnyTable) -> dict[str, Any]:
    """Review a patience, and announce the progress."""
    loop = asyncio.get_running_loop()

    def report(share: float) -> None:
        loop.call_soon_threadsafe(partial(room.announce, progress=share))

    try:
        with games_own_code():
            found = await in_thread(review, table.session, report)
    finally:
        room.announce(progress=None)
    better_move = None if found.better_move is None else str(found.better_move)
    return {"text": str(found), "rewind_to": found.rewind_to, "move": better_move}
