"""The checks that every request passes first, and the headers that every response carries."""

import re
from collections.abc import Iterable

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cardkit.web import _limits as limits

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def address_of(connection: HTTPConnection) -> str:
    """Return the address that a request came from, if the server knows it."""
    return connection.client.host if connection.client else ""


def _without_port(host: str) -> str:
    """Return the name in ``name``, ``name:8443``, ``::1`` or ``[::1]:8443``."""
    found = re.fullmatch(r"\[(.*)\](?::\d+)?|([^:]*):\d+", host)
    return (found[1] or found[2] or "" if found else host).lower()


class Guard:
    """ASGI middleware that turns away other host names, other sites' pages and floods."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = set(map(_without_port, hosts))
        self._requests = limits.Rate(limits.REQUESTS_PER_MINUTE, "requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        try:
            if scope["type"] != "lifespan":
                self._check(HTTPConnection(scope))
        except HTTPException as refused:
            is_http = scope["type"] == "http"
            app = (
                PlainTextResponse(refused.detail, refused.status_code)
                if is_http
                else WebSocketClose()
            )
        await app(scope, receive, send_with_headers)

    def _check(self, connection: HTTPConnection) -> None:
        self._requests.count(address_of(connection))
        # A hostile site can point its own name at this machine, but cannot change this header.
        host = connection.headers.get("host", "").lower()
        if _without_port(host) not in self._hosts:
            raise HTTPException(
                400,
                "This server does not answer under that host name. Its owner can add the name "
                "with --allow-host, or with the hosts argument of create_app.",
            )
        if connection.headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "Requests from other sites are refused.")
