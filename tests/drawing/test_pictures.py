from xml.etree import ElementTree

from cardkit import Deck, Joker, Pile, parse_card, parse_cards, simulate
from toys import HOSTILE, Rude


def texts(thing):
    picture = ElementTree.fromstring(thing._repr_svg_())
    faces = [card for card in picture.findall("{*}g") if card.find("{*}g") is not None]
    return [(card.findtext("{*}title"), card.find("{*}g").get("fill")) for card in faces]


def test_cards_are_drawn_in_their_colours():
    (heart, red), (spade, black) = texts(Deck(parse_cards("QH AS")))
    assert (heart, spade) == ("Q♥", "A♠")
    assert red != black
    assert texts(parse_card("QH")) + texts(Joker.RED) == [("Q♥", red), ("RJ", red)]


def test_a_pile_keeps_its_face_down_cards_secret():
    assert (
        Pile([*"ab"], ["c"])._repr_svg_()
        == Pile([*"xy"], ["c"])._repr_svg_()
        != Pile(["a"], ["c"])._repr_svg_()
    )
    assert texts(Pile()) == []


def test_a_large_shoe_ends_in_a_count():
    drawn = texts(Deck.standard(copies=6))
    assert len(drawn) - 1 + int(drawn[-1][0]) == 312


def test_users_text_is_escaped():
    for markup in Deck([HOSTILE])._repr_svg_(), simulate(Rude(), 2, seed=1)._repr_html_():
        assert "<script>" not in markup
        assert "<script>" in "".join(ElementTree.fromstring(markup).itertext())


def test_a_number_card_has_that_many_pips_and_one_in_its_corner():
    for card in Deck.standard()[:10]:
        assert len(ElementTree.fromstring(card._repr_svg_()).findall(".//{*}use")) == card.value + 1
