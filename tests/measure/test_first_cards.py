"""Places that ``first_cards`` leaves to chance."""

from collections import Counter

import pytest

from cardkit import CardTextError, Session, WrongDeckError, load_game, parse_card, simulate
from cardkit.testing import check_game

BLACKJACK = load_game("blackjack", decks=1)


def dealt(first_cards, seed=1, game=BLACKJACK):
    return [str(card) for card in Session(game, seed=seed, first_cards=first_cards).deck]


def test_the_named_cards_keep_their_places_and_the_others_fill_the_gaps():
    decks = [dealt("TS TD 6H ?? 5C", seed) for seed in range(300)]
    assert {(*deck[:3], deck[4]) for deck in decks} == {("TS", "TD", "6H", "5C")}
    assert len({deck[3] for deck in decks}) == 48
    assert all(Counter(deck) == Counter(map(str, BLACKJACK.deck())) for deck in decks)


@pytest.mark.parametrize(
    "spelling", ["ts,??,??,5c", "TS????5C", ["TS", "??", "??", parse_card("5C")], "TS ?? ?? 5C ??"]
)
def test_a_gap_is_written_as_any_card_is(spelling):
    assert dealt(spelling) == dealt("TS ?? ?? 5C")


def test_gaps_alone_deal_what_the_seed_does():
    assert dealt("?? ??") == dealt(None)


def test_a_whole_deck_with_gaps_is_still_shuffled():
    game = load_game("one-pile", values=3, copies=1, pile_size=1)
    assert {tuple(dealt("?? ?? 0", seed, game)) for seed in range(20)} == {(*"120",), (*"210",)}
    assert "starting ?? ?? 0" in str(simulate(game, 5, seed=1, first_cards="?? ?? 0"))


def test_mistakes_are_named():
    with pytest.raises(WrongDeckError, match="fill 53 places, but the deck has only 52"):
        dealt("?? " * 52 + "AS")
    with pytest.raises(CardTextError, match=r"'ZZ' .*column 7.* such as AS"):
        dealt("AS ?? ZZ")
    with pytest.raises(CardTextError, match="unknown card"):
        Session(BLACKJACK, deck="AS ??")


@pytest.mark.parametrize("cards", ["TS TD 6H ?? 5C", "?? AS", "?? " * 45 + "AS"])
def test_a_kernel_deals_the_same_games(cards):
    pytest.importorskip("numba")
    how = {"seed": 3, "bots": "basic", "first_cards": cards}
    compiled = simulate(BLACKJACK, 300, engine="kernel", **how)
    assert compiled == simulate(BLACKJACK, 300, engine="objects", **how)


def test_the_other_tools_take_gaps(command):
    check_game(BLACKJACK, 2, first_cards="TS ?? 6H")
    done = command("simulate blackjack --games 5 --seed 1 --first-cards", "TS ?? 6H")
    assert "starting TS ?? 6H" in done.out
