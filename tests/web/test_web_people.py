"""Names, stand-ins, resignations, the host's powers, early choices, and the next game."""

import json
import shutil
import time

import pytest

import web_toys
from cardkit import Session
from cardkit.web import _app, _limits, _pacing, _setup
from programs import DATA
from serving import Player

FRIENDS = ["human", "human"]


@pytest.fixture(autouse=True)
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(_app, "_HEARTBEAT_SECONDS", 0.02)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(_limits, "AWAY_SECONDS", 0.05)


@pytest.fixture
def sealed(install):
    install(sealed="web_toys:Sealed")


def test_a_friend_names_themselves(start):
    ann, bob = start().table("crazy-eights", FRIENDS, names=["Ann", ""])
    assert bob.ask("rename", name="x" * 25).status == bob.ask("rename", name=" ").status == 400
    assert bob.ask("rename", name="ann ").status == ann.ask("rename", name="Seat 1").status == 400
    bob.set("rename", name=" <i>Bob ")
    assert ann.until(lambda view: view["names"][1])["names"] == ["Ann", "<i>Bob"]
    assert Player(start(), ann.key).view["names"] == ["Ann", "<i>Bob"]


def test_a_seat_cannot_be_taken_from_someone_who_has_only_just_gone(site):
    ann, bob = site.table("crazy-eights", FRIENDS)
    bob.socket.close()
    assert ann.until(lambda view: view["present"] == [0])["away"] == []
    for seat in 1, 0, 7, -1:
        assert ann.ask("hand_over", seat=seat).status == 403


def test_a_bot_stands_in_for_an_absent_friend_until_their_link_is_opened(start, impatient):
    site = start()
    ann_key, bob_key = site.keys("crazy-eights", FRIENDS, seed=1)
    ann = Player(site, ann_key)
    ann.play()
    ann.until(lambda view: 1 in view["away"])
    ann.set("hand_over", seat=1), ann.set("hand_over", seat=1)
    assert ann.until(lambda view: view["to_move"] == 0)["made"] >= 2
    site = start()
    view = Player(site, ann_key).view
    assert (view["seats"][1] != "human", view["people"]) == (True, [0, 1])
    assert Player(site, bob_key).view["seats"] == FRIENDS
    assert Player(start(), ann_key).view["seats"] == FRIENDS


def test_a_friend_who_keeps_the_table_waiting_is_away_and_can_come_back(start, impatient):
    ann, bob = start(pace=60).table("crazy-eights", FRIENDS)
    assert bob.until(lambda view: view["away"])["away"] == [0]  # bob is not awaited
    bob.set("hand_over", seat=0)
    ann.until(lambda view: view["seats"][0] != "human")
    assert ann.ask("play", move=ann.view["moves"][0]["text"]).status == 400
    ann.set("back")
    assert ann.play()["made"] == 1


@pytest.mark.parametrize(("action", "seat", "winners"), [("resign", 0, [1]), ("close", None, [])])
def test_play_can_end_early_and_a_new_game_follow(start, action, seat, winners):
    ann, bob = start().table("crazy-eights", FRIENDS)
    assert ann.set(action) == ann.set(action)
    bob = Player(start(), bob.key)
    assert (bob.view["stopped"], bob.view["outcome"]["winners"]) == ({"seat": seat}, winners)
    assert bob.set("again", now=True)["table"] not in (None, bob.table)


def test_only_the_host_closes_a_table_rules_on_hints_or_gets_the_links(site):
    _, bob = site.table("crazy-eights", FRIENDS)
    for action in "close", "hints", "links":
        assert bob.ask(action, on=False).refusal == (403, "only the host can do that")


def test_hints_can_be_turned_off_for_everyone(start):
    ann, _ = start().table("crazy-eights", FRIENDS)
    [by, *_] = ann.view["hints"]
    ann.set("hints", on=False)
    ann = Player(start(), ann.key)
    assert (ann.view["hints"], ann.view["hints_on"], ann.ask("hint", by=by).status) == (
        [],
        False,
        400,
    )
    ann.set("hints", on=True)
    assert ann.ask("hint", by=by).status == 200


def test_the_host_gets_the_links_again_from_their_own_link_alone(start):
    keys = start().keys("hearts", ["careful", "human", "human", "human"])
    assert Player(start(), keys[1]).set("links")["keys"] == keys
    assert len({key.partition(".")[2] for key in keys[1:]}) == 3


def test_a_table_from_an_earlier_release_gains_links_beside_its_old_ones(start, saves):
    old = json.loads((DATA / "saves/served-hearts.keys").read_text())
    saves.mkdir()
    shutil.copy(DATA / "saves/served-hearts.json", saves / f"{old[0].partition('.')[0]}.json")
    new = Player(start(), old[0]).set("links")["keys"]
    site = start()
    assert [Player(site, key).view["seat"] for key in (new[0], old[1], new[1])] == [0, 1, 1]
    assert Player(site, old[1]).view["names"] == ["Ann", "Bob", "", ""]


@pytest.mark.parametrize(
    ("action", "fields"),
    [("rename", {"name": "Al"}), ("resign", {}), ("close", {}), ("hints", {"on": False})],
)
def test_a_change_that_cannot_be_saved_is_not_made(site, full_disk, action, fields):
    ann, _ = site.table("crazy-eights", FRIENDS)
    before = Player(site, ann.key).view
    with full_disk():
        assert ann.ask(action, **fields).status == 507
    assert ann.play()["made"] == 1
    assert all(ann.view[key] == before[key] for key in ("names", "stopped", "hints_on"))


def test_every_move_reaches_a_browser_as_a_view_of_its_own(site):
    [player] = site.table("clock", seed=3)
    player.set("forced_moves", on=True)
    made = player.until(lambda view: view["outcome"])["made"]
    views = [json.loads(text) for text in player.received]
    assert [*dict.fromkeys(view["made"] for view in views if "made" in view)] == [*range(made + 1)]


def test_only_a_browser_that_asks_for_a_heartbeat_gets_one(site):
    [key] = site.keys("clock")
    plain, modern = Player(site, key), Player(site, key, heartbeat=True)
    for _ in range(3):
        modern.read()
        assert modern.view == {"beat": True}
    assert plain.play()["made"] == 1


def test_bots_pause_longer_after_a_moment_that_everyone_saw():
    def pause(*moments):
        view = {"to_move": 1, "ready": [], "seats": ["human", "careful"]}
        views = {seat: view | {"moments": each} for seat, each in enumerate(moments)}
        return _pacing.Pacer(2).pause(views, is_early=False)

    trick, hand = {"wait": False}, {"wait": True}
    assert [pause([]), pause([trick]), pause([trick, hand]), pause([trick], [])] == [2, 5, 13, 2]


def test_a_forced_move_takes_as_long_as_a_real_decision(install, site):
    install(mull="web_toys:Mull")
    [player] = site.table("mull", ["mulling", "human"])
    assert player.until_turn()["made"] == 1
    began = time.monotonic()
    player.play()
    assert player.until(lambda view: view["made"] == 3)
    assert time.monotonic() - began >= web_toys.MULLING_SECONDS


def test_a_bot_thinks_during_its_pause_and_holds_up_no_change(bid, start):
    [player] = start(pace=60).table("bid", ["ponderous", "human"])
    assert bid.is_thinking.wait(30)
    player.set("rename", name="Al")
    assert player.until(lambda view: view["names"][1])["made"] == 0


def test_bots_are_offered_by_strength_and_a_games_others_by_name(bid, site):
    assert site.post("describe", game="bid").json["opponents"] == [
        ["random", "Easy"],
        ["ponderous", "Medium"],
        ["search", "Strong"],
        ["clumsy", "Clumsy"],
    ]


def test_a_code_brings_a_winnable_deal_back_and_the_solvers_win_is_marked(site, monkeypatch):
    monkeypatch.setattr(
        _setup, "winnable_deal", lambda game, _: Session(game, seed=1, game_number=2)
    )
    [player] = site.table("golf", deal="winnable")
    dealt = player.view
    assert (dealt["code"], dealt["assisted"]) == (None, False)
    view = player.do("finish")
    assert (view["code"], view["assisted"]) == ("1-2", True)
    assert site.table("golf", seed=view["code"])[0].view["piles"] == dealt["piles"]


def test_an_early_choice_is_saved_can_be_changed_and_is_made_in_its_turn(sealed, start):
    ann, bob, cy = start().table("sealed", ["human"] * 3)
    assert cy.ask("choose", move="middling").status == 400
    cy.do("choose", move="low"), cy.do("choose", move="high"), bob.do("choose", move="high")
    withdrawn = bob.do("choose", move=None)["revision"]
    assert cy.ask("choose", move="low", revision=0).status == 400  # the first request again
    site = start()
    ann, bob, cy = (Player(site, player.key) for player in (ann, bob, cy))
    assert (cy.view["chosen"], ann.view["chosen"], ann.view["ready"]) == ("high", None, [2])
    ann.set("choose", move="low")
    bob.set("choose", move="low", revision=withdrawn)  # which ann's move has not made stale
    assert ann.until(lambda view: view["outcome"])["outcome"]["scores"] == [0, 0, 1]


def test_others_learn_who_is_ready_and_nothing_more(sealed, site):
    def traffic(*choices):
        keys = site.keys("sealed", ["human"] * 3, seed=1)
        ann = Player(site, keys[0])
        revision = 0
        for move in choices:
            answer = site.post("act", key=keys[2], action="choose", move=move, revision=revision)
            revision = answer.json["revision"]
        ann.play("low")
        return ann.received

    assert traffic("low") == traffic("high") == traffic("low", "high", "low") != traffic()


def test_a_hint_can_be_had_for_an_early_choice(sealed, site):
    *_, cy = site.table("sealed", ["human"] * 3)
    assert cy.set("hint", by=cy.view["hints"][0], early=True)["move"] in ("low", "high")


def test_bots_are_quick_where_everyone_chooses_at_once(sealed, start, monkeypatch):
    pauses = []
    pause = _pacing.Pacer.pause
    monkeypatch.setattr(_pacing.Pacer, "pause", lambda *a, **k: pauses.append(pause(*a, **k)) or 0)
    [player] = start(pace=10).table("sealed", ["first", "first", "human"])
    player.until_turn()
    assert pauses == [3, 3]


def test_a_win_of_ones_own_counts_after_the_solvers_is_taken_back(site):
    [player] = site.table("golf", seed="1-2")
    player.do("finish"), player.do("undo")
    assert player.play()["assisted"]
    player.do("rewind", made=0)
    assert not player.play()["assisted"]


def test_refusals_are_in_a_players_words(site):
    [player] = site.table("klondike", deal="numbered", number="1")
    assert player.ask("explain", move="JD to draw").refusal == (400, "that card cannot go there")
    refused = site.post("describe", game="freecell", options={"cells": "x"})
    assert refused.refusal[1].startswith("Free cells must be")
