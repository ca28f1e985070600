"""One person at the page: the first page, the mouse, a finger and the keyboard."""

import random
import re

import pytest
from playwright.sync_api import expect
from tabs import DESKTOP, PHONE

from cardkit import game_names
from programs import ROOT
from serving import Player

DEAL_1 = {"deal": "numbered", "number": "1"}


def test_the_first_page_sets_a_game_up_and_lists_it_until_it_is_finished(new_tab, site):
    page = (tab := new_tab(PHONE)).page
    page.goto(site.url)
    expect(page.locator(".shelf a")).to_have_count(len(game_names()))
    tab.check_fits()
    page.get_by_role("link", name=re.compile("^Golf")).click()
    rules = site.post("describe", game="golf").json["rules"]
    expect(page.locator(".rule").last).to_have_text(rules.split("\n\n")[-1])
    page.get_by_label("Wrap").select_option("yes")
    page.get_by_label("Cards", exact=True).select_option("A numbered deal")
    page.get_by_label("Number", exact=True).fill("0")
    tab.button("Deal").click()
    expect(page.get_by_role("alert")).to_contain_text("from 1 to")
    tab.check_fits()
    page.get_by_label("Cards", exact=True).select_option("Shuffled, and winnable")
    tab.button("Deal").click()
    assert tab.until_made(0)["options"] == {"wrap": "true"}
    page.get_by_role("link", name="All games").click()
    page.get_by_role("link", name="Golf 0 moves").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("a winnable deal")
    expect(page.locator(".card").first).to_be_visible()
    tab.menu("Finish it for me")
    expect(tab.banner).to_contain_text("won")
    tab.check_fits()
    page.get_by_role("link", name="All games").click()
    expect(page.locator(".shelf a")).to_have_count(len(game_names()))


def test_clicking(tab):
    tab.start("freecell", **DEAL_1)
    tab.click(tab.card("JD"))  # which is buried
    expect(tab.status).to_have_class(re.compile("problem"))
    tab.click(tab.card("6S"))  # which can go only to a cell
    tab.expect_last_news("to cell")
    tab.start("freecell", deal="numbered", number="617")
    sources = [move["source"] for move in tab.view["moves"]]
    move = next(move for move in tab.view["moves"] if sources.count(move["source"]) > 1)
    tab.click(tab.piece(move["source"]))
    expect(tab.piece(move["targets"][0])).to_have_class(re.compile("target"))
    assert tab.view["made"] == 0
    tab.click(tab.piece(move["targets"][0]))
    assert tab.until_made(1)["news"] == [move["text"]]


def test_a_card_stays_selected_when_its_moves_take_room_from_the_table(new_tab):
    tab = new_tab(PHONE).start("crazy-eights", ["human", "human"], seed=1)
    height = tab.page.locator(".board").bounding_box()["height"]
    tab.click(tab.card("8D"))
    tab.until(lambda view: True)
    assert tab.page.locator(".board").bounding_box()["height"] < height
    tab.page.get_by_role("button", name="for spades").click()
    tab.expect_last_news("for spades")


def test_dragging_a_card_a_run_and_a_wrong_card(tab):
    tab.start("klondike", **DEAL_1)
    home = tab.card("JD").bounding_box()
    tab.drag(tab.card("JD"), tab.card("QH"))
    expect(tab.status).to_contain_text("colours must alternate")
    expect(tab.page.locator(".dragged")).to_have_count(0)
    assert (tab.view["made"], tab.card("JD").bounding_box()) == (0, home)
    tab.drag(tab.card("JD"), tab.card("QC"))
    tab.until_made(1)
    tab.lift(tab.card("QC"), tab.card("5H"))
    expect(tab.page.locator(".dragged")).to_have_count(2)
    tab.page.mouse.up()
    expect(tab.status).to_contain_text("cannot go on")
    tab.drag(tab.card("AH"), tab.button("Foundations, empty"))
    tab.expect_last_news("to foundation")


def test_a_finger_taps_and_drags(new_tab):
    tab = new_tab(PHONE, has_touch=True, is_mobile=True).start("klondike", **DEAL_1)
    tab.card("AH").tap()
    tab.until_made(1)
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, card in ("touchStart", "JD"), ("touchMove", "5H"), ("touchMove", "QC"):
        box = tab.card(card).bounding_box()
        point = {"x": box["x"] + 20, "y": box["y"] + 20}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert tab.until_made(2)["news"][-1] == "JD to QC"


def test_a_double_click_plays_one_card(tab):
    tab.start("hearts", ["human"] * 4, seed=1)
    box = tab.page.locator(".playable").last.bounding_box()
    tab.page.mouse.dblclick(box["x"] + 9, box["y"] + 9, delay=150)
    tab.until_made(1)
    tab.button("Hint").click()
    expect(tab.status).to_contain_text("Hint")
    assert tab.view["made"] == 1


def test_a_pair_of_tiles_is_picked_up_by_either_card(tab):
    tab.start("pyramid", seed=2)
    pair = next(move for move in tab.view["moves"] if move["targets"])
    tab.drag(tab.piece(pair["targets"][0]), tab.piece(pair["source"]))
    assert pair["text"] in tab.until_made(1)["news"][0]


def test_the_keyboard_alone(tab, site):
    page, press = tab.page, tab.page.keyboard.press

    def tab_to(wanted):
        expect(wanted).to_be_visible()
        for _ in range(60):
            press("Tab")
            if wanted.evaluate("node => node === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {wanted}")

    page.goto(site.url)
    tab_to(page.get_by_role("link", name=re.compile("^Freecell")))
    press("Enter")
    tab_to(page.get_by_label("Cards", exact=True))
    press("A"), press("Tab")
    page.keyboard.type("617")
    press("Tab"), press("Space"), press("Tab"), press("Enter")  # with no safe cards going up
    tab.until_made(0)
    sources = [move["source"] for move in tab.view["moves"]]
    move = next(move for move in tab.view["moves"] if sources.count(move["source"]) > 1)
    tab_to(source := tab.piece(move["source"]))
    press("ArrowUp")
    expect(source).not_to_be_focused()
    press("ArrowDown"), press("Enter"), press("Escape")
    expect(source).to_be_focused()
    press("Enter"), press("Enter")
    assert tab.until_made(1)["news"] == [move["text"]]
    expect(page.locator(".felt :focus")).to_have_count(1)
    press("u")
    tab.until_made(0)
    press("r")
    tab.until_made(1)


def test_a_button_keeps_the_focus_when_the_others_change(tab):
    tab.start("blackjack", seed=1).button("Hit").focus()
    tab.page.keyboard.press("Enter")
    expect(tab.button("Double")).to_have_count(0)
    expect(tab.button("Hit")).to_be_focused()


def test_a_screen_reader_hears_every_card_and_pile(tab):
    heard = tab.start("klondike", **DEAL_1).page.locator(".board").aria_snapshot()
    assert 'button "Stock, 24 face down"' in heard
    assert 'button "Column 7, 6 face down"\n    - button "queen of hearts"' in heard


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_cards_slide_unless_motion_is_reduced(new_tab, motion, slides):
    tab = new_tab(reduced_motion=motion).start("klondike", **DEAL_1)
    animations = tab.page.context.new_cdp_session(tab.page)
    animations.send("Animation.enable")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    home = tab.card("JD").bounding_box()
    tab.click(tab.card("JD"))
    tab.until_made(1)
    assert (tab.card("JD").bounding_box() == home) is slides


def test_undo_redo_hint_restart_safe_cards_and_a_new_game(tab):
    tab.start("klondike", **DEAL_1)
    expect(tab.button("Undo")).to_be_disabled()
    tab.click(tab.card("JD"))
    for made, tool in (1, "Undo"), (0, "Redo"):
        tab.until_made(made)
        tab.button(tool).click()
    tab.until_made(1)
    for answer, made in ("Cancel", 1), ("Restart", 0):
        tab.menu("Restart")
        tab.button(answer).click()
        tab.until_made(made)
    tab.menu("Safe cards go up by themselves")
    expect(tab.news.first).to_contain_text("to foundation")
    tab.page.keyboard.press("Escape")
    tab.menu("New game")
    assert tab.until(lambda view: view["deal"] == "shuffled")["safe_moves"]
    tab.start("golf", deal="numbered", number="2")
    tab.menu("Hint from the solver, which looks at any hidden cards")
    expect(tab.status).to_contain_text("looks at the hidden cards")
    expect(tab.page.locator(".hinted")).not_to_have_count(0)


def test_a_lost_patience_is_reviewed_and_rewound(tab, site):
    [player] = site.table("golf", deal="numbered", number="2")
    while not player.view["outcome"]:
        player.play(player.view["moves"][-1]["text"])
    tab.sit(player.key)
    expect(tab.banner).to_contain_text("lost")
    tab.button("Review").click()
    tab.page.get_by_role("button", name="Go back to before move").click()
    expect(tab.banner).to_have_count(0)
    assert tab.view["made"] < player.view["made"]


def test_a_hopeless_game_says_so_and_offers_undo_and_a_new_game(install, tab):
    install(bid="web_toys:Bid")
    tab.start("bid", ["human", "first"]).make({"text": "bid 5", "amount": {"word": "bid"}})
    expect(tab.banner).to_contain_text("You bid too little")
    expect(tab.banner.get_by_role("button")).to_have_text(["New game", "Undo"])
    tab.banner.get_by_text("Undo").click()
    expect(tab.banner).to_have_count(0)


def test_an_amount_is_typed_or_slid_and_every_move_is_listed(install, new_tab):
    install(bid="web_toys:Bid")
    tab = new_tab(PHONE).start("bid", ["human", "first"])
    typed = tab.page.get_by_role("spinbutton", name="Amount to bid, from 5 to 60")
    typed.fill("61"), typed.press("Enter")
    tab.page.get_by_role("slider").fill("20")
    expect(typed).to_have_value("20")
    tab.button("Bid").click()
    assert tab.until_made(2)["news"][0] == "You: bid 20"
    tab.menu("List every move")
    typed.last.fill("33"), typed.last.press("Enter")
    assert tab.until_made(4)["news"][2] == "You: bid 33"


def test_a_long_column_closes_up_to_fit(tab, site):
    [key] = site.keys("spider", seed=1)
    player = Player(site, key)
    for _ in range(5):
        player.play("deal")
    tab.sit(key)
    for size in DESKTOP, PHONE, {"width": 740, "height": 360}:
        tab.page.set_viewport_size(size)
        tab.until(lambda view: True)
        tab.check_fits()


def test_every_game_can_be_played_with_the_mouse_at_both_sizes(install, monkeypatch, tab, site):
    install(whist="whist:Whist", westcliff="westcliff:Westcliff")
    monkeypatch.syspath_prepend(ROOT / "examples")
    choice = random.Random(1).choice
    for game in site.post("games").json:
        tab.start(game["name"], ["human", *["random"] * (game["players"] - 1)], seed=1)
        for size in DESKTOP, PHONE:
            tab.page.set_viewport_size(size)
            for _ in range(2):
                if moves := tab.until(lambda view: view["moves"] or view["outcome"])["moves"]:
                    tab.check_fits()
                    tab.make(choice(moves))
