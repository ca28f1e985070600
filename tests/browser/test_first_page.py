"""The first page, the form that sets a table up, and the dialogs about people."""

import pytest
from playwright.sync_api import expect
from tabs import DESKTOP, PHONE

from cardkit import Session, game_names

SIZES = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


def visit(tab, address=""):
    tab.page.goto(f"{tab.site.url}#{address}")
    expect(tab.page.locator(".shelf, .setup").first).to_be_visible()
    return tab.page


def deal(tab):
    tab.view = None
    tab.button("Deal").click()
    return tab.until(lambda view: "seat" in view)


def shelf(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading)).get_by_role(
        "link"
    )


@SIZES
def test_every_game_has_its_title_and_a_picture_that_holds_all_its_cards(new_tab, size):
    page = visit(new_tab(size))
    expect(page.locator(".shelf a")).to_have_count(len(game_names()))
    assert {"FreeCell", "Baker's Game"} < set(page.locator(".shelf strong").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    spoiled = page.locator(".small-picture").evaluate_all("""all => all.filter((picture) => {
      const box = picture.getBoundingClientRect();
      return !picture.querySelector(".card") || [...picture.children].some((card) => {
        const { left, right, top, bottom } = card.getBoundingClientRect();
        return left < box.left || right > box.right || top < box.top || bottom > box.bottom;
      });
    }).map((picture) => picture.parentNode.href)""")
    assert spoiled == []


def test_a_game_is_found_by_a_few_letters(new_tab):
    page = visit(new_tab(PHONE))
    box = page.get_by_role("searchbox", name="Find a game")
    box.fill("zzz")
    expect(page.get_by_role("status")).to_contain_text("No game matches")
    box.fill("")
    expect(page.locator(".shelf a")).to_have_count(len(game_names()))
    box.fill("bakers")
    expect(page.locator(".shelf strong").first).to_have_text("Baker's Game")
    box.press("Enter")
    expect(page.get_by_role("heading", name="Baker's Game")).to_be_focused()


def test_a_game_that_is_given_up_is_not_offered_again(tab):
    tab.start("klondike", seed=1).make({"text": "draw", "source": "p0"})
    tab.button("New game").click()
    assert deal(tab)["made"] == 0
    page = visit(tab)
    expect(shelf(page, "Lately played")).to_have_count(1)
    expect(shelf(page, "Carry on")).to_have_count(0)


def test_safe_cards_stay_as_the_menu_left_them(tab):
    visit(tab, "new/freecell")
    assert deal(tab)["safe_moves"]
    tab.menu("Safe cards go up")
    tab.until(lambda view: not view["safe_moves"])
    visit(tab, "new/klondike")
    assert not deal(tab)["safe_moves"]


def test_a_broken_game_is_named_and_spoils_no_other(install, tab):
    install(misdealt="web_toys:Misdealt")
    page = visit(tab, "new/misdealt")
    expect(page.get_by_role("alert")).to_contain_text("Could not load misdealt")
    expect(page.locator(".shelf a")).to_have_count(len(game_names()) - 1)


def test_options_are_choices_in_words_and_are_remembered(tab):
    page = visit(tab, "new/klondike")
    expect(page.get_by_role("radio", name="No limit")).to_be_checked()
    expect(page.get_by_text("How many cards the stock turns")).to_be_visible()
    expect(page.get_by_label("Moves without progress")).to_be_hidden()
    page.get_by_role("radio", name="One card").check()
    page.get_by_label("Redeals: other").fill("7")
    assert deal(tab)["options"] == {"draw": "1", "redeals": "7"}
    visit(tab, "new/klondike")
    expect(page.get_by_role("radio", name="One card")).to_be_checked()
    expect(page.get_by_label("Redeals: other")).to_have_value("7")


@SIZES
def test_the_button_that_deals_never_moves(new_tab, size):
    page = visit(tab := new_tab(size), "new/crazy-eights")
    place = tab.button("Deal").bounding_box()
    page.get_by_role("radio", name="4").check()
    expect(page.get_by_label("Seat 3", exact=True)).to_be_visible()
    assert tab.button("Deal").bounding_box() == place
    place = visit(tab, "new/freecell") and tab.button("Deal").bounding_box()
    page.get_by_label("Free cells: other").fill("many")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_have_text("Free cells must be a whole number, not 'many'.")
    assert tab.button("Deal").bounding_box() == place


def test_a_numbered_deal(tab):
    page = visit(tab, "new/freecell")
    page.get_by_text("More options").click()
    page.get_by_label("Which deal").select_option("A numbered deal")
    page.get_by_label("Its number or code").fill("#11,982")
    assert deal(tab)["number"] == "11982"


def test_the_code_of_a_winnable_deal_brings_it_back(tab, tmp_path):
    page = visit(tab, "new/golf")
    page.get_by_label("Winnable deals only").check()
    first = deal(tab)
    key = page.url.partition("#seat/")[2]
    tab.site.post("act", key=key, action="finish", revision=first["revision"])
    code = tab.until(lambda view: view.get("code"))["code"]
    visit(tab, "new/golf").get_by_text("More options").click()
    page.get_by_label("Which deal").select_option("From a deal code")
    page.get_by_label("Its number or code").fill(code)
    assert deal(tab)["piles"] == first["piles"]
    assert len({tuple(Session.load(path).deck) for path in tmp_path.glob("*.json")}) == 1


def test_bots_are_offered_by_strength_and_have_names(tab):
    page = visit(tab, "new/hearts")
    second = page.get_by_label("Seat 1", exact=True)
    expect(second.locator("option")).to_have_text(
        ["A friend", "Easy bot", "Medium bot", "Strong bot"]
    )
    second.select_option("Easy bot")
    page.get_by_label("Name of seat 2").fill("Zed")
    view = deal(tab)
    assert view["names"] == ["", "Ada", "Zed", "Cleo"]
    assert view["levels"] == ["", "Easy", "Medium", "Medium"]


def test_a_partner_starts_as_the_strong_bot(tab):
    page = visit(tab, "new/euchre")
    expect(page.get_by_label("Partner", exact=True)).to_have_value("expert")
    expect(page.get_by_label("Seat 1", exact=True)).not_to_have_value("expert")


def test_a_bot_gives_way_to_a_person_of_its_name(tab):
    visit(tab, "new/hearts").get_by_label("Your name").fill("ada")
    assert deal(tab)["names"] == ["ada", "Dev", "Bruno", "Cleo"]


def test_the_form_starts_at_a_real_game(tab):
    visit(tab, "new/blackjack")
    assert deal(tab)["moves"][0]["amount"]["word"] == "bet"
    assert int(tab.view["options"]["rounds"]) > 1
    visit(tab, "new/holdem")
    assert len(deal(tab)["seats"]) > 2


def test_a_few_games_under_way_are_told_apart_and_come_first(tab):
    for draw in "1", "2", "3", "1":
        tab.start("klondike", seed=1, options={"draw": draw})
        key = tab.page.url.partition("#seat/")[2]
        tab.site.post("act", key=key, action="play", move="draw", revision=0)
        tab.until(lambda view: view.get("made") == 1)
        tab.page.wait_for_function("key => localStorage[`cardkit / game ${key}`]", arg=key)
    tab.start("spider")  # which is left with no move made
    page = visit(tab)
    expect(shelf(page, "Carry on")).to_contain_text(["One card", "Three cards", "Draw: 2"])
    expect(shelf(page, "Carry on")).to_have_count(3)
    expect(shelf(page, "Lately played").locator("strong")).to_have_text(["Spider", "Klondike"])
    tab.button("Show 1 older").click()
    tab.button("Take this game of Klondike off the list").first.click()
    page.reload()
    expect(shelf(page, "Carry on")).to_contain_text(["Three cards", "Draw: 2", "One card"])


def test_a_mistyped_address_is_understood_or_explained(tab):
    for address in "new/FreeCell", "freecell", "new%2Ffreecell.":
        expect(visit(tab, address).get_by_role("heading", name="FreeCell")).to_be_visible()
        visit(tab)
    expect(visit(tab, "new/klondyke").get_by_role("alert")).to_contain_text(
        "no game called “klondyke”"
    )
    [key] = tab.site.keys("clock")
    expect(visit(tab, f"sat/{key}").get_by_role("alert")).to_contain_text(
        "link to a table is not whole"
    )
    assert tab.sit(f"{key}.").view["seat"] == 0
    assert tab.page.goto(f"{tab.site.url}new/klondike").status == 404
    tab.page.get_by_role("link", name="All games").click()
    expect(tab.page.locator(".shelf").first).to_be_visible()


def test_an_old_browser_is_told_so(tab):
    tab.page.add_init_script("CSS.supports = () => false")
    tab.page.goto(tab.site.url)
    expect(tab.page.get_by_text("This browser is too old")).to_contain_text("Safari 16.5")
