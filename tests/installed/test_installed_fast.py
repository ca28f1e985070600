"""Run by the ``package`` session, on an install with the extra ``fast`` alone."""

import os
import subprocess
import sys
from pathlib import Path

CLOCK = Path(__file__).parents[2] / "examples/clock_solitaire.py"


def run(*command):
    """Run a command as it would be run with this Python's environment activated."""
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(command, capture_output=True, text=True, check=True, env=env)


def test_the_readmes_first_command():
    assert "Games played: 10" in run(CLOCK, "normal", "10").stdout


def test_a_long_run_and_a_search_ask_for_no_extra():
    games = run(CLOCK, "silent", "1e5", "--seed", "1")
    search = run("cardkit", "solve", "pyramid", "--seed", "1")
    assert "Score  0: 7726 (" in games.stdout
    assert search.stdout.split()[0] in ("solvable", "unsolvable")
    assert "[fast]" not in games.stderr + search.stderr
