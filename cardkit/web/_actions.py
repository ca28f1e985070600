"""What a person can do at a table."""

import asyncio
from collections.abc import Callable
from functools import partial

from starlette.exceptions import HTTPException

from cardkit import ArgumentError, IllegalMoveError, Table, review
from cardkit.web import _gathering as gathering
from cardkit.web import _limits as limits
from cardkit.web._catalogue import usual_bot_for
from cardkit.web._folder import Folder, Place
from cardkit.web._messages import Message, games_own_code
from cardkit.web._party import Party
from cardkit.web._rematch import deal_if_agreed, latest
from cardkit.web._room import Room, in_thread
from cardkit.web._saved_table import AnyTable, Change, SavedTable
from cardkit.web._setup import HUMAN
from cardkit.web._views import ORDERS, View, arranged


async def act(folder: Folder, place: Place, message: Message, address: str) -> View:
    """Carry out a request, and return the answer to it."""
    room, seat, action = place.room, place.seat, message.get("action", str)
    if action == "latest":
        return {"table": await latest(folder, place)}
    if seat is None:
        if action != "join":
            raise HTTPException(403, "you are only watching this table")
        await room.change(place.secret, partial(gathering.join, message))
        return {"key": f"{place.table}.{message.get('secret', str)}"}
    saved = await room.opened()
    room.audience.hear_from(seat)
    settle, is_shared = partial(_settle, place, message), len(saved.party.people) > 1
    match action:
        case "rename":
            return await settle(partial(gathering.rename, seat, message.get("name", str)))
        case "chat":
            folder.chat_lines.count((place.table, seat))
            return await settle(partial(gathering.say, seat, message))
        case "sort":
            if (by := message.get("by", str)) not in ORDERS:
                raise ArgumentError("a hand is sorted by suit or by rank")
            return await settle(lambda _, party: setattr(party.seated[seat], "order", by))
        case "leave":
            answer = await settle(partial(gathering.leave, seat, saved.about))
            if any(guest.wants_rematch for guest in saved.party.guests):
                await deal_if_agreed(folder, place, address, now=False)
            return answer
        case "back":
            return await settle(partial(gathering.arrive, seat))
        case "again":
            if is_shared:
                await settle(partial(_agree, seat, message.get("on", bool, True)))
            now = message.get("now", bool, False)
            return {"table": await deal_if_agreed(folder, place, address, now=now)}
        case "start" | "close" | "hints" | "links" if seat != saved.party.host:
            raise HTTPException(403, "only the host can do that")
        case "start":
            return await settle(partial(gathering.start, saved.about, message))
        case "close":
            return await settle(partial(_close, saved.about, message))
        case "hints":
            return await settle(
                lambda _, party: setattr(party, "hints_on", message.get("on", bool))
            )
        case "links":
            return await _links(folder, place)
    if saved.party.is_waiting:
        raise HTTPException(403, "the game has not started yet")
    return await _play(folder, place, seat, saved, message)


async def _play(
    folder: Folder, place: Place, seat: int, saved: SavedTable, message: Message
) -> View:
    """Carry out a request that is about the game itself."""
    room, settle = place.room, partial(_settle, place, message)

    async def change(action: Change) -> View:
        return {"revision": await room.change(place.secret, action, message.get("revision", int))}

    async def on_table(action: Callable[[AnyTable], object]) -> View:
        return await change(lambda table, _: action(table))

    match message.get("action", str):
        case "play":
            return await change(partial(_move, seat, message.get("move", str)))
        case "choose":
            return await settle(partial(_choose, seat, message))
        case "explain":
            return await on_table(partial(_explain, seat, message.get("move", str)))
        case "hint":
            if (by := message.get("by", str)) not in saved.views[seat]["hints"]:
                raise ArgumentError("this table does not offer that hint")
            advise = partial(saved.table.seat(seat).hint, early=message.get("early", bool, False))
            with room.slow_requests.one(), folder.slow_requests.one():
                hint = await in_thread(advise, by)
            return {"move": None if hint.move is None else str(hint.move), "text": hint.text}
        case "look_back":
            with folder.slow_requests.one():
                moments = await in_thread(saved.table.seat(seat).look_back)
            return {"moments": [arranged(dict(m), saved.views[seat]["order"]) for m in moments]}
        case "hand_over":
            return await settle(_handing_over(room, saved, message.get("seat", int), seat))
        case "resign":
            return await settle(lambda table, _: None if table.ending() else table.resign(seat))
        case _ if len(saved.party.people) > 1:
            raise HTTPException(403, "that cannot be done where several people play")
        case "undo":
            return await on_table(Table.undo)
        case "redo":
            return await on_table(Table.redo)
        case "rewind":
            return await on_table(lambda table: table.rewind(message.get("made", int)))
        case "safe_moves" | "forced_moves" as switch:
            return await on_table(lambda table: setattr(table, switch, message.get("on", bool)))
        case "finish":
            with room.slow_requests.one(), folder.slow_requests.one():
                return await change(_finish)
        case "review":
            with room.slow_requests.one(), folder.slow_requests.one():
                return await _review(room, saved.table)
    raise ArgumentError("there is no such action")


async def _settle(place: Place, message: Message, action: Change) -> View:
    """Make a change that needs no revision. A request with an ``id`` is carried out only once."""
    if len(request := message.get("id", str, "")) > limits.ID_LENGTH:
        raise ArgumentError(f"a request's id has up to {limits.ID_LENGTH} characters")

    def once(table: AnyTable, party: Party) -> None:
        if not (request and party.is_repeat(f"{place.seat} {request}")):
            action(table, party)

    return {"revision": await place.room.change(place.secret, once)}


def _move(seat: int, text: str, table: AnyTable, party: Party) -> None:
    if party.assisted_from is not None and table.seat(seat).made <= party.assisted_from:
        party.assisted_from = None  # every move that the solver made has been taken back
    table.seat(seat).play(text)


def _choose(seat: int, message: Message, table: AnyTable, party: Party) -> None:
    """Make or withdraw an early choice. Only the table knows which revisions it is good for."""
    move = message.get("move", str) if message.has("move") else None
    table.seat(seat).choose(move, revision=message.get("revision", int))


def _explain(seat: int, text: str, table: AnyTable) -> None:
    """Raise the game's reason against a drop that the page found no move for.

    The text may still fit a move, such as that of an equal card in another pile. Raising takes
    that move back.
    """
    try:
        table.seat(seat).play(text)
    except IllegalMoveError as error:
        if not error.reason.startswith(("the legal moves are", "it could be")):
            raise
    raise IllegalMoveError("that card cannot go there")


def _finish(table: AnyTable, party: Party) -> None:
    made = table.seat(0).made
    party.assisted_from = made if party.assisted_from is None else min(made, party.assisted_from)
    table.finish()


def _agree(seat: int, is_wanted: bool, table: AnyTable, party: Party) -> None:
    if not table.ending():
        raise HTTPException(403, "this game is not over yet")
    party.seated[seat].wants_rematch = is_wanted


def _close(about: View, message: Message, table: AnyTable, party: Party) -> None:
    gathering.start(about, message, table, party)
    if not table.ending():
        table.close()


def _handing_over(room: Room, saved: SavedTable, seat: int, asker: int) -> Change:
    """Return the change that gives an absent person's seat to a bot."""
    is_done = seat in saved.views and saved.views[seat]["seats"][seat] != HUMAN
    if seat == asker or not (is_done or seat in room.away()):
        raise HTTPException(403, "a bot can only take the seat of someone who is away")
    bot = usual_bot_for(seat, saved.about, saved.views[asker]["seats"])
    return lambda table, _: None if is_done else table.reseat(seat, bot)


async def _links(folder: Folder, place: Place) -> View:
    """Return each seat's key and the invitation, and where others can use them."""
    secrets: dict[int | None, str] = {}
    await place.room.change(place.secret, lambda _, p: secrets.update(p.links(place.secret)))
    party = (await place.room.opened()).party
    return {
        "keys": party.keys(place.table, secrets),
        "invitation": f"{place.table}.{secrets[None]}" if len(party.guests) > 1 else None,
        "is_local": folder.shared_host is None,
        "host": folder.shared_host,
    }


async def _review(room: Room, table: AnyTable) -> View:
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
