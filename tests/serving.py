"""Runs the web app on loopback, and talks to it as the page does."""

import http.client
import json
import re
import resource
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from unittest.mock import patch

import uvicorn
from websockets.sync.client import connect

PATIENCE = 60  # seconds before a hung server fails its test


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def refusal(self):
        return self.status, self.json["error"]


class Site:
    """A running server. Closing it closes the connections that were made through it."""

    def __init__(self, port, prefix="", host="127.0.0.1"):
        self.host, self.port, self.prefix = host, port, prefix
        self.url = f"http://{host}:{port}{prefix}/"
        self.sockets = ExitStack()

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.host, self.port, timeout=PATIENCE)
        try:
            connection.request(method, self.prefix + path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def post(self, route, **fields):
        return self.request("POST", f"/api/{route}", json.dumps(fields))

    def connect(self, **options):
        address = f"ws://{self.host}:{self.port}{self.prefix}/api/watch"
        return self.sockets.enter_context(connect(address, proxy=None, max_queue=None, **options))

    def keys(self, game, seats=("human",), seed=None, **fields):
        """Set a table up, and return each seat's key."""
        deal = {} if seed is None else {"deal": "seed", "number": str(seed)}
        answer = self.post("tables", game=game, seats=seats, **deal, **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def table(self, *args, **fields):
        """Set a table up, and return a connected player for each person's seat."""
        return [Player(self, key) for key in self.keys(*args, **fields) if key]


class Player:
    """One tab at one seat. ``view`` is the last message that it has read."""

    def __init__(self, site, key, **hello):
        self.site, self.key, self.table = site, key, key.partition(".")[0]
        self.received = []  # the text of every message and answer
        self.socket = site.connect()
        self.socket.send(json.dumps({"key": key, **hello}))
        self.read()

    def read(self):
        self.received.append(self.socket.recv(PATIENCE))
        self.view = json.loads(self.received[-1])

    def until(self, is_wanted):
        while not is_wanted(self.view):
            self.read()
        return self.view

    def until_turn(self):
        return self.until(lambda view: view["moves"] or view["outcome"])

    def ask(self, action, **fields):
        fields = {"revision": self.view.get("revision", 0), **fields}
        answer = self.site.post("act", key=self.key, action=action, **fields)
        self.received.append(answer.text)
        return answer

    def do(self, action, **fields):
        """Ask for a change, which must be allowed, and return the view that shows it."""
        answer = self.ask(action, **fields)
        assert answer.status == 200, answer.text
        return self.until(lambda view: view["revision"] >= answer.json["revision"])

    def set(self, action, **fields):
        """Ask for a change that is no move, which must be allowed, and return the answer."""
        answer = self.ask(action, **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def play(self, move=None):
        """Make that move, or else the first legal one, once it is this seat's turn."""
        moves = self.until_turn()["moves"]
        return self.do("play", move=move or moves[0]["text"])


@contextmanager
def serving(app, prefix="", port=0):
    """Run an ASGI app under uvicorn, in a thread of this process. It compiles nothing unasked."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="info", lifespan="off"))
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        site = Site(listener.getsockname()[1], prefix)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            with site.sockets, patch("cardkit.web._compiling.rehearse"):
                yield site
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def serve_command(saves, *flags, open_files=None):
    """Run ``cardkit serve`` as a process, and yield its site and the process."""

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if open_files:
            resource.setrlimit(resource.RLIMIT_NOFILE, open_files)

    command = "-m", "cardkit", "serve", "--no-browser", "--port", "0", "--saves", saves, *flags
    with subprocess.Popen(
        [sys.executable, *map(str, command)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=prepare,
    ) as process:
        try:
            line = process.stdout.readline()
            found = re.search(r"http://(.*?):(\d+)/", line)
            assert found, line + process.stdout.read()
            site = Site(int(found[2]), host=found[1])
            with site.sockets:
                yield site, process
        finally:
            process.kill()
