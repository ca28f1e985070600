import pytest

from cardkit import Session, compare, parse_cards
from cardkit.script import DISCARDS, STOCK
from crazy_eights import CrazyEights


def dealt(hand, other, upcard):
    pairs = zip(parse_cards(hand), parse_cards(other), strict=True)
    first_cards = [*(card for pair in pairs for card in pair), *parse_cards(upcard)]
    return Session(CrazyEights(), seed=1, first_cards=first_cards)


def texts(session):
    return list(map(str, session.legal_moves()))


def test_an_eight_names_the_suit_to_follow():
    session = dealt("5H 9C 8S KD QD JD 2D", "2C 3H 4H 6H 7H 3S 4S", "9H")
    assert texts(session)[:3] == ["play 9C", "play 5H", "play 8S for clubs"]
    assert len(texts(session)) == 6
    session.play("play 8S for clubs")
    assert texts(session) == ["play 2C"]


def test_cards_left_are_penalties():
    session = dealt("2H 3H 4H 5H 6H 7H 9H", "AH JH QH KH 8C 8D KD", "TH")
    for move in "2H", "AH", "3H", "JH", "4H", "QH", "5H", "KH", "6H", "8C for hearts", "7H":
        session.play(f"play {move}")
    session.play("play 8D for hearts")
    session.play("play 9H")
    assert (session.outcome().scores, session.outcome().winners) == ((0, 10), {0})


def test_the_discards_are_reshuffled_under_the_top_card():
    for number in range(1, 200):
        session = Session(CrazyEights(players=4), seed=1, game_number=number)
        while not session.outcome():
            before = session.view()
            if session.play_bot("random") == "draw" and not before[STOCK]:
                assert session.view()[DISCARDS] == before[DISCARDS][-1:]
                assert len(session.view()[STOCK]) == len(before[DISCARDS]) - 2
                return
    pytest.fail("the stock never ran out")


@pytest.mark.long
def test_monte_carlo_beats_random_over_1000_games_with_seats_swapped():
    result = compare(CrazyEights(), "monte-carlo", "random", 500, seed=1, workers=2)
    assert sum(result.wins) == 1000
    assert result.win_rates[0].low > 0.5
    assert result.difference.low > 0
