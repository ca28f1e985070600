"""Hearts' rules and knowledge. tests/benchmarks/openspiel.py holds the rules to OpenSpiel's."""

from collections import Counter
from functools import partial
from itertools import permutations

import pytest

from cardkit import Deck, SeededRng, Session, Suit, compare, parse_card, parse_cards
from cardkit._state.hidden_cards import Redealer
from cardkit.games.hearts import Hearts
from cardkit.games.hearts._cards import CARDS
from cardkit.tricks import Trick, voids

ONE_HAND = Hearts(target=1, first_pass="none")


def dealt(game, *hands):
    """Deal these cards to the first seats, and fill up the hands from clubs to spades."""
    hands = [parse_cards(hand) for hand in (*hands, *[""] * (4 - len(hands)))]
    rest = Deck(card for card in Deck.standard() if not any(card in hand for hand in hands))
    hands = [hand + rest.deal_cards(13 - len(hand)) for hand in hands]
    return Session(game, seed=1, deck=[card for row in zip(*hands, strict=True) for card in row])


def playable(session):
    return " ".join(str(move.card) for move in session.legal_moves())


def played(session, cards):
    for card in cards.split():
        session.play(f"{'pass' if session.view().is_passing else 'play'} {card}")
    return session


def test_a_trick_goes_to_the_highest_trump_or_else_the_highest_of_the_suit_led():
    trick = Trick(3, tuple(parse_cards("KD AD 2C 3C")))
    assert [trick.winner(trumps) for trumps in (None, Suit.CLUBS, Suit.DIAMONDS)] == [0, 2, 0]
    assert trick.winner(key=lambda card: card.value) == 3
    assert [voids([trick], seat) for seat in (0, 1)] == [set(), {Suit.DIAMONDS}]


def test_the_first_trick_starts_with_2c_and_takes_no_points_unless_it_must():
    hearts = " ".join(f"{rank}H" for rank in "3456789TJQKA")
    session = dealt(
        ONE_HAND, "2C", f"{hearts} QS", "2H 2S " + " ".join(f"{rank}D" for rank in "23456789TJQ")
    )
    assert playable(session) == "2C"
    assert len(played(session, "2C").legal_moves()) == 13
    assert "2H" not in playable(played(session, "QS"))


def test_hearts_cannot_be_led_until_one_is_played_and_the_queen_does_not_break_them():
    session = dealt(
        ONE_HAND,
        "2C AC KC 2H",
        "QS 3H " + " ".join(f"{rank}D" for rank in "23456789TJQ"),
        "3C 4C 5C",
        "6C 7C 8C",
    )
    played(session, "2C 2D 3C 6C 7C AC QS 4C")
    assert "2H" not in playable(session)
    assert "2H" in playable(played(session, "KC 3H 5C 8C"))


def test_no_one_sees_a_pass_until_all_have_chosen_and_passing_goes_round():
    session, directions = Session(Hearts(target=200), seed=1), []
    while len(directions) < 5:
        if session.view().is_passing or not session.view().played:
            directions.append(passing := session.view().passing)
        while session.view().is_passing:
            assert not any(session.view(seat).received for seat in range(4))
            session.play_bot()
        assert session.view(passing).received == tuple(
            sorted(session.view(0).passed, key=CARDS.index)
        )
        for _ in range(52):
            session.play_bot()
    assert directions == [1, 3, 2, 0, 1]
    assert sum(session.view().totals) % 26 == 0


@pytest.mark.parametrize("order", ["AC 2C 7C", "7C AC 2C"])
def test_the_order_of_a_pass_is_no_signal(order):
    session = played(dealt(Hearts()), order)
    while session.view().is_passing:
        mover, move = session.player, session.play_bot("first")
    received = tuple(parse_cards("2C 7C AC"))
    assert session.view(1).received == received
    assert Redealer(session.state, 1)(SeededRng(1)).passed[0] == received
    assert session.state.announcement_for_seat(move, mover, 1).endswith("You receive 2C 7C AC.")
    assert session.view(0).passed == tuple(parse_cards(order))


def test_shooting_the_moon():
    session = dealt(ONE_HAND)
    while session.legal_moves():
        mover, move = session.player, session.play_bot("first")
    outcome = session.outcome()
    assert (outcome.scores, outcome.payoffs, outcome.winners) == (
        (0, 26, 26, 26),
        (0, -26, -26, -26),
        {0},
    )
    assert "You shoot the moon!" in session.state.announcement_for_seat(move, mover, 0)
    assert "Seat 0 takes the trick" in session.state.announcement_for_seat(move, mover, 1)


def test_totals_are_told_by_name_in_the_order_of_the_table():
    session = dealt(ONE_HAND)
    while session.legal_moves():
        mover, move = session.player, session.play_bot("first")
    told = partial(session.state.announcement_for_seat, move, mover)
    assert told(1).endswith("over. Seat 2 has 26. Seat 3 has 26. Seat 0 has 0. You have 26.")
    assert told(None).endswith("over. Seat 0 has 0. Seat 1 has 26. Seat 2 has 26. Seat 3 has 26.")


def could_have_happened(session, hands, seat):
    """Replay the hand as if the seats now held these cards, under the rules alone."""
    view = session.view(seat)
    plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays()]
    held = [[*hand, *(card for by, card in plays if by == at)] for at, hand in enumerate(hands)]
    if not set(view.passed) <= set(held[(seat + view.passing) % 4]):
        return False
    state = ONE_HAND.deal(Deck(card for row in zip(*held, strict=True) for card in row), None)
    for _, card in plays:
        if not (moves := [move for move in state.legal_moves() if move.card == card]):
            return False
        state.apply(moves[0], None)
    return True


@pytest.mark.parametrize("seed", range(1, 9))
def test_samples_are_uniform_over_exactly_the_deals_that_could_have_happened(seed):
    session = Session(Hearts(target=1), seed=seed)
    for _ in range(12 + 44):
        session.play_bot()
    state, seat = session.state, session.player
    others = [at for at in range(4) if at != seat]
    deals = set()
    for order in permutations(card for at in others for card in state.hands[at]):
        hands = {at: frozenset(order[2 * n : 2 * n + 2]) for n, at in enumerate(others)}
        deals.add(tuple(hands.get(at, frozenset(state.hands[seat])) for at in range(4)))
    possible = {hands for hands in deals if could_have_happened(session, hands, seat)}
    sample, rng = Redealer(state, seat), SeededRng(seed)
    found = Counter(tuple(map(frozenset, sample(rng).hands)) for _ in range(25 * len(possible)))
    assert set(found) == possible
    chi_squared = sum((count - 25) ** 2 / 25 for count in found.values())
    assert chi_squared < len(possible) + 4 * (2 * len(possible)) ** 0.5


def test_an_unusual_discard_or_lead_shows_what_a_hand_holds():
    hearts = " ".join(f"{rank}H" for rank in "3456789TJQKA")
    state = played(dealt(ONE_HAND, "2C", f"{hearts} QS"), "2C 3H").state
    samples = [Redealer(state, 2)(SeededRng(seed)) for seed in range(20)]
    assert all(
        card.suit is Suit.HEARTS or str(card) == "QS" for s in samples for card in s.hands[1]
    )
    session = played(dealt(ONE_HAND, f"AC {hearts}", "2C 2H", "3C", "4C"), "2C 3C 4C AC 3H")
    samples = [Redealer(session.state, 1)(SeededRng(seed)) for seed in range(20)]
    assert {card.suit for sample in samples for card in sample.hands[0]} == {Suit.HEARTS}


def test_every_seat_knows_that_the_first_leader_holds_2c():
    sample = Redealer(dealt(ONE_HAND, "", "", "2C").state, 0)
    assert all(parse_card("2C") in sample(SeededRng(seed)).hands[2] for seed in range(20))


def test_a_sample_keeps_a_seats_own_passes_and_invents_the_others():
    session = Session(Hearts(), seed=1)
    for _ in range(12):
        session.play_bot()
    state = session.state
    samples = [Redealer(state, 0)(SeededRng(seed)) for seed in range(10)]
    assert [
        {set(s.passed[seat]) == set(state.passed[seat]) for s in samples} for seat in range(4)
    ] == [
        {True},
        {False},
        {False},
        {True},
    ]
    assert all(
        set(s.passed[seat]) <= set(s.hands[(seat + 1) % 4]) for s in samples for seat in range(4)
    )


def test_careful_beats_random():
    assert compare(Hearts(target=1), "careful", "random", 20, seed=1).payoff_difference.low > 8
