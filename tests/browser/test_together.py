"""Several people, several tabs, and connections that fail."""

import re

from fastapi import FastAPI
from playwright.sync_api import expect
from tabs import PHONE

from cardkit.web import create_app
from serving import Player, serving
from web_toys import MARKUP


def test_partners_play_from_two_browsers_at_a_mounted_app(new_tab, tmp_path):
    own = FastAPI()
    own.mount("/club/cards", create_app(tmp_path, pace=0))
    with serving(own, "/club/cards") as site:
        ann, bob = new_tab(site=site), new_tab(PHONE, site=site)
        seats, names = ["human", "careful"] * 2, ["Ann", "Di", "", "Ed"]
        ann.start("euchre", seats, seed=1, names=names, options={"target": "1"})
        ann.menu("Invite friends")
        bob.page.goto(link := ann.page.get_by_label("Link for Seat 2").input_value())
        ann.button("Close").click()
        bob.page.get_by_label("Your name").fill("Bob")
        bob.button("Save").click()
        expect(ann.plate("Bob")).to_contain_text("Partner")
        expect(bob.page.get_by_role("heading", level=1)).to_contain_text("The host chose this deal")
        expect(bob.button("Undo")).to_be_hidden()

        while not (view := ann.until(lambda view: view["to_move"] in (0, 2, None)))["outcome"]:
            mover, other, name = (ann, bob, "Ann") if view["to_move"] == 0 else (bob, ann, "Bob")
            bob.until_made(view["made"])
            expect(mover.page).to_have_title(re.compile("^Your turn"))
            expect(other.page).to_have_title(re.compile("^Euchre"))
            expect(other.status).to_have_text(f"Waiting for {name}")
            expect(other.page.locator("[aria-current=true]")).to_contain_text(name)
            mover.make(mover.view["moves"][0])
            ann.until(lambda now, view=view: now["revision"] > view["revision"])
        bob.until(lambda view: view["outcome"])
        ann.settle(), bob.settle()
        expect(bob.banner.get_by_role("columnheader")).to_have_text(["Ann & Bob", "Di & Ed"])
        bob.check_fits()

        ann.button("Rematch").click(), bob.button("Rematch").click()
        assert ann.until(lambda view: view["deal"] == "shuffled" and len(view["present"]) == 2)
        late = new_tab(site=site)
        late.page.goto(link)
        expect(late.page).to_have_url(bob.page.url)
        assert bob.page.url != link


def test_more_tabs_than_a_browser_has_connections_all_keep_up(tab, new_tab, site):
    [key] = site.keys("clock")
    tabs = [tab.sit(key), *(new_tab(beside=tab).sit(key) for _ in range(6))]
    tabs[-1].make(tabs[-1].view["moves"][0])
    tab.page.reload()
    for other in tabs:
        expect(other.news).to_have_count(1)


def test_a_damaged_save_and_a_wrong_link_say_why(tab, site, tmp_path):
    [key] = site.keys("clock")
    next(tmp_path.glob("*.json")).write_text("{")
    tab.sit(key)
    expect(tab.page.get_by_role("alert")).to_contain_text("its save is cut short or damaged")
    tab.sit("nonsense")
    expect(tab.page.get_by_role("alert")).to_contain_text("check that it was copied whole")


def test_names_and_a_games_text_stay_text(install, tab, site):
    def expect_only_text(*places):
        for place in places:
            expect(tab.page.locator(place).first).to_contain_text("<")
        expect(tab.page.locator("img, b")).to_have_count(0)

    install(bid="web_toys:Bid")
    ann, bob = site.keys("bid", ["human"] * 2, names=["<b>Ann</b>", "Bob"])
    Player(site, ann).play(MARKUP)
    tab.sit(bob)
    expect_only_text(".plate", ".label", ".card", ".captions", ".choices", ".news")


def test_a_key_is_in_no_address_or_header(tab, site):
    requests = []
    tab.page.on("request", lambda request: requests.append(request))
    [key] = site.keys("clock")
    tab.sit(key).make(tab.view["moves"][0])
    assert any(request.url.endswith("api/act") for request in requests)
    for request in requests:
        assert key.partition(".")[2] not in f"{request.url} {request.all_headers()}"
