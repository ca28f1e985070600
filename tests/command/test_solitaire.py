"""What players expect of a solitaire program."""

import os
from pathlib import Path

import pytest

from cardkit import Session, describe, game_names, load_game, ms_deal
from programs import CARDKIT, Terminal

GOLF = "play golf --seed 1 --save game.json"


def history(path="game.json"):
    return [str(move) for move in Session.load(path).history]


def test_undo_takes_a_count(command):
    _, _, err = command(GOLF, typed=[*["draw"] * 7, "undo 5", "undo many", "undo 0", "quit"])
    assert history() == ["draw"] * 2
    assert "No undo: 'many' is not a whole number" in err


def test_restart_goes_back_to_the_deal_and_can_be_redone(command):
    command(GOLF, typed=["draw", "draw", "restart", "redo", "quit"])
    assert history() == ["draw"]


def test_new_deals_the_next_game_and_keeps_the_old_file(command):
    out = command(GOLF, typed=["draw", "new", "draw", "draw", "new 617", "new 0", "quit"]).out
    games = [Session.load(name) for name in ("game.json", "game-2.json", "game-3.json")]
    assert [len(game.history) for game in games] == [1, 2, 0]
    second = Session(load_game("golf"), seed=1, game_number=2)
    assert (games[1].deck, games[2].deck) == (second.deck, ms_deal(617))
    assert "This game is kept in game-2.json." in out


def test_new_keeps_to_winnable_deals(command):
    out = command("play clock --winnable --seed 2", typed=["new", "auto"]).out
    assert out.splitlines()[-1].startswith("Game won in 52 moves. ")
    assert "clock (ranks=13), game 30\n" in out.partition("> new")[0]
    assert "numbered deals" in command("play one-pile", typed=["new 3", "quit"]).err


@pytest.mark.parametrize("name", game_names())
def test_every_game_tells_its_rules(command, name):
    rules = describe(load_game(name))["rules"]
    assert len(rules.split()) > 40
    options = "-o rounds=9" * (name == "blackjack")
    out = command(f"play {name} --seed 1 {options}", typed=["rules", "quit"]).out
    shown = out.partition("> rules\n")[2]
    assert "".join(rules.split()) in "".join(shown.split())
    assert max(map(len, shown.splitlines())) < 80


def test_nothing_goes_up_unasked_on_a_pipe_until_that_is_turned_on(command):
    start = "play klondike --ms-deal 1 --save"
    command(start, "game.json", typed=["quit"])
    command(start, "safe.json", typed=["safe", "quit"])
    assert (history(), history("safe.json")) == ([], ["AH to foundation"])
    command("play --resume safe.json", typed=["undo", "quit"])
    assert history("safe.json") == []


@pytest.mark.parametrize(("flags", "went_up"), [([], 3), (["--no-safe-moves"], 0)])
def test_safe_cards_go_up_on_a_terminal_and_undo_takes_them_back(tmp_path, flags, went_up):
    file = tmp_path / "game.json"
    with Terminal(*CARDKIT, "play", "freecell", "--ms-deal", 1, "--save", file, *flags) as terminal:
        terminal.look(), terminal.type("3d cell"), terminal.type("2c cell")
        assert len(history(file)) == 2 + went_up
        terminal.type("undo")
        assert history(file) == ["3D to cell"]


def test_arrow_keys_edit_a_line_and_recall_earlier_ones(tmp_path):
    file = tmp_path / "game.json"
    with Terminal(*CARDKIT, "play", "golf", "--ms-deal", 2, "--save", file) as terminal:
        terminal.look()
        terminal.type("drw\x1b[Da")
        terminal.type("\x1b[A")
    assert history(file) == ["draw", "draw"]


def test_what_is_being_typed_survives_a_resize():
    with Terminal(*CARDKIT, "play", "golf", "--ms-deal", 2) as terminal:
        terminal.look()
        os.write(terminal.fd, b"dr")
        terminal.expect("dr")
        terminal.resize(100, 40)
        assert "> dr" in terminal.look("> dr")


def test_quit_at_the_file_name_quits(command):
    assert command("play clock", typed=["1", "save", "quit"]).status == 0
    assert list(Path().iterdir()) == []
