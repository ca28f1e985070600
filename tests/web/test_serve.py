"""``cardkit serve``."""

import ast
import gc
import queue
import signal
import socket
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor

import ifaddr
import pytest
import uvicorn

from cardkit import describe, load_game
from cardkit._command import serve
from cardkit._protocol import option_words
from programs import ROOT
from serving import PATIENCE, Player, serve_command


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """Let the command return where it would serve, and collect what it opens in a browser."""
    urls = queue.Queue()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", urls.put)
    monkeypatch.setattr(uvicorn, "Config", lambda app, **settings: None)
    monkeypatch.setattr(uvicorn.Server, "run", lambda server, sockets: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    return urls


def test_it_opens_the_browser_at_the_game_and_says_where_games_are_saved(command, opened, tmp_path):
    done = command("serve hearts --port 0")
    url = opened.get(timeout=PATIENCE)
    assert url.startswith("http://127.0.0.1:")
    assert url.endswith("/#new/hearts")
    assert url in done.out
    assert f"saved in {tmp_path / '.cardkit/tables'}" in done.out


def test_no_browser(command, opened):
    assert command("serve --port 0 --no-browser").status == 0
    assert opened.empty()


def test_without_the_extra_it_says_what_to_install(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, error = command("serve")
    assert (status, "[web]" in error) == (2, True)


def test_mistakes_are_named(command, opened, tmp_path):
    (tmp_path / "file").touch()
    assert "did you mean" in command("serve klondyke").err
    assert "--saves: cannot use file as a folder" in command("serve --saves file").err
    assert "takes one name" in command("serve --allow-host https://cards.example/").err
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = command("serve --port", busy.getsockname()[1])
    assert (done.status, "try another --host or --port" in done.err) == (2, True)
    assert opened.empty()


def test_on_every_address_it_names_those_that_friends_can_reach(monkeypatch):
    ips = ["127.0.0.1", "169.254.0.9", "192.168.1.20", ("fe80::1", 0, 2), ("fd00::5", 0, 0)]
    adapter = ifaddr.Adapter("wifi", "wifi", [ifaddr.IP(ip, 24, "wifi") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert serve._addresses("0.0.0.0") == ["192.168.1.20"]
    assert serve._addresses("::") == ["fd00::5"]
    assert serve._addresses("192.168.1.20") == ["192.168.1.20"]


def test_a_plugin_that_replaces_a_shipped_game_is_mentioned(command, opened, install):
    install("rival", spider="web_toys:Bid")
    assert "spider comes from rival" in command("serve --port 0 --no-browser").out


def test_it_answers_under_an_allowed_name_and_stops_quietly_even_during_a_hint(saves, install):
    install(bid="web_toys:LoudBid")
    flags = "--allow-host", "cards.example:8443"
    with ThreadPoolExecutor() as pool, serve_command(saves, *flags) as (site, process):
        assert site.request("GET", "/", Host="cards.example:8443").status == 200
        assert site.request("GET", "/", Host="other.example").status == 400
        assert (
            process.stdout.readline() == f"Games are saved in {saves}. Ctrl-C stops the server.\n"
        )
        [player] = site.table("bid", ["human", "first"])
        pool.submit(player.ask, "hint", by="ponderous")
        assert process.stdout.readline() == "thinking\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE / 2) == 130
        assert process.stdout.read().strip() == ""


@pytest.mark.parametrize(("hard_limit", "tabs"), [(4096, 100), (100, 36)])
def test_few_open_files_are_raised_or_else_limit_the_tabs_clearly(saves, hard_limit, tabs):
    with serve_command(saves, open_files=(100, hard_limit)) as (site, _):
        keys = [site.keys("clock")[0] for _ in range(5)]
        views = [Player(site, keys[tab % 5]).view for tab in range(min(100, tabs + 1))]
        assert sum("seat" in view for view in views) == tabs
        refusal = f"too busy: the limit is {tabs} connections at once"
        assert [view["error"] for view in views[tabs:]] in ([], [refusal])
        assert site.post("act", key=keys[0], action="play", move="turn", revision=0).status == 200


def test_a_game_in_a_file_is_served_and_its_tables_open_when_it_is_given_again(
    saves, start, server
):
    file = ROOT / "examples/westcliff.py"
    with serve_command(saves, file) as (site, process):
        assert f"only while the server is given {file}" in process.stdout.readline()
        [player] = site.table("westcliff")
        player.play("draw")
    refused = Player(start(), player.key).view
    assert (refused["status"], "give the server that file again" in refused["error"]) == (410, True)
    server.app.state.folder.release()
    with serve_command(saves, file) as (site, _):
        assert Player(site, player.key).view["made"] == 1


def test_first_requests_that_arrive_together_are_all_answered(saves):
    games = ["cribbage"] * 6 + ["hearts", "euchre", "gin-rummy", "cheat", "blackjack", "clock"]
    with serve_command(saves) as (site, _):
        seats = {game: site.post("describe", game=game).json["players"] for game in games}
        keys = [site.keys(game, ["human"] * seats[game])[0] for game in games]
    with serve_command(saves) as (site, _), ThreadPoolExecutor(len(keys) + 1) as pool:
        catalogue = pool.submit(site.post, "games")
        views = pool.map(lambda key: Player(site, key).view, keys)
        assert [view.get("game", view) for view in views] == games
        assert all("title" in game for game in catalogue.result().json)


def test_an_options_words_are_found_while_something_else_parses():
    others = [ast.parse] * 3

    def interrupt(phase, info):  # a collection is where another thread gets in
        if others and sys._getframe(1).f_code is ast.parse.__code__:
            others.pop()("x")

    game_class, threshold = type(load_game("cribbage")), gc.get_threshold()
    option_words._field_docstrings.cache_clear()
    gc.callbacks.append(interrupt), gc.set_threshold(200)
    try:
        found = option_words.field_docstring(game_class, "target")
    finally:
        gc.callbacks.remove(interrupt), gc.set_threshold(*threshold)
    assert found == describe(load_game("cribbage"))["options"][0]["meaning"] != ""
