import warnings

import pytest

from cardkit import IllegalMoveError, SeededRng, Session, Suit, compare, parse_cards
from cardkit._state.hidden_cards import sampler
from cardkit.games.euchre import Call, Euchre, EuchreTrick
from cardkit.testing import check_game

ONE_HAND = Euchre(target=1)
STRONG = "JH JD AH KH AS", "9S TS 9C TC 9D", "JS QS JC QC TD", "KS KC AC QD 9H"
ONE_LOSER = "JH JD AH KH 9S", "AS KS QS JS TS", "9C TC JC QC TD", "KC AC 9D QD 9H"


def dealt(moves="", hands=STRONG, turned="TH", game=ONE_HAND):
    """Deal to seats 0 to 3, with seat 3 as dealer, and make moves that have commas between."""
    rows = zip(*map(parse_cards, hands), strict=True)
    cards = [card for row in rows for card in row] + parse_cards(turned)
    session = Session(game, seed=1, first_cards=cards)
    for move in filter(None, moves.split(", ")):
        session.play(move)
    return session


def texts(session):
    return [str(move) for move in session.legal_moves()]


def finished(session):
    """Play the highest card each time, and return the outcome's scores."""
    while session.view().caller is not None and (moves := session.legal_moves()):
        trick = session.view().trick
        session.play(max(moves, key=lambda move: trick.rank_in_play(move.card)))
    return session.view().points


def test_the_bowers_are_the_highest_trumps_and_the_left_one_is_not_of_its_own_suit():
    def trick(cards):
        return EuchreTrick(0, tuple(parse_cards(cards)), trumps=Suit.HEARTS)

    winners = [trick(c).winner(Suit.HEARTS) for c in ("AH JD JH", "AH JD", "AD JD 9H", "JS QS")]
    assert winners == [2, 1, 1, 1]
    hand = parse_cards("JD 9D 9H")
    assert trick("AD").follow_suit(hand) == parse_cards("9D")
    assert trick("AH").follow_suit(hand) == parse_cards("JD 9H")


def test_the_turned_suit_is_called_first_then_any_other_and_the_dealer_must_call():
    assert texts(dealt()) == ["pass", "call hearts", "call hearts alone"]
    second = texts(dealt("pass, " * 4))
    assert second[::2] == ["pass", *(f"call {s} alone" for s in ("clubs", "diamonds", "spades"))]
    stuck = dealt("pass, " * 7)
    assert (stuck.player, texts(stuck)) == (3, second[1:])
    stuck.play("call clubs")
    assert (stuck.player, texts(stuck)[0][:4]) == (0, "play")


def test_a_dealer_whose_partner_goes_alone_discards_and_then_sits_out():
    session = dealt("pass, call hearts alone")
    assert (session.player, len(texts(session))) == (3, 5)
    assert "discard TH" not in texts(session)
    session.play("discard KS")
    assert session.view().trick.seats_in_play() == [0, 1, 2]


def test_the_lead_skips_a_seat_that_sits_out():
    assert dealt("pass, pass, call hearts alone, discard KS").player == 1


@pytest.mark.parametrize(
    ("moves", "hands", "points"),
    [
        ("call hearts, discard KS", STRONG, (2, 0)),
        ("call hearts alone, discard KS", STRONG, (4, 0)),
        ("call hearts alone, discard KC", ONE_LOSER, (1, 0)),
        ("pass, call hearts, discard KS", STRONG, (2, 0)),
        ("pass, call hearts alone, discard KS", STRONG, (2, 0)),
    ],
)
def test_hands_worked_out_on_paper(moves, hands, points):
    session = dealt(moves, hands)
    assert finished(session) == points
    outcome, lead = session.outcome(), points[0]
    assert (outcome.scores, outcome.winners) == (points * 2, {0, 2})
    assert outcome.payoffs == (lead, -lead, lead, -lead)


def test_the_deal_passes_left_and_the_payoff_between_hands_is_the_lead():
    session = dealt("call hearts, discard KS", game=Euchre())
    assert session.state.payoffs_between_hands() is None
    finished(session)
    assert (session.view().dealer, session.player) == (0, 1)
    assert session.state.payoffs_between_hands() == (2, -2, 2, -2)
    session.play("pass")
    assert session.state.payoffs_between_hands() is None


def test_a_dealer_who_is_not_stuck_may_pass_and_the_next_seat_deals():
    session = dealt("pass, " * 7, game=Euchre(target=1, stick_the_dealer=False))
    assert texts(session) == texts(dealt("pass, " * 4))
    session.play("pass")
    view = session.view()
    assert (view.dealer, view.seat, view.passes, view.points) == (0, 1, 0, (0, 0))
    assert (view.just_ended, len(view.hand)) == (None, 5)


def test_the_view_keeps_the_hand_that_has_just_ended():
    session = dealt("call hearts alone, discard KS", game=Euchre())
    assert (session.view().just_ended, session.view().trick.sits_out) == (None, 2)
    finished(session)
    caller, tricks = session.view().just_ended
    assert (caller, [trick.winner() for trick in tricks]) == (0, [0] * 5)
    session.play("pass")
    assert (session.view().just_ended, session.view().last_trick) == (None, tricks[-1])


def samples(session, seat):
    sample = sampler(session.state, seat)
    return [sample(SeededRng(seed)) for seed in range(30)]


def test_a_seat_knows_where_the_turned_card_is_but_not_the_discard():
    [turned] = parse_cards("TH")
    session = dealt("call hearts, discard KS")
    assert all(turned in state.view(3).hand for state in samples(session, 1))
    discards = [{state.view(3).discard for state in samples(session, seat)} for seat in (1, 3)]
    assert (len(discards[0]) > 5, len(discards[1])) == (True, 1)
    turned_down = samples(dealt("pass, " * 4), 0)
    assert not any(turned in state.view(seat).hand for state in turned_down for seat in range(4))


def test_a_seat_that_fails_to_follow_trumps_has_no_left_bower():
    hands = ("JH QH AH KH AS", *STRONG[1:])
    session = dealt("call hearts, discard KS, play JH, play 9S", hands)
    held = {str(card) for state in samples(session, 0) for card in state.view(1).hand}
    assert ("AD" in held, held & {"JD", "9H", "TH"}) == (True, set())


@pytest.mark.parametrize(("cards", "winner"), [("AS 9H KS QS", 1), ("AH KH JD 9H", 2)])
def test_a_trick_is_won_under_its_own_trumps_or_those_given_with_their_bowers(cards, winner):
    cards = tuple(parse_cards(cards))
    assert EuchreTrick(0, cards, trumps=Suit.HEARTS).winner() == winner
    for own in None, Suit.CLUBS:
        assert EuchreTrick(0, cards, trumps=own).winner(Suit.HEARTS) == winner
    assert EuchreTrick(0, cards).winner() == 0


def test_only_the_dealer_is_told_the_discard():
    session = dealt("call hearts")
    move = session.play("discard KS")
    assert [session.state.announcement_for_seat(move, 3, seat) for seat in (3, 1, None)] == [
        "You take TH and discard KS.",
        *["Seat 3 takes TH and discards a card."] * 2,
    ]


def test_the_last_card_is_told_with_the_trick_and_the_score():
    session = dealt("call hearts, discard KS", game=Euchre())
    for _ in range(20):
        mover, move = session.player, session.play_bot("careful")
    told = [session.state.announcement_for_seat(move, mover, seat) for seat in (0, 1)]
    assert "You take the trick.\nYour side scores 2 for 5 tricks." in told[0]
    assert "Seat 0 takes the trick.\nSeat 0 and Seat 2 score 2 for 5 tricks." in told[1]


@pytest.mark.parametrize(
    ("moves", "typed", "reason"),
    [
        ("", "call clubs", "pass, or call hearts"),
        ("pass, " * 4, "call hearts", "hearts were turned down"),
        ("pass, " * 7, "pass", "the dealer must call"),
        ("call hearts", "discard TH", "you do not hold TH"),
        ("call hearts, discard KS", "pass", "play KH"),
        ("call hearts, discard KS", "play 9S", "you do not hold 9S"),
        ("call hearts, discard KS, play AS", "play 9C", "you must follow spades"),
        ("pass, " * 4 + "call clubs, play AS, play 9S", "play JS", "JS counts as one of the clubs"),
    ],
)
def test_refusals(moves, typed, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        dealt(moves).play(typed)


def test_it_passes_the_conformance_check_with_no_warning():
    with warnings.catch_warnings(action="error"):
        check_game(Euchre(target=3), games=1)


def test_careful_beats_random_as_a_side():
    assert compare(ONE_HAND, "careful", "random", 100, seed=1).payoff_difference.low > 1


@pytest.mark.long
def test_1000_random_hands_agree_with_openspiel():
    import pyspiel

    theirs, scores = pyspiel.load_game("euchre"), set()
    cards = {
        str(card): 4 * "9TJQKA".index(str(card.rank)) + "CDHS".index(str(card.suit))
        for card in ONE_HAND.deck()
    }
    passes, first_suit, alone, with_partner = 24, 25, 29, 30

    def action(move):
        if isinstance(move, Call):
            return first_suit + list(Suit).index(move.suit)
        return passes if move == "pass" else cards[str(move.card)]

    for number in range(1, 1001):
        session, state = Session(ONE_HAND, seed=1, game_number=number), theirs.new_initial_state()
        state.apply_action(3)  # the dealer
        # It deals each round of cards from the dealer, where we start at the dealer's left.
        deck = session.deck
        for card in [*(deck[4 * n + seat] for n in range(5) for seat in (3, 0, 1, 2)), deck[20]]:
            state.apply_action(cards[str(card)])
        rng, call = SeededRng(2, number), None
        while moves := session.legal_moves():
            if state.legal_actions() == [alone, with_partner]:  # it asks this as a separate move
                state.apply_action(alone if call.alone else with_partner)
            assert session.player == state.current_player()
            assert sorted(set(map(action, moves))) == state.legal_actions()
            # Passing more often than chance would lets the bidding reach the dealer's last turn.
            is_pass = "pass" in moves and rng.randrange(2)
            move = session.play("pass" if is_pass else moves[rng.randrange(len(moves))])
            call = move if isinstance(move, Call) else call
            state.apply_action(action(move))
        assert state.is_terminal()
        assert list(session.outcome().payoffs) == state.returns()
        scores.add(max(session.outcome().scores))
    assert scores == {1, 2, 4}
