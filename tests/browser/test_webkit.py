"""A short game in the system's WebKitGTK, which is the nearest to Safari that Linux has.

Playwright needs its own build of WebKit, so this speaks the standard protocol, WebDriver.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress

import pytest

from serving import PATIENCE, Site

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element


def eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if found := attempt():
                return found
        time.sleep(0.05)
    raise AssertionError(f"there is still no {what}")


class WebKit:
    def __init__(self, port):
        self.driver, self.session = Site(port), "/session"
        eventually(lambda: self.driver.request("GET", "/status"), "driver")
        self.session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, **fields):
        answer = self.driver.request("POST", self.session + path, json.dumps(fields))
        assert answer.status == 200, answer.text
        return answer.json["value"]

    def run(self, script, *args):
        return self.send("/execute/sync", script=script, args=args)

    def find(self, selector):
        """Wait until something that matches is there, and nothing moves."""
        script = "return !document.getAnimations().length && document.querySelector(arguments[0])"
        return eventually(lambda: self.run(script, selector), selector)

    def click(self, selector):
        self.send(f"/element/{self.find(f'{selector}:not([aria-disabled])')[ELEMENT]}/click")


@pytest.fixture
def webkit(tmp_path_factory):
    needs = "this test needs WebKitGTK and a screen: apt-get install webkit2gtk-driver xvfb xauth"
    assert shutil.which("WebKitWebDriver"), needs
    assert shutil.which("xvfb-run"), needs
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = "xvfb-run", "-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", f"--port={port}"
    home = str(tmp_path_factory.mktemp("webkit"))
    own = {"HOME": home, "TMPDIR": home, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=os.environ | own, start_new_session=True) as process:
        try:
            yield WebKit(port)
        finally:
            os.killpg(process.pid, signal.SIGTERM)  # the screen and the browser too


def test_a_short_game_is_set_up_and_played_to_its_end_in_webkit(install, webkit, site):
    install(toy="page_toys:Toy")
    webkit.send("/url", url=f"{site.url}#new/toy")
    webkit.click(".deal button")
    webkit.click(".hand.own .card:last-child")
    assert "You win" in webkit.run("return arguments[0].textContent", webkit.find(".banner h2"))

    [player] = site.table("one-pile", seed=3)
    webkit.send("/url", url=f"{site.url}#seat/{player.key}")
    while not (view := player.until_turn())["outcome"]:
        webkit.click(f"[data-revision='{view['revision']}'] .playable")
        player.until(lambda now, view=view: now["made"] > view["made"])
    webkit.find(".banner")
    assert player.view["made"] == 12  # as many as it takes if each click that can draw does
