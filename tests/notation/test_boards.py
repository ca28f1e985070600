import json
import re

import pytest

from cardkit import (
    ArgumentError,
    Board,
    BoardError,
    Deck,
    Rank,
    Session,
    Suit,
    load_game,
    ms_deal,
    parse_cards,
    solve,
)
from cardkit.games.golf import Golf
from family import RULE_SETS
from programs import CARDKIT, DATA, python

INPUTS = DATA / "inputs"
GAMES = [*RULE_SETS.values(), *map(load_game, ["golf", "black-hole"])]
GAMES += [load_game("klondike", redeals=2, stall_limit=20)]
MIDGAME = (INPUTS / "freecell-midgame.txt").read_text()
KLONDIKE = (INPUTS / "klondike-board.txt").read_text()


BLANKS = (INPUTS / "blank-columns-board.txt").read_text()
LAYOUT = (INPUTS / "klondike-layout.json").read_text()


def state(name, board):
    return Session(load_game(name), board=board).state


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_position_reads_back_from_its_board(game):
    session = Session(game, seed=3)
    while True:
        assert Session(game, board=session.as_board()).state == session.state
        if not session.legal_moves() or len(session.history) > 90:
            break
        session.play_bot()


def test_a_deal_is_written_as_other_programs_write_it():
    session = Session(load_game("freecell"), deck=ms_deal(11982))
    assert session.as_board() == (INPUTS / "freecell-board.txt").read_text()
    for name in "golf", "black-hole", "klondike":
        text = (INPUTS / f"{name}-board.txt").read_text()
        assert Session(load_game(name), board=text).as_board() == text


def test_a_blank_line_is_an_empty_column_where_that_makes_the_number_right():
    assert [len(column) for column in state("freecell", BLANKS).columns] == [2, 0, 2, 2, 0, 0, 0, 0]


def test_the_waste_lies_before_the_talons_arrows_with_its_top_card_first():
    arrows = KLONDIKE.replace("4H AC 4D", "4D AC 4H ==>").replace("2H 6H", "2H 6H <==")
    ours = KLONDIKE.replace("4H AC 4D", "") + "Waste: 4H AC 4D"
    assert state("klondike", arrows) == state("klondike", ours)


def test_an_ace_may_be_written_as_1():
    ones = MIDGAME.replace("A", "1")
    assert "1" in ones
    assert state("freecell", ones) == state("freecell", MIDGAME)


def test_a_json_layout_has_face_down_suits_in_lower_case_and_its_stock_reversed():
    board = Session(load_game("klondike"), board=LAYOUT).as_board().splitlines()
    assert (board[0][:15], board[5]) == ("Talon: 5H AH QH", "<TS> <KD> <JD> <TH> QD")
    assert state("klondike", LAYOUT.replace("stock", "Stock")) == state("klondike", LAYOUT)


def test_a_json_layout_lists_whole_foundations_and_needs_no_face_down_cards():
    up = [[f"{rank}{suit}" for rank in "A23456789TJQ"] for suit in "CDHS"]
    layout = {"tableau piles": [["Kc", "Kd"], ["KH"], *[[]] * 6], "cells": ["KS"], "waste": []}
    ours = "Foundations: QC QD QH QS\nCells: KS\nKC KD\nKH" + "\n:" * 6
    assert state("freecell", json.dumps(layout | {"foundation": up})) == state("freecell", ours)


def test_golf_needs_no_labels():
    labelled, bare = ((INPUTS / f"golf-board{end}.txt").read_text() for end in ("", "-no-labels"))
    assert state("golf", bare) == state("golf", labelled)


@pytest.mark.parametrize(
    "change",
    [
        str.lower,
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: "\ufeff# from a friend: thanks\n" + text.replace(" ", "\t"),
        lambda text: text.replace("T", "10").replace("H", "♥").replace("-", "–"),
        lambda text: text.replace("-", "–").replace(" ", "\xa0").encode("cp1252"),
        lambda text: text.replace(": \n", "\n") + "# an empty column is a blank line\n",
        lambda text: text.replace(" ", ",").replace("\n", ",,\n"),
        lambda text: text.replace("C-0", "").replace("Freecells", "Free cells "),
        lambda text: "".join(sorted(text.splitlines(True), key=lambda line: line[0] != ":")),
        lambda text: text.replace("QS", "\x1b[1mqueen of spades\x1b[0m"),
    ],
)
def test_boards_as_people_save_them(change):
    assert state("freecell", change(MIDGAME)) == state("freecell", MIDGAME)


@pytest.mark.parametrize(
    ("name", "board", "message"),
    [
        ("freecell", MIDGAME.replace(" 9D", ""), "no line has 9D"),
        ("freecell", MIDGAME.replace("9D", "QS"), "line 10: QS is doubled: it is also on line 3"),
        ("freecell", MIDGAME.replace("C-0", "C-A"), "line 1: AC is doubled"),
        (
            "freecell",
            MIDGAME.replace(": \n", ""),
            "7 columns, the last on line 9, and the game has 8",
        ),
        ("freecell", MIDGAME + ":", "line 11: this is column 9"),
        ("freecell", MIDGAME + "Talon:", "line 11: this game has no use for .*Talon"),
        ("freecell", MIDGAME + "FC: -", "line 11: 'FC' was already given on line 2"),
        ("freecell", MIDGAME.replace("9D", "??"), r"line 10: '\?\?' is an unknown card"),
        ("freecell", MIDGAME.replace("9D", "RJ"), "line 10: a board has no jokers"),
        (
            "freecell",
            MIDGAME.replace("7S", "<7S>"),
            "line 10: the face-down card <7S> has no place",
        ),
        ("freecell", MIDGAME.replace(" 9D", "").replace("6S", "6S 9D"), "line 2: it fills 5 of"),
        ("freecell", MIDGAME + "Stalled: lots", "line 11: 'lots' is not a whole number"),
        ("klondike", KLONDIKE.replace("<5D>", "5D"), "line 4: .*<9S> lies on a face-up card"),
        ("klondike", KLONDIKE.replace("<5D>", "<??>"), "line 4: .* is an unknown card"),
        ("klondike", KLONDIKE + "Redeals: 1", "line 9: this game has no use"),
        ("freecell", BLANKS + "\n", "has 3 columns, the last on line 6"),
        ("freecell", BLANKS[:-1], "has 3 columns, .* the game has 8"),
        ("klondike", "Talon: AS ==> <==\nWaste: 2S", "line 2: 'Waste' was already given on line 1"),
        ("klondike", LAYOUT[:-9], "not a JSON layout"),
        ("klondike", '{"tableau piles": 7}', "not a JSON layout, with a list for each pile"),
        ("klondike", LAYOUT.replace("5H", "5C"), "'stock': 5C is doubled: it is also on pile 2"),
        ("klondike", LAYOUT.replace("{", '{"hole": "AS",'), "no use for .* 'hole'"),
        ("black-hole", ":\n" * 17, "no line 'Foundations:'"),
        ("clock", MIDGAME, "clock has no boards: .* dealing order"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_bad_board_is_refused_with_the_line_and_the_cause(name, board, message):
    with pytest.raises(BoardError, match=message):
        state(name, board)


SPADES = Deck.of(Rank, [Suit.SPADES], copies=3)


def read_spades(text, *, complete=True):
    board = Board(text, deck=SPADES)
    return board.columns(1, face_down=True)[0], board.foundations(), board.finish(complete=complete)


def test_a_board_may_hold_a_card_as_often_as_its_deck_does():
    column, up, missing = read_spades("Foundations: S-Q S-0 S-K S-T\n<KS> KS QS", complete=False)
    assert str(column) == "face down: KS | face up: KS QS"
    assert [card.value for card in up] == [*range(1, 13), *range(1, 14), *range(1, 11)]
    assert list(map(str, missing)) == ["JS"]


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("Foundations: S-K S-K S-K\n7S", "line 1: .* only 3 of 7S, already on line 2, line 1"),
        ("Foundations: S-K S-Q S-Q\n:", "the board is short of KS KS"),
        ("Foundations: S-K S-K\n7H", "line 2: 7H is not one of this game's cards"),
    ],
)
def test_a_board_must_hold_exactly_its_deck(board, message):
    with pytest.raises(BoardError, match=message):
        read_spades(board)


def test_a_board_goes_with_no_deck():
    with pytest.raises(ArgumentError, match="not both"):
        Session(load_game("freecell"), board=MIDGAME, deck=ms_deal(1))


def test_a_game_from_a_board_is_saved_undone_resumed_and_replayed(command):
    typed = ["4S to space", "5S to cell", "undo", "quit"]
    command(
        "play freecell --save game.json --board-file", INPUTS / "freecell-midgame.txt", typed=typed
    )
    command("play --resume game.json", typed=["9D to cell", "quit"])
    assert "Move 2 of 2: 9D to cell" in command("replay game.json").out
    session = Session.load("game.json")
    session.undo(), session.undo()
    assert session.state == state("freecell", MIDGAME)


def test_version_2_files_open_whole():
    text = (DATA / "saves/freecell-v2.json").read_text()
    session = Session.from_json(text)
    again, old = json.loads(session.to_json()), json.loads(text)
    assert len(session.history) == 12
    assert again.items() >= (old | {"checksum": again["checksum"]}).items()


@pytest.mark.parametrize(
    ("name", "file", "verdict"),
    [
        ("black-hole", "black-hole-board", "solvable"),
        ("freecell", "freecell-board", "unsolvable"),
        ("freecell", "freecell-midgame", "solvable"),
        ("klondike", "klondike-board", "solvable"),
        ("seahaven-towers", "seahaven-board", "solvable"),
        ("golf", "golf-board", "solvable"),
        ("golf", "golf-board-no-labels", "solvable"),
        ("freecell", "blank-columns-board", "solvable"),
        ("freecell", "short-labels-board", "solvable"),
        ("klondike", "talon-arrows-board", "solvable"),
        ("klondike", "klondike-layout", "solvable"),
    ],
)
def test_the_sample_boards_are_solved(name, file, verdict, command):
    [path] = INPUTS.glob(f"{file}.*")
    assert solve(load_game(name), board=path.read_bytes()).verdict == verdict
    assert json.loads(command(f"solve {name} --json --board-file", path).out)["verdict"] == verdict


def test_a_board_may_come_on_standard_input():
    done = python(
        *CARDKIT,
        "solve",
        "golf",
        "--board-file",
        "-",
        typed=(INPUTS / "golf-board.txt").read_text(),
    )
    assert done.stdout.startswith("solvable")


def test_a_saved_game_is_solved_from_where_it_stands(command):
    session = Session(load_game("golf"), deck=ms_deal(2))
    for move in solve(session).moves[:-3]:
        session.play(move)
    session.save("game.json")
    assert command("solve --resume game.json --save won.json").out.startswith("solvable in 3 moves")
    assert Session.load("game.json").history == session.history
    assert Session.load("won.json").outcome().winners


@pytest.mark.parametrize(
    ("words", "file", "message"),
    [
        ("solve freecell --deck-file", "freecell-midgame", "If it is a board, .* --board-file"),
        ("play klondike --deck-file", "klondike-board", "not a card: .* --board-file"),
        ("simulate golf --deck-file", "golf-board", "--board-file"),
        ("solve clock --deck-file", "golf-board", "not a card: write cards such as [^.]*$"),
        ("play clock --board-file", "golf-board", "clock has no boards: .* --deck-file"),
        ("solve golf --ms-deal 1 --board-file", "golf-board", "cannot go with --board-file"),
        ("solve golf --board-file", "nothing", "cannot open"),
    ],
)
def test_a_board_in_the_wrong_place_says_what_to_do(command, words, file, message):
    status, _, err = command(words, INPUTS / f"{file}.txt")
    assert (status, err.count("\n"), bool(re.search(message, err))) == (2, 1, True)


def test_a_deck_that_could_be_a_board_is_dealt_only_from_one_line(command):
    status, _, err = command("solve golf --deck-file", file := INPUTS / "golf-board-no-labels.txt")
    assert (status, "put it on one line" in err, "--board-file" in err) == (2, True, True)
    status, out, err = command(
        "solve golf --deck", " ".join(map(str, parse_cards(file.read_text())))
    )
    assert (status, err, "3S  TD  2H  KS" in out) == (0, "", True)


@pytest.mark.parametrize("file", ["deck-array.json", "deck-api-codes.txt"])
def test_decks_from_other_programs_are_solved(file, command):
    found = json.loads(command("solve golf --json --deck-file", INPUTS / file).out)
    assert found["verdict"] == solve(Golf(), deck=found["deck"]).verdict == "solvable"


KULOW = (INPUTS / "spider-play-deal-board.txt").read_text()


@pytest.mark.parametrize(
    "change",
    [
        str,
        str.lower,
        lambda text: "\r\n\r\n".join(text.splitlines()[::-1]).encode("utf-16"),
        lambda text: text.replace("Deal2: 7S 8S", "Deal2: |7S |8S").replace("Off:", ""),
    ],
)
def test_spider_as_kulows_solver_writes_it(change):
    assert state("spider", change(KULOW)) == Session(load_game("spider"), seed=11).state


def test_kulows_finished_suits_and_empty_columns():
    lines = ["Play0: |AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", *(f"Play{n}:" for n in range(1, 10))]
    ending = state("spider", "\n".join([*lines, "Deal0:", "Off:" + " KS" * 7]))
    assert (ending.most_up, [*map(len, ending.columns)]) == (91, [13] + [0] * 9)


@pytest.mark.parametrize(
    ("name", "board", "advice"),
    [
        ("spider", (INPUTS / "spider-two-suits-board.txt").read_text(), "cards. .* -o suits=2$"),
        ("spider", Session(load_game("spider", suits=4), seed=1).as_board(), "-o suits=4$"),
        ("freecell", MIDGAME.replace(" 9D", "").replace("6S", "6S 9D"), "-o cells=5$"),
        ("pyramid", (INPUTS / "pyramid-picture.txt").read_text(), "dealing order, .* --deck-file$"),
        ("klondike", " ".join(map(str, ms_deal(1))), "dealing order, .* --deck-file$"),
        ("spider", KULOW.replace("|5S", "|5H"), "5H is not one of this game's cards$"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_refused_board_says_how_it_could_be_read(name, board, advice):
    with pytest.raises(BoardError, match=advice):
        state(name, board)


def test_a_run_may_be_written_by_its_ends():
    text = (INPUTS / "spider-runs-board.txt").read_text()
    game = load_game("spider", suits=2)
    assert Session(game, board=text).state == Session(game, seed=200).state
    [column] = Board("<KS..JS> 10h…8h 2c...4c").columns(1, face_down=True)
    assert str(column) == str(Board("<KS QS JS> TH 9H 8H 2C 3C 4C").columns(1, face_down=True)[0])
    with pytest.raises(BoardError, match=r"line 1: 'TH\.\.8S' is not a run"):
        Board("TH..8S").columns(1)
