"""Connections that are slow, silent or lost."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardkit.web import create_app
from serving import serve_command, serving

DEAL_1 = {"deal": "numbered", "number": "1"}


def hold_a_request(tab):
    """Keep the next request from the server, and return the list that will hold its route."""
    held = []
    tab.page.route("**/api/act", lambda route: held.append(route), times=1)
    return held


def test_every_click_on_the_stock_counts_on_a_slow_connection(tab):
    tab.start("klondike", **DEAL_1)
    held, stock = hold_a_request(tab), tab.page.get_by_label("Stock, 24 face down")
    for _ in range(8):
        tab.click(stock)
    expect(stock).to_have_class(re.compile("waiting"))
    held[0].continue_()
    tab.until_made(8)
    expect(tab.button("Stock, empty")).to_be_visible()


def test_a_card_that_is_clicked_twice_on_a_slow_connection_moves_once(tab):
    tab.start("klondike", **DEAL_1)
    held = hold_a_request(tab)
    for card in "JD", "JD", "AH":
        tab.click(tab.card(card))
    held[0].continue_()
    assert re.search("J♦.*A♥", str(tab.until_made(2)["news"]))


def test_a_silent_connection_is_noticed_and_the_move_waits(new_tab, tmp_path_factory):
    app, is_silent = create_app(tmp_path_factory.mktemp("silent")), False

    async def line(scope, receive, send):
        """Pass messages on, or swallow them while the connection stays open."""

        async def send_unless_silent(message):
            if not (is_silent and message["type"] == "websocket.send"):
                await send(message)

        if is_silent and scope["type"] == "http":
            while (await receive())["type"] != "http.disconnect":
                pass
        else:
            await app(scope, receive, send_unless_silent)

    with serving(line) as site:
        tab = new_tab(site=site).start("klondike", **DEAL_1)
        is_silent = True
        expect(tab.line).to_contain_text("The connection is lost")
        with tab.page.expect_event("requestfailed"):  # the page gives up on its first try
            tab.click(tab.card("AH"))
        expect(tab.line).to_contain_text("Your move will be sent")
        expect(tab.card("AH")).to_have_class(re.compile("waiting"))
        is_silent = False
        assert "A♥" in tab.until_made(1)["news"][0]
        expect(tab.line).to_be_empty()


def test_going_offline_is_said_in_place_of_your_turn(tab):
    tab.start("crazy-eights", ["human", "random"], seed=1)
    expect(tab.status).to_be_visible()
    tab.page.context.set_offline(True)
    expect(tab.line).to_contain_text("The connection is lost")
    expect(tab.status).to_be_hidden()
    tab.page.context.set_offline(False)
    expect(tab.line).to_be_empty()


def test_a_move_is_made_once_whether_it_or_its_answer_is_lost(tab):
    def lose_answer(route):
        route.fetch()
        route.abort()

    tab.start("clock", seed=1)
    for made, lose in (1, lambda route: route.abort()), (2, lose_answer):
        tab.page.route("**/api/act", lose, times=1)
        with tab.page.expect_response("**/api/act") as second_try:
            tab.make(tab.view["moves"][0])
        assert second_try.value.status == (200 if made == 1 else 409)
        assert tab.until(lambda view: True)["made"] == made
        expect(tab.line).to_be_empty()


def test_each_undo_counts_on_a_slow_connection(tab):
    tab.start("klondike", **DEAL_1).click_in_rhythm(tab.piece("p0"), 3, 0)
    tab.until_made(3)
    held = hold_a_request(tab)
    for _ in range(3):
        tab.page.keyboard.press("Control+z")
    expect(tab.button("Undo")).to_be_enabled()
    held[0].continue_()
    tab.until_made(0)


def test_a_hint_that_is_asked_for_offline_comes_when_the_line_is_back(tab):
    tab.start("crazy-eights", ["human", "random"], seed=1)
    tab.page.context.set_offline(True)
    with tab.page.expect_event("requestfailed"):
        tab.button("Hint").click()
    tab.page.context.set_offline(False)
    expect(tab.status).to_contain_text("Hint: ")
    expect(tab.line).to_be_empty()


def test_a_servers_passing_fault_is_tried_again(tab):
    def fail(route):
        route.fulfill(status=500, json={"error": "it is still starting"})

    tab.page.route("**/api/games", fail, times=1)
    tab.page.goto(tab.site.url)
    expect(tab.page.locator(".shelf").first).to_be_visible()
    tab.start("klondike", **DEAL_1).page.route("**/api/act", fail, times=1)
    tab.click(tab.card("AH"))
    tab.until_made(1)


def test_a_table_opens_by_itself_once_its_games_file_is_given_again(new_tab, tmp_path):
    game = tmp_path / "heap.py"
    game.write_text("from page_toys import Heap as Toy\nclass Own(Toy):\n    name = 'own'\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
        with serve_command(tmp_path / "saves", game) as (site, _):
            tab = new_tab(site=site).start("own")
        with serve_command(tmp_path / "saves", "--port", site.port):
            expect(tab.page.get_by_text("This page keeps trying")).to_be_visible()
        with serve_command(tmp_path / "saves", game, "--port", site.port):
            tab.click(tab.page.locator(".playable"))
            tab.until(lambda view: view.get("made") == 1)


def test_a_move_made_while_the_server_is_dead_arrives_once_it_is_back(new_tab, tmp_path):
    with serve_command(tmp_path) as (site, _):
        tab = new_tab(site=site).start("klondike", deal="numbered", number="1")
        tab.click(tab.card("AH"))
        tab.until_made(1)
    expect(tab.line).to_contain_text("The connection is lost")
    tab.click(tab.card("JD"))
    with serving(create_app(tmp_path), port=site.port):
        expect(tab.news).to_have_text([re.compile("foundation"), re.compile("J.* to Q")])
        expect(tab.line).to_be_empty()


def test_a_slow_hint_says_that_it_is_still_coming(tab):
    tab.start("crazy-eights", ["human", "random"], seed=1)
    held = hold_a_request(tab)
    tab.button("Hint").click()
    expect(tab.status).to_contain_text("Still thinking")
    held[0].continue_()
    expect(tab.status).to_contain_text("Hint: ")
