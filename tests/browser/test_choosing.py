"""Cards with several moves, amounts, and where the keyboard's focus goes."""

import pytest
from playwright.sync_api import expect
from tabs import PHONE


@pytest.fixture(autouse=True)
def _toys(install):
    install(toy="page_toys:Toy", bid="web_toys:Bid")


def knocks(tab):
    return tab.start("toy", ["human", "random"], options={"moves": "knocks"})


@pytest.mark.parametrize("way", ["drag", "finger", "double click", "two taps"])
def test_a_card_that_could_knock_is_never_just_discarded(new_tab, way):
    tab = new_tab(PHONE, has_touch=True)
    card, discards = knocks(tab).button("blue two"), tab.button("red one")
    if way == "drag":
        tab.drag(card, discards)
    elif way == "finger":
        tab.touch_drag(card, discards)
    elif way == "double click":
        tab.click_in_rhythm(card, 2, 0)
    else:
        tab.click(card), tab.click(discards)
    expect(tab.status).to_have_text("Which move?")
    expect(tab.page.locator(".choices button")).to_have_count(2)
    tab.page.locator("[value='knock blue two']").click()
    tab.expect_last_news("knock blue two")


def test_a_card_with_one_move_is_just_dropped(tab):
    knocks(tab).drag(tab.button("yellow seven"), tab.button("red one"))
    tab.expect_last_news("discard yellow seven")


def test_a_knock_has_a_standing_button_that_lights_its_cards(new_tab):
    tab = knocks(new_tab(PHONE))
    tab.button("Knock").click()
    expect(tab.page.locator(".card.playable")).to_have_count(2)
    tab.button("Cancel").click()
    tab.button("Knock").click()
    tab.click(tab.button("wild draw four"))
    tab.expect_last_news("knock wild draw four")


def test_gin_rummy_asks_about_a_card_that_is_dragged_to_the_discards(tab, site):
    [player] = site.table("gin-rummy", ["human", "random"], seed=1)
    while not (found := [m for m in player.until_turn()["moves"] if m["text"].startswith("knock")]):
        player.play(player.set("hint", by="careful")["move"])
    discard = found[0]["text"].replace("knock", "discard")
    [target] = next(move["targets"] for move in player.view["moves"] if move["text"] == discard)
    tab.sit(player.key).settle()
    expect(tab.page.locator(".choices .primary").first).to_be_visible()
    tab.drag(tab.piece(found[0]["source"]), tab.piece(target))
    expect(tab.status).to_have_text("Which move?")
    assert tab.view["made"] == player.view["made"]


def test_both_hands_of_gin_rummy_are_in_sight_on_a_small_phone_at_the_end(new_tab, site):
    [player] = site.table("gin-rummy", ["human", "careful"], seed=1)
    tab = new_tab({"width": 320, "height": 568}).sit(player.key)
    while not player.until_turn()["scores"]["hands"]:
        player.play(player.set("hint", by="careful")["move"])
    expect(tab.button("Continue")).to_be_visible()
    tab.resize(tab.page.viewport_size)
    tab.check_fits()


def test_an_amount_starts_at_the_least_each_time(tab):
    typed = tab.start("bid", ["human", "first"]).page.get_by_role("spinbutton")
    typed.fill("40"), typed.press("Enter")
    tab.until_made(2)
    expect(typed).to_have_value("5")


def test_a_games_usual_amounts_have_buttons(tab, site):
    players = site.table("holdem", ["human"] * 4, seed=1, names=["Ann", "Bob", "Cy", "Di"])
    tab.sit(players[players[0].view["to_move"]].key)
    [most] = [move["amount"]["most"] for move in tab.settle()["moves"] if "amount" in move]
    expect(tab.button("Pot")).to_be_visible()
    tab.button("All in").click()
    expect(tab.page.get_by_role("spinbutton")).to_have_value(str(most))


def test_the_focus_goes_to_the_next_thing_to_do(tab):
    press, focus = tab.page.keyboard.press, tab.page.locator(".card.playable:focus")
    tab.start("hearts", ["human", *["random"] * 3], seed=1)
    for key in *["ArrowRight", "Enter"] * 3, "Tab", "Enter":
        press(key)
    for tricks in range(3):
        tab.until(lambda view, tricks=tricks: view["moves"] and view["made"] >= 12 + 4 * tricks)
        expect(focus).to_have_count(1)
        before = tab.view["made"]
        press("Enter")
        tab.until(lambda view, before=before: view["made"] > before)


def test_the_focus_goes_to_the_button_of_a_result(tab):
    tab.start("toy", ["human", "random"])
    tab.page.keyboard.press("ArrowRight"), tab.page.keyboard.press("Enter")
    expect(tab.banner.locator(".primary")).to_be_focused()
