import re

import pytest

from cardkit import Session, Table, load_game, ms_deal
from cardkit._table.typed_moves import matching

FREECELL = "play freecell --ms-deal 1 --save game.json"
KLONDIKE = "play klondike --ms-deal 1 --save game.json"
HEARTS = "play hearts --seed 1 --save game.json"  # seat 0 holds 3C 9C 5D ... QS KS 9H QH KH
EIGHTS = "play blackjack --seed 1 --save game.json --first-cards 8h,6d,8s,9c,2d,2c"


def history():
    return [str(move) for move in Session.load("game.json").history]


@pytest.mark.parametrize(
    ("start", "typed", "made"),
    [
        (KLONDIKE, ["dr", "d", ""], ["draw"] * 3),
        (KLONDIKE, ["ah", "", "4d5c"], ["AH to foundation", "draw", "4D to 5C"]),
        (KLONDIKE, ["J♦ q♣", "ahf"], ["JD to QC", "AH to foundation"]),
        (KLONDIKE, ["to qc"], ["JD to QC"]),
        (KLONDIKE, [""] * 9, ["draw"] * 8 + ["redeal"]),
        (FREECELL, ["10c", "6sc", "9c c"], ["TC to cell", "6S to cell", "9C to cell"]),
        (EIGHTS, ["sp", "h", "st"], ["split", "hit", "stand"]),
        (HEARTS, ["qs"], ["pass QS"]),
    ],
)
def test_text_that_picks_out_one_move_makes_it(command, start, typed, made):
    assert "not a move" not in command(start, typed=[*typed, "quit"]).err
    assert history() == made


def test_every_move_is_picked_out_by_its_cards_and_one_letter():
    session = Session(load_game("freecell"), seed=3)
    for _ in range(60):
        for move in session.legal_moves():
            short = f"{move.card}{move.to[0] if isinstance(move.to, str) else move.to}".lower()
            assert matching(short, session.legal_moves()) == [move]
        session.play_bot("greedy")


@pytest.mark.parametrize(
    ("text", "moves", "found"),
    [
        ("1", ["bid 1", "bid 10"], ["bid 1"]),
        ("r7", ["play Red 7", "play Red 8", "play Blue 7"], ["play Red 7"]),
        ("8sh", ["play 8S for hearts", "play 8S for spades"], ["play 8S for hearts"]),
        ("ask", ["ask", "play AS for kings"], ["ask"]),
        ("ca", ["call", "play AC"], ["call", "play AC"]),
        ("q", ["play QS"], []),
        (",", ["draw"], []),
    ],
)
def test_abbreviations_in_other_peoples_games(text, moves, found):
    assert matching(text, moves) == found


def test_several_fits_are_shown_and_the_answer_picks_among_them(command):
    out = command(EIGHTS, typed=["s", "", "s", "4", "quit"]).out
    assert "2 moves fit 's':\n 1. stand\n 4. split\nWhich one? " in out
    assert history() == ["split"]


def test_an_answer_needs_only_to_tell_the_fits_apart(command):
    command(FREECELL, typed=["3d", "2c", "ac", "c", "quit"])
    assert history() == ["3D to cell", "2C to cell", "AC to cell"]


@pytest.mark.parametrize(
    "line", ["qs ks qh", "pass QS, pass KS, pass QH", "p qs ks qh", "QSKSQH", "9 10 12", "9 ks 12"]
)
def test_three_passes_go_on_one_line(command, line):
    command(HEARTS, typed=[line, "quit"])
    assert history()[:3] == ["pass QS", "pass KS", "pass QH"]


@pytest.mark.parametrize("line", ["qs ks as", "qs qs ks", "qs ks qh kh", "play qs ks qh", "1 2 99"])
def test_a_line_with_one_bad_pass_makes_none(command, line):
    _, out, err = command(HEARTS, typed=[line, "quit"])
    assert (history(), "You pass" in out, "is not a move here" in err) == ([], False, True)


def test_two_cards_of_a_patience_are_never_two_moves(command):
    err = command(FREECELL, typed=["6s 9c", "1 2", "quit"]).err
    assert (history(), err.count("is not a move here")) == ([], 2)


@pytest.mark.parametrize(
    ("start", "typed", "reason"),
    [
        (KLONDIKE, ["jd qh"], "JD cannot go on QH: colours must alternate"),
        (KLONDIKE, ["qc"], "QC has nowhere to go"),
        (KLONDIKE, ["u", "1", "u"], "for undo, type the whole word"),
        (HEARTS, ["qs ks qh", "3s"], "you must follow clubs"),
        (EIGHTS, ["h", "double"], "only a hand of two cards can be doubled"),
        ("play golf --ms-deal 1", ["jd"], "JD is covered by"),
        ("play one-pile --seed 1", ["play"], "3 is not one above or below 1"),
    ],
)
def test_a_refusal_says_why(command, start, typed, reason):
    assert f"is not a move here: {reason}" in command(start, typed=[*typed, "quit"]).err


def test_a_long_menu_is_set_in_columns(command):
    menu = [line for line in command(HEARTS, typed=["quit"]).out.splitlines() if ". pass" in line]
    assert len(menu) == 3
    assert sorted(map(int, re.findall(r"(\d+)\. ", "".join(menu)))) == list(range(1, 14))


def test_each_person_is_told_only_their_own_passes(command):
    out = command(f"{HEARTS} --seat human", typed=["qs ks qh", "quit"]).out
    after = out[out.index("> qs ks qh") + 10 :]
    assert after.split("Seat 1 to move")[0].count("Seat 0 chooses cards to pass.") == 1
    assert not re.search("QS|KS|QH", after)


def test_replay_tells_who_took_a_trick(command):
    command("play hearts -o target=1 --seed 1 --seat careful --save game.json")
    assert (
        len(re.findall(r"plays .*\s+Seat . takes the trick", command("replay game.json").out)) == 13
    )


@pytest.mark.slow
def test_following_hints_wins(command, monkeypatch):
    said = []

    def follow(screen, prompt):
        return said.pop() if said else "hint"

    def remember(screen, text=""):
        said.extend(re.findall(r"^Hint.*: (.*), and you can win", str(text)))

    monkeypatch.setattr("cardkit._command.screen.Screen.ask", follow)
    monkeypatch.setattr("cardkit._command.screen.Screen.show", remember)
    assert command(FREECELL).status == 0
    assert Session.load("game.json").outcome().winners
    assert len(history()) < 200


def test_a_hint_looks_again_once_its_line_is_left(command):
    out = command(
        "play golf --ms-deal 2", typed=["hint solver", *["draw"] * 9, "hint solver", "quit"]
    ).out
    assert re.search("(?s)you can win in.*can no longer be won", out)


@pytest.mark.parametrize("asked", ["hint", "hint basic", "hint search:200"])
def test_a_blackjack_hint_does_not_depend_on_hidden_cards(command, asked):
    hints = {
        re.search(
            "Hint: .*",
            command("play blackjack --seed 1 --first-cards", cards, typed=[asked]).out,
        )[0]
        for cards in ("th 9d 6s 7c 5d", "th 9d 6s 2c kd")
    }
    assert len(hints) == 1


def test_a_hint_comes_from_the_bot_that_is_named_or_the_usual_one(command):
    session = Session(load_game("hearts"), seed=1)
    usual = Table(session).seat(0).hint().move
    _, out, err = command(
        HEARTS, typed=["hint", "hint careful", "hint first", "hint carefull", "quit"]
    )
    advised = [str(usual), str(session.play_bot("careful")), "pass 3C"]
    assert re.findall(r"Hint: (pass ..)", out) == advised
    assert ("did you mean 'careful'" in err, history()) == (True, [])


def first_deal(wanted):
    for number in range(1, 100):
        session = Session(load_game("klondike"), deck=ms_deal(number), seed=1)
        while session.legal_moves():
            session.play_bot("greedy")
        if bool(session.outcome().winners) == wanted:
            return f"play klondike --seed 1 --save game.json --ms-deal {number}", session
    raise AssertionError


def test_finish_plays_out_a_win(command):
    start, played = first_deal(True)
    out = command(start, typed=["finish"]).out
    assert out.endswith(f"Game won in {len(history())} moves.\n")
    assert Session.load("game.json").outcome().winners == played.outcome().winners


def test_finish_wins_a_game_that_the_usual_bot_would_lose(command):
    session = Session(load_game("freecell"), deck=ms_deal(1), seed=1)
    while session.legal_moves():
        session.play_bot("greedy")
    assert not session.outcome().winners
    assert "Game won" in command(f"{FREECELL} --seed 1", typed=["finish"]).out


def test_finish_changes_nothing_if_the_game_cannot_be_won(command):
    start = "play golf --ms-deal 1 --save game.json"
    _, out, err = command(start, typed=["", "undo", "finish", "redo", "quit"])
    assert "No finish: this game cannot be won from here." in err
    assert (history(), "Seat 0" in out) == (["draw"], False)


@pytest.mark.parametrize("start", [EIGHTS, HEARTS])
def test_finish_is_only_for_a_patience(command, start):
    assert "only a patience has it" in command(start, typed=["finish", "quit"]).err
    assert history() == []


@pytest.mark.parametrize(
    ("typed", "bid"), [("1", "bid 1"), ("2", "bid 2"), ("13", "bid 13"), ("nil", "bid nil")]
)
def test_a_number_is_the_bid_and_never_a_place_in_the_menu(command, typed, bid):
    done = command("play spades --seed 1 --seat human --save game.json", typed=[typed, "quit"])
    assert history()[0] == bid
    assert " - bid nil\n - bid 1 to 13\n" in done.out
