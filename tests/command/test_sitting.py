"""Names, moments, scores, resigning and moves of several cards, at the prompt."""

import io
import os
import re
from itertools import combinations

import attrs
import pytest
from rich.console import Console

from cardkit import Group, Session, Table, describe, game_names, load_game
from cardkit._command.play.menu import Menu
from cardkit._command.play.sitting import Sitting
from cardkit._command.screen.in_place import InPlaceScreen
from programs import CARDKIT, Terminal
from toys import Stairs, StairsState

HEARTS = "play hearts --seed 1 --save game.json"  # seat 0 holds 3C 9C 5D ... QS KS 9H QH KH
GO_ON = "Press Enter to go on. "


@attrs.define
class LayingState(StairsState):
    trail: str = ""

    def legal_moves(self):
        hand = list(self.deck.standard())[:13]
        return (
            {
                "any": Group.any_of("lay", hand, 1, 4),
                "listed": [*(Group("meld", hand[n : n + 3]) for n in range(3)), "pass"],
                "own": [f"lay {' '.join(map(str, cards))}" for cards in combinations(hand, 4)],
            }[self.trail]
            if self.step < self.steps
            else []
        )


@attrs.frozen
class Laying(Stairs):
    """Offers many moves of several cards, in one of three ways."""

    way: str = "any"

    name = "laying"

    def deck(self):
        return super().deck().standard()

    def deal(self, deck, rng):
        return LayingState(deck, self.steps, trail=self.way)


@pytest.fixture
def lay(command, install):
    install(laying=f"{__name__}:Laying")
    return lambda way, *typed: command(
        f"play laying -o way={way} --save game.json", typed=[*typed, "quit"]
    )


def history(path="game.json"):
    return [str(move) for move in Session.load(path).history]


@pytest.mark.parametrize(
    "typed",
    [["lay 5c 3c"], ["5c 3c"], ["1", "5c, 3c"], ["lay", "lay 3c 5c"], ["", "1", "", "l 5c3c"]],
)
def test_a_move_of_several_cards_has_one_line_and_is_typed_in_any_order(lay, typed):
    assert "\n 1. lay 1 to 4 cards\n> " in lay("any", *typed).out
    assert history() == ["lay 3C 5C"]


def test_enter_alone_makes_no_move_of_several_cards_and_says_what_to_type(lay):
    assert lay("any", "").err.endswith("\nType a move or its number, or help.\n")
    assert history() == []


def test_too_many_cards_are_refused_with_the_reason(lay):
    assert "lay takes 1 to 4 cards, not 5" in lay("any", "1", "2c 3c 4c 5c 6c").err
    assert history() == []


def test_the_groups_that_the_rules_list_are_shown_when_asked_for(lay):
    assert " 2. 2C 3C 4C\n 3. 3C 4C 5C\nChoose 3 cards: " in lay("listed", "meld", "3").out
    assert history() == ["meld 3C 4C 5C"]


def test_hundreds_of_a_games_own_moves_fit_the_screen_and_can_be_narrowed(lay):
    out = lay("own", "lay 9c", "tc qc", "715").out
    assert max(screen.count("\n") for screen in re.split(r"> |\? ", out)) < 15
    assert re.search("(?s)and 694 more.*220 moves fit.*10 moves fit", out)
    assert history() == ["lay TC JC QC KC"]


def test_hearts_passes_three_cards_at_once_and_holds_the_trick(tmp_path):
    with Terminal(*CARDKIT, "play", "hearts", "--seed", 1, "--save", tmp_path / "g") as terminal:
        assert " 1. pass 3 cards" in terminal.look()
        assert re.search(r"Hint: pass \S\S \S\S \S\S", "".join(terminal.type("hint")))
        terminal.type("1", "Choose 3 cards: ")
        terminal.type("qh qs ks")
        start = len(terminal.text)
        terminal.type("9c")
    frames = terminal.text[start:].split("\x1b[2J")
    held = re.sub("\x1b\\[[0-9;]*m", "", frames[1])
    assert (len(re.findall("[╭┏].♣[─━]+[╮┓]", held)), "the trick" in held) == (4, True)
    assert set(history(tmp_path / "g")[:3]) == {"pass QS", "pass KS", "pass QH"}


def test_the_end_of_a_hand_waits_and_is_already_saved(tmp_path):
    session = Session(load_game("hearts"), seed=1)
    while len(session.history) < 12 + 48 or session.player:
        session.play_bot("first")
    session.save(file := tmp_path / "game.json")
    with Terminal(*CARDKIT, "play", "--resume", file, "--seat", "human", "--seat", "first") as t:
        t.look()
        held = "\n".join(t.type("1", GO_ON))
        assert (len(history(file)), bool(re.search(r"Hand +1 +Score", held))) == (64, True)
        assert "Hand  " not in "".join(t.type(""))
        assert re.search(r"Hand +1 +Score.*\nYou +\d+", "\n".join(t.type("scores")))


def test_a_games_fault_does_not_lose_the_moves_before_it(install, tmp_path):
    install(rotten="toys:RottenStairs")
    with Terminal(*CARDKIT, "play", "rotten") as terminal:
        terminal.look(), terminal.type("up"), terminal.type("up")
        terminal.type("up", "Save the moves so far? (y/n) ")
        terminal.type("y", "File name (Enter for rotten.json): ")
        os.write(terminal.fd, f"{tmp_path / 'kept.json'}\n".encode())
        assert terminal.finish() == 1
    assert re.search("(?s)Saved to.*Traceback.*ZeroDivisionError", terminal.text)
    assert history(tmp_path / "kept.json") == ["up", "up"]


def test_names_are_used_and_kept(command):
    out = command(f"{HEARTS} --name Ada --name Bob", typed=["qs ks qh", "quit"]).out
    assert ("Bob passes" in out, "Seat 1" in out, "Seat 2" in out) == (True, False, True)
    assert "Bob" in command("play --resume game.json", typed=["new", "quit"]).out.split("> new")[1]
    assert re.search(r"Move 1 of \d+, Ada: pass", command("replay game.json").out)


@pytest.mark.parametrize("names", [["a"] * 5, ["a" * 25]])
def test_bad_names_get_one_line(command, names):
    status, out, err = command("play hearts", *(f"--name={name}" for name in names))
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_resignation_ends_play_and_is_saved(command):
    status, out, _ = command("play crazy-eights --seed 1 --save game.json", typed=["1", "resign"])
    assert (status, out.splitlines()[-1]) == (0, "You resigned.")
    assert command("play --resume game.json").out.endswith("You resigned.\n")
    assert command("replay game.json").out.endswith("Seat 1 won.\nSeat 0 resigned.\n")


def test_replay_and_a_game_of_bots_name_secret_moves_too(command, install):
    install(duel="toys:Duel")
    watched = command("play duel --seed 1 --seat first --save game.json").out
    assert re.findall(r"Seat . \(first\): (.*)", watched) == history()
    assert re.findall(r"Move . of 6, .*: (.*)", command("replay game.json").out) == history()


def test_replay_stops_before_the_moves_that_were_undone(command):
    command("play golf --seed 1 --save game.json", typed=["draw", "draw", "undo", "quit"])
    assert re.findall(r"Move \d+ of \d+", command("replay game.json").out) == ["Move 1 of 1"]


def frames(game, most_moves):
    """Yield each screen that the person in seat 0 would be shown, as bots play every seat."""
    table = Table(session := Session(game, seed=3), ["human"])
    screen, seat = InPlaceScreen(game, Console(file=io.StringIO())), table.seat(0)
    screen.title("", brief=f"{describe(game)['title']}, seed 123456789012")
    screen._draw = screen.ask = lambda prompt: shown.append(screen._frame())
    for made in range(most_moves):
        shown, seen = [], seat.as_dict()
        for line in seat.news(max(0, made - 1)):
            screen.announce(line)
        for moment in seen["moments"]:
            screen.show_moment(moment, moment["text"], wait=moment["wait"])
        if seen["to_move"] in (0, None):
            screen.offer(["undo", "redo", "hint", "scores", "new", "save", "help", "quit"])
            screen.show_table(seat, "", Menu(seen, with_early=True).entries(shows_enter=True))
            if seen["outcome"]:
                screen.show_outcome(seen["outcome"]["text"])
            screen.ask("")
        yield from shown
        if seen["outcome"]:
            return
        session.play_bot("random")


@pytest.mark.parametrize("most_moves", [8, pytest.param(250, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", sorted({*game_names(), "crazy-eights", "holdem"}))
def test_every_screen_of_a_game_fits_80_by_24(name, most_moves, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80"), monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    sizes = [
        (max(line.cell_len for line in f), len(f)) for f in frames(load_game(name), most_moves)
    ]
    assert sizes
    assert [(columns, lines) for columns, lines in sizes if columns > 80 or lines > 23] == []


@pytest.mark.parametrize("names", [["Ann", "ann"], ["Careful"], ["You"], ["\u200b"], ["Seat 2"]])
def test_a_name_that_tells_no_player_apart_is_refused_before_the_deal(command, names):
    flags = [f"--name={name}" for name in names]
    status, out, err = command("play hearts --seat human --seat careful", *flags)
    assert (status, out, err.count("\n"), "error: --name: " in err) == (2, "", 1, True)


def test_two_people_may_swap_their_stored_names(command):
    command("play crazy-eights --seat human --name Al --name Bo --save game.json", typed=["quit"])
    command("play --resume game.json --name Bo --name Al", typed=["quit"])
    assert Table.load("game.json").names == ("Bo", "Al")


def test_an_old_table_with_one_name_twice_is_replayed_and_dealt_again(command):
    session = Session(load_game("crazy-eights"), seed=1)
    session.tags["table.names"] = '["Ann", "Ann"]'
    session.save("game.json")
    assert command("replay game.json").status == 0
    status, _, err = command("play --resume game.json", typed=["new", "quit"])
    assert (status, err, Table.load("game-2.json").names) == (0, "", ("Ann", ""))


def test_an_early_choice_at_a_shared_terminal_passes_the_turn_on():
    table = Table(Session(load_game("hearts"), seed=1), ["human"])
    sitting = Sitting(table, None, "")
    for seat in range(4):
        assert table.session.player == seat
        sitting.play_until_asked()
        sitting.play(str(table.seat(seat).early_moves()[0]))
    assert len(table.session.history) == 12
