"""A fault in a game's own code is never taken for the player's."""

import sys

import pytest

from cardkit import IllegalMoveError, RulesChangedError, RulesError, Scene, Session, Table
from toys import Stairs, StairsState, altered


def refuse(*_):
    raise IllegalMoveError("no")


class Crowded:
    def as_scene(self):
        scene = Scene()
        scene.stack(0, 0), scene.stack(0, 0)


@pytest.mark.parametrize(
    ("member", "code", "cause"),
    [
        (
            "apply",
            lambda self, move, rng: self.deck.deal_cards(-1),
            "ArgumentError.*faults.py, line",
        ),
        ("apply", lambda self, move, rng: sys.exit(), "SystemExit"),
        ("apply", refuse, "IllegalMoveError"),
        ("legal_moves", lambda self: [] if self.step else ["up"], "neither a legal move nor"),
    ],
)
@pytest.mark.parametrize("player", ["human", "first"])
def test_a_move_that_fails_is_the_games_fault_and_is_not_made(member, code, cause, player):
    game = altered(Stairs, {member: code, "outcome": lambda self: None})()
    table = Table(Session(game), [player])
    with pytest.raises(RulesError, match=cause):
        table.seat(0).play("up") if player == "human" else table.advance()
    assert (table.revision, table.seat(0).legal_moves()) == (0, ("up",))


@pytest.mark.parametrize(
    "members", [{"view": lambda self, seat: Crowded()}, {"announcement_for_seat": refuse}]
)
def test_so_is_a_scene_or_news_that_fails(members):
    seat = Table(Session(altered(Stairs, members)())).seat(0)
    seat.play("up")
    with pytest.raises(RulesError, match="the game's own code raised") as error:
        seat.as_dict()
    assert error.value.__cause__.__traceback__


def test_so_is_a_fault_that_a_hint_meets():
    apply = {"apply": lambda self, move, rng: self.deck.deal_cards(-1)}
    table = Table(Session(altered(Stairs, apply, bots={"cheat": lambda turn: "fly"})()))
    hint = table.seat(0).hint
    for call in table.finish, lambda: hint("solver"), lambda: hint("cheat"):
        with pytest.raises(RulesError):
            call()


def test_a_save_that_edited_rules_fail_on_names_the_move_and_the_line(install, monkeypatch):
    install(stairs="toys:Stairs")
    session = Session(Stairs())
    session.play("up")
    monkeypatch.setattr(StairsState, "apply", lambda self, move, rng: 1 / 0)
    with pytest.raises(RulesChangedError, match=r"move 1, 'up' raised ZeroDiv.*faults.py, line \d"):
        Session.from_json(session.to_json())
