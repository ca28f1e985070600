import re
from pathlib import Path

import pytest

from cardkit import SaveFileError, Session, load_game, ms_deal, outcomes, solve
from cardkit._play import save_file as files
from cardkit._table import hints
from programs import CARDKIT, DATA, SAMPLE_DECK, Terminal
from toys import Duel, altered

OpenDuel = altered(Duel, name="open", public_moves=True)


def history(path="game.json"):
    return [str(move) for move in Session.load(path).history]


def test_moves_by_number_name_or_enter_are_saved_as_they_are_made(command):
    typed = ["0", "4", "x", "play 2c", "play a♥", "", "1", "undo", "undo", "redo"]
    status, out, err = command("play golf --ms-deal 2 --seed 1 --save game.json", typed=typed)
    assert " 1. play AC\n 2. play AH\n 3. draw\n" in out
    assert (status, err.count("is not a move here"), history()) == (1, 4, ["play AH", "draw"])


def test_a_typed_move_is_never_taken_for_another_or_for_a_command(command, install):
    install(auction="toys:Auction")
    typed = ["2", "1", "3", "save all", "quit", "/undo", "/quit"]
    status, out, _ = command("play auction -o steps=9 --save game.json", typed=typed)
    assert " 3. pass\n 0. 0\n 1. 1\n 2. 2\n 4. save all\n 5. quit\n" in out
    assert (status, history()) == (0, ["2", "1", "pass", "save all"])


def test_quit_exits_with_0_and_writes_nothing(command):
    status, out, err = command("play clock --seed 1", typed=["undo", "redo", "help", "QUIT"])
    assert (status, list(Path().iterdir())) == (0, [])
    assert err == "There is no move of yours to undo.\nThere is no move to redo.\n"
    assert "save [FILE]" in out


@pytest.mark.parametrize(("flags", "typed"), [("--auto", []), ("", ["auto"]), ("--seat first", [])])
def test_a_game_with_no_choices_runs_by_itself(command, flags, typed):
    [(_, outcome)] = outcomes(load_game("clock"), 1, seed=1, first_game=4)
    status, out, _ = command(f"play clock --seed 1 --game-number 4 {flags}", typed=typed)
    assert status == 0
    assert out.endswith(f"with {outcome.scores[0]} piles unfinished.\n")


def test_bots_play_the_game_that_simulate_counts(command):
    [(_, outcome)] = outcomes(load_game("crazy-eights"), 1, seed=2, first_game=3)
    out = command("play crazy-eights --seed 2 --game-number 3 --seat random").out
    assert tuple(map(int, re.findall(r"scored (\d+)", out))) == outcome.scores


def test_an_endless_game_is_stopped(command, install):
    install(maze="toys:Maze")
    assert "unfinished after 10,000 moves" in command("play maze --auto --save game.json").out
    assert len(history()) == 10_000


def test_undo_goes_back_past_the_bots_and_redo_forward(command):
    start = "play crazy-eights -o players=3 --seed 1 --save"
    command(start, "one.json", typed=["1"])
    command(start, "undone.json", typed=["1", "1", "undo"])
    command(start, "redone.json", typed=["1", "undo", "redo"])
    assert history("one.json") == history("undone.json") == history("redone.json")
    assert len(history("one.json")) == 3


def test_a_resumed_game_keeps_its_seats_and_its_file(command):
    start = "play crazy-eights --seed 1 --seat first --seat human --save"
    command(start, "whole.json", typed=["1"] * 4)
    command(start, "game.json", typed=["1", "quit"])
    command("play --resume game.json", typed=["1"])
    command("play crazy-eights --resume game.json --save game.json", typed=["1"])
    before = history()
    command("play --resume game.json --save fork.json", typed=["1"])
    assert (history(), history("fork.json")) == (before, history("whole.json"))
    assert "not of golf" in command("play golf --resume game.json").err


def test_save_asks_before_replacing_a_file(command):
    Path("mine.txt").write_text("mine")
    typed = [
        "save mine.txt",
        "n",
        "save no/where",
        "save",
        "my game",
        "1",
        "save",
        "quit",
    ]
    status, _, err = command("play clock --seed 1", typed=typed)
    assert (status, Path("mine.txt").read_text(), history("my game")) == (0, "mine", ["turn"])
    assert "cannot save to no/where" in err
    command("play clock", typed=["save mine.txt", "y"])
    assert history("mine.txt") == []


def test_play_goes_on_when_the_file_cannot_be_kept_current(command, monkeypatch):
    write = files.write_if_unchanged

    def full_disk(path, data, *known, replace):
        if path == "game.json" and b'"turn"' in data:
            raise SaveFileError("the disk is full")
        return write(path, data, *known, replace=replace)

    monkeypatch.setattr(files, "write_if_unchanged", full_disk)
    status, _, err = command("play clock --save game.json", typed=["1", "quit"])
    assert (status, "the disk is full" in err) == (1, True)
    assert command("play --resume game.json", typed=["1", "save spare", "quit"]).status == 0
    assert history("spare") == ["turn"]


def test_other_seats_moves_are_shown_only_if_the_game_makes_them_public(command, install):
    install(duel="toys:Duel")
    assert "Seat 1 (random): moved" in command("play duel --seed 1", typed=["1"]).out
    install("more", open="test_play:OpenDuel")
    assert "Seat 1 (random): show" in command("play open --seed 1", typed=["1"]).out


def test_a_person_never_sees_a_bots_hand(command):
    hands = Session(load_game("crazy-eights"), seed=1).deck.deal_hands(2, 7)
    out = command("play crazy-eights --seed 1", typed=["hint", "quit"]).out
    assert [{str(card) in out for card in hand} for hand in hands] == [{True}, {False}]
    assert "Hint: play" in out


def test_hints_say_that_they_peek_and_lead_to_a_win(command):
    moves = list(map(str, solve(load_game("one-pile"), deck=SAMPLE_DECK).moves))
    typed = [line for move in moves for line in ("hint solver", move)]
    status, out, _ = command("play one-pile --deck", SAMPLE_DECK, typed=typed)
    assert re.findall(r"Hint: (\w+).*looks at the hidden cards", out) == moves
    assert (status, f"\nGame won in {len(moves)} moves." in out) == (0, True)


def test_a_hint_admits_a_lost_or_undecided_game(command, monkeypatch):
    out = command(
        "play clock --deck-file", DATA / "clock-deck.txt", typed=["hint solver", "1", "hint solver"]
    ).out
    assert re.search("(?s)deal cannot be won.*can no longer be won", out)
    monkeypatch.setattr(hints, "_SECONDS", 1e-9)
    assert "but one may exist" in command("play golf --ms-deal 2", typed=["hint solver"]).out


def test_winnable_deals_the_first_game_that_can_be_won(command):
    number = next(n for n, outcome in outcomes(load_game("clock"), seed=2) if outcome.winners)
    out = command("play clock --winnable --seed 2 --auto").out
    assert out.startswith(f"clock (ranks=13), game {number}\n")
    assert "\nGame won in 52 moves." in out


def test_winnable_gives_up_clearly(command, install):
    install(maze="toys:Maze")
    status, out, err = command("play maze --winnable --save game.json")
    assert (status, out, list(Path().iterdir())) == (1, "", [])
    assert "gave up, since no deal that was tried was proved winnable" in err
    status, _, err = command("play clock --winnable --deck-file", DATA / "clock-deck.txt")
    assert (status, "this deal is unsolvable" in err) == (1, True)
    assert command("play golf --winnable --deck", ms_deal(2), typed=["quit"]).status == 0


@pytest.mark.parametrize(
    ("env", "ace"),
    [
        ({}, "\x1b[1;31mA♥\x1b[0m"),
        ({"PYTHONIOENCODING": "cp850"}, "\x1b[1;31mAH\x1b[0m"),
        ({"COLUMNS": "0"}, "\x1b[1;31mA♥\x1b[0m"),
        ({"NO_COLOR": "1"}, "AH"),
        ({"TERM": "dumb"}, "AH"),
    ],
)
def test_cards_are_as_colourful_as_the_terminal_allows(env, ace):
    with Terminal(*CARDKIT, "play", "golf", "--ms-deal", 2, **env) as terminal:
        terminal.answer("> ", "quit")
        assert terminal.finish() == 0
    assert f" 2. play {ace}" in terminal.text
    assert ("\x1b" in terminal.text) == ("\x1b" in ace)
    assert ("╭" in terminal.text) == ("\x1b[2J" in terminal.text) == ("♥" in ace)


def test_the_screen_is_cleared_between_two_people():
    with Terminal(*CARDKIT, "play", "crazy-eights", "--seat", "human") as terminal:
        terminal.answer("> ", "1")
        between = terminal.look("Pass to Seat 1, then press Enter. ")
        assert not re.search("[♣♦♥♠]", "".join(between))
        assert "Seat 1 to move" in "".join(terminal.type(""))
        terminal.answer("", "quit")
        terminal.answer("(y/n) ", "n")
        assert terminal.finish() == 0


def test_a_lost_patience_can_be_undone_on_a_terminal():
    options = "-o", "copies=1", "-o", "pile_size=2", "--deck", "0 1 2 3"
    with Terminal(*CARDKIT, "play", "one-pile", *options, "--auto") as terminal:
        terminal.answer("> ", "draw")
        terminal.expect("Game lost. The deck is empty")
        terminal.answer("lost, new or quit.\n> ", "hint")
        terminal.expect("There is no hint here: the game is over.")
        assert terminal.look()[0].endswith("  undo new save help quit")
        assert "The game is over. Type one of: undo, review, restart," in "".join(
            terminal.type("play")
        )
        terminal.answer("", "undo")
        terminal.answer("> ", "play")
        terminal.answer("> ", "play")
        terminal.expect("Game won")
        assert terminal.finish() == 0


def test_two_players_of_one_file_each_keep_their_game(tmp_path):
    file = tmp_path / "game.json"
    Session(load_game("golf"), deck=ms_deal(2)).save(file)
    words = *CARDKIT, "play", "--resume", file
    with Terminal(*words) as one, Terminal(*words) as two:
        one.expect("> "), two.expect("> ")
        for terminal, move in (one, "play AC"), (two, "play AH"):
            terminal.answer("", move)
            terminal.answer("> ", "quit")
            assert terminal.finish() == 0
    assert (history(file), history(tmp_path / "game-2.json")) == (["play AC"], ["play AH"])
    assert "written by something else" in two.text


@pytest.mark.parametrize(
    "env", [{"TERM": "dumb"}, {"TERM": "unknown"}, {"TTY_COMPATIBLE": "0"}, {"FORCE_COLOR": ""}]
)
def test_a_terminal_that_cannot_be_cleared_scrolls_a_hand_away(env):
    with Terminal(*CARDKIT, "play", "crazy-eights", "--seat", "human", **env) as terminal:
        terminal.answer("> ", "1")
        terminal.answer("\n" * 100 + "Pass to Seat 1", "")
        terminal.answer("> ", "quit")
        terminal.answer("(y/n) ", "n")
        assert terminal.finish() == 0


def test_save_offers_a_free_name_and_never_takes_quit_for_one(command):
    Path("clock.json").write_text("mine")
    out = command("play clock", typed=["save", "quit"]).out
    assert "File name (Enter for clock-2.json): " in out
    assert list(Path().iterdir()) == [Path("clock.json")]
    command("play clock", typed=["1", "save", "", "quit"])
    assert (history("clock-2.json"), Path("clock.json").read_text()) == (["turn"], "mine")


def test_a_hint_says_that_it_peeks_only_if_a_card_is_hidden(command):
    out = command("play black-hole --ms-deal 2", typed=["hint solver"]).out
    assert ("Hint: play" in out, "hidden" in out) == (True, False)


def test_a_persons_forced_moves_are_still_their_own(command):
    out = command("play clock --seed 1", typed=["auto"]).out
    assert ("You turn" in out, "human" in out) == (True, False)


def test_a_numbered_deal_is_titled_with_its_number_even_when_resumed(tmp_path):
    file = tmp_path / "game.json"
    for words in ("freecell", "--ms-deal", 617, "--save", file), ("--resume", file):
        with Terminal(*CARDKIT, "play", *words) as terminal:
            assert terminal.look()[0].startswith("FreeCell, deal 617 ")
