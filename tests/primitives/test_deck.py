import copy
import pickle
from collections import Counter
from types import MappingProxyType

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import (
    ArgumentError,
    CardNotFoundError,
    Deck,
    Joker,
    NotEnoughCardsError,
    Pile,
    PileFullError,
    Rank,
    SeededRng,
    Suit,
    ace_high,
    ms_deal,
    parse_cards,
)


def test_usual_decks_take_one_line():
    pinochle = Deck.of([*list(Rank)[8:], Rank.ACE], Suit, copies=2)
    assert len(set(Deck.standard())) == Deck.standard().cards_left == 52
    assert Counter(Counter(Deck.standard(copies=6, jokers=2)).values()) == {6: 54}
    assert (len(pinochle), len(set(pinochle))) == (48, 24)
    assert len(Deck.of(iter(range(4)), [None], copies=4)) == 16


def test_jokers_survive_a_shuffle_and_stay_out_of_later_decks():
    deck = Deck.standard(jokers=2)
    deck.shuffle()
    assert Counter(deck) == Counter([*Deck.standard(), Joker.RED, Joker.BLACK])
    assert len(Deck.standard()) == 52


def test_overdrawing_names_both_numbers():
    with pytest.raises(NotEnoughCardsError, match="cannot deal 53 cards: 52 are left"):
        Deck.standard().deal_cards(53)
    with pytest.raises(NotEnoughCardsError, match="none is left"):
        Deck().deal_card()


class Failing:
    def randrange(self, stop):
        return 1 // (stop - 30)


def half_a_hand():
    yield Joker.RED
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("operation", "error"),
    [
        (lambda deck: deck.deal_cards(53), NotEnoughCardsError),
        (lambda deck: deck.deal_hands(4, 14), NotEnoughCardsError),
        (lambda deck: deck.peek(53), NotEnoughCardsError),
        (lambda deck: deck.cut(53), NotEnoughCardsError),
        (lambda deck: deck.deal_cards(-1), ArgumentError),
        (lambda deck: deck.deal_cards(1.5), ArgumentError),
        (lambda deck: deck.deal_hands(0, 1), ArgumentError),
        (lambda deck: deck.take(Joker.RED), CardNotFoundError),
        (lambda deck: deck.shuffle(7), ArgumentError),
        (lambda deck: deck.shuffle(Failing()), ZeroDivisionError),
        (lambda deck: deck.put_back(half_a_hand()), ZeroDivisionError),
        (lambda deck: deck.sort(key=lambda card: 1 / (card.value - 5)), ZeroDivisionError),
        (lambda deck: deck.sort(key=str, ace_high=True), ArgumentError),
    ],
)
def test_failed_operation_leaves_deck_whole(operation, error):
    deck = Deck.standard()
    with pytest.raises(error):
        operation(deck)
    assert deck == Deck.standard()


@given(st.lists(st.integers(0, 3), min_size=1), st.data())
def test_deck_behaves_like_a_list_dealt_from_the_front(cards, data):
    count = data.draw(st.integers(0, len(cards)))
    deck = Deck(cards)
    assert (deck.peek(), deck.peek(count)) == (cards[0], cards[:count])
    dealt = deck.deal_cards(count)
    assert (dealt, list(deck)) == (cards[:count], cards[count:])
    deck.put_back(dealt)
    assert list(deck) == cards
    deck.cut(count)
    expected = cards[count:] + cards[:count]
    expected.remove(deck.take(cards[0]))
    assert list(deck) == expected


def test_sort_puts_aces_low_or_high_and_jokers_last():
    deck = Deck(parse_cards("RJ KD AS 2C AC"))
    deck.sort()
    assert str(deck) == "AC AS 2C KD RJ"
    deck.sort(ace_high=True)
    assert str(deck) == "2C KD AC AS RJ"
    deck.sort(key=lambda card: str(card)[1])
    assert str(deck) == "2C AC KD RJ AS"
    with pytest.raises(ArgumentError, match="without a key"):
        Deck([1, "a"]).sort()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d))]
)
def test_copies_are_equal_and_independent(clone):
    deck = Deck.standard()
    twin = clone(deck)
    assert twin == deck
    twin.deal_card()
    twin.shuffle(SeededRng(1))
    assert deck == Deck.standard() != twin


@pytest.mark.parametrize(
    ("number", "first", "last"),
    [
        (1, "JD 2D 9H JC 5D 7H 7C 5H", "6S 9C 2H 6H"),
        (617, "7D AD 5C 3S 5S 8C 2D AH", "JD KS KC 4H"),
        (11982, "AH AS 4H AC 2D 6S TS JS", "KC 8D 2S 3S"),
    ],
)
def test_microsoft_deals_are_the_published_ones(number, first, last):
    text = str(ms_deal(number))
    assert (text[: len(first)], text[-len(last) :]) == (first, last)


def test_microsoft_deals_have_a_range():
    assert set(ms_deal(2**33 - 1)) == set(Deck.standard())
    for number in 0, 2**33, "1":
        with pytest.raises(ArgumentError, match="from 1 to 8589934591"):
            ms_deal(number)


@pytest.mark.parametrize("text", ["AS", "AsKd", "10h", "A♠", "SA", "queen of spades"])
def test_card_text_is_refused_wherever_cards_are_meant(text):
    deck, pile = Deck.standard(), Pile(Deck.standard())
    calls = [Deck, Pile, deck.put_back]
    if text != "AsKd":
        calls += [deck.take, pile.take, deck.__contains__, pile.__contains__]
        calls += [pile.add_card_face_up, pile.add_card_face_down, lambda t: deck.put_back([t])]
    for call in calls:
        with pytest.raises(ArgumentError, match="read it with parse_cards"):
            call(text)
    assert list(deck) == list(pile) == list(Deck.standard())


def test_strings_may_still_be_cards():
    deck = Deck(["AS", "KD"])
    deck.put_back(["QH"])
    assert (deck.take("AS"), "2C" in deck, list(deck)) == ("AS", False, ["QH", "KD"])
    with pytest.raises(CardNotFoundError):
        deck.take("2C")


@given(st.slices(7), st.integers(-7, 6))
def test_a_deck_is_indexed_like_the_list_of_its_cards(part, index):
    deck, cards = Deck(range(7)), list(range(7))
    assert (deck[part], deck[index], [*reversed(deck)]) == (cards[part], cards[index], cards[::-1])


@pytest.mark.parametrize("index", [7, -8])
def test_an_index_past_the_deck_is_refused(index):
    with pytest.raises(NotEnoughCardsError, match=f"no card {index} in a deck of 7 cards"):
        Deck(range(7))[index]


def test_aces_can_be_high():
    assert sorted(parse_cards("AS KD 2C"), key=ace_high) == parse_cards("2C KD AS")


@pytest.mark.parametrize(
    ("number", "first_row"),
    [  # as the package pysol-cards 0.24 deals them
        (2**31 - 1, "9S 2H 7C 5H 4C 6D 3D 4S"),
        (2**31, "QH QC 2H 6S 2S 3D KS 8C"),
        (3_000_000_000, "8D 4D 9H 9D 6H 9C 6C 8C"),
        (2**32 - 1, "JS 9C JH 2D QC 8H 7D 6S"),
        (2**32, "TS 5S 2S TD 3C AD JC 6D"),
        (6_000_000_000, "2D 3D 4D KH TD QH 5C 6D"),
        (2**33 - 1, "TC 2S JS 5S 4D 6H 3H 7C"),
    ],
)
def test_freecell_pros_deals(number, first_row):
    assert str(ms_deal(number)).startswith(first_row)


def test_a_deck_is_built_from_counts():
    assert list(Deck.from_counts({"land": 2, "none": 0, "key": 1})) == ["land", "land", "key"]
    for counts, cause in [
        ({"land": -1}, "the count of land must be"),
        ({"land": 2.5}, "the count of land must be"),
        ({"land": 10**12}, "from 0 to 1000000"),
        (["land"], "map each card to a number"),
    ]:
        with pytest.raises(ArgumentError, match=cause):
            Deck.from_counts(counts)


@pytest.mark.parametrize("build", [Deck, Deck().put_back, Pile, lambda up: Pile(face_up=up)])
@pytest.mark.parametrize(
    ("given", "call"),
    [
        ({"land": 24, "key": 4}, r"Deck\.from_counts\(mapping"),
        (MappingProxyType({"land": 1}), r"Deck\.from_counts\(mapping"),
        ("4\tHeron", "parse_deck_list"),
        ("Heron", "give a list"),
        (b"AS", "parse_cards"),
    ],
)
def test_counts_and_text_are_not_taken_for_cards(build, given, call):
    with pytest.raises(ArgumentError, match=call):
        build(given)


def test_the_bottom_card_is_dealt_even_if_another_is_like_it():
    deck = Deck([1, 2, 1])
    assert (deck.deal_card(bottom=True), list(deck)) == (1, [1, 2])
    with pytest.raises(NotEnoughCardsError):
        Deck().deal_card(bottom=True)


@given(st.integers(1, 4), st.integers(0, 3))
def test_dealing_to_piles_gives_them_the_hands(hands, each):
    deck, twin, piles = Deck(range(12)), Deck(range(12)), [Pile([-1], [-2]) for _ in range(hands)]
    deck.deal_to(*piles, each=each)
    assert piles == [Pile([-1, *hand], [-2]) for hand in twin.deal_hands(hands, each)]
    assert deck == twin


def test_a_failed_deal_to_piles_changes_nothing():
    deck, pile = Deck(range(5)), Pile()
    for other, each, error in [
        (Pile(), 3, NotEnoughCardsError),
        (Pile(capacity=1), 2, PileFullError),
        (Pile(), -1, ArgumentError),
        (pile, 1, ArgumentError),
        ([Pile()], 1, ArgumentError),
    ]:
        with pytest.raises(error):
            deck.deal_to(pile, other, each=each)
    assert (deck, pile) == (Deck(range(5)), Pile())
