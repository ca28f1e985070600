"""What a browser receives depends only on what its seat may know."""

import json
import logging

import pytest

from cardkit import Deck, Session, load_game
from cardkit.web import _setup
from serving import Player

PEOPLE = ["human"] * 4


def traffic(site, monkeypatch, deck, seed, passed):
    """Return all that seat 0 receives while everyone passes, and it tries what it should not."""
    session = Session(load_game("hearts"), deck=deck, seed=seed)
    monkeypatch.setattr(_setup.Setup, "_session", lambda setup, game: session)
    keys = site.keys("hearts", PEOPLE)
    me = Player(site, keys[0])
    me.ask("hint", by=me.view["hints"][0])
    me.ask("hint", by=me.view["hints"][0], early=True)
    me.ask("rename", name="Me"), me.ask("hand_over", seat=1), me.ask("choose", move="pass QS")
    for card in Deck.standard():
        me.ask("explain", move=f"pass {card}")
    for seat in 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3:
        move = session.play(session.legal_moves()[passed if seat else 0])
        fields = {"move": str(move), "revision": me.view["revision"]}
        revision = site.post("act", key=keys[seat], action="play", **fields).json["revision"]
        me.until(lambda view, revision=revision: view["revision"] == revision)
        if session.player != 0:
            me.ask("play", move="pass QS"), me.ask("hint", by=me.view["hints"][0])
    return me.received


def test_the_traffic_is_the_same_whatever_the_others_hold_and_pass(site, monkeypatch):
    deck = list(Session(load_game("hearts"), seed=1).deck)
    mine = set(Session(load_game("hearts"), deck=deck).view(0).hand)
    others = [card for card in deck if card not in mine]
    other_deck = [card if card in mine else others.pop() for card in deck]
    first = traffic(site, monkeypatch, deck, seed=1, passed=0)
    assert traffic(site, monkeypatch, other_deck, seed=2, passed=-1) == first
    assert traffic(site, monkeypatch, deck[::-1], seed=1, passed=0) != first


def test_a_table_takes_a_whole_seed_and_shows_it_only_at_the_end(bid, site, saves):
    for _ in range(4):
        [player] = site.table("bid", ["human", "first"])
    seeds = {path.stem: Session.load(path).seed for path in saves.glob("*.json")}
    assert max(seeds.values()) > 2**56  # fails by chance once in 2**32 runs
    player.play(), player.play()
    assert player.until_turn()["seed"] == (seed := str(seeds[player.table]))
    assert all(json.loads(text)["outcome"] for text in player.received if seed in text)


@pytest.mark.parametrize("deal", ["numbered", "seed"])
def test_every_seat_is_told_that_the_host_chose_the_deal_but_not_which(site, deal):
    for player in site.table("hearts", PEOPLE, deal=deal, number="1234567"):
        assert player.view["deal"] == deal
        assert "1234567" not in "".join(player.received)


def test_a_failing_bot_is_reported_without_its_cards_or_the_seed(bid, site, caplog):
    [player] = site.table("bid", ["clumsy", "human"])
    trouble = player.until(lambda view: view["trouble"])["trouble"]
    assert trouble == "the game or one of its bots failed: the server's log says why"
    assert "I hold" in caplog.text


def test_no_secret_reaches_a_log_or_a_save(site, saves, caplog):
    caplog.set_level(logging.INFO)
    players = site.table("hearts", PEOPLE)
    players[0].set("links")
    players[0].play(), players[1].ask("play", move="nonsense")
    assert "POST /api/act" in caplog.text
    [save] = saves.glob("*.json")
    for player in players:
        assert player.key.partition(".")[2] not in caplog.text + save.read_text() + save.name
    assert saves.stat().st_mode & 0o077 == 0


def test_a_wrong_key_opens_nothing_and_learns_nothing(site, saves):
    [key], [other] = site.keys("klondike"), site.keys("klondike")
    table, _, secret = key.partition(".")
    Session(load_game("clock")).save(saves / "plain.json")
    wrong = [key[:-1], f"{table}.{other.partition('.')[2]}", f"x{key}", f"../saves/{key}", ""]
    wrong += [table, f"plain.{secret}"]
    [refusal] = {site.post("act", key=key, action="undo").refusal for key in wrong}
    assert refusal == (404, "no table on this server has that link: check that it was copied whole")
    assert Player(site, wrong[0]).view == {"status": 404, "error": refusal[1]}
