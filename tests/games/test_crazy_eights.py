import pytest

from cardkit import Deck, Pile, SeededRng, Suit, compare, parse_cards
from crazy_eights import CrazyEights, EightsState, View


def table(hand, other, stock, discards):
    hands = [Pile(parse_cards(cards), seen_by=[seat]) for seat, cards in enumerate([hand, other])]
    discards = Pile(face_up=parse_cards(discards))
    return EightsState(hands, Deck(parse_cards(stock)), discards, discards.top.suit)


def test_an_eight_names_the_suit_to_follow():
    state = table("5H 9C 8S KD", "2C 3H", "", "9H")
    moves = {str(move): move for move in state.legal_moves()}
    assert list(moves)[:3] == ["play 5H", "play 9C", "play 8S for clubs"]
    assert len(moves) == 6
    state.apply(moves["play 8S for clubs"], SeededRng(1))
    assert (state.suit, list(map(str, state.legal_moves()))) == (Suit.CLUBS, ["play 2C"])


def test_the_discards_are_reshuffled_under_the_top_card():
    state = table("KD", "2C", "", "3S 4S 9H")
    assert state.legal_moves() == ["draw"]
    state.apply("draw", SeededRng(1))
    assert list(state.discards) == parse_cards("9H")
    assert {*state.stock, *state.hands[0]} == set(parse_cards("3S 4S KD"))
    assert table("KD", "2C", "", "9H").legal_moves() == ["pass"]


def test_cards_left_are_penalties():
    outcome = table("", "8C KD AS 7H", "", "9H").outcome()
    assert (outcome.scores, outcome.winners) == ((0, 68), {0})


def test_a_view_that_was_pickled_without_its_seat_is_still_drawn():
    view = table("5H", "2C", "", "9H").view(0)
    old = View.__new__(View)
    old.__setstate__({k: v for k, v in view.__getstate__().items() if k != "seat"})
    assert (old, old.as_scene()) == (view, view.as_scene())


def test_a_move_that_a_subclass_adds_is_announced():
    state = table("5H", "2C", "", "9H")
    assert state.announcement_for_seat("knock", 1, 0) == "Seat 1 knocks."


@pytest.mark.long
def test_monte_carlo_beats_random_over_1000_games_with_seats_swapped():
    result = compare(CrazyEights(), "monte-carlo", "random", 500, seed=1, workers=2)
    assert sum(result.wins) == 1000
    assert result.win_rates[0].low > 0.5
    assert result.difference.low > 0
