"""An author's own cards, moves that name a player, and cards that are lit."""

import itertools
import re

import pytest
from page_toys import ESTATE, SMITHY, THIEF
from playwright.sync_api import expect
from tabs import DESKTOP, PHONE, overlap


@pytest.fixture
def market(install, new_tab):
    install(market="page_toys:Market")

    def market(size):
        tab = new_tab(size, has_touch=True)
        return tab.start("market", ["human", "random", "random"], names=["Ann", "Ada", "Bruno"])

    return market


def test_a_large_card_shows_its_title_corner_colour_and_rules(market):
    tab = market(DESKTOP)
    card = tab.button("Smithy")
    expect(card).to_have_text(f"4Smithy{SMITHY.rules}")
    expect(card).to_have_css("color", "rgb(26, 88, 184)")
    tab.click(card)
    tab.expect_last_news("play Smithy")


def test_on_a_phone_a_tap_shows_a_cards_rules_before_it_is_played(market):
    tab = market(PHONE)
    hand = tab.page.locator(".own.hand .card").all()
    for card, cover in itertools.pairwise(hand):
        assert not overlap(card.locator("strong").bounding_box(), cover.bounding_box())
    expect(hand[1]).not_to_have_css("filter", "none")  # it is dimmed, but not seen through
    expect(hand[1]).to_have_css("opacity", "1")
    tab.click(hand[1])
    expect(tab.status).to_have_text(f"Estate: {ESTATE.rules}")
    tab.button("Cards").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text(THIEF.rules)
    tab.button("Close").click()
    tab.click(hand[0])
    expect(tab.status).to_have_text(f"Smithy: {SMITHY.rules}")
    assert tab.view["made"] == 0
    tab.click(hand[0])
    tab.expect_last_news("play Smithy")


@pytest.mark.parametrize("way", ["card first", "plate first", "finger"])
def test_a_move_that_names_a_player_is_made_at_their_plate(market, way):
    tab = market(PHONE)
    thief, lit = tab.button("Thief"), tab.page.locator(".plate.target strong")
    expect(tab.button("Spy on Bruno")).to_be_visible()
    expect(lit).to_have_text(["Bruno"])
    if way == "card first":
        tab.click(thief)
        expect(lit).to_have_count(2)
        tab.plate("Bruno").tap()
    elif way == "plate first":
        tab.plate("Bruno").tap()
        expect(tab.page.locator(".choices button")).to_have_count(3)  # both moves, and Cancel
        tab.button("Rob Bruno with Thief").click()
    else:
        tab.touch_drag(thief, tab.plate("Bruno"))
    tab.expect_last_news(re.compile("rob (Bruno|Seat 2) with Thief"))


def test_a_moment_lights_the_cards_that_made_its_points(market):
    tab = market(DESKTOP)
    tab.button("Spy on Bruno").click()
    expect(tab.banner).to_contain_text("Two for a pair.")
    expect(tab.page.locator(".card.marked strong")).to_have_text(["Smithy", "Thief"])
    expect(tab.button("Smithy")).to_have_css("filter", "none")
    expect(tab.button("Estate")).not_to_have_css("filter", "none")
