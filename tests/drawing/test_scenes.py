from xml.etree import ElementTree

import pytest

from cardkit import ArgumentError, Scene, TitledCard, parse_cards
from cardkit._drawing.scene_text import SIZES, lines_of
from cardkit.terminal import card_rules, draw_table


def drawn(scene, size):
    return ["".join(text for text, _ in line).rstrip() for line in lines_of(scene, size)]


def peak(*, without=()):
    """Three rows of tiles, of which the top one is face down."""
    scene, cards = Scene(), iter(parse_cards("AS 2H 3C 4D 5S 6H"))
    for row in range(3):
        for place in range(row + 1):
            card = next(cards)
            shown = None if str(card) in without else card
            scene.tile(row, 2 - row + 2 * place, shown, face_down=row == 0)
    return scene


def test_tiles_print_half_a_card_apart_and_keep_their_places():
    assert str(peak()) == "    ##\n  2H  3C\n4D  5S  6H"
    assert str(peak(without=["4D", "5S"])) == "    ##\n  2H  3C\n        6H"


def test_a_tile_is_drawn_whole_once_nothing_covers_it():
    assert drawn(peak(without=["4D", "5S"]), SIZES[1]) == [
        "      ╭▒▒▒╮",
        "   ╭2♥─╮ ╭3♣─╮",
        "   │ ♥ │    ╭6♥─╮",
        "   ╰───╯    │ ♥ │",
        "            ╰───╯",
    ]


def test_tiles_overlap_by_half_a_card_in_a_picture():
    cards = ElementTree.fromstring(peak()._repr_svg_()).findall("{*}g")
    places = [tuple(map(int, card.get("transform")[10:-1].split())) for card in cards]
    assert places == [(86, 16), (51, 58), (121, 58), (16, 100), (86, 100), (156, 100)]


def test_a_card_of_a_games_own_kind_gets_its_face_and_colour():
    scene = Scene()
    scene.fan(0, 0, ["green skip", "wild"])
    scene.face("green skip", "⊘", "green")
    assert ("⊘───", "green") in lines_of(scene, SIZES[1])[0]
    card = ElementTree.fromstring(scene._repr_svg_()).find("{*}g/{*}g")
    assert (card.get("fill"), card.findtext("{*}text")) == ("#1b7a3d", "⊘")
    assert str(scene).split() == ["green", "skip", "wild"]


def test_a_colour_is_one_of_a_few_names():
    with pytest.raises(ArgumentError, match=r"cannot be drawn in .*the colours are black, blue"):
        Scene().face("skip", "S", '"><script>')


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda scene: scene.hand(-1), "seat must be"),
        (lambda scene: scene.note("North", "dealer"), "seat must be"),
        (lambda scene: scene.mark("AS"), "a list of cards"),
        (lambda scene: scene.scores([1, 2], hands=[[1]]), "each of the 2 seats"),
        (lambda scene: scene.scores([1, 2], pegged=True), "need a target"),
    ],
)
def test_a_mistake_in_a_scene_is_named(mistake, cause):
    with pytest.raises(ArgumentError, match=cause):
        mistake(Scene())


def test_a_scene_can_be_read_with_its_marks_and_moments():
    scene = Scene(seat=1)
    scene.hand(1, ["skip", "wild"], label="Meld"), scene.mark(["wild"])
    scene.moment("Look.", wait=True).played(0, ["skip"], marked=True)
    scene.face("skip", "S", "green")
    data = scene.as_dict()
    [pile], [moment] = data["piles"], data["moments"]
    assert (pile["label"], pile["short_label"]) == ("Your hand: Meld", "Meld")
    assert [card["marked"] for card in pile["cards"]] == [False, True]
    [played] = moment["piles"]
    assert (moment["wait"], played["marked"], played["cards"][0]["colour"]) == (True, True, "green")


PRIEST, GUARD = (
    TitledCard("Priest", "blue", "2", "Look at a hand."),
    TitledCard("Guard", rules="Guess."),
)


def test_a_titled_card_shows_its_corner_and_the_viewers_own_give_their_rules():
    scene = Scene(seat=1)
    scene.hand(1, [PRIEST, GUARD, PRIEST, TitledCard("Plain")])
    scene.hand(0, [TitledCard("Baron", corner="3", rules="Compare hands.")])
    assert card_rules(scene.as_dict()) == ["Priest (2): Look at a hand.", "Guard: Guess."]
    assert "│2     │      │2     │" in "".join(line.plain for line in draw_table(scene.as_dict()))
    picture = scene._repr_svg_()
    assert (picture.count(">2</text>"), picture.count("Look at a hand.")) == (2, 1)
    assert "Compare hands." not in picture


@pytest.mark.parametrize("size", ["large", "medium", "compact", "small", "listed", "plain"])
def test_a_fan_of_long_names_keeps_within_the_width(size):
    scene, cards = Scene(seat=0), [TitledCard(f"Throne Room {n:02}") for n in range(12)]
    scene.hand(0, cards)
    scene.fan(0, 0, cards)
    lines = [line.plain for line in draw_table(scene.as_dict(), size)]
    assert max(map(len, lines)) <= 80
    assert "".join(lines).count("Throne Room") == 24
