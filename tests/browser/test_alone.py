"""One person at the page: the first page, the mouse, a finger and the keyboard."""

import random
import re

import pytest
from playwright.sync_api import expect
from tabs import DESKTOP, PHONE, SIDEWAYS

from cardkit import load_game, solve
from programs import ROOT
from serving import Player

DEAL_1 = {"deal": "numbered", "number": "1"}


def test_clicking(tab):
    tab.start("freecell", **DEAL_1)
    tab.click(tab.card("JD"))  # which is buried
    expect(tab.status).to_have_class(re.compile("problem"))
    tab.click(tab.card("6S"))  # which can go only to a cell
    tab.expect_last_news("cell")
    tab.start("freecell", deal="numbered", number="617")
    sources = [move["source"] for move in tab.view["moves"]]
    move = next(move for move in tab.view["moves"] if sources.count(move["source"]) > 1)
    tab.click(tab.piece(move["source"]))
    expect(tab.piece(move["targets"][0])).to_have_class(re.compile("target"))
    assert tab.view["made"] == 0
    tab.click(tab.piece(move["targets"][0]))
    assert move["label"].split()[0] in tab.until_made(1)["news"][0]


def test_dragging_a_card_a_run_and_a_wrong_card(tab):
    tab.start("klondike", **DEAL_1)
    home = tab.card("JD").bounding_box()
    tab.drag(tab.card("JD"), tab.card("QH"))
    expect(tab.status).to_contain_text("colours must alternate")
    expect(tab.page.locator(".dragged")).to_have_count(0)
    assert (tab.view["made"], tab.card("JD").bounding_box()) == (0, home)
    tab.drag(tab.card("JD"), tab.piece("p0"))  # the stock
    expect(tab.status).to_have_text("That card cannot go there.")
    tab.drag(tab.card("JD"), tab.card("QC"))
    tab.until_made(1)
    tab.lift(tab.card("QC"), tab.card("5H"))
    expect(tab.page.locator(".dragged")).to_have_count(2)
    tab.page.mouse.up()
    expect(tab.status).to_contain_text("cannot go on")
    tab.drag(tab.card("AH"), tab.button("Foundations, empty"))
    tab.expect_last_news("foundation")


def test_a_finger_taps_and_drags(new_tab):
    tab = new_tab(PHONE, has_touch=True, is_mobile=True).start("klondike", **DEAL_1)
    tab.card("AH").tap()
    tab.until_made(1)
    tab.touch_drag(tab.card("JD"), tab.card("5H"))
    expect(tab.status).to_contain_text("cannot go on")
    tab.touch_drag(tab.card("JD"), tab.card("QC"))
    assert re.search("J♦.* to Q♣", tab.until_made(2)["news"][-1])


def test_a_double_click_plays_one_card(tab):
    tab.start("golf", deal="numbered", number="2")
    move = next(move for move in tab.view["moves"] if "c" in move["source"])
    box = tab.piece(move["source"]).bounding_box()
    tab.page.mouse.dblclick(box["x"] + 9, box["y"] + 9, delay=150)
    tab.until_made(1)
    tab.button("Hint").click()
    expect(tab.status).to_contain_text("Hint")
    assert tab.view["made"] == 1


def test_a_button_that_has_just_come_under_the_pointer_takes_no_click(tab):
    tab.start("blackjack", seed=1, options={"rounds": "5", "max_bet": "50"})
    bet = tab.page.get_by_role("spinbutton")
    bet.press("Enter")
    tab.button("Stand").hover()
    tab.page.keyboard.press("u")
    bet.fill("30")
    tab.page.evaluate("() => { performance.now = () => 1e9 }")  # no time passes
    bet.press("Enter")
    expect(tab.button("Stand")).to_be_disabled()
    tab.page.mouse.down(), tab.page.mouse.up()
    tab.page.evaluate("() => { performance.now = () => 2e9 }")
    expect(tab.button("Stand")).to_be_enabled()
    assert tab.view["made"] == 1
    tab.button("Stand").click()
    expect(bet).to_have_value("30")  # the bet is kept


def test_a_card_lands_in_the_cell_that_it_is_dropped_on(tab):
    tab.start("freecell", **DEAL_1)
    cells = [pile["id"] for pile in tab.view["piles"] if pile["name"] == "cell"]
    places = [tab.piece(cell).bounding_box() for cell in cells]
    for made, card, cell in (1, "6S", 3), (2, "9C", 1), (3, "2H", 0):
        tab.lift(tab.card(card), tab.card("JD"))
        tab.page.mouse.move(places[cell]["x"] + 6, places[cell]["y"] + 4)
        tab.page.mouse.up()
        tab.until_made(made)
        assert tab.card(card).bounding_box() == places[cell]
    tab.page.reload()
    assert tab.card("6S").bounding_box() == places[3]


def test_a_card_that_is_dropped_on_a_golf_column_goes_back(tab):
    tab.start("golf", deal="numbered", number="2")
    card = tab.piece(next(m["source"] for m in tab.view["moves"] if "c" in m["source"]))
    home = card.bounding_box()
    columns = tab.page.locator(".pile.column:not(:has(.playable))")
    tab.drag(card, columns.first.locator(".card").last)
    expect(tab.page.locator(".dragged")).to_have_count(0)
    assert (tab.view["made"], card.bounding_box()) == (0, home)


def test_a_covered_card_with_a_twin_is_refused_for_the_true_reason(tab):
    tab.start("forty-thieves", seed=1)
    columns = [pile["cards"] for pile in tab.view["piles"] if pile["kind"] == "column"]
    texts = [card["text"] for cards in columns for card in cards]
    covered = next(cards[0] for cards in columns if texts.count(cards[0]["text"]) == 2)
    tab.click(tab.piece(covered["id"]))
    expect(tab.status).to_contain_text("is covered")


def test_a_pair_of_tiles_is_dragged_by_either_card_or_tapped_on_both(tab):
    tab.start("pyramid", seed=2)
    pair = next(move for move in tab.view["moves"] if move["targets"])
    tab.drag(tab.piece(pair["targets"][0]), tab.piece(pair["source"]))
    assert all(card in tab.until_made(1)["news"][0] for card in pair["label"].split()[1:])
    tab.button("Undo").click()
    tab.until_made(0)
    tab.click(tab.piece(pair["source"]))
    expect(tab.page.locator(".selected")).to_have_count(1)
    tab.click(tab.piece(pair["targets"][0]))
    assert all(card in tab.until_made(1)["news"][0] for card in pair["label"].split()[1:])


def test_the_keyboard_alone(tab, site):
    page, press = tab.page, tab.page.keyboard.press

    def tab_to(wanted):
        expect(wanted).to_be_visible()
        for _ in range(60):
            press("Tab")
            if wanted.evaluate("node => node === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {wanted}")

    tab.start("freecell", deal="numbered", number="617")
    sources = [move["source"] for move in tab.view["moves"]]
    move = next(move for move in tab.view["moves"] if sources.count(move["source"]) > 1)
    tab_to(source := tab.piece(move["source"]))
    press("ArrowUp")
    expect(source).not_to_be_focused()
    press("ArrowDown"), press("Enter"), press("Escape")
    expect(source).to_be_focused()
    press("Enter"), press("Enter")
    assert move["label"].split()[0] in tab.until_made(1)["news"][0]
    expect(page.locator(".felt :focus")).to_have_count(1)
    press("u")
    tab.until_made(0)
    press("r")
    tab.until_made(1)
    press("Control+z")
    tab.until_made(0)
    press("Control+Shift+Z")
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
    expect(tab.news.first).to_contain_text("foundation")
    tab.page.keyboard.press("Escape")
    tab.button("New game").click()  # which asks nothing, since no move of the player's is lost
    assert tab.until(lambda view: view["deal"] == "shuffled")["safe_moves"]
    tab.start("golf", deal="numbered", number="2")
    tab.button("Hint").click()
    expect(tab.status).to_contain_text("Hint: ")
    expect(tab.status).not_to_contain_text("hidden cards")
    solve(load_game("golf"), seed=2)  # which compiles the solver, however long that takes
    tab.menu("Hint that looks")
    expect(tab.status).to_contain_text("looks at the hidden cards")
    expect(tab.page.locator(".hinted")).not_to_have_count(0)


def test_a_lost_patience_is_reviewed_and_rewound(tab, site):
    [player] = site.table("golf", deal="numbered", number="2")
    while not player.view["outcome"]:
        player.play(player.view["moves"][-1]["text"])
    tab.sit(player.key)
    expect(tab.banner).to_contain_text("Game over")
    tab.button("Review").click()
    tab.page.get_by_role("button", name="Go back to before move").click()
    expect(tab.banner).to_have_count(0)
    assert tab.view["made"] < player.view["made"]
    expect(tab.status).to_contain_text("Try")
    advice = tab.status.inner_text()
    tab.click(tab.page.locator(".column .card").first)  # which is refused, and says so instead
    expect(tab.status).not_to_have_text(advice)
    tab.button("Hint").click()
    expect(tab.status).to_have_text(advice)
    expect(tab.page.locator(".hinted")).not_to_have_count(0)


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
    for size in DESKTOP, PHONE, SIDEWAYS:
        tab.resize(size)
        tab.check_fits()
    assert tab.page.locator(".card").first.bounding_box()["width"] > 45
    tab.resize({"width": 740, "height": 260})
    card, cover = tab.page.locator(".column").first.locator(".card").all()[:2]
    face = card.locator("svg").bounding_box()
    assert face["y"] + 0.41 * face["width"] <= cover.bounding_box()["y"]  # the foot of the rank


def test_a_row_that_is_too_long_for_a_phone_folds_between_its_kinds_of_pile(new_tab):
    tab = new_tab(PHONE).start("eight-off", **DEAL_1)
    corners = {"cell": [], "foundation": [], "column": []}
    for pile in tab.view["piles"]:
        box = tab.page.locator(f"[data-id={pile['id']}], [data-id={pile['id']}c0]").first
        corners[pile["name"] or pile["kind"]].append(box.bounding_box())
    assert [len({box["y"] for box in boxes}) for boxes in corners.values()] == [1, 1, 1]
    assert len({boxes[0]["x"] for boxes in corners.values()}) == 1


def test_every_game_can_be_played_with_the_mouse_at_every_size(install, monkeypatch, tab, site):
    install(whist="whist:Whist", westcliff="westcliff:Westcliff")
    monkeypatch.syspath_prepend(ROOT / "examples")
    choice = random.Random(1).choice
    for game in site.post("games").json:
        tab.start(game["name"], ["human", *["random"] * (game["players"] - 1)], seed=1)
        for size in DESKTOP, PHONE, SIDEWAYS:
            view = tab.until(lambda view: view["moves"] or view["outcome"])
            tab.settle()
            tab.resize(size)
            tab.check_fits()
            if not view["outcome"]:
                tab.make(choice(view["early"] or view["moves"]))
