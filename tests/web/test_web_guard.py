"""Who is let in, and how much they may ask for."""

import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from starlette.exceptions import HTTPException
from websockets.exceptions import InvalidStatus

from cardkit import ArgumentError
from cardkit.web import _limits, create_app
from programs import ROOT
from serving import PATIENCE, Player

PAGE = ROOT / "cardkit/web/page"


def test_it_answers_only_under_its_own_host_names(start):
    site = start(hosts=["Cards.example", "::1"])
    for host in "cards.example", "CARDS.example:8443", "[::1]", "[::1]:80":
        assert site.request("GET", "/", Host=host).status == 200
    for host in (
        "other.example",
        "cards.example.other.example",
        "badcards.example",
        "a.cards.example",
        "127.0.0.1",
        "",
    ):
        answer = site.request("POST", "/api/games", "{}", Host=host)
        assert (answer.status, "--allow-host" in answer.text) == (400, True)
    with pytest.raises(InvalidStatus, match="403"):
        site.connect()


def test_a_host_name_may_be_given_with_its_port(start):
    site = start(hosts=["cards.example:8443", "[::1]:8443"])
    for host in "cards.example:8443", "cards.example", "[::1]:8443":
        assert site.request("GET", "/", Host=host).status == 200


def test_one_name_is_not_taken_for_a_list_of_letters(saves):
    with pytest.raises(ArgumentError, match=r"such as \['cards.example'\]"):
        create_app(saves, hosts="cards.example")


def test_other_origins_are_refused(site, saves):
    body, own = '{"game": "clock", "seats": ["human"]}', site.url.rstrip("/")
    for origin in "http://other.example", "null", "http://127.0.0.1:1", f"{own}.other.example":
        assert site.request("POST", "/api/tables", body, Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            site.connect(origin=origin)
    assert list(saves.glob("*.json")) == []
    assert site.request("POST", "/api/tables", body, Origin=own).status == 200


def test_every_response_carries_the_strict_policy(site):
    answers = [site.request("GET", path) for path in ("/", "/main.js", "/missing", "/api/act")]
    answers += [site.request("GET", "/", Host="other.example"), site.post("act")]
    assert [answer.status for answer in answers] == [200, 200, 404, 405, 400, 400]
    for answer in answers:
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert set(re.findall("'.*?'", policy)) == {"'none'", "'self'", "'script'"}
        assert answer.headers["referrer-policy"] == "no-referrer"


def test_the_page_names_no_other_site_and_no_game():
    text = "".join(file.read_text("utf-8") for file in PAGE.iterdir())
    assert set(re.findall(r"https?://[^\"]*", text)) == {"http://www.w3.org/2000/svg"}
    text += "".join(file.read_text("utf-8") for file in PAGE.parent.glob("*.py"))
    assert not re.findall(r"(?i)klondike|freecell|spider|pyramid|hearts|euchre|blackjack", text)


@pytest.mark.parametrize("body", ["", "[]", "{", "[" * 5000, b"\xff\xfe\xff", '{"key": 1}'])
def test_nonsense_is_refused_in_words(site, caplog, body):
    assert site.request("POST", "/api/act", body).refusal[0] == 400
    (socket := site.connect()).send(body)
    assert "the request" in socket.recv(PATIENCE)
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_any_text_that_can_be_shown_comes_back_as_it_was_sent(site):
    [player] = site.table("clock", names=["<b>\ud83d\x00é"])
    assert player.view["names"] == ["<b> é"]
    assert player.ask("play", move="\ud83d").status == 400


def test_a_large_body_is_refused(site):
    assert site.post("tables", game="x" * _limits.BODY_BYTES).status == 413


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("one-pile", {"values": "1_000_000_000"}, "Different numbers can be at most 1,000"),
        ("one-pile", {"pile-size": "-1e9"}, "pile-size can be at most 1,000"),
        ("one-pile", {"values": "100", "copies": "100"}, "1,000 cards"),
        ("hearts", {"target": "10001"}, "Play to can be at most 10,000"),
    ],
)
def test_options_have_limits(site, game, options, reason):
    for name in "describe", "tables":
        assert reason in site.post(name, game=game, options=options, seats=["human"]).refusal[1]


def test_a_browser_cannot_set_a_bots_effort(site):
    assert site.post("tables", game="crazy-eights", seats=["human", "search:99"]).status == 400
    [player] = site.table("crazy-eights", ["human", "search"])
    assert player.ask("hint", by="search:99").refusal == (
        400,
        "this table does not offer that hint",
    )


def new_clock(site):
    return site.post("tables", game="clock", seats=["human"])


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("TABLES", "at most 2 tables"), ("NEW_TABLES_PER_MINUTE", "2 new tables a minute")],
)
def test_tables_have_limits(start, monkeypatch, limit, reason):
    monkeypatch.setattr(_limits, limit, 2)
    site = start()
    [player], _ = site.table("clock"), site.keys("clock")
    assert reason in new_clock(site).refusal[1]
    assert reason in player.ask("again").refusal[1]
    assert player.play()["made"] == 1


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_SEAT"])
def test_connections_have_limits(start, monkeypatch, limit):
    monkeypatch.setattr(_limits, limit, 2)
    site = start()
    ann, _ = site.keys("crazy-eights", ["human", "human"])
    first, _, third = (Player(site, ann) for _ in range(3))
    assert third.view["status"] == 429
    first.socket.close()
    assert any("seat" in Player(site, ann).view for _ in range(100))  # once the server has noticed


def test_one_seats_flood_does_not_stop_another(start, monkeypatch):
    monkeypatch.setattr(_limits, "ACTIONS_PER_MINUTE", 2)
    site = start()
    ann, bob = site.table("crazy-eights", ["human", "human"])
    assert [bob.ask("undo").status for _ in range(3)] == [403, 403, 429]
    assert ann.play()["made"] == 1


def test_requests_have_a_limit(start, monkeypatch):
    monkeypatch.setattr(_limits, "REQUESTS_PER_MINUTE", 2)
    site = start()
    assert [site.request("GET", "/").status for _ in range(3)] == [200, 200, 429]


def test_a_rate_starts_afresh_each_minute(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(_limits, "time", clock)
    rate = _limits.Rate(1, "things")
    rate.count("ann")
    with pytest.raises(HTTPException, match="1 things a minute"):
        rate.count("ann")
    clock.monotonic = lambda: 61
    rate.count("ann")


def test_slow_bots_hold_up_no_other_table_nor_a_reload_of_their_own(bid, site):
    waiting = []
    for _ in range(45):  # more than the threads that Starlette and asyncio keep
        bid.is_thinking.clear()
        waiting += site.table("bid", ["ponderous", "human"])
        assert bid.is_thinking.wait(PATIENCE)
    [other] = site.table("bid", ["first", "human"])
    assert other.play()["made"] >= 2
    assert Player(site, waiting[0].key).view["made"] == 0
    bid.may_move.set()
    assert waiting[0].until_turn()["made"] == 1


def test_a_slow_hint_holds_up_no_move_and_too_many_are_refused(bid, start, monkeypatch):
    monkeypatch.setattr(_limits, "SLOW_REQUESTS", 2)
    site = start()
    with ThreadPoolExecutor() as pool:
        first, second, third = (site.table("bid", ["human", "first"])[0] for _ in range(3))
        hints = []
        for player in first, second:
            bid.is_thinking.clear()
            hints.append(pool.submit(player.ask, "hint", by="ponderous"))
            assert bid.is_thinking.wait(PATIENCE)
            assert "for a table at once" in player.ask("hint", by="ponderous").refusal[1]
        assert "2 hints and searches" in third.ask("hint", by="ponderous").refusal[1]
        assert all(player.play()["made"] for player in (first, third))
        bid.may_move.set()
        assert [hint.result().status for hint in hints] == [200, 200]


def test_the_manual_states_every_limit():
    page = (ROOT / "docs/browser.md").read_text("utf-8").partition("## Limits")[2]
    limits = {name: value for name, value in vars(_limits).items() if name.isupper()}
    assert [name for name, most in limits.items() if f" {most:,.0f} " not in page] == []
