"""An evening with friends: the waiting room, watching, chat, leaving and a rematch."""

import itertools
import re

import pytest
from playwright.sync_api import expect
from tabs import PHONE

from serving import serve_command

NAMES = ["Ann", "Bob", "Cy"]


@pytest.fixture(autouse=True)
def _toys(install):
    install(toy="page_toys:Toy")


def invitation_to(tab, game, friends):
    tab.page.goto(f"{tab.site.url}#new/{game}")
    tab.page.get_by_label("Your name").fill("Ann")
    for seat in friends:
        tab.page.get_by_label(f"Seat {seat}", exact=True).select_option("A friend")
    tab.button("Invite friends").click()
    return tab.page.get_by_label("Invitation").input_value()


def join(tab, link, name):
    tab.page.goto(link)
    tab.page.get_by_label("Your name").fill(name)
    tab.button("Sit here").first.click()


def seats(tab):
    return tab.page.get_by_role("list", name="Seats").locator("strong")


def finished(site):
    """Return the keys to a game for three people, which the first has won."""
    players = site.table("toy", ["human"] * 3, names=NAMES, options={"players": "3"})
    players[0].play()
    for player in players:
        player.socket.close()
    return [player.key for player in players]


def test_one_link_seats_the_friends_and_then_lets_others_watch(new_tab):
    ann, bob, cy = new_tab(), new_tab(PHONE), new_tab(PHONE)
    link = invitation_to(ann, "hearts", [1, 2, 3])
    join(bob, link, "<b>Bob")
    expect(seats(ann)).to_have_text(["Ann", "<b>Bob", "Empty seat", "Empty seat"])
    join(cy, link, "ann")
    expect(cy.page.get_by_role("alert")).to_contain_text("Someone else")
    join(cy, link, "Cy")
    expect(seats(bob)).to_have_text(["Ann", "<b>Bob", "Cy", "Empty seat"])
    cy.button("Give up my seat").click()
    expect(seats(ann)).to_have_text(["Ann", "<b>Bob", "Empty seat", "Empty seat"])
    cy.page.goto(link)
    expect(cy.button("Sit here")).to_have_count(2)

    ann.page.get_by_label("Bots for the empty seats").select_option("Easy bots")
    ann.button("Deal, with bots in the empty seats").click()
    for tab in ann, bob:
        expect(tab.page.locator(".own.hand .card")).to_have_count(13)
    assert ann.view["levels"] == ["", "", "Easy", "Easy"]
    expect(cy.page.get_by_role("heading", level=1)).to_contain_text("You are watching")
    expect(cy.page.locator(".plate")).to_have_count(4)
    expect(cy.page.locator(".card, .choices button")).to_have_count(0)
    bob.page.goto("about:blank")
    bob.page.goto(link)  # in the browser that took a seat, it leads to that seat
    expect(bob.page.locator(".own.hand .card")).to_have_count(13)


def test_the_host_is_told_first_if_links_work_only_on_this_computer(new_tab, tmp_path):
    with serve_command(tmp_path) as (site, _):
        invitation_to(tab := new_tab(site=site), "crazy-eights", [1])
        warning = tab.page.locator(".warning")
        expect(warning).to_contain_text("--host 0.0.0.0")
        assert warning.bounding_box()["y"] < tab.button("Copy").bounding_box()["y"]


def test_a_table_that_is_closed_before_the_deal_says_so(new_tab):
    ann, bob = new_tab(), new_tab(PHONE)
    join(bob, invitation_to(ann, "crazy-eights", [1]), "Bob")
    expect(seats(ann)).to_have_text(["Ann", "Bob"])
    ann.button("Close the table").click()
    ann.button("Close it").click()
    expect(bob.banner).to_contain_text("closed")


def test_chat_stays_text_and_is_kept_with_the_table(new_tab, site):
    keys = site.keys("toy", ["human"] * 2, names=NAMES[:2])
    ann, bob = new_tab().sit(keys[0]), new_tab(PHONE).sit(keys[1])
    ann.button("Chat").click()
    box = ann.page.get_by_label("Your message")
    expect(box).to_have_attribute("maxlength", "200")
    for text in "hello", "<img src=x> TD":
        box.fill(text), box.press("Enter")
        expect(bob.page.locator(".latest-chat")).to_have_text(f"Ann {text}")
    bob.page.reload()
    bob.page.locator(".latest-chat").click()
    lines = bob.page.get_by_role("log", name="Chat").locator("li")
    expect(lines).to_have_text(["Ann hello", "Ann <img src=x> TD"])
    assert ann.view["made"] == 0


def test_a_bot_plays_on_for_someone_who_leaves_until_they_are_back(new_tab, site):
    keys = site.keys("crazy-eights", ["human"] * 2, seed=1, names=NAMES[:2])
    ann, bob = new_tab().sit(keys[0]), new_tab(PHONE).sit(keys[1])
    bob.menu("Leave the table")
    bob.button("Leave").click()
    expect(ann.plate("Bob")).to_contain_text("Left")
    assert not ann.view["outcome"]
    bob.page.locator(".unfinished a").click()
    bob.button("I’m back").click()
    expect(ann.plate("Bob")).not_to_contain_text("Left")


def test_a_rematch_is_agreed_and_its_wins_are_tallied(new_tab, site):
    tabs = ann, bob, cy = [new_tab().sit(key) for key in finished(site)]
    ann.button("Rematch").click()
    expect(ann.banner).to_contain_text("Waiting for Bob and Cy to agree")
    expect(bob.banner).to_contain_text("Ann wants a rematch")
    ann.button("Cancel").click()
    expect(bob.banner).not_to_contain_text("wants a rematch")
    for tab in tabs:
        tab.button("Rematch").click()
    for tab in tabs:
        tab.until(lambda view: not view["outcome"])
    [first] = [tab for tab in tabs if tab.view["moves"]]
    assert first is not ann  # the deal has passed on
    first.click(first.button("blue two"))
    for name in NAMES:
        wins = int(name in ("Ann", first.view["names"][0]))
        expect(cy.banner.locator(".tally")).to_contain_text(f"{name} {wins}")


def test_a_rematch_takes_the_result_from_no_one_who_is_reading_or_offline(new_tab, site):
    keys = finished(site)
    ann, bob = new_tab().sit(keys[0]), new_tab(PHONE).sit(keys[1])
    ann.button("Rematch").click()
    ann.button("Deal now").click()
    ann.button("Deal").click()
    ann.until(lambda view: view["tally"]["games"] and not view["rematch"])
    for tab in bob, new_tab().sit(keys[2]):
        expect(tab.banner).to_contain_text(re.compile("Ann wins.*The next game has been dealt"))
    bob.button("Join it").click()
    expect(bob.page).to_have_url(re.compile(ann.page.url.partition("#")[2].partition(".")[0]))


def test_a_hand_is_sorted_and_stays_so(tab):
    def ranks():
        names = hand.evaluate_all("all => all.map((card) => card.ariaLabel.split(' ')[0])")
        return [rank for rank, _ in itertools.groupby(names)]

    hand = tab.start("hearts", ["human", *["random"] * 3], seed=1).page.locator(".own.hand .card")
    assert len(ranks()) > len(set(ranks()))
    tab.button("Menu").click()
    tab.page.get_by_label("By rank").check()
    tab.until(lambda view: view["order"] == "rank")
    tab.page.reload()
    expect(hand).to_have_count(13)
    assert len(ranks()) == len(set(ranks()))
