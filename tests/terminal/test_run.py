import errno
import sys

import pytest

from cardkit.terminal import run
from programs import python


def test_what_was_printed_before_a_system_error_is_kept():
    code = "from cardkit.terminal import run; run(lambda: print('so far') or open('no/such'))"
    done = python("-c", code, PYTHONUNBUFFERED="")
    assert (done.returncode, done.stdout, "no/such" in done.stderr) == (1, "so far\n", True)


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(platform, status, monkeypatch):
    def main():
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(SystemExit) as stop:
        run(main)
    assert stop.value.code == status


def test_a_save_that_is_terminated_leaves_no_draft(tmp_path):
    code = (
        "import cardkit as c, os, signal; from cardkit.terminal import run\n"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)\n"
        f"run(lambda: c.Session(c.load_game('clock')).save({str(tmp_path / 'game.json')!r}))"
    )
    assert (python("-c", code).returncode, list(tmp_path.iterdir())) == (143, [])


DROPPED = "class Dropping:\n def __del__(self): signal.raise_signal({})\n"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("Dropping(); [time.sleep(0.01) for _ in range(3000)]", 130),
        ("Dropping(); [time.sleep(0.01) for _ in range(3000)]", 143),
        ("Dropping(); raise RuntimeError('no compiled object yet')", 130),
        ("sys.excepthook(KeyboardInterrupt, KeyboardInterrupt(), None); import nothing", 130),
        ("raise SystemError from KeyboardInterrupt()", 130),
    ],
)
def test_an_interrupt_that_is_dropped_or_garbled_still_ends_the_program_quietly(body, status):
    code = (
        "import signal, sys, time; from cardkit.terminal import run\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"{DROPPED.format(status - 128)}def main(): {body}\nrun(main)"
    )
    done = python("-c", code)
    assert (done.returncode, done.stderr.strip()) == (status, "")
