import errno
import os
from functools import partial
from unittest.mock import patch

import pytest

import web_toys
from cardkit.web import create_app
from serving import serving


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture(scope="module")
def server():
    """Run one server for many tests, since stopping one takes a while."""

    async def current_app(scope, receive, send):
        await server.app(scope, receive, send)

    with serving(current_app) as server:
        yield server


@pytest.fixture
def start(server, saves):
    """Start the app afresh on the same folder, with nothing in its memory."""

    def start(pace=0, **arguments):
        server.sockets.close()
        server.app = create_app(saves, pace=pace, **arguments)
        return server

    yield start
    server.sockets.close()


@pytest.fixture
def site(start):
    return start()


@pytest.fixture
def bid(install):
    """Install the toy game, whose bot ``ponderous`` thinks until ``may_move`` is set."""
    install(bid="web_toys:Bid")
    web_toys.is_thinking.clear()
    web_toys.may_move.clear()
    yield web_toys
    web_toys.may_move.set()


@pytest.fixture
def full_disk():
    """Return a context manager within which no save can be written."""
    return partial(patch, "os.fsync", side_effect=OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
