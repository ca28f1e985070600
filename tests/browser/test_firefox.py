"""A short game in the system's Firefox.

Playwright needs its own build of Firefox, so this speaks the standard protocol, WebDriver BiDi.
"""

import json
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from serving import PATIENCE


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def find(self, selector):
        """Wait until something that matches is there, and nothing moves."""
        expression = f"!document.getAnimations().length && document.querySelector({selector!r})"
        target, deadline = {"context": self.context}, time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            found = self.send(
                "script.evaluate", expression=expression, target=target, awaitPromise=False
            )
            if found["result"]["type"] == "node":
                return found["result"]
            time.sleep(0.05)
        raise AssertionError(f"the page never shows {selector}")

    def click(self, selector):
        origin = {"type": "element", "element": self.find(f"{selector}:not([aria-disabled])")}
        actions = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", context=self.context, actions=[mouse])


@pytest.fixture
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "this test needs Firefox on the PATH: apt-get install firefox-esr"
    profile = tmp_path_factory.mktemp("firefox")
    command = path, "--headless", "--profile", profile, "--remote-debugging-port", "0"
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "ws://" in line).split()[-1]
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_short_game_is_played_to_its_end_in_firefox(firefox, site):
    [player] = site.table("one-pile", seed=3)
    url = f"{site.url}#seat/{player.key}"
    firefox.send("browsingContext.navigate", context=firefox.context, url=url, wait="complete")
    while not (view := player.until_turn())["outcome"]:
        firefox.click(f"[data-revision='{view['revision']}'] .playable")
        player.until(lambda now, view=view: now["made"] > view["made"])
    firefox.find(".banner")
    assert player.view["made"] == 12  # as many as it takes if each click that can draw does
