"""``cardkit serve``."""

import ipaddress
import logging
import os
import re
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from cardkit._command.shared_flags import game_name
from cardkit._play.registry import Plugins, load_game
from cardkit.terminal import Parser
from cardkit.terminal._arguments import number

_EXTRA = "starlette", "uvicorn", "websockets", "ifaddr", "filelock"
_LOOPBACK = ["localhost", "127.0.0.1", "::1"]
_EVERY_ADDRESS = "0.0.0.0", "::"


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add = parser.add_argument
    add(
        "game",
        metavar="GAME",
        nargs="?",
        help="open the page at this game, which may be my_game.py",
    )
    add("--host", default="127.0.0.1", help="the address to listen on; 0.0.0.0 lets friends in")
    add("--port", type=number(0, 65535), default=8000, metavar="N", help="(default: 8000)")
    add("--saves", default="~/.cardkit/tables", metavar="FOLDER", help="(default: %(default)s)")
    add("--no-browser", action="store_true", help="do not open a browser")
    explained = "also answer under this host name, such as a proxy's"
    add("--allow-host", action="append", default=[], metavar="NAME", help=explained)


def main(parser: Parser, args: Namespace) -> None:
    """Serve the games until Ctrl-C."""
    if not all(map(find_spec, _EXTRA)):
        parser.error("this needs the extra 'web': run pip install '.[web]' in cardkit's folder")
    import uvicorn

    from cardkit.web import _limits, create_app
    from cardkit.web._messages import FolderInUseError

    for name in args.allow_host:
        if not re.fullmatch(r"[\w.:\[\]-]+", name):
            parser.error(f"--allow-host takes one name, such as cards.example.org, not {name!r}")
    game = None if args.game is None else load_game(game_name(args.game)).name
    page = "" if game is None else f"#new/{quote(game)}"
    _allow_open_files(4 * _limits.CONNECTIONS)
    addresses = _addresses(args.host)
    machine = socket.gethostname()
    hosts = [*addresses, *_LOOPBACK, machine, f"{machine}.local", *args.allow_host]
    saves = Path(os.path.expanduser(args.saves))  # noqa: PTH111 - Path raises on an unknown ~name
    try:
        app = create_app(saves, hosts=hosts)
        app.state.folder.shared_host = _shared_host([*args.allow_host, *addresses])
        app.state.folder.claim()
    except FolderInUseError as error:
        parser.error(f"{error}: play there, stop it, or give this one another folder with --saves")
    except OSError as error:
        parser.error(f"--saves: cannot use {saves} as a folder: {error.strerror or error}")
    with _listener(parser, args.host, args.port) as listener:
        port = listener.getsockname()[1]
        urls = [f"http://{f'[{a}]' if ':' in a else a}:{port}/{page}" for a in addresses]
        print(f"Playing at {' and '.join(urls)}")
        for note in _notes(args.game, game):
            print(note)
        print(f"Games are saved in {saves}. Ctrl-C stops the server.", flush=True)
        if not args.no_browser:  # in a thread, since a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=urls[:1], daemon=True).start()
        # A bot that is thinking keeps Python's lock this long each time that a request wants it.
        sys.setswitchinterval(0.0002)
        config = uvicorn.Config(
            app,
            log_level="warning",
            limit_concurrency=2 * _limits.CONNECTIONS,
            ws_max_size=_limits.BODY_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=10,  # so that a friend whose connection has died is soon away
            ws_ping_timeout=10,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        # Stopping cancels any hint or search, which loses nothing, but would be logged as a crash.
        logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)
        server.run([listener])


def _shared_host(hosts: list[str]) -> str | None:
    """Return the first of these names and addresses that another computer could use."""
    return next((h for h in hosts if h not in _LOOPBACK and not h.startswith("127.")), None)


def _notes(given: str | None, game: str | None) -> list[str]:
    """Say which games are not what their names suggest, or will not be there next time."""
    plugins = Plugins()
    notes = [f"Note: {plugins.replacement(name)}." for name in sorted(plugins.replaced)]
    if given != game:
        notes.append(f"Tables of {game} open only while the server is given {given}.")
    return notes


def _allow_open_files(wanted: int) -> None:
    """Raise the limit on open files as far as the system lets it. A Mac starts at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < most:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _addresses(host: str) -> list[str]:
    """Return the addresses at which a browser can reach a server that listens on this one."""
    import ifaddr

    if host not in _EVERY_ADDRESS:
        return [host]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    found = [ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in own]
    usable = [ip for ip in found if ip.version == ipaddress.ip_address(host).version]
    return [str(ip) for ip in usable if not (ip.is_loopback or ip.is_link_local)] or ["localhost"]


def _listener(parser: Parser, host: str, port: int) -> socket.socket:
    """Start listening now, so that a busy port is a plain error and the browser finds a server."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        parser.error(f"cannot listen on {host}, port {port}; try another --host or --port: {error}")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # send small answers at once
    return listener
