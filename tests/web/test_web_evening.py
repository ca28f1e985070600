"""An evening with friends: the invitation, watching, leaving, the chat and a rematch."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardkit import Session, Table
from serving import Player, serve_command

ANN, BO, CY = "a" * 32, "b" * 32, "c" * 32
NAMES = ["Ann", "Bo", "Cy", "Di"]


def invited(site, game="hearts", seats=4, **fields):
    """Return the host, and a tab that has opened the invitation."""
    names = ["Ann"] + [""] * (seats - 1)
    host = Player(site, site.keys(game, ["human"] * seats, invite=True, names=names, **fields)[0])
    return host, Player(site, host.set("links")["invitation"])


def join(guest, name, seat, secret):
    return Player(guest.site, guest.set("join", name=name, seat=seat, secret=secret)["key"])


def at(table, player):
    return Player(player.site, player.key.replace(player.table, table))


def hand(view):
    own = [pile for pile in view["piles"] if (pile["role"], pile["seat"]) == ("hand", view["seat"])]
    return [card for pile in own for card in pile["cards"]]


def test_friends_take_seats_by_one_invitation_and_bots_fill_the_rest(start):
    ann, guest = invited(start())
    assert (guest.view["waiting"], guest.view["open"], guest.view["seat"]) == (
        True,
        [1, 2, 3],
        None,
    )
    bo = join(guest, "Bo", 2, BO)
    assert (bo.view["seat"], bo.view["piles"], bo.view["early"]) == (2, [], [])
    for action in "play", "choose", "hint", "look_back", "resign":
        assert ann.ask(action).refusal == (403, "the game has not started yet")
    assert bo.ask("start").status == guest.ask("start").status == 403
    assert ann.ask("start", bot="search:99999").status == 400
    site = start()
    ann = Player(site, ann.key)
    assert ann.view["open"] == [1, 3]
    ann.set("start", bot="first", names=["Bo", "Cy", "Di"]), ann.set("start")
    view = Player(site, bo.key).view
    assert (view["names"], view["people"]) == (["Ann", "Cy", "Bo", "Di"], [0, 2])
    assert (view["seats"], len(hand(view))) == (["human", "first"] * 2, 13)


def test_an_invitation_never_yields_a_taken_seat(site):
    ann, guest = invited(site)
    own_links = ann.set("links")["keys"]
    assert join(guest, "Bo", 1, BO).key == join(guest, "Bob", 1, BO).key
    Player(site, own_links[2])
    for seat in 0, 1, 2, 4, -1:
        assert guest.ask("join", name="Cy", seat=seat, secret=CY).status == 409
    for secret in BO, guest.key.partition(".")[2]:
        assert guest.ask("join", name="Cy", seat=3, secret=secret).status == 409
    for name, secret in ("bo", CY), ("", CY), ("Cy", "short"):
        assert guest.ask("join", name=name, seat=3, secret=secret).status == 400
    ann.set("start")
    assert guest.ask("join", name="Cy", seat=3, secret=CY).status == 409
    assert [Player(site, own_links[s]).view.get("status") for s in (1, 2, 3)] == [404, None, 404]
    assert Player(site, ann.set("links")["keys"][1]).view["names"][1] == "Bo"


def test_of_friends_who_reach_for_one_seat_together_one_gets_it(site):
    _, guest = invited(site)
    with ThreadPoolExecutor(3) as pool:
        asked = pool.map(lambda s: guest.ask("join", name=s[0], seat=1, secret=s), [ANN, BO, CY])
        assert sorted(answer.status for answer in asked) == [200, 409, 409]


def test_a_seat_that_is_left_before_the_start_is_open_to_another(site):
    ann, guest = invited(site)
    bo = join(guest, "Bo", 1, BO)
    assert ann.ask("leave").status == 403
    bo.set("leave")
    assert bo.until(lambda view: "error" in view)["status"] == 404
    assert join(guest, "Bo", 1, CY).view["seat"] == 1
    assert bo.ask("leave").status == 404


def test_a_watcher_is_sent_no_hidden_card_and_can_do_nothing(site):
    ann, guest = invited(site, "euchre", seed=987654321)
    ann.set("start", bot="first")
    held = [card["text"] for card in hand(ann.until(lambda view: not view["waiting"]))]
    assert ann.until(lambda view: view["watchers"])["present"] == [0]
    ann.until_turn(), ann.set("resign")
    end = guest.until(lambda view: view["outcome"])
    assert (end.keys(), end["outcome"]["reason"]) == (ann.view.keys(), "Ann resigned.")
    for action in "play", "chat", "look_back", "links", "again", "hint", "leave", "sort":
        assert guest.ask(action).refusal == (403, "you are only watching this table")
    sent = " ".join(guest.received)
    assert [secret for secret in [*map(json.dumps, held), "987654321"] if secret in sent] == []


def test_a_leavers_choice_stands_and_only_they_can_take_the_seat_back(install, start):
    install(sealed="web_toys:Sealed")
    ann, bo, cy = start().table("sealed", ["human"] * 3)
    cy.do("choose", move="high")
    cy.set("leave", id="1"), cy.set("back", id="2"), cy.set("leave", id="1")
    assert Player(cy.site, cy.key).view["left"] == []
    cy.set("leave", id="3")
    site = start()
    ann, bo, cy = (Player(site, player.key) for player in (ann, bo, cy))
    assert (cy.view["left"], cy.view["seats"][2] != "human") == ([2], True)
    ann.do("choose", move="high"), ann.do("choose", move="low"), bo.do("choose", move="low")
    assert ann.until(lambda view: view["outcome"])["outcome"]["scores"] == [0, 0, 1]


def test_a_call_of_cheat_that_must_count_stops_play_at_once(site):
    ann, bo, cy, di = site.table("cheat", ["human"] * 4, names=NAMES, seed=1)
    ann.play()
    for player in cy, bo:
        player.until(lambda view: view["early"]), player.set("choose", move="cheat")
    assert cy.until(lambda view: view["made"] == 4)["notice"].startswith("Bo also chose cheat")
    assert di.ask("choose", move="cheat", revision=1).refusal[1] == "too late: play has moved on"


def test_a_rematch_waits_for_everyone_passes_the_deal_on_and_keeps_a_tally(start):
    ann, bo = start().table("euchre", ["human", "first"] * 2, names=NAMES)
    invitation = ann.set("links")["invitation"]
    assert ann.ask("again").status == 403
    ann.set("chat", text="Well played", id="1"), ann.set("hints", on=False), ann.set("resign")
    assert ann.set("again") == ann.set("again") == {"table": None}
    site = start()
    ann, bo = Player(site, ann.key), Player(site, bo.key)
    assert (bo.view["rematch"], bo.view["tally"]) == ([0], {"games": 1, "wins": [0, 1, 0, 1]})
    table = bo.set("again")["table"]
    assert (
        bo.set("again")
        == ann.set("latest")
        == Player(site, invitation).set("latest")
        == {"table": table}
    )
    ann = at(table, ann)
    view = ann.view
    assert (view["seat"], view["host"], view["names"]) == (3, 3, ["Bo", "Cy", "Di", "Ann"])
    assert (view["seats"], view["tally"]["wins"]) == (["first", "human"] * 2, [1, 0, 1, 0])
    assert (view["chat"][0]["seat"], view["hints_on"], view["rematch"]) == (3, False, [])
    assert ann.set("links")["keys"][1] == at(table, bo).key
    ann.set("close")
    assert ann.until(lambda view: view["outcome"])["tally"]["games"] == 1


def test_a_rematch_takes_the_result_from_no_one(start):
    ann, bo = start(pace=60).table("crazy-eights", ["human"] * 2)
    ann.set("resign"), ann.set("again"), ann.set("again", on=False)
    assert bo.set("again") == {"table": None}
    bo.set("again", on=False)
    table = ann.set("again", now=True)["table"]
    assert (bo.set("latest")["table"], at(table, ann).view["seats"][0] != "human") == (
        bo.table,
        True,
    )
    assert bo.set("again") == bo.set("latest") == {"table": table}
    assert at(table, bo).view["seats"] == ["human"] * 2


def test_a_rematch_does_not_wait_for_someone_who_leaves(start):
    ann, bo = start(pace=60).table("crazy-eights", ["human"] * 2)
    ann.set("resign"), ann.set("again"), bo.set("leave")
    view = at(ann.until(lambda view: view["next"])["next"], bo).view
    assert (view["left"], view["seats"][0] != "human") == ([0], True)


def test_chat_is_text_within_limits_and_is_said_once(site, monkeypatch):
    monkeypatch.setattr("cardkit.web._limits.CHAT_LINES", 3)
    ann, bo = site.table("crazy-eights", ["human"] * 2, names=["Ann", "Bo"])
    for text in " ", "x" * 201:
        assert (
            ann.ask("chat", text=text, id="0").refusal[1]
            == "a message has from 1 to 200 characters"
        )
    assert (
        ann.ask("chat", text="hi", id="x" * 41).status == ann.ask("chat", text="hi").status == 400
    )
    for player in ann, ann, bo:
        player.set("chat", text=" <b>TD\u202e\nSeat 1", id="1")
    assert bo.until(lambda view: len(view["chat"]) > 1)["chat"] == [
        {"id": "1", "seat": seat, "name": NAMES[seat], "text": "<b>TD Seat 1"} for seat in (0, 1)
    ]
    answers = [bo.ask("chat", text=str(n), id=str(n)) for n in range(2, 22)]
    assert answers[-1].refusal == (429, "the limit is 20 messages a minute")
    assert [line["text"] for line in Player(site, ann.key).view["chat"]] == ["18", "19", "20"]


@pytest.mark.parametrize(
    ("by", "key"),
    [
        ("rank", lambda card: card["rank"]),
        ("suit", lambda c: ("CDSH".index(c["suit"]), (c["rank"] - 2) % 13)),
    ],
)
def test_a_hand_stays_sorted(start, by, key):
    ann, _ = start().table("hearts", ["human", "first"] * 2, seed=1)
    ann.set("sort", by="rank" if by == "suit" else "suit")
    dealt = hand(ann.until(lambda view: view["order"]))
    assert ann.ask("sort", by="colour").status == 400
    ann.set("sort", by=by)
    ordered = hand(Player(start(), ann.key).view)
    assert list(map(key, ordered)) == sorted(map(key, dealt)) != list(map(key, dealt))
    assert sorted(ordered, key=str) == sorted(dealt, key=str)


def test_look_back_works_after_a_restart(start):
    [ann] = start().table("euchre", ["human", "first", "first", "first"], seed=1)
    while not ann.view["can_look_back"]:
        ann.play(), ann.until_turn()
    shown = [m for text in ann.received for m in json.loads(text).get("moments", [])]
    ann = Player(start(), ann.key)
    assert ann.view["can_look_back"]
    assert ann.set("look_back")["moments"][0] == shown[0] | {"hand": 0}


@pytest.mark.parametrize("action", ["join", "start", "chat", "leave", "sort"])
def test_what_cannot_be_stored_does_not_happen(site, full_disk, action):
    ann, guest = invited(site)
    bo = join(guest, "Bo", 1, BO)
    before, asker = bo.view, {"join": guest, "start": ann}.get(action, bo)
    fields = {"name": "Cy", "seat": 2, "secret": CY, "text": "hi", "id": "1", "by": "rank"}
    with full_disk():
        assert asker.ask(action, **fields).status == 507
    assert Player(site, bo.key).view == before
    asker.set(action, **fields)
    assert Player(site, bo.key).view != before


def test_the_evening_outlasts_a_kill_and_the_host_is_told_that_links_are_local(start, saves):
    with serve_command(saves) as (site, _):
        ann, guest = invited(site)
        bo = join(guest, "Bo", 1, BO)
        bo.set("chat", text="hi", id="1")
        assert (ann.set("links")["is_local"], ann.set("links")["host"]) == (True, None)
    site = start(hosts=["127.0.0.1", "cards.example"])
    bo = Player(site, bo.key)
    bo.set("chat", text="hi", id="1")
    view = Player(site, guest.key).view
    assert (view["open"], len(view["chat"])) == ([2, 3], 1)
    assert Player(site, ann.key).set("links")["host"] == "cards.example"
    assert BO not in Session.load(saves / f"{ann.table}.json").to_json()


def test_a_bot_that_fills_a_seat_beside_a_person_is_the_expert(start, saves):
    site = start()
    key = site.keys("euchre", ["human"] * 4, invite=True)[0]
    assert site.post("act", key=key, action="start").status == 200
    seats = Table.load(saves / f"{key.partition('.')[0]}.json").seats
    assert seats == ("human", "careful", "expert", "careful")
