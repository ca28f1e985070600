"""Cards whose ranks are a game's own Enum, as in tarot or Skat."""

from enum import Enum, IntEnum

import pytest

from cardkit import ArgumentError, Card, Deck, Pile, Session, Suit, Table, parse_cards
from programs import DATA
from tarot import Own, Tarot

KNIGHT = Card(Own.KNIGHT, Suit.CLUBS)


def test_a_card_prints_and_draws_by_its_name():
    assert (
        f"{KNIGHT}, {KNIGHT:name}, {KNIGHT:symbol}" == "knight of clubs, knight of clubs, knight ♣"
    )
    assert str(Card(Own.FOOL, None)) == "fool"
    assert "<title>under knave ♥</title>" in Card(Own.UNDER_KNAVE, Suit.HEARTS)._repr_svg_()


@pytest.mark.parametrize("style", ["", "name", "symbol", "glyph"])
def test_each_way_that_a_card_prints_is_read(style):
    cards = list(Tarot().deck())
    assert parse_cards(" ".join(format(card, style) for card in cards), among=cards) == cards


def test_a_rank_that_has_its_own_text_keeps_it_and_is_also_read_by_name():
    card = Card(IntEnum("Skat", {"OBER": 12}).OBER, Suit.HEARTS)
    assert str(card) == "12H"
    assert parse_cards("12h, Ober of Hearts, ober hearts, 12♥", among=[card]) == [card] * 4


@pytest.mark.parametrize("typed", ["Knight of Clubs", "play king of hearts", "fool"])
def test_a_card_is_played_by_its_name(typed):
    move = Table(Session(Tarot(), seed=1)).seat(0).play(typed)
    assert move == f"play {typed.lower().removeprefix('play ')}"


def test_a_save_that_spells_cards_as_python_did_opens(install):
    install(tarot="tarot:Tarot")
    session = Table.load(DATA / "saves/tarot-v1.json").session
    assert session.history == ("play under knave of clubs", "play fool", "play king of hearts")
    assert session.redo() == "play knight of clubs"
    assert session.deck == Session(Tarot(), seed=1).deck


@pytest.mark.parametrize(
    "cards",
    [
        list(Deck.of(["2", "10", "J", "A"], Suit)),
        list(Deck.of(Enum("Text", {"TWO": "2", "TEN": "10"}), Suit)),
        ["2H", "10H"],
    ],
)
def test_text_has_no_order_so_sorting_it_needs_a_key(cards):
    for holder in Deck(cards), Pile(cards):
        before = list(holder)
        with pytest.raises(ArgumentError, match=r"without a key: text such as .* no known order"):
            holder.sort()
        assert list(holder) == before
        holder.sort(key=cards[::-1].index)
        assert list(holder) == cards[::-1]


def test_ranks_with_numbers_sort_whatever_their_suits():
    deck = Deck.of([Own.KING, Own.KNIGHT], ["cups", "coins"])
    deck.sort()
    assert [*map(str, deck)] == [
        "knight of coins",
        "knight of cups",
        "king of coins",
        "king of cups",
    ]
