"""A game for one: its endings, its count and clock, and the player's record."""

import re
from concurrent.futures import Future

import pytest
from playwright.sync_api import expect

from cardkit import load_game, solve
from serving import Player

WINNABLE = 2  # a seed of Golf


def nearly_won(site):
    """Return the key to a game of Golf that one more move wins."""
    [player] = site.table("golf", seed=WINNABLE)
    for move in solve(load_game("golf"), seed=WINNABLE).moves[:-1]:
        player.play(str(move))
    return player.key


def figures(tab):
    tab.menu("Your wins")
    found = [int(figure) for figure in tab.page.locator("dd").all_inner_texts() if figure.isdigit()]
    tab.button("Close").click()
    return dict(zip(["played", "won", "streak", "longest"], found, strict=True))


def test_clock_is_played_by_its_marked_pile_and_then_plays_itself_out(tab):
    tab.start("clock", seed=3)
    for made in 1, 2:
        tab.click(tab.page.locator(".pile.marked .playable"))
        tab.until_made(made)
    tab.button("Play it out").click()
    expect(tab.banner).to_contain_text("The fourth king came")
    expect(tab.page.locator(".back")).not_to_have_count(0)
    expect(tab.button("Stop")).to_be_hidden()


def test_one_pile_is_played_by_clicking_or_dragging_its_cards(tab):
    tab.start("one-pile", seed=3)
    matched = tab.page.get_by_role("group", name="To match").locator(".card")
    while not (view := tab.view)["outcome"]:
        piece = tab.piece(view["moves"][-1]["source"])
        if view["made"] % 4 < 2:
            tab.click(piece)
        else:
            tab.drag(piece, matched)
        tab.until_made(view["made"] + 1)
    expect(tab.banner).to_contain_text("The deck is empty")
    expect(tab.banner).not_to_contain_text(re.compile("Score|Seed|json"))


def test_wins_and_streaks_count_only_what_the_player_finished(new_tab, site):
    tab = new_tab(reduced_motion="no-preference")
    for _ in range(2):
        tab.sit(nearly_won(site))
        tab.make(next(move for move in tab.view["moves"] if move["text"] != "draw"))
        expect(tab.banner).to_contain_text("You win!")
    expect(tab.page.locator(".celebration .card")).to_have_count(52)
    expect(tab.banner).to_contain_text("2 in a row")
    tab.page.reload()
    tab.banner.wait_for()
    assert figures(tab) == {"played": 2, "won": 2, "streak": 2, "longest": 2}
    tab.sit(nearly_won(site)).menu("Finish it for me")
    expect(tab.banner).to_contain_text("Finished for you")
    assert figures(tab) == {"played": 3, "won": 2, "streak": 0, "longest": 2}


def test_an_honest_win_counts_after_a_game_was_finished_and_restarted(tab, site):
    tab.sit(key := nearly_won(site)).menu("Finish it for me")
    expect(tab.banner).to_contain_text("Finished for you")
    tab.menu("Restart")
    tab.button("Restart").click()
    tab.until_made(0)
    player = Player(site, key)
    for move in solve(load_game("golf"), seed=WINNABLE).moves:
        player.play(str(move))
    expect(tab.banner).to_contain_text("You win!")
    assert figures(tab)["won"] == 1


def test_only_a_players_own_move_starts_a_game(tab, site):
    tab.sit(nearly_won(site))
    tab.make(next(move for move in tab.view["moves"] if move["text"] != "draw"))
    expect(tab.banner).to_contain_text("You have won 1 of 1 game")
    tab.page.clock.install()
    tab.start("freecell", deal="numbered", number="2", safe_moves=True)
    tab.until(lambda view: view["made"] > 0)  # an ace goes up
    tab.page.clock.run_for(3000)
    expect(tab.page.get_by_role("timer")).to_have_text("0:00")
    assert figures(tab)["played"] == 0
    tab.make(tab.view["moves"][0])
    expect(tab.page.get_by_role("timer")).not_to_have_text("0:00")
    assert figures(tab)["played"] == 1


def test_the_first_page_has_the_wins_for_each_set_of_options(tab, site):
    tab.sit(nearly_won(site))
    tab.make(next(move for move in tab.view["moves"] if move["text"] != "draw"))
    expect(tab.banner).to_contain_text("You have won 1 of 1 game")
    tab.start("golf", seed=1, options={"wrap": "true"}).make(tab.view["moves"][0])
    expect(tab.page.get_by_role("timer")).not_to_have_text("0:00")
    tab.page.get_by_role("link", name="All games").click()
    expect(tab.page.locator(".wins")).to_have_count(2)
    usual, wrapped = sorted(tab.page.locator(".wins").all_inner_texts(), key=len)
    assert (usual, wrapped.partition(" · ")[0]) == ("Won 1 of 1", "Won 0 of 1")


@pytest.mark.parametrize("game", ["WholeSuits", "OpenStock"])
def test_finished_suits_and_an_open_game_go_up_by_themselves(install, tab, game):
    install(sorted=f"page_toys:{game}")
    tab.start("sorted").menu("Safe cards go up")
    expect(tab.banner).to_contain_text("You win")


def test_no_deliberate_click_on_the_stock_is_lost(new_tab):
    tab = new_tab(reduced_motion="no-preference").start("klondike", seed=1)
    tab.click_in_rhythm(tab.page.get_by_label("Stock, 24 face down"), 12, 0.3)
    assert tab.until_made(12)["piles"][0]["face_down"] == 15  # eight draws, a redeal and three more


def test_no_deliberate_click_on_a_pile_of_cards_is_lost(install, new_tab):
    install(heap="page_toys:Heap")
    tab = new_tab(reduced_motion="no-preference").start("heap")
    tab.page.mouse.move(0, 0)
    for made in range(1, 4):
        tab.page.wait_for_timeout(250)
        box = tab.page.locator(".playable").bounding_box()
        tab.page.mouse.move(box["x"] + 9, box["y"] + 9)
        tab.page.mouse.down(click_count=made), tab.page.mouse.up(click_count=made)
        tab.until_made(made)


def test_moves_are_counted_and_the_clock_starts_with_the_first_and_can_be_hidden(tab):
    clock = tab.start("klondike", seed=1).page.get_by_role("timer")
    expect(clock).to_have_text("0:00")
    tab.make(tab.view["moves"][-1])
    expect(tab.page.locator(".count")).to_contain_text("1 move")
    expect(clock).not_to_have_text("0:00")
    tab.menu("Show the clock")
    tab.page.reload()
    expect(tab.page.locator(".count")).to_have_text("1 move")


def test_the_code_of_a_deal_is_there_for_whoever_asks(tab):
    tab.start("klondike", seed=8123).menu("About this deal")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Its code is 8123.")


def test_a_first_hint_says_why_it_waits(tab, site, monkeypatch):
    compiled = Future()
    monkeypatch.setattr("cardkit.web._room.compiled", lambda game: compiled)
    tab.start("golf", seed=WINNABLE).until(lambda view: view["compiling"])
    tab.button("Hint").click()
    expect(tab.status).to_contain_text("This happens only once")
    tab.make(tab.view["moves"][0])
    tab.button("Hint").click()  # it is the latest request that is answered
    compiled.set_result(None)
    expect(tab.status).to_contain_text("Hint: ")


def test_a_hint_lights_only_the_foundation_that_the_card_goes_to(tab):
    tab.start("klondike", deal="numbered", number="1")
    tab.page.route("**/api/act", lambda route: route.fulfill(json=hint), times=1)
    hint = {"move": "AH to foundation", "text": "Hint: AH to foundation."}
    tab.button("Hint").click()
    lit = tab.page.locator(".place.hinted").bounding_box()
    tab.click(tab.card("AH"))
    tab.until_made(1)
    assert tab.card("AH").bounding_box() == lit
