"""Seats, marks, scores and moments, as text and as pictures."""

from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from cardkit import ArgumentError, Scene, parse_cards
from cardkit.terminal import draw_table
from toys import HOSTILE

SIZES = "large", "medium", "compact", "small", "listed", "plain"


def trick(viewer=1, seats=4):
    scene = Scene(seat=viewer)
    for seat, card in enumerate(parse_cards("2C 3C 4C 5C 6C 7C 8C 9C TC JC")[:seats]):
        scene.played(seat, [card])
        scene.hand(seat, parse_cards("QS AH") * (seat == viewer), face_down=2 * (seat != viewer))
    return scene


def lines(scene, size, names=(), **how):
    drawn = draw_table(scene.as_dict() | {"names": list(names)}, size, **how)
    return [line.plain.rstrip() for line in drawn]


def places_in_text(scene):
    found = {}
    for y, line in enumerate(lines(scene, "medium")):
        found |= {f"{rank}♣": (line.index(f"{rank}♣"), y) for rank in "2345" if f"{rank}♣" in line}
    return found


def places_in_picture(scene):
    cards = ElementTree.fromstring(scene._repr_svg_()).findall("{*}g")
    return {c.findtext("{*}title"): [*map(int, c.get("transform")[10:-1].split())] for c in cards}


def test_all_that_a_scene_says_is_printed():
    scene = trick(seats=2)
    scene.stack(0, 0, face_down=9, label="Stock", marked=True)
    scene.note(0, "dealer")
    scene.mark(parse_cards("QS"))
    scene.scores([30, 4], hands=[[26, 0], [4, 4]], target=100)
    scene.prompt("Discard one card.")
    scene.moment("Seat 0 shows a king.").hand(0, parse_cards("KD"), label="Shown")
    assert str(scene).splitlines() == [
        "Seat 0  Shown: KD",
        "Seat 0 shows a king.",
        "",
        "",
        "Seat 0  2 cards  Played: 2C  (dealer)",
        "",
        "Stock",
        "#9*",
        "",
        "You     QS* AH  Played: 3C",
        "",
        "Hand     1  2  Score (to 100)",
        "Seat 0  26  4              30",
        "You      0  4               4",
        "Discard one card.",
    ]
    picture = " ".join(ElementTree.fromstring(scene._repr_svg_()).itertext())
    for words in "shows a king", "K♦", "Shown", "dealer", "26", "to 100", "Discard one card.":
        assert words in picture
    assert scene._repr_svg_().count("fill-opacity") == 2  # the stock and the queen


@pytest.mark.parametrize("places", [places_in_text, places_in_picture])
def test_play_goes_clockwise_from_the_foot_with_the_partner_opposite(places):
    top, right, foot, left = map(places(trick(viewer=2)).get, ["2♣", "3♣", "4♣", "5♣"])
    assert left[0] < top[0] == foot[0] < right[0]
    assert top[1] < left[1] == right[1] < foot[1]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seats", [1, 2, 3, 5, 10])
def test_any_number_of_named_players_fit_the_width_with_all_their_cards(seats, size):
    scene, names = trick(0, seats), [f"Player {'龍' * 7}{seat}" for seat in range(seats)]
    scene.hand(seats - 1, [f"{rank}{suit}" for rank in "abcdefghij" for suit in "wxyz"])
    drawn = lines(scene, size, names)
    assert max(map(cell_len, drawn)) <= 80
    faces = [
        c["text" if size == "plain" else "face"]
        for p in scene.as_dict()["piles"]
        for c in p["cards"]
    ]
    assert [text for text in ["You", *names[1:], *faces] if text not in "".join(drawn)] == []


@pytest.mark.parametrize("size", ["medium", "plain"])
def test_a_viewer_with_no_name_is_told_their_seat(size):
    assert "You (seat 1)" in "".join(lines(trick(1, 2), size, ["Ada", ""]))
    assert "(seat" not in "".join(lines(trick(1, 2), size, ["", "Bob"]))


def test_a_marked_card_differs_by_more_than_its_colour():
    scene = trick(0, 1)
    scene.mark(parse_cards("AH"))
    assert "╭Q♠┏A♥━┓" in "".join(lines(scene, "medium"))
    hand = next(line for line in draw_table(scene.as_dict(), "small") if "A♥" in line.plain)
    assert [hand.plain[s.start : s.end] for s in hand.spans if "underline" in s.style] == ["A♥"]


def test_pegs_stand_where_the_scores_put_them():
    scene = Scene(seat=0)
    scene.scores([0, 61, 130], target=121, pegged=True)
    assert [line.index("o", 8) - 8 for line in str(scene).splitlines()] == [0, 19, 39]
    pegs = ElementTree.fromstring(scene._repr_svg_()).findall("{*}circle")
    assert [int(peg.get("cx")) - int(pegs[0].get("cx")) for peg in pegs] == [0, 181, 360]


def test_a_long_score_sheet_keeps_its_latest_hands_and_the_totals():
    scene = Scene(seat=0)
    scene.scores([500], hands=[[5]] * 100)
    head, row = lines(scene, "plain", sheet=True, width=30)
    assert (head.split(), row.split()[-2:]) == (
        ["Hand", "97", "98", "99", "100", "Score"],
        ["5", "500"],
    )
    assert lines(scene, "plain") == ["You  (Score 500)"]


def test_every_new_text_stays_text():
    scene = Scene(seat=0)
    scene.hand(1, label=HOSTILE)
    scene.note(1, HOSTILE)
    scene.scores([0, 0], label=HOSTILE)
    scene.moment(HOSTILE)
    scene.ending(HOSTILE)
    assert "".join(ElementTree.fromstring(scene._repr_svg_()).itertext()).count("<script>") == 6
    assert "\x1b" not in str(scene) + "".join(lines(scene, "medium", ["", HOSTILE]))


@pytest.mark.parametrize("card", ["龍", "e\u0301", "\u0e01\u0e31", "🃏"])
def test_a_card_is_as_wide_as_rich_says(card):
    scene = Scene()
    scene.fan(0, 0, [card, "x"])
    assert len(set(map(cell_len, lines(scene, "medium")))) == 1


def test_an_unknown_size_is_refused():
    with pytest.raises(ArgumentError, match="did you mean 'large'"):
        draw_table(Scene().as_dict(), "larger")
