"""Moves of several cards, and choices that are made before one's turn."""

import pytest
from playwright.sync_api import expect
from tabs import PHONE

NAMES = ["Ann", "Bob", "Cy", "Di"]


@pytest.fixture(autouse=True)
def _toys(install):
    install(toy="page_toys:Toy")


def test_cards_that_cannot_join_a_group_are_dimmed_and_refused(tab):
    tab.start("toy", ["human", "random"], options={"moves": "groups"})
    confirm = tab.page.locator(".choices .primary")
    tab.click(tab.button("yellow seven"))
    expect(confirm).to_be_disabled()
    expect(tab.button("wild draw four")).not_to_have_css("filter", "none")
    tab.click(tab.button("green skip").first)
    expect(tab.button("green skip").last).not_to_have_css("filter", "none")
    expect(tab.button("blue two")).to_have_css("filter", "none")
    tab.click(tab.button("green skip").last)
    expect(tab.status).to_contain_text("cannot join")
    tab.click(tab.button("yellow seven"))  # which lowers it
    tab.click(tab.button("green skip").last)
    confirm.click()
    tab.expect_last_news("meld green skip green skip")


def test_cards_that_the_table_does_not_show_are_raised_by_buttons(tab):
    tab.start("toy", ["human", "random"], options={"moves": "groups", "shown": "false"})
    for card in "blue two", "yellow seven":
        tab.button(card).click()
    tab.button("green skip").first.click()
    tab.button("Meld 3 cards").click()
    tab.expect_last_news("meld blue two green skip yellow seven")


def test_a_group_is_raised_and_confirmed_by_keyboard(tab):
    tab.start("hearts", ["human", *["random"] * 3], seed=1)
    for key in "ArrowRight", "Enter", "Escape":
        tab.page.keyboard.press(key)
    expect(tab.page.locator(".raised")).to_have_count(0)
    for key in "Enter", "ArrowRight", "Space", "ArrowRight", "Enter":
        tab.page.keyboard.press(key)
    expect(tab.page.get_by_role("button", pressed=True)).to_have_count(3)
    tab.page.keyboard.press("Tab")
    expect(tab.button("Pass 3 cards")).to_be_focused()
    tab.page.keyboard.press("Enter")
    tab.until(lambda view: view["made"] >= 12)


def test_a_pass_is_chosen_early_changed_and_made_when_all_are_ready(new_tab, site):
    ann, bob, cy, di = site.table("hearts", ["human"] * 4, seed=1, names=NAMES)
    tab, onlooker = new_tab(PHONE).sit(cy.key), new_tab().sit(bob.key)
    hand, raised = tab.page.locator(".own.hand .card"), tab.page.locator(".raised")
    texts = [card["text"] for pile in cy.view["piles"] for card in pile["cards"]]
    tab.click(hand.nth(0)), tab.click(hand.nth(1))
    ann.do("choose", move=ann.view["early"][0]["text"])
    expect(tab.plate("Ann")).to_contain_text("Ready")
    expect(raised).to_have_count(2)  # someone else's move does not lower them
    tab.click(hand.nth(2))
    tab.button("Pass 3 cards").click()
    expect(onlooker.plate("Cy")).to_contain_text("Ready")
    tab.page.reload()
    expect(raised).to_have_count(3)
    tab.button("Change my choice").click()
    expect(onlooker.plate("Cy")).not_to_contain_text("Ready")
    tab.click(hand.nth(0)), tab.click(hand.nth(12))
    tab.button("Pass 3 cards").click()
    assert set(tab.until(lambda view: view["chosen"])["chosen"].split()) == {
        "pass",
        *(texts[at] for at in (1, 2, 12)),
    }
    onlooker.page.route(  # the expert would first have to be compiled
        "**/api/act",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"by": "careful"}),
        times=1,
    )
    onlooker.button("Hint").click()
    expect(onlooker.page.locator(".card.hinted")).to_have_count(3)
    onlooker.make(onlooker.view["early"][0])
    expect(tab.status).to_have_text("Waiting for Di")
    di.do("choose", move=di.view["early"][0]["text"])
    tab.until_made(12)
    expect(tab.page.locator(".plate .ready")).to_have_count(0)


def test_a_caller_of_cheat_who_is_beaten_to_it_is_told(tab, site):
    players = site.table("cheat", ["human"] * 3, seed=1, names=NAMES[:3], options={"players": "3"})
    claimer = players[0].view["to_move"]
    nearer, further = (players[(claimer + step) % 3] for step in (1, 2))
    tab.sit(further.key)
    players[claimer].play()
    tab.page.locator("footer [value=cheat]").click()
    tab.until(lambda view: view["chosen"])
    nearer.until(lambda view: view["early"])
    nearer.do("choose", move="cheat")
    tab.until(lambda view: view["notice"]), tab.settle()
    expect(tab.page.locator(".captions")).to_contain_text("comes before you")


def test_the_host_too_can_change_a_choice(tab, site):
    ann, *_ = site.table("hearts", ["human"] * 4, seed=1, names=NAMES)
    tab.sit(ann.key).make(tab.view["early"][0])
    tab.button("Change my choice").click()
    assert tab.until(lambda view: view["chosen"] is None)["made"] == 0
