import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from cardkit import ArgumentError, Session, load_game, ms_deal, simulate, winnability
from cardkit._command import simulate as simulate_command
from cardkit._command import solve as solve_command
from cardkit.terminal import parse_count
from programs import CARDKIT, DATA, SAMPLE_DECK, Terminal, python


def test_list_shows_players_options_and_broken_plugins(command, install):
    install("bad-games", bad="nowhere:Game")
    status, out, _ = command("list")
    assert status == 0
    assert re.search(
        r"golf +1 player +Clear seven.*\n +options: wrap=false queens_on_kings=true", out
    )
    assert re.search(r"bad +the game 'bad' from bad-games .* No module named 'nowhere'\n", out)


def test_simulate_takes_every_shared_flag(command):
    flags = "--games 40 --seed 3 --game-number 5 -o players=3 --ms-deal 9 --move-limit 30 --json"
    status, out, err = command(
        f"simulate crazy-eights {flags} --bot first --bot random --bot first"
    )
    game, bots = load_game("crazy-eights", players=3), ["first", "random", "first"]
    expected = simulate(game, 40, seed=3, first_game=5, deck=ms_deal(9), move_limit=30, bots=bots)
    assert (status, json.loads(out), err) == (
        0,
        json.loads(expected.to_json()) | {"partial": False},
        "",
    )


def test_simulate_prints_the_result_and_the_seed_it_drew(command):
    _, out, err = command("simulate one-pile --games 50")
    assert out == f"{simulate(load_game('one-pile'), 50, seed=int(err.split()[1]))}\n"


@pytest.mark.parametrize(
    ("flag", "mark"), [("--json", '"partial": true'), ("", "partial results, for 7 of 50")]
)
def test_an_interrupted_run_is_marked_as_partial(command, monkeypatch, capsys, flag, mark):
    def interrupted(game, games, *, progress, **how):
        simulate(game, 7, progress=progress, **how)
        raise KeyboardInterrupt

    monkeypatch.setattr(simulate_command, "simulate", interrupted)
    monkeypatch.setattr("cardkit.terminal._run._exit_now", exit)
    status, out, _ = command(f"simulate clock --games 50 {flag}")
    assert status == 130
    assert mark in out


def test_ctrl_c_ends_the_workers_and_keeps_what_they_counted():
    with Terminal(*CARDKIT, "simulate", "golf", "--games", "1e9", "--workers", 2, "--seed", 1) as t:
        t.expect(r"\d:\d\d:\d\d.* left")
        t.interrupt()
        assert t.finish() == 130
    assert re.search(r"partial results.*\ngolf.*\nMoves in a game", t.text)
    assert not re.search("Traceback|Warning", t.text)


def test_solve_saves_a_win_that_replays(command):
    status, out, _ = command("solve black-hole --ms-deal 2 --json --save win.json")
    found = json.loads(out)
    assert (status, found["verdict"], len(found["moves"])) == (0, "solvable", 51)
    assert list(map(str, Session.load("win.json").history)) == found["moves"]
    status, out, _ = command("replay win.json")
    assert re.findall(r"Move \d+ of 51: (.*)", out) == found["moves"]
    assert (status, out.splitlines()[-1]) == (0, "Game won in 51 moves.")


def test_solve_exits_with_0_for_every_verdict(command):
    for flags, verdict in [
        ("one-pile --seed 1", r"solvable in \d+ moves .*\n  1\. (play|draw)\n"),
        (f"clock --deck-file {DATA}/clock-deck.txt --save lost.json", r"unsolvable \(11 positions"),
        ("golf --ms-deal 2 --max-positions 10", "unknown: the limit on positions"),
        ("golf --ms-deal 2 --max-seconds 1e-9", "unknown: the limit on time"),
    ]:
        status, out, _ = command(f"solve {flags}")
        assert status == 0
        assert re.match(verdict, out)
    assert "the game unfinished" in command("replay lost.json").out


def test_solve_measures_winnability(command):
    expected = winnability(load_game("one-pile"), 30, seed=2, first_game=3)
    assert command("solve one-pile --games 30 --seed 2 --game-number 3").out == f"{expected}\n"


def test_replay_steps_both_ways_on_a_terminal():
    with Terminal(
        *CARDKIT, "replay", DATA / "saves/crazy-eights-v1.json", NO_COLOR="1"
    ) as terminal:
        for key in "b", "", "", "b", "what", "", "q":
            terminal.answer("q to quit: ", key)
        assert terminal.finish() == 0
    assert re.findall(r"Move (\d+) of", terminal.text) == ["1", "2", "2"]


def test_check_exits_with_1_on_a_failure(command, install):
    install(leaky="toys:Leaky")
    assert command("check one-pile --games 2 --seed 1 --deck", SAMPLE_DECK).status == 0
    status, out, _ = command("check leaky --seed 4 --game-number 2")
    assert status == 1
    assert re.search("no view reveals a hidden card.*\n.*game 2 with seed 4", out)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "give a command"),
        ("plya", "invalid choice"),
        ("play", "give a GAME"),
        ("play glof", "did you mean 'golf'"),
        ("play golf -o wrap", "NAME=VALUE"),
        ("play golf -o wrap=perhaps", "true or false"),
        ("play golf -o warp=true", "did you mean 'wrap'"),
        ("play crazy-eights -o players=5", "players"),
        ("play golf --seat humna", "did you mean 'human'"),
        ("play golf --seat human --seat first", "1 seat"),
        ("play golf --game-number 2", "needs --seed"),
        ("play golf --ms-deal 8589934592", "from 1 to 8589934591"),
        ("play one-pile --ms-deal 1", "standard 52 cards"),
        ("play one-pile --deck 9", "such as 0, 1, 2, 3"),
        ("play golf --save taken.json", "exists already"),
        ("play golf --save nowhere/game.json", "folder is missing"),
        ("play golf --save=--", "expected one argument"),
        ("play --resume nowhere.json", "cannot open nowhere.json"),
        ("play --resume taken.json", "truncated"),
        ("play --resume taken.json --seed 0", "--seed is for a new game"),
        ("play crazy-eights --winnable", "2 players"),
        ("replay .", "cannot open"),
        ("simulate clock --games 0", "at least 1"),
        ("simulate clock --bot best", "no bot 'best'"),
        ("simulate clock --bot first --bot first", "1 seat"),
        ("simulate clock --workers 0", "from 1 to 256"),
        ("solve crazy-eights", "2 players"),
        ("solve golf --games 2 --ms-deal 1", "single deal"),
        ("solve golf --max-seconds soon", "number of seconds"),
        ("solve golf --save taken.json", "exists already"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(command, words, message):
    Path("taken.json").write_text("{")
    status, out, err = command(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert Path("taken.json").read_text() == "{"


@pytest.mark.parametrize(
    "words", ["play crashing --auto", "simulate crashing", "solve crashing", "play bad"]
)
def test_a_broken_game_gets_its_traceback_and_status_1(command, install, words):
    install(crashing="toys:Crashing", bad="toys:nothing")
    status, _, err = command(f"{words} --seed 1")
    assert (status, err.count("Traceback")) == (1, 1)
    assert re.match("error: .*(ZeroDivisionError|AttributeError)", err.splitlines()[-1])


@pytest.mark.parametrize("encoding", ["ascii", "cp850", "utf-8"])
def test_every_command_is_safe_from_a_plugins_text_on_any_console(install, tmp_path, encoding):
    install(rude="toys:Rude")
    file = tmp_path / "game.json"
    for words in [
        "list",
        f"play rude --seat first --save {file}",
        f"replay {file} --auto",
        "simulate rude --games 2",
        "solve rude --games 2",
        "check rude --games 1",
    ]:
        with Terminal(*CARDKIT, *words.split(), PYTHONIOENCODING=encoding) as terminal:
            assert terminal.finish() == 0
        assert r"[bold red]x[/]\x1b[2J\x07\x9b<script>" in terminal.text
        assert not re.search("\x1b\\[2J|\x07|\x9b", terminal.text)
        assert encoding == "utf-8" or terminal.data.isascii()


def test_version(command):
    assert re.fullmatch(r"cardkit \d+\.\d+.*\n", command("--version").out)


def test_list_loads_nothing_heavy():
    imports = python("-X", "importtime", *CARDKIT, "list").stderr
    assert set(re.findall(r"\| +(attrs|numba|numpy|rich)\n", imports)) == {"attrs"}


@pytest.mark.parametrize("text", ["2500", "2,500", "2_500", "2.5e3", "25E+2", " +2500 "])
def test_counts_as_people_write_them(text):
    assert parse_count(text) == 2500


@pytest.mark.parametrize(
    "text", ["", "0", "1.5", "1.000", "1,5", "1e-1", "1.25e1", "1e99", "inf", "9" * 5000], ids=len
)
def test_counts_that_are_not_whole_or_not_clear_are_refused(text):
    with pytest.raises(ArgumentError, match="is not a whole number"):
        parse_count(text)


def test_solve_does_not_replace_a_file_that_appears_during_the_search(command, monkeypatch):
    def slow(*args, **how):
        Path("win.json").write_text("mine")
        return solve(*args, **how)

    solve = solve_command.solve
    monkeypatch.setattr(solve_command, "solve", slow)
    status, _, err = command("solve one-pile --seed 1 --save win.json")
    assert (status, Path("win.json").read_text(), "win-2.json" in err) == (0, "mine", True)
    assert Session.load("win-2.json").outcome().winners


def test_solve_saves_before_it_prints(tmp_path, install):
    install(stairs="toys:Stairs")
    words = *CARDKIT, "solve", "stairs", "-o", "steps=9000", "--save", tmp_path / "win.json"
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert (process.returncode, len(Session.load(tmp_path / "win.json").history)) == (141, 9000)


def test_solve_shows_the_table_that_it_searched(command):
    assert (
        str(Session(load_game("golf"), deck=ms_deal(1)).view())
        in command("solve golf --ms-deal 1").out
    )


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_other_signals_are_as_tidy_as_ctrl_c(number, send):
    with Terminal(*CARDKIT, "simulate", "golf", "--games", "1e9", "--workers", 2, "--seed", 1) as t:
        t.expect(r"\d:\d\d:\d\d.* left")
        send(t.process.pid, number)
        assert t.finish() == 128 + number
    assert re.search(r"(?s)\x1b\[\?25h.*partial results", t.text)
    assert not re.search("Traceback|Warning", t.text)


def test_a_solution_that_cannot_be_saved_is_shown_with_the_error(command, monkeypatch):
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError("the disk is full")))
    status, out, err = command("solve one-pile --seed 1 --save win.json")
    assert (status, err) == (2, "error: cannot save to win.json: the disk is full\n")
    assert out == command("solve one-pile --seed 1").out
