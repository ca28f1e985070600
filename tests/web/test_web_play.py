"""Setting a table up, and playing at it alone or with friends."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardkit import Session, Table, game_names, load_game, ms_deal, solve
from programs import ROOT
from serving import Player, serving

FRIENDS = ["human", "human"]


def saved(saves, player):
    return Session.load(saves / f"{player.table}.json")


def play_out(players):
    while (mover := players[0].view["to_move"]) is not None:
        revision = players[mover].play()["revision"]
        for player in players:
            player.until(lambda view, revision=revision: view["revision"] == revision)


def test_every_installed_game_is_listed_and_a_broken_one_spoils_nothing(install, site):
    install(broken="no_such_module:Game")
    games = {game["name"]: game for game in site.post("games").json}
    assert list(games) == game_names()
    assert games["broken"] == {"name": "broken"}
    assert "draw" in [option["name"] for option in games["klondike"]["options"]]
    assert games["hearts"]["rules"].startswith(games["hearts"]["summary"])


def test_an_option_can_change_the_number_of_seats(site):
    assert site.post("describe", game="crazy-eights", options={"players": "3"}).json["players"] == 3


def test_a_seat_is_sent_what_the_library_gives_it(site):
    [player] = site.table("klondike", seed=3, options={"draw": "1"})
    table = Table(Session(load_game("klondike", draw=1), seed=3))
    table.seat(0).play("draw")
    assert table.seat(0).as_dict().items() <= player.play("draw").items()


def test_a_numbered_deal(site, saves):
    [player] = site.table("freecell", deal="numbered", number=" 617 ")
    assert list(saved(saves, player).deck) == list(ms_deal(617))
    assert (player.view["deal"], player.view["number"]) == ("numbered", "617")


def test_a_winnable_deal_can_be_finished(site, saves):
    [player] = site.table("golf", deal="winnable")
    assert solve(saved(saves, player)).verdict == "solvable"
    assert player.do("finish")["outcome"]["winners"] == [0]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"game": "klondyke"}, "did you mean"),
        ({"options": {"draw": "many"}}, "Draw must be"),
        ({"options": {"draw": 3}}, "must hold only text"),
        ({"seats": ["greedy"]}, "at least one seat must be a person's"),
        ({"seats": FRIENDS}, "each one of: human"),
        ({"seats": "human"}, "needs 'seats'"),
        ({"names": ["x" * 25]}, "up to 24 characters"),
        ({"deal": "stacked"}, "a deal is shuffled"),
        ({"deal": "numbered", "number": "-1"}, "a whole number"),
        ({"deal": "numbered", "number": "0"}, "from 1 to"),
        ({"deal": "seed", "number": str(2**64)}, "seed"),
        ({"deal": "seed", "number": "1-0"}, "game number"),
        ({"deal": "seed", "number": "ten"}, "a deal's code is"),
        ({"deal": "numbered", "number": "1-2"}, "a whole number"),
        ({"game": "one-pile", "deal": "numbered", "number": "1"}, "52 given for a deck of 16"),
        ({"game": "crazy-eights", "seats": FRIENDS, "deal": "winnable"}, "player"),
    ],
)
def test_a_bad_setup_is_refused_with_its_reason(site, saves, fields, reason):
    status, error = site.post("tables", **{"game": "klondike", "seats": ["human"]} | fields).refusal
    assert status == 400
    assert reason in error
    assert list(saves.glob("*.json")) == []


def test_a_wrong_drop_says_why_and_is_never_a_move(site, saves):
    [player] = site.table("klondike", deal="numbered", number="1")
    assert "colours must alternate" in player.ask("explain", move="JD to QH").refusal[1]
    assert player.ask("explain", move="JD to QC").status == 400  # though that is a legal move
    assert saved(saves, player).history == ()
    assert player.play("JD to QC")["made"] == 1


def test_undo_redo_restart_and_rewind(site):
    [player] = site.table("klondike", seed=1)
    views = [player.view["piles"], *(player.play("draw")["piles"] for _ in range(3))]
    assert player.do("undo")["piles"] == views[2]
    assert player.do("redo")["piles"] == views[3]
    assert player.do("rewind", made=1)["piles"] == views[1]
    assert player.do("rewind", made=0)["piles"] == views[0]
    assert player.ask("undo").refusal == (400, "there is no move of yours to undo")


def test_safe_cards_go_up_by_themselves_once_that_is_asked_for(site):
    [player] = site.table("klondike", deal="numbered", number="1")
    assert not player.view["safe_moves"]
    player.do("safe_moves", on=True)
    assert "AH" in player.until(lambda view: view["made"])["news"][0]


def test_a_hint_is_one_of_the_legal_moves(site):
    [player] = site.table("hearts", ["human", *["careful"] * 3], seed=1)
    hint = player.ask("hint", by=player.view["hints"][0]).json
    assert hint["move"] in [move["text"] for move in player.view["moves"]]
    assert hint["move"] in hint["text"]


def test_bots_move_one_at_a_time_with_a_pause_before_each(start):
    site = start(pace=0.1)
    [key] = filter(None, site.keys("euchre", ["first", "first", "first", "human"], seed=1))
    began = time.monotonic()
    assert Player(site, key).until_turn()["made"] == 3
    assert time.monotonic() - began >= 3 * 0.1


def test_a_move_reaches_other_seats_and_other_tabs_unasked(site):
    ann, bob = site.table("crazy-eights", FRIENDS, seed=1, names=["Ann", " Bob "])
    second_tab = Player(site, ann.key)
    ann.play("play 5D")
    for player in bob, second_tab:
        assert "5D" in player.until(lambda view: view["made"] == 1)["news"][0]
    assert bob.view["names"] == ["Ann", "Bob"]


def test_everyone_sees_who_is_there(site):
    ann, bob = site.table("crazy-eights", FRIENDS)
    assert ann.until(lambda view: len(view["present"]) == 2)["present"] == [0, 1]
    bob.socket.close()
    assert ann.until(lambda view: len(view["present"]) == 1)["present"] == [0]


def test_a_request_that_is_sent_many_times_at_once_is_carried_out_once(site, saves):
    [player] = site.table("klondike", seed=1)
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: player.ask("play", move="draw").status, range(8))
        assert sorted(answers) == [200, *[409] * 7]
    assert len(saved(saves, player).history) == 1


def test_a_stale_tab_cannot_move_even_after_an_undo_brings_its_position_back(site):
    [player] = site.table("klondike", seed=1)
    stale = Player(site, player.key)
    player.play("draw"), player.do("undo")
    assert stale.ask("play", move="draw").refusal == (409, "the table has changed since then")


def test_no_one_moves_for_another_seat(site):
    ann, bob = site.table("crazy-eights", FRIENDS, seed=1)
    assert bob.ask("play", move=ann.view["moves"][0]["text"]).refusal == (
        400,
        "it is seat 0's turn",
    )


def test_where_several_people_play_no_one_can_undo_or_restart(site, saves):
    ann, _ = site.table("crazy-eights", FRIENDS, seed=1)
    ann.play()
    for action in "undo", "redo", "rewind", "finish", "review", "safe_moves", "again":
        assert ann.ask(action, made=0, on=True).status == 403
    assert len(saved(saves, ann).history) == 1


def test_friends_keep_their_secrets_for_the_next_game(bid, site, saves):
    ann, bob = players = site.table("bid", FRIENDS, seed=1)
    play_out(players)
    _, name = (player.set("again")["table"] for player in players)
    assert bob.until(lambda view: view["next"])["next"] == name
    view = Player(site, bob.key.replace(bob.table, name)).view
    assert (view["seat"], view["made"], view["deal"]) == (0, 0, "shuffled")
    assert saved(saves, ann).outcome()


def test_a_review_reports_its_progress_and_where_to_go_back_to(site):
    [player] = site.table("golf", deal="numbered", number="2")
    while not player.view["outcome"]:
        player.play(player.view["moves"][-1]["text"])  # always draws
    review = player.ask("review").json
    assert 0 <= player.until(lambda view: view["progress"] is not None)["progress"] <= 1
    view = player.do("rewind", made=review["rewind_to"])
    assert review["move"] in [move["text"] for move in view["moves"]]
    assert player.do("finish")["outcome"]["winners"] == [0]


def test_the_manuals_fastapi_site_serves_the_app_under_its_prefix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [code] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/browser.md").read_text("utf-8"))
    exec(code, example := {})
    with serving(example["site"], "/club/cards") as site:
        assert site.request("GET", "").headers["location"] == site.url
        assert 'src="main.js"' in site.request("GET", "/").text
        assert 'href="/club/cards/"' in site.request("GET", "/new/klondike").text
        assert site.table("klondike")[0].play("draw")["made"] == 1
        site.prefix = ""
        assert "content-security-policy" not in site.request("GET", "/").headers


def test_a_page_can_ask_for_cards_in_a_players_words(site):
    [key] = site.keys("klondike", deal="numbered", number="1")
    player = Player(site, key, worded=True)
    view = player.play("JD to QC")
    assert (view["moves"][0]["text"].isascii(), "J♦" in view["news"][0]) == (True, True)
    assert "♠" in player.ask("play", move="KS to QC", worded=True).refusal[1]
