import os
import re
import subprocess
import sys

import pytest

from cardkit import load_game, ms_deal, outcomes, simulate
from programs import CLOCK, DATA, ONE_PILE, Terminal, python

DECK_FILE = DATA / "clock-deck.txt"


def table(output):
    """Return the summary's count of games and of each score, checking its layout."""
    games, *rows = output[output.index("Games played") :].splitlines()
    assert len(set(map(len, rows))) == 1
    counts = [
        int(re.fullmatch(rf"Score {score:2}: +(\d+) \([ \d]{{3}}\.\d\d%\)", row)[1])
        for score, row in zip(range(14), rows, strict=True)
    ]
    assert games == f"Games played: {sum(counts)}"
    return counts


@pytest.mark.parametrize("encoding", ["ascii", "cp850"])
@pytest.mark.parametrize("level", ["verbose", "normal"])
def test_golden_transcripts(level, encoding):
    done = python(CLOCK, level, "--deck-file", DECK_FILE, PYTHONIOENCODING=encoding)
    assert (done.stdout, done.stderr) == ((DATA / f"clock-{level}.txt").read_text(), "")


def test_the_defaults_are_normal_and_one_game(tmp_path):
    saved_by_powershell = tmp_path / "deck.txt"
    saved_by_powershell.write_text(DECK_FILE.read_text(), "utf-16", newline="\r\n")
    for deal in ["--deck", DECK_FILE.read_text().lower()], ["--deck-file", saved_by_powershell]:
        assert python(CLOCK, *deal).stdout == (DATA / "clock-normal.txt").read_text()


def test_a_numbered_deal_is_its_deck():
    assert python(CLOCK, "--ms-deal", 7).stdout == python(CLOCK, "--deck", ms_deal(7)).stdout != ""


def test_the_games_that_verbose_prints_are_the_games_that_silent_counts():
    verbose = python(CLOCK, "VERBOSE", "--seed", 1, 30).stdout
    games = re.findall(
        r"Game (\d+) (won|lost) after \d+ steps\n(?:Pile.*\n){13}Score: (\d+)\n\nG", verbose
    )
    assert games == [
        (str(number), "won" if outcome.winners else "lost", str(outcome.scores[0]))
        for number, outcome in outcomes(load_game("clock"), 30, seed=1)
    ]
    assert "won after 52 steps" in verbose
    assert verbose.endswith("\n\n" + python(CLOCK, 30, "silent", "--seed", 1).stdout)


def test_an_unseeded_run_reports_a_seed_that_repeats_it():
    first = python(CLOCK, 3)
    again = python(CLOCK, 3, "--seed", re.fullmatch(r"Seed: (\d+)\n", first.stderr)[1])
    assert (again.stdout, again.stderr) == (first.stdout, "")


def test_a_long_run_is_compiled_and_draws_nothing_on_a_pipe():
    done = python(CLOCK, "silent", "2e6", "--seed", 5)
    scores = simulate(load_game("clock"), 2_000_000, seed=5).scores[0]
    assert (table(done.stdout), done.stderr) == ([scores[score] for score in range(14)], "")


@pytest.mark.parametrize("args", [["normal", 10], ["silent", 1000]])
def test_a_short_run_loads_nothing_heavy(args):
    imports = python("-X", "importtime", CLOCK, *args).stderr
    assert set(re.findall(r"\| +(attrs|numba|numpy|rich)\n", imports)) == {"attrs"}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["loud"], "'loud'.*verbose, normal, silent"),
        (["0"], "'0' is not a whole number of at least 1"),
        (["-5"], "'-5' is not a whole number of at least 1"),
        (["1", "2"], "at most one level and one number"),
        (["normal", "silent"], "at most one level"),
        (["--seed", "-1"], "--seed: '-1' is not a whole number from 0 to"),
        (["2", "--deck-file", DECK_FILE], "GAMES must be 1, not 2"),
        (["--deck", "AS", "--deck-file", DECK_FILE], "not allowed with"),
        (["--deck", ""], "missing: AC 2C"),
        (["--deck", "AS 1H"], "'1H' .card 2"),
        (["--deck-file", "nowhere.txt"], "nowhere.txt: cannot read it"),
        (["--deck-file", "/dev/zero"], "1 MB"),
    ],
)
def test_a_bad_argument_gets_one_line_and_status_2(args, message):
    done = python(CLOCK, *args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert re.search(message, done.stderr)


def test_it_prints_as_it_goes_and_survives_head():
    command = [sys.executable, CLOCK, "verbose", "1e15", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"Game 1\n"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize(("level", "sign_of_life"), [("silent", "left"), ("normal", "Game 3\n")])
def test_ctrl_c_prints_the_games_that_finished(level, sign_of_life):
    with Terminal(CLOCK, level, "1e15", "--seed", 1) as terminal:
        terminal.expect(sign_of_life)
        terminal.interrupt()
        assert terminal.finish() == 130
    assert "partial results" in terminal.text
    counts = table(terminal.text.rstrip())
    scores = simulate(load_game("clock"), sum(counts), seed=1).scores[0]
    assert counts == [scores[score] for score in range(14)]


@pytest.mark.parametrize("script", [CLOCK, ONE_PILE])
def test_scripts_are_executable_and_explain_themselves(script):
    assert os.access(script, os.X_OK)
    assert "--deck-file FILE" in python(script, "--help").stdout
    uninstalled = python("-I", "-S", script)
    assert (uninstalled.returncode, uninstalled.stderr.count("\n")) == (1, 1)
    assert "README" in uninstalled.stderr
