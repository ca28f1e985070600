import pytest

from cardkit import Deck, IllegalMoveError, Session, Table
from cardkit.testing import check_game
from president import President

# Dealt from an unshuffled deck, each seat gets one suit.
BY_RANK = sorted(Deck.standard(), key=lambda card: card.value)
GIFTS = "give 2C 3C", "give 4D 5D", "give 6H 7H", "give 8S 9S"


def after(*moves):
    session = Session(President(), deck=BY_RANK)
    for move in moves:
        session.play(move)
    return session


def test_gifts_are_chosen_in_any_order_and_arrive_together():
    table = Table(after(), ["human"])
    for seat in 3, 1, 0, 2:
        assert "8S" not in map(str, table.seat(0).view().hand)
        table.seat(seat).choose(GIFTS[seat])
        table.advance()
    assert tuple(map(str, table.session.history)) == GIFTS
    assert {"8S", "9S"} < set(map(str, table.seat(0).view().hand))
    assert table.news() == [f"Seat {s} gives 2 cards to Seat {(s + 1) % 4}." for s in range(4)]


def test_a_set_is_beaten_by_as_many_of_a_higher_rank():
    with pytest.raises(IllegalMoveError, match="not go together; 8C is in play 8C or play 8C 8S"):
        after(*GIFTS, "play 8C 9C")
    session = after(*GIFTS, "play 4C", "pass", "pass", "pass", "play 8S 8C")
    assert session.legal_moves() == ("pass",)
    session = after(*GIFTS, "play 4C", "play 6D", "pass", "pass", "pass", "play 3C 3D")
    assert list(map(str, session.legal_moves())) == ["play 4D 4H", "play 5D 5H", "pass"]


def test_the_lead_passes_left_from_a_seat_that_goes_out_and_the_order_is_scored():
    session = after(*GIFTS)
    while moves := session.legal_moves():
        session.play("pass" if "pass" in moves else moves[-1])
    assert (session.outcome().scores, session.outcome().winners) == ((3, 2, 1, 0), {0})


@pytest.mark.filterwarnings("error")
def test_it_passes_the_check():
    check_game(President(), 1)
