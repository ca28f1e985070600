"""The app's addresses: the page's files, four kinds of request, and a seat's WebSocket."""

import asyncio
import functools
import html
import json
import os
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardkit import ArgumentError
from cardkit.web import _limits as limits
from cardkit.web._actions import act
from cardkit.web._catalogue import catalogue, described
from cardkit.web._folder import Folder, Place
from cardkit.web._guard import Guard, address_of
from cardkit.web._messages import Message, json_response, refusal
from cardkit.web._party import Guest, Party
from cardkit.web._room import in_thread
from cardkit.web._setup import Setup, limited_game
from cardkit.web._views import View
from cardkit.web._wording import for_players

_PAGE = Path(__file__).parent / "page"
# Stated here because Windows may call a script plain text, which a browser will not run.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NO_SUCH_PAGE = """<!doctype html><html lang="en"><title>cardkit</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="{home}page.css">
<main class="sheet"><h1>There is no page at this address</h1>
<p>If it is a link to a table, check that it was copied whole.</p><a href="{home}">All games</a>
"""
_LOOPBACK = "localhost", "127.0.0.1", "::1"
_SECONDS_TO_SEND_KEY = 10
_HEARTBEAT_SECONDS = 2.0


def create_app(
    saves: str | os.PathLike[str],
    *,
    hosts: Iterable[str] = _LOOPBACK,
    pace: float = 0.8,
) -> Starlette:
    """Return an ASGI app on which people play the installed games in their browsers.

    Run it with uvicorn, or mount it under any prefix of a Starlette or FastAPI site. It must run
    in a single process, since that is where the players at a table meet. Once it runs, a server in
    any other process is refused the same folder.

    Args:
        saves: The folder that holds each table's saved game. It is made if it is missing.
        hosts: The host names and addresses that the app answers under, on any port.
        pace: How many seconds a bot waits before it moves, so that people can follow.
    """
    if isinstance(hosts, str):
        raise ArgumentError(f"hosts is a list of names, such as [{hosts!r}]")
    hosts = list(hosts)
    shared_host = next((host for host in hosts if host not in _LOOPBACK), None)
    api = _Api(folder := Folder(Path(saves).expanduser().absolute(), pace, shared_host))
    routes: list[BaseRoute] = [
        _json_route("/api/games", api.games),
        _json_route("/api/describe", api.describe),
        _json_route("/api/tables", api.new_table),
        _json_route("/api/act", api.act),
        WebSocketRoute("/api/watch", api.watch),
        _file_route("/", _PAGE / "index.html"),
        *(_file_route(f"/{f.name}", f) for f in _PAGE.iterdir() if f.suffix in _MEDIA_TYPES),
    ]

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        folder.claim()  # a mounted app has no lifespan, and claims at its first use of a table
        try:
            yield
        finally:
            folder.release()

    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, hosts)],
        exception_handlers={404: _no_such_page},
        lifespan=lifespan,
    )
    app.state.folder = folder
    return app


def _no_such_page(request: Request, error: Exception) -> Response:
    home = html.escape(f"{request.scope.get('root_path', '')}/")
    return HTMLResponse(_NO_SUCH_PAGE.format(home=home), 404)


def _file_route(path: str, file: Path) -> Route:
    content = file.read_bytes()  # once, since a page asks for some fifty small files

    async def endpoint(request: Request) -> Response:
        return Response(content, media_type=_MEDIA_TYPES[file.suffix])

    return Route(path, endpoint)


def _json_route(path: str, answer: Callable[[Message, str], Awaitable[object]]) -> Route:
    """Return a route that takes and gives JSON. No address ever holds a key, so no log can."""

    async def endpoint(request: Request) -> Response:
        try:
            return json_response(await answer(Message(await request.body()), address_of(request)))
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            refused = refusal(error)
            return json_response({"error": refused.detail}, refused.status_code)

    return Route(path, endpoint, methods=["POST"], max_body_size=limits.BODY_BYTES)


class _Api:
    """The answers to the page's requests."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._catalogue = functools.cache(catalogue)
        self._actions = limits.Rate(limits.ACTIONS_PER_MINUTE, "actions")
        self._connections = limits.Capacity(limits.most_connections(), "connections")

    async def games(self, message: Message, address: str) -> object:
        """List the installed games."""
        return await in_thread(self._catalogue)

    async def describe(self, message: Message, address: str) -> object:
        """Describe a game with some options set, which may change its number of seats."""
        name, options = message.get("game", str), message.get("options", dict, {})
        return await in_thread(lambda: described(limited_game(name, options)))

    async def new_table(self, message: Message, address: str) -> object:
        """Deal a game, and give the host each seat's key, or None for a bot's seat."""
        setup = Setup.read(message)
        party = Party(guests=list(map(Guest, setup.are_people)))
        for seat in party.people[1:] if message.get("invite", bool, False) else ():
            party.is_waiting = party.guests[seat].is_open = True
        links = party.links(secrets.token_hex(16))
        return party.keys(await self._folder.add(setup, party, address), links)

    async def act(self, message: Message, address: str) -> object:
        """Do something in the seat that the request's key opens."""
        place = await self._folder.find(key := message.get("key", str))
        self._actions.count(key)
        try:
            return _worded(message, await act(self._folder, place, message, address), place)
        except Exception as error:
            refused = refusal(error)
            words = _worded(message, {"error": refused.detail}, place)["error"]
            raise HTTPException(refused.status_code, words) from error

    async def watch(self, socket: WebSocket) -> None:
        """Take a key, and then send what its seat sees whenever that changes."""
        await socket.accept()
        with suppress(WebSocketDisconnect):
            try:
                first = await asyncio.wait_for(socket.receive(), _SECONDS_TO_SEND_KEY)
                if first["type"] == "websocket.receive":
                    hello = Message(first.get("text") or "")
                    with self._connections.one():
                        place = await self._folder.find(hello.get("key", str))
                        await _send_views(socket, place, hello)
            except (WebSocketDisconnect, TimeoutError):
                pass
            except Exception as error:
                refused = refusal(error)
                await socket.send_json({"error": refused.detail, "status": refused.status_code})
                await socket.close()


def _worded(request: Message, data: View, place: Place) -> View:
    """Put a view or an answer into a player's words, if it is for a page that shows them."""
    return for_players(data, place.room.names) if request.get("worded", bool, False) else data


async def _send_views(socket: WebSocket, place: Place, hello: Message) -> None:
    """Send a seat its views until the browser goes."""
    has_heartbeat = hello.get("heartbeat", bool, False)
    async with place.room.watching(place.seat, place.secret) as watcher:
        # The page sends nothing after its key, so whatever is received next means goodbye.
        goodbye = asyncio.ensure_future(socket.receive())
        goodbye.add_done_callback(lambda _: watcher.wake())
        while not goodbye.done():
            view = await watcher.next_view(_HEARTBEAT_SECONDS)
            place.room.party.seat_of(place.secret)  # raises once the seat has been given up
            if view is None:
                place.room.announce()  # in time, someone is away, or the compiling is done
            if (view or has_heartbeat) and not goodbye.done():
                await socket.send_text(json.dumps(_worded(hello, view or {"beat": True}, place)))
