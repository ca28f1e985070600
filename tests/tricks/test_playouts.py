"""The expert's bitmasks, held equal to the scripts."""

import numba
import pytest
from trick_toys import Jacks, dealt

from cardkit import SeededRng, Session, load_game
from cardkit.script._kit import kit_of
from cardkit.tricks import TRUMPS
from cardkit.tricks._expert import playouts
from cardkit.tricks._expert.bits import array
from cardkit.tricks._expert.position import Position
from cardkit.tricks._expert.scoring import leads
from cardkit.tricks._rules import LEADER
from whist import Whist

GAMES = [
    Whist(hands=1),
    Jacks(),
    load_game("hearts", target=1),
    load_game("hearts", target=1, players=3, jack_of_diamonds=True),
    load_game("hearts", target=1, players=5, queen_breaks_hearts=True, first_pass="none"),
    load_game("euchre", target=1),
    load_game("spades", hands=1),
    load_game("oh-hell", players=7, sizes=(5,)),
]
legal_cards, habit, play = map(numba.njit, (playouts.legal_cards, playouts.habit, playouts.play))


def at_first_trick(game, seed):
    session = Session(game, seed=seed)
    while session.state.view(0)[LEADER] is None:
        session.play_bot("random")
    return session


def hands_of(session, position):
    views = map(session.state.view, range(session.game.players))
    return [sum(map(position.bit, view.hand)) for view in views]


def moves_by_bit(session, position):
    return {position.bit(getattr(move, "card", move)): move for move in session.legal_moves()}


def true_leads(session):
    outcome = session.outcome()
    return leads(kit_of(session.game), outcome.scores, outcome.payoffs)


@pytest.mark.parametrize("game", GAMES)
def test_random_play_has_the_same_turns_legal_cards_and_scores(game):
    for seed in range(12):
        session = at_first_trick(game, seed)
        position = Position(session.state.view(0), SeededRng(1))
        terms, now, hands = position.contract, position.now, hands_of(session, position)
        while moves := moves_by_bit(session, position):
            seat = session.player
            assert now[playouts.SEAT] == seat
            assert legal_cards(terms, now, hands[seat]) == sum(moves)
            for shooter in (-1, 0, seat):
                assert habit(terms, now, hands[seat], sum(moves), shooter, 1) in moves
            made = session.play_bot("random")
            play(terms, now, card := next(bit for bit in moves if moves[bit] == made))
            hands[seat] ^= card
        assert position.scoring[int(now[playouts.RESULT])] == true_leads(session)


@pytest.mark.parametrize("game", GAMES)
def test_a_playout_of_the_true_deal_ends_as_the_script_does(game):
    for seed in range(4):
        session = at_first_trick(game, seed)
        for _ in range(seed * game.players // 3):
            session.play_bot("random")
        position = Position(session.state.view(me := session.player), SeededRng(1))
        position.contract = terms = position.contract._replace(has_moon=False)
        hands = hands_of(session, position)
        position.guess = position.guess._replace(hands=array([*hands, 0]), hidden=array([]))
        [lead], _ = position.tried([(0, 0, False)], 1)
        while moves := moves_by_bit(session, position):
            card = habit(terms, position.now, hands[session.player], sum(moves), -1, me)
            hands[session.player] ^= card
            play(terms, position.now, card)
            session.play(moves[card])
        assert lead == true_leads(session)[me]


@pytest.mark.parametrize("game", GAMES)
def test_guesses_allow_the_true_deal_and_none_that_the_seat_can_rule_out(game):
    session, rng, before = at_first_trick(game, 1), SeededRng(1), []
    while session.legal_moves():
        position = Position(session.state.view(0), rng)
        guess, hands = position.guess, hands_of(session, position)
        hidden = sum(1 << int(at) for at in guess.hidden)
        position.tried([(0, 0, False)], 3)
        assert guess.hands[0] == hands[0]
        for hand, guessed, allowed in zip(hands, guess.hands, guess.allowed, strict=False):
            assert not hand & hidden & ~allowed
            assert int(guessed).bit_count() == hand.bit_count()
        for at, (seat, now, card) in enumerate(before):  # each play was legal on the guessed deal
            since = sum(later for by, _, later in before[at:] if by == seat)
            assert legal_cards(position.contract, now, guess.hands[seat] | since) & card
        seat, moves = session.player, moves_by_bit(session, position)
        made = session.play_bot("random")
        before.append((seat, position.now, next(bit for bit in moves if moves[bit] == made)))


def held(session, advice=None, deals=600):
    """Return how many trumps each seat has, on average, in seat 0's guesses."""
    view = session.state.view(0)
    position, counts = Position(view, SeededRng(1), advice), [0] * 4
    assert view[TRUMPS]
    for _ in range(deals):
        position.tried([(0, 0, False)], 1)
        for seat in range(4):
            counts[seat] += int(
                position.guess.hands[seat] & position.contract.pack.trumps
            ).bit_count()
    return [count / deals for count in counts]


def test_with_nothing_to_go_on_the_guesses_are_even():
    own, *others = held(Session(Whist(), seed=1))
    assert others == pytest.approx([(13 - own) / 3] * 3, abs=0.15)


EUCHRE = load_game("euchre", target=1)


def test_the_guesses_follow_the_bidding():
    hands = "AS KS 9C TC 9D", "JH JD AH TS TD", "JS QS JC QC QD", "9S KC AC KD AD"
    session = dealt(EUCHRE, hands, "pass, pass, call hearts, discard 9S", "9H")
    _, passer, caller, _ = held(session, EUCHRE.bots["expert"].advice)
    assert caller > 2.1 > 1.5 > passer  # knowing nothing, each would hold 1.7


def test_a_seat_that_did_not_ruff_is_guessed_to_have_fewer_trumps():
    hands = "AS KS 9C TC 9D", "TD QD KD AD JC", "JH JD AH QS QC", "9S TS KC AC KH"
    session = dealt(EUCHRE, hands, "pass, pass, call hearts, discard KC, AS, TD, QS, 9S", "9H")
    _, did_not_ruff, followed, _ = held(session)
    assert did_not_ruff < 0.75 * followed
