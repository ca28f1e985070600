"""Run by the ``package`` session, outside the checkout, on a real install without ``fast``."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import cardkit

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"


def run(*command, typed=""):
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=True)


def test_this_is_the_installed_package():
    assert Path(cardkit.__file__).is_relative_to(sys.prefix)
    assert Path(cardkit.__file__).with_name("py.typed").exists()
    assert find_spec("numba") is None


def test_the_main_job():
    out = run(ROOT / "examples/clock_solitaire.py", "normal", "10").stdout
    assert (out.count(" steps\n"), out.splitlines()[-15]) == (10, "Games played: 10")


def test_the_scripts_match_their_transcripts():
    clock = ROOT / "examples/clock_solitaire.py", "verbose", "--deck-file", DATA / "clock-deck.txt"
    assert run(*clock).stdout == (DATA / "clock-verbose.txt").read_text()
    one_pile = ROOT / "examples/one_pile_solitaire.py", "--deck", "0203233210011123"
    assert "you " in run(*one_pile, typed="1\n2\n" * 20).stdout.splitlines()[-1]


def test_a_long_run_without_the_extra_counts_the_same_and_says_how_to_speed_up():
    done = run(ROOT / "examples/clock_solitaire.py", "silent", "1e5", "--seed", "1")
    assert "Score  0: 7726 (" in done.stdout
    assert (done.stderr.count("\n"), done.stderr.count(".[fast]")) == (1, 1)


def test_every_command_on_a_strangers_game(tmp_path):
    file = tmp_path / "game.json"
    assert re.search("crazy-eights +2 players", run("cardkit", "list").stdout)
    run(
        "cardkit",
        "play",
        "crazy-eights",
        "--seed",
        "1",
        "--save",
        file,
        typed="1\nundo\nredo\nquit\n",
    )
    assert "Game over" in run("cardkit", "play", "--resume", file, typed="1\n" * 500).stdout
    assert "Game over" in run("cardkit", "replay", file).stdout
    flags = "--games", "20", "--bot", "monte-carlo", "--bot", "random", "--workers", "2", "--json"
    assert sum(json.loads(run("cardkit", "simulate", "crazy-eights", *flags).stdout)["wins"]) == 20
    assert "passed" in run("cardkit", "check", "crazy-eights", "--games", "5", "--seed", "1").stdout
    refused = subprocess.run(["cardkit", "solve", "crazy-eights"], capture_output=True, text=True)
    assert (refused.returncode, "2 players" in refused.stderr) == (2, True)


def test_a_patience_is_solved_without_the_extra_which_is_named_once():
    done = run("cardkit", "solve", "freecell", "--ms-deal", "1")
    assert (done.stdout.split()[0], done.stderr.count(".[fast]")) == ("solvable", 1)


def test_serve_names_the_extra_that_it_needs():
    refused = subprocess.run(["cardkit", "serve"], capture_output=True, text=True)
    assert (refused.returncode, "'.[web]'" in refused.stderr) == (2, True)


def test_the_example_of_a_plugin_with_a_dependency_plays():
    assert "Game over" in run("cardkit", "play", "holdem", "--seat", "random").stdout
