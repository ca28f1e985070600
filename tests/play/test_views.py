from xml.etree import ElementTree

import attrs
import pytest

from cardkit import ArgumentError, Rank, Scene, Session, Suit, game_names, load_game
from cardkit._drawing.scene_text import SIZES, lines_of, width
from cardkit._play.views import text_of
from toys import HOSTILE, Duel, Speed


def picture(thing):
    return ElementTree.fromstring(thing._repr_svg_())


def titles(thing):
    return [title.text for title in picture(thing).findall(".//{*}title")]


def test_a_view_with_no_text_is_shown_field_by_field():
    view = attrs.make_class("View", ["top_speed", "tricks", "by_suit", "led"])
    text = text_of(view(Speed.VERY_FAST, ((1, 2), ()), {Suit.CLUBS: 3}, None))
    assert text == "Top speed: very fast\nTricks: 1 2 | -\nBy suit: C: 3\nLed: -"


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted({*game_names(), "crazy-eights"}))
def test_a_session_draws_every_position_inside_its_picture(name):
    session = Session(load_game(name), seed=2)
    for _ in range(40):
        drawn = picture(session)
        for card in drawn.findall("{*}g"):
            x, y = map(int, card.get("transform")[10:-1].split())
            assert x + 60 <= int(drawn.get("width"))
            assert y + 84 <= int(drawn.get("height"))
        assert titles(session)
        if session.legal_moves():
            session.play_bot()


def test_a_session_is_drawn_as_the_seat_to_move_sees_it():
    session = Session(load_game("hearts"), seed=1)
    for seat in 0, 1:
        shown = [title for title in titles(session) if title != "face down"]
        assert shown == [f"{card:symbol}" for card in session.view(seat).hand]
        for _ in range(3):
            session.play_bot()


def test_a_game_with_no_scene_is_drawn_as_its_text():
    session = Session(Duel(), seed=1)
    lines = [text.text for text in picture(session).findall("{*}text")]
    assert lines == text_of(session.view()).splitlines()


def test_clock_has_its_hours_in_a_ring():
    texts = picture(Session(load_game("clock"), seed=1)).findall("{*}text")
    at = {t.text: (int(t.get("x")), int(t.get("y"))) for t in texts}
    *hours, (x, y) = (at[f"{rank.name.title()}s".replace("xs", "xes")] for rank in Rank)
    opposite = zip(hours[:6], hours[6:], strict=True)
    assert {(a[0] + b[0], a[1] + b[1]) for a, b in opposite} == {(2 * x, 2 * y)}
    assert at["Queens"][1] < y == at["Threes"][1]
    assert at["Threes"][0] > x == at["Queens"][0]


def test_users_text_stays_text():
    scene = Scene()
    scene.fan(0, 0, [HOSTILE, "<b"], label=HOSTILE)
    scene.caption(HOSTILE)
    assert "<script>" not in scene._repr_svg_()
    assert "".join(picture(scene).itertext()).count("<script>") >= 3
    assert "\x1b" not in str(scene)


@pytest.mark.parametrize("size", SIZES[:4])
def test_columns_line_up_under_wide_characters(size):
    scene = Scene()
    scene.column(0, 0, ["龍", "x", "long"])
    scene.column(0, 1, ["a", "b", "c"])
    assert len({width(line) for line in lines_of(scene, size)}) == 1


def test_two_piles_cannot_share_a_place():
    scene = Scene()
    scene.stack(0, 0)
    with pytest.raises(ArgumentError, match="row 0, column 0 of the scene already has a pile"):
        scene.fan(0, 0)
