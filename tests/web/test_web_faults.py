"""An author's mistake is the game's fault, and the log says where it is."""

import threading

import pytest

import web_toys
from cardkit.web import _app, _compiling
from cardkit.web._compiling import rehearse
from serving import PATIENCE, Player

GAMES_FAULT = 500, "the game or one of its bots failed: the server's log says why"


@pytest.fixture(autouse=True)
def toys(install):
    install(flawed="web_toys:Flawed", misdealt="web_toys:Misdealt")
    yield
    web_toys.is_edited.clear()


@pytest.mark.parametrize(
    ("flaw", "logged"),
    [
        ("apply", "in apply"),
        ("exit", "in apply"),
        ("scene", "in as_scene"),
        ("silence", "outcome"),
    ],
)
def test_a_fault_after_a_persons_move(site, caplog, flaw, logged):
    [player] = site.table("flawed", options={"flaw": flaw})
    assert player.ask("play", move="go").refusal == GAMES_FAULT
    assert logged in caplog.text
    assert Player(site, player.key).view["made"] == 0


@pytest.mark.parametrize("flaw", ["apply", "exit"])
@pytest.mark.parametrize("action", ["hint", "finish", "review"])
def test_a_fault_that_the_solver_meets(site, caplog, flaw, action):
    [player] = site.table("flawed", options={"flaw": flaw})
    assert player.ask(action, by="solver").refusal == GAMES_FAULT
    assert "in apply" in caplog.text


@pytest.mark.parametrize("flaw", ["deal", "exit in deal"])
@pytest.mark.parametrize("route", ["describe", "tables"])
def test_a_fault_in_the_deal(site, caplog, flaw, route):
    answer = site.post(route, game="flawed", options={"flaw": flaw}, seats=["human"])
    assert answer.refusal == GAMES_FAULT
    assert "in deal" in caplog.text


def test_a_game_that_cannot_deal_is_the_only_one_missing_from_the_first_page(site, caplog):
    games = site.post("games").json
    assert [game for game in games if "sample" not in game] == [{"name": "misdealt"}]
    assert "deck.deal_crads(2)" in caplog.text


def test_a_save_that_edited_rules_refuse_is_logged_with_the_move_the_file_and_the_line(
    start, caplog
):
    [player] = start().table("flawed")
    player.play("go")
    web_toys.is_edited.set()
    assert "rules of its game have changed" in Player(start(), player.key).view["error"]
    [said] = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert all(fact in said for fact in (f"{player.table}.json", "move 1", "web_toys.py, line "))
    assert "deal_cards(-1)" in caplog.text


def test_a_table_that_fails_under_a_replacing_plugin_names_it(start, install, caplog):
    [key] = start().keys("spider")
    install("rival", spider="web_toys:Flawed")
    assert "error" in Player(start(), key).view
    assert "rival" in caplog.text
    assert "replaces cardkit's own spider" in caplog.text


def test_compiling_starts_with_the_deal_and_the_table_says_so_meanwhile(site, monkeypatch):
    has_begun, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(_compiling, "rehearse", lambda _: (has_begun.set(), may_end.wait(PATIENCE)))
    monkeypatch.setattr(_app, "_HEARTBEAT_SECONDS", 0.02)
    _compiling.compiled.cache_clear()
    [key] = site.keys("klondike")
    assert has_begun.wait(PATIENCE)
    player = Player(site, key)
    assert player.play("draw")["compiling"]
    may_end.set()
    player.until(lambda view: not view["compiling"])


@pytest.mark.slow
def test_after_the_rehearsal_a_hint_has_nothing_to_compile_or_load(site):
    from numba.core import event

    rehearse("klondike")
    [player] = site.table("klondike", seed=2, options={"draw": "1"})
    with event.install_recorder("numba:compiler_lock") as compiler:
        for by in "expert", "solver":
            assert player.set("hint", by=by)["text"]
    assert compiler.buffer == []
