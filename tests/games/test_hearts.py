"""Hearts' rules and knowledge. tests/benchmarks/openspiel.py holds the rules to OpenSpiel's."""

from collections import Counter
from itertools import permutations

import pytest

from cardkit import (
    Deck,
    IllegalMoveError,
    OptionError,
    SeededRng,
    Session,
    Suit,
    compare,
    load_game,
    parse_card,
    parse_cards,
)
from cardkit._state.hidden_cards import sampler
from cardkit.games.hearts import Hearts
from cardkit.testing import check_game
from cardkit.tricks import Trick, voids

ONE_HAND = Hearts(target=1, first_pass="none")


def dealt(game, *hands):
    """Deal these cards to the first seats, and fill up the hands from clubs to spades."""
    hands = [parse_cards(hand) for hand in (*hands, *[""] * (4 - len(hands)))]
    rest = Deck(card for card in Deck.standard() if not any(card in hand for hand in hands))
    hands = [hand + rest.deal_cards(13 - len(hand)) for hand in hands]
    return Session(game, seed=1, deck=[card for row in zip(*hands, strict=True) for card in row])


def hands_in(state):
    return [tuple(player.hand) for player in state._round.table.players]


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
            sorted(session.view(0).passed, key=ONE_HAND.order)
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
    assert sampler(session.state, 1)(SeededRng(1)).view(1).received == received
    assert "Seat 0 passes 2C 7C AC to you." in session.state.announcement_for_seat(move, mover, 1)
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


def test_everyone_is_told_each_score():
    session = dealt(ONE_HAND)
    while session.legal_moves():
        mover, move = session.player, session.play_bot("first")
    assert session.state.announcement_for_seat(move, mover, 1).splitlines()[-4:] == [
        "Seat 0 scores nothing.",
        "You score 26.",
        "Seat 2 scores 26.",
        "Seat 3 scores 26.",
    ]


def test_the_view_keeps_the_last_hands_tricks_and_counts_the_passes():
    session = dealt(Hearts(first_pass="none"))
    for _ in range(51):
        session.play_bot("first")
    before = session.view(0)
    last = before.trick.adding(session.play_bot("first").card)
    view = session.view(0)
    assert (before.points, before.just_ended) == ((25, 0, 0, 0), ())
    assert (view.just_ended, view.last_trick, view.tricks) == ((*before.tricks, last), last, ())
    assert (view.sheet, view.target, view.is_passing) == (((0, 26, 26, 26),), 100, True)
    for _ in range(4):
        session.play_bot("first")
    view = session.view(1)
    assert (view.just_ended, view.last_trick, view.put_aside, len(view.passed)) == ((), last, 4, 1)


def test_four_level_totals_share_the_win():
    class Level(Hearts):
        def points(self, card):
            return 0

        async def set_up(self, table):
            for me in table.players:
                me.score(26)
            return await super().set_up(table)

    session = Session(Level(target=26), seed=1)
    while session.legal_moves():
        session.play_bot("first")
    assert (session.outcome().winners, session.outcome().drawn) == ({0, 1, 2, 3}, False)


@pytest.mark.parametrize(
    ("moves", "typed", "reason"),
    [
        ("", "play 3C", "you must lead 2C"),
        ("", "play 2D", "you do not hold 2D"),
        ("2C", "play QS", "you must keep hearts and QS out of this trick"),
        ("2C 2D", "play 3H", "you must follow clubs"),
        ("2C 2D 4C AC", "play 4H", "you must not lead a heart until one has been played"),
    ],
)
def test_refusals(moves, typed, reason):
    diamonds = " ".join(f"{rank}D" for rank in "23456789TJQK")
    session = dealt(ONE_HAND, "2C 3C", f"QS {diamonds}", "4C 3H", "AC 4H")
    with pytest.raises(IllegalMoveError, match=reason):
        played(session, moves).play(typed)


def test_the_jack_of_diamonds_counts_beside_the_moon():
    clubs, diamonds = (" ".join(rank + suit for rank in "3456789TQKA") for suit in "CD")
    game = Hearts(target=1, first_pass="none", jack_of_diamonds=True)
    session = dealt(game, f"2C {clubs} 2D", f"JC JD {diamonds}", "2S 3S 4S", "5S 6S 7S")
    played(session, "2C JC 2S 5S JD 3S 6S 2D 3D")  # seat 1 takes the jack, and keeps the lead
    while session.legal_moves():
        session.play_bot("first")
    assert session.outcome().scores == (26, -10, 26, 26)


@pytest.mark.parametrize(
    ("players", "missing", "lead", "passes"),
    [(3, "2D", "2C", [1, 2, 0, 1]), (5, "2C 2D", "3C", [1, 4, 0, 1])],
)
def test_three_or_five_play_without_low_cards_and_never_pass_across(players, missing, lead, passes):
    session, found = Session(Hearts(players=players, target=500), seed=1), []
    assert set(Deck.standard()) - set(session.deck) == set(parse_cards(missing))
    for _ in passes:
        found.append(session.view().passing)
        while session.view().is_passing:
            session.play_bot("careful")
        assert (playable(session), len(session.view().hand)) == (lead, 52 // players)
        for _ in session.deck:
            session.play_bot("careful")
    assert found == passes
    assert {sum(row) for row in session.view().sheet} <= {26, 26 * (players - 1)}
    with pytest.raises(OptionError, match="only four players can pass across"):
        load_game("hearts", players=players, first_pass="across")


def test_the_house_rules_pass_the_conformance_check():
    check_game(
        Hearts(target=1, players=5, jack_of_diamonds=True, queen_breaks_hearts=True), games=1
    )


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


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.long) for n in range(2, 9))]
)
def test_samples_are_uniform_over_exactly_the_deals_that_could_have_happened(seed):
    session = Session(Hearts(target=1), seed=seed)
    for _ in range(12 + 44):
        session.play_bot()
    state, seat = session.state, session.player
    others = [at for at in range(4) if at != seat]
    deals = set()
    for order in permutations(card for at in others for card in hands_in(state)[at]):
        hands = {at: frozenset(order[2 * n : 2 * n + 2]) for n, at in enumerate(others)}
        deals.add(tuple(hands.get(at, frozenset(session.view().hand)) for at in range(4)))
    possible = {hands for hands in deals if could_have_happened(session, hands, seat)}
    sample, rng = sampler(state, seat), SeededRng(seed)
    found = Counter(tuple(map(frozenset, hands_in(sample(rng)))) for _ in range(25 * len(possible)))
    assert set(found) == possible
    chi_squared = sum((count - 25) ** 2 / 25 for count in found.values())
    assert chi_squared < len(possible) + 4 * (2 * len(possible)) ** 0.5


def test_an_unusual_discard_or_lead_shows_what_a_hand_holds():
    hearts = " ".join(f"{rank}H" for rank in "3456789TJQKA")
    state = played(dealt(ONE_HAND, "2C", f"{hearts} QS"), "2C 3H").state
    samples = [sampler(state, 2)(SeededRng(seed)) for seed in range(20)]
    assert all(
        card.suit is Suit.HEARTS or str(card) == "QS" for s in samples for card in s.view(1).hand
    )
    session = played(dealt(ONE_HAND, f"AC {hearts}", "2C 2H", "3C", "4C"), "2C 3C 4C AC 3H")
    samples = [sampler(session.state, 1)(SeededRng(seed)) for seed in range(20)]
    assert {card.suit for sample in samples for card in sample.view(0).hand} == {Suit.HEARTS}


def test_every_seat_knows_that_the_first_leader_holds_2c():
    sample = sampler(dealt(ONE_HAND, "", "", "2C").state, 0)
    assert all(parse_card("2C") in sample(SeededRng(seed)).view(2).hand for seed in range(20))


def test_a_sample_keeps_a_seats_own_passes_and_invents_the_others():
    session = Session(Hearts(), seed=1)
    for _ in range(12):
        session.play_bot()
    state = session.state
    samples = [sampler(state, 0)(SeededRng(seed)) for seed in range(10)]
    assert [
        {set(s.view(seat).passed) == set(state.view(seat).passed) for s in samples}
        for seat in range(4)
    ] == [
        {True},
        {False},
        {False},
        {True},
    ]
    assert all(
        set(s.view(seat).passed) <= set(s.view((seat + 1) % 4).hand)
        for s in samples
        for seat in range(4)
    )


def test_careful_beats_random():
    assert compare(Hearts(target=1), "careful", "random", 20, seed=1).payoff_difference.low > 8
