"""What a table offers, and shows, in each shipped patience."""

import sys

import attrs
import pytest

from cardkit import Session, Table, load_game, solve
from cardkit.games.pyramid import Pyramid, PyramidState
from family import MORE, NAMES, position

LAYOUTS = ["black-hole", "golf", "pyramid", "tri-peaks"]
PATIENCES = [*NAMES, *(name for name in MORE if "suits" not in name), *LAYOUTS]


@pytest.mark.parametrize("name", PATIENCES)
def test_each_says_that_it_is_a_patience(name):
    assert load_game(name).counts_as_patience is True


def test_a_subclass_that_overrides_a_rule_keeps_the_solvers_hints():
    class Mine(PyramidState):
        def legal_moves(self):
            return super().legal_moves()

    class MyPyramid(Pyramid):
        def deal(self, deck, rng, /):
            return Mine(**attrs.asdict(super().deal(deck, rng), recurse=False))

    assert Table(Session(MyPyramid(), seed=1)).seat(0).as_dict()["hints"] == ["greedy", "solver"]


def test_without_numba_expert_is_not_offered(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert Table(Session(load_game("klondike"), seed=1)).seat(0).as_dict()["hints"] == [
        "greedy",
        "solver",
    ]


def seen(session):
    return Table(session).seat(0).as_dict()


@pytest.mark.parametrize("name", PATIENCES)
def test_a_lost_game_says_how_many_cards_were_left(name):
    session = Session(load_game(name, **({} if name in LAYOUTS else {"stall_limit": 9})), seed=2)
    while session.legal_moves():
        if name in LAYOUTS or len(session.history) < 3:
            assert session.view().as_scene().as_dict()["ending"] is None
        session.play_bot("random")
    assert f". {session.outcome().scores[0]} cards are left" in seen(session)["outcome"]["text"]


@pytest.mark.parametrize(
    ("name", "board", "ending"),
    [
        (
            "golf",
            "Foundations: KS\nAH" + "\n:" * 6,
            "No card goes on the king of spades. 1 card is",
        ),
        ("freecell", "Foundations: KC KD KH KS" + "\n:" * 8, None),
    ],
)
def test_endings_of_the_last_card_and_of_a_win(name, board, ending):
    said = seen(Session(load_game(name), board=board))["ending"]
    assert said == ending or said.startswith(ending)


def landing_places(session):
    """Yield each move, with the pile that the table lights for it and the pile that it reaches."""
    for entry in (before := seen(session))["moves"]:
        if entry["targets"]:
            session.play(entry["text"])
            piles = zip(before["piles"], seen(session)["piles"], strict=True)
            session.undo()
            changed = [old["id"] for old, new in piles if old["cards"] != new["cards"]]
            yield entry, entry["targets"][0].partition("c")[0], changed


@pytest.mark.parametrize("name", ["eight-off", "forty-thieves", "golf", "klondike", "tri-peaks"])
def test_a_moves_first_target_is_where_its_card_lands(name):
    session, checked = Session(load_game(name), seed=1), set()
    for move in solve(session, max_positions=20_000).moves[:12] or [None] * 12:
        for entry, lit, changed in landing_places(session):
            assert lit in changed, entry
            checked.add(entry["text"])
        session.play(move or session.legal_moves()[0])
    assert len(checked) > 2


def test_a_card_can_be_dropped_only_on_its_own_foundation_or_an_empty_cell():
    board = "Foundations: C-J D-J H-K S-K\nFreecells: - KC\nQC KD QD" + "\n:" * 7
    table = seen(Session(load_game("freecell"), board=board))
    targets = {move["text"]: move["targets"] for move in table["moves"]}
    assert (targets["QD to foundation"], targets["QD to cell"]) == (["p5"], ["p0", "p2", "p3"])


def test_a_finished_suit_is_marked_and_asked_for():
    suit = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
    board = "\n".join([suit[3:] + " KS", suit, *[":"] * 8, "Foundations:" + " KS" * 6])
    table = seen(Session(load_game("spider"), board=board))
    assert [pile["name"] for pile in table["piles"] if pile["marked"]] == ["2"]
    assert table["prompt"] == "A suit is complete. Move its king to a foundation."


def test_an_ace_that_is_brought_down_stays_down():
    columns = ["2S", "9C", "9S", "9D", "KH", "KS"]
    table = Table(position(load_game("klondike"), columns, "Foundations: AH", "Talon: 5C 6C"))
    table.safe_moves = True
    for move in "AH to 2S", "draw":
        table.seat(0).play(move)
        assert table.advance() == 0


def test_news_is_in_a_players_words():
    table = Table(Session(load_game("spider"), seed=11))
    table.seat(0).play("3S from 5 to 1"), table.seat(0).play("deal")
    assert table.seat(0).news() == ["You move 3S from column 5 to column 1.", "You deal a row."]
