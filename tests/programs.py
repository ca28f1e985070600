"""Runs real processes, on pipes or on a terminal."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyte

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"
CLOCK = str(ROOT / "examples/clock_solitaire.py")
ONE_PILE = str(ROOT / "examples/one_pile_solitaire.py")
CARDKIT = ("-m", "cardkit")
SAMPLE_DECK = "0 2 0 3 2 3 3 2 1 0 0 1 1 1 2 3"
PATIENCE = 120  # seconds before a hung program fails its test


def python(*args, typed="", **env):
    return subprocess.run(
        [sys.executable, *map(str, args)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | env,
        timeout=PATIENCE,
    )


def register(folder, package, games):
    """Write what an installer would, for a package that offers these games."""
    info = folder / f"{package.replace('-', '_')}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in games.items()]
    (info / "entry_points.txt").write_text("\n".join(["[cardkit.games]", *lines]))


def _heed_signals():
    """Undo what ``nohup`` and a shell's ``&`` pass on, which is to ignore these signals."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    """A Python program on a pseudo-terminal, in a process group of its own."""

    def __init__(self, *args, size=(80, 24), **env):
        self.fd, theirs = os.openpty()
        self.screen = pyte.Screen(*size)
        self.emulator = pyte.ByteStream(self.screen)
        self._set_size(*size)
        no_size = {"COLUMNS": "", "LINES": ""}
        self.process = subprocess.Popen(
            [sys.executable, *map(str, args)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | no_size | env,
            start_new_session=True,
            preexec_fn=_heed_signals,
        )
        os.close(theirs)
        self.data, self.read_to = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.fd)

    @property
    def text(self):
        return self.data.decode(errors="replace").replace("\r\n", "\n")

    def expect(self, pattern):
        while not (found := re.compile(pattern).search(self.text, self.read_to)):
            assert self._read(), f"ended without {pattern!r}:\n{self.text}"
        self.read_to = found.end()

    def answer(self, prompt, line):
        self.expect(re.escape(prompt))
        os.write(self.fd, f"{line}\n".encode())

    def look(self, prompt="> "):
        """Wait for a prompt, and return the lines that a person would see."""
        self.expect(f"\n{re.escape(prompt)}$")
        return [line.rstrip() for line in self.screen.display]

    def type(self, line, prompt="> "):
        os.write(self.fd, f"{line}\n".encode())
        return self.look(prompt)

    def resize(self, columns, lines):
        """Send no SIGWINCH: that is how it looks to a program that the signal came too soon for."""
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)

    def _set_size(self, columns, lines):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def until_reading(self):
        """Wait until it waits for a key. Python misses a signal between a prompt and its read."""
        deadline = time.monotonic() + PATIENCE
        while psutil.Process(self.process.pid).status() != psutil.STATUS_SLEEPING:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def interrupt(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def finish(self):
        """Return the exit status once every process, workers included, has left the terminal."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline
        return self.process.wait(PATIENCE)

    def _read(self):
        assert select.select([self.fd], [], [], PATIENCE)[0], f"it hangs:\n{self.text}"
        try:
            more = os.read(self.fd, 65536)
        except OSError:
            return False
        self.data += more
        self.emulator.feed(more)
        return bool(more)
