"""People round a table: their places, the moments of a game, its scores, and who has left."""

import itertools
import re

import pytest
from playwright.sync_api import expect
from tabs import DESKTOP, PHONE, SIDEWAYS, overlap

from cardkit.web import create_app
from serving import Player, serving

NAMES = ["Ann", "Bob", "Cy", "Di"]
NO_PASS = {"first_pass": "none"}

_COUNT_CHIMES = """
  window.notes = 0;
  window.OscillatorNode = class extends OscillatorNode { start() { notes++; } stop() {} };
  Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
"""


@pytest.fixture(autouse=True)
def _toys(install):
    install(toy="page_toys:Toy", neighbours="page_toys:Neighbours")


def hearts(site, **options):
    return site.table("hearts", ["human"] * 4, seed=1, names=NAMES, options=options)


def play(players, count):
    """Make the next moves, each the first that is on offer."""
    for _ in range(count):
        view = players[players[0].view["to_move"]].play()
        for player in players:
            player.until(lambda now, view=view: now["made"] >= view["made"])


@pytest.mark.parametrize(
    ("game", "clockwise"), [("euchre", "Cy Di Ann"), ("neighbours", "Cy Ann Di")]
)
def test_the_viewer_sits_at_the_foot_and_a_partner_opposite(tab, site, game, clockwise):
    tab.sit(site.keys(game, ["human"] * 4, names=NAMES)[1])
    left, top, right, foot = (tab.plate(n).bounding_box() for n in [*clockwise.split(), "Bob"])
    assert left["x"] < top["x"] < right["x"]
    assert top["y"] < left["y"] == right["y"] < foot["y"]
    expect(tab.plate(clockwise.split()[1])).to_be_visible()
    expect(tab.page.locator(".with-log")).to_have_count(0)


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_no_seat_covers_another(tab, players):
    tab.start("toy", ["human", *["random"] * (players - 1)], options={"players": str(players)})
    for size in DESKTOP, PHONE, SIDEWAYS:
        tab.resize(size)
        tab.check_fits()
        parts = tab.page.locator(".nameplate, .played .card, .own.hand .card:last-child").all()
        boxes = [part.bounding_box() for part in parts]
        assert len(boxes) == 2 * players + 1
        assert not any(overlap(*pair) for pair in itertools.combinations(boxes, 2))


def test_a_full_trick_is_held_and_can_be_looked_at_again(new_tab, tmp_path_factory):
    with serving(create_app(tmp_path_factory.mktemp("slow"), pace=1000)) as site:
        players = hearts(site, **NO_PASS)
        tab = new_tab(site=site).sit(players[0].key)
        played = tab.page.locator(".played .card")
        play(players, 5)
        tab.until_made(5)
        expect(played).to_have_count(4)
        expect(tab.page.locator(".played .card.marked")).to_have_count(1)
        expect(tab.status).to_contain_text("the trick")
        tab.page.locator(".board").click(position={"x": 9, "y": 9})
        expect(played).to_have_count(0)  # the next lead waits its turn
        tab.page.locator(".board").click(position={"x": 9, "y": 9})
        expect(played).to_have_count(1)
        tab.button("Look back").click()
        expect(played).to_have_count(4)
        tab.page.locator(".board").click(position={"x": 9, "y": 9})
        tab.button("Done").click()
        expect(played).to_have_count(1)


def test_look_back_goes_through_every_trick_of_this_hand_and_the_last(tab, site):
    players = hearts(site, **NO_PASS)
    play(players, 52)
    while not players[0].view["moves"]:  # the second hand starts with a pass
        play(players, 1)
    tab.sit(players[0].key).settle()
    tab.button("Look back").click()
    expect(tab.banner).to_contain_text("Looking back at the last hand")
    tricks = set()
    while True:
        played = tab.page.locator(".played .card").all()
        tricks.add(frozenset(card.get_attribute("aria-label") for card in played))
        if tab.button("‹ Earlier").is_disabled():
            break
        tab.page.keyboard.press("ArrowLeft")
    assert len(set().union(*(trick for trick in tricks if len(trick) == 4))) == 52
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".own.hand .card")).to_have_count(13)


def test_the_end_of_a_hand_waits_for_the_player_and_goes_on_the_score_sheet(new_tab, site):
    players = hearts(site, **NO_PASS)
    play(players, 51)
    tab = new_tab(PHONE).sit(players[1].key)
    play(players, 4)
    points = [str(points) for points in tab.until_made(55)["scores"]["totals"]]
    expect(tab.banner.get_by_role("row", name="This hand").get_by_role("cell")).to_have_text(points)
    expect(tab.page.locator(".playable")).to_have_count(0)
    tab.check_fits()
    tab.button("Look back").click()
    expect(tab.page.locator(".played .card")).to_have_count(4)
    tab.button("Done").click()
    expect(tab.banner).to_contain_text("This hand")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".own.hand .card")).to_have_count(13)
    expect(tab.plate("Cy").locator(".total")).to_have_text(points[2])
    tab.button("Scores").click()
    sheet = tab.page.get_by_role("dialog")
    expect(sheet.get_by_role("row", name="Hand 1").get_by_role("cell")).to_have_text(points)
    expect(sheet).to_contain_text("played to 100")


def test_pegs_stand_in_the_order_of_the_scores(tab):
    tab.start("toy", ["human", "random", "random"], names=NAMES[:3], options={"players": "3"})
    expect(tab.page.get_by_role("img", name="Cy: 2 of 61")).to_be_visible()
    first, second, third = (peg.bounding_box()["x"] for peg in tab.page.locator(".ahead").all())
    assert first < second < third


def test_a_sound_says_that_it_is_your_turn_until_it_is_muted(tab, site):
    ann, bob = site.table("crazy-eights", ["human"] * 2, seed=1, names=NAMES[:2])
    tab.page.add_init_script(_COUNT_CHIMES)
    tab.sit(bob.key).page.get_by_role("heading", level=1).click()
    ann.play()
    expect(tab.page).to_have_title(re.compile("^Your turn"))
    assert (notes := tab.page.evaluate("notes")) > 0
    tab.menu("Play a sound")
    bob.play(), ann.play()
    assert tab.until_made(3)["moves"]
    assert tab.page.evaluate("notes") == notes


def test_a_bot_stands_in_for_a_friend_until_the_link_is_opened(new_tab, site, monkeypatch):
    monkeypatch.setattr("cardkit.web._limits.AWAY_SECONDS", 0.2)
    keys = site.keys("crazy-eights", ["human"] * 2, seed=1, names=NAMES[:2])
    bob = new_tab(PHONE).sit(keys[1])
    expect(bob.plate("Ann")).to_contain_text("Away")
    bob.button("Let a bot play").click()
    bob.until_made(1)
    expect(bob.plate("Ann")).to_contain_text("stands in")
    assert Player(site, keys[0]).until(lambda view: view["seats"] == ["human"] * 2)
    expect(bob.plate("Ann")).not_to_contain_text("stands in")
    bob.menu("Resign")
    bob.button("Resign").click()
    expect(bob.banner).to_contain_text(re.compile("You resigned.*Ann wins"))


def test_the_host_gets_the_links_on_any_device_and_turns_hints_off(new_tab, site):
    players = hearts(site)
    ann, bob = (new_tab().sit(player.key) for player in players[:2])
    ann.menu("Invite friends")
    expect(ann.page.get_by_label("Link for Di")).to_have_value(f"{site.url}#seat/{players[3].key}")
    ann.button("Close").click()
    expect(bob.button("Hint")).to_be_visible()
    ann.menu("Turn hints off")
    expect(bob.button("Hint")).to_be_hidden()


def test_a_name_that_looks_like_a_card_stays_a_name(tab, site):
    tab.sit(site.keys("toy", ["human"] * 2, names=["JD", "Bob"])[1])
    expect(tab.status).to_have_text("Waiting for JD")


def test_a_name_cannot_turn_the_words_round_it(tab, site):
    ann, bob = site.table("toy", ["human"] * 2, names=["שרה", "דן"])
    ann.set("resign")
    expect(tab.sit(ann.key).banner.get_by_role("heading")).to_have_text(
        "\u2068דן\u2069 wins the game"
    )
    expect(tab.sit(bob.key).banner).to_contain_text("\u2068שרה\u2069 resigned")


def test_a_long_name_breaks_no_other_and_a_notice_covers_nothing(new_tab, site, monkeypatch):
    monkeypatch.setattr("cardkit.web._limits.AWAY_SECONDS", 0.2)
    names = ["Bartholomew_Featherstone", "Ben", "Cy", "Di"]
    keys = site.keys("toy", ["human"] * 4, names=names, options={"players": "4"})
    tab = new_tab(PHONE).sit(keys[1])
    expect(tab.button("Let a bot play")).to_be_visible()
    for size in DESKTOP, SIDEWAYS, PHONE:
        tab.resize(size)
        notice = tab.page.locator(".away").bounding_box()
        parts = tab.page.locator(".nameplate, .card, .back").all()
        assert not any(overlap(notice, part.bounding_box()) for part in parts)
    tab.button("Scores").click()
    lines = """node => { const range = new Range(); range.selectNodeContents(node);
      return range.getClientRects().length }"""
    assert tab.page.get_by_role("columnheader", name="Ben").evaluate(lines) == 1


def test_a_game_with_no_seats_keeps_its_log_and_its_players_in_a_row(tab):
    tab.start("toy", ["human", "random"], names=NAMES[:2], options={"seated": "false"})
    expect(tab.page.locator(".bench strong")).to_have_text(["Bob", "Ann"])
    expect(tab.page.locator(".with-log")).to_have_count(1)
    tab.menu("Show the log")
    tab.page.reload()
    expect(tab.plate("Ann")).to_be_visible()
    expect(tab.page.locator(".with-log")).to_have_count(0)


def test_covered_cards_of_a_games_own_kind_can_be_read_and_either_twin_played(new_tab):
    tab = new_tab(PHONE).start("toy", ["human", "random"])
    cards = tab.page.locator(".own.hand .card").all()
    for card, cover in itertools.pairwise(cards):
        words = card.locator("text:visible")
        expect(words).to_have_text(card.get_attribute("aria-label"))
        assert not overlap(words.bounding_box(), cover.bounding_box())
    tab.click(tab.button("green skip").first)
    tab.expect_last_news("play green skip")


def test_the_table_stays_when_a_card_has_very_many_moves(new_tab):
    tab = new_tab(PHONE).start("toy", ["human", "random"], options={"moves": "many"})
    tab.click(tab.button("blue two"))
    expect(tab.page.locator(".choices button")).to_have_count(130)
    tab.resize(PHONE)
    tab.check_fits()
    assert tab.page.locator("footer").bounding_box()["height"] < PHONE["height"] / 3
    tab.button("Play blue two for 129").click()
    tab.expect_last_news("for 129")


def test_oh_hell_for_seven_fits_a_small_phone_from_the_bids_to_the_scores(new_tab, site):
    names, options = [*NAMES, "Ed", "Flo", "Gus"], {"players": "7", "sizes": "7,1"}
    players = site.table("oh-hell", ["human"] * 7, seed=1, names=names, options=options)
    tab = new_tab({"width": 320, "height": 568}).sit(players[0].key)
    for moves in 0, 7, 6, 43:  # the deal, the bids, a trick that is nearly full, and the end
        play(players, moves)
        tab.until_made(players[0].view["made"])
        tab.button("Continue").wait_for() if moves == 43 else tab.settle()
        tab.check_fits()
