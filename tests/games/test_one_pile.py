from itertools import combinations

import pytest

from cardkit import Card, Deck, OptionError, SeededRng, Session, simulate
from cardkit._solve.limits import Limits
from cardkit._solve.verdicts import search
from cardkit.games.one_pile import OnePileSolitaire


def parity_deals():
    for odd_places in combinations(range(16), 8):
        values = {False: [0, 2] * 4, True: [1, 3] * 4}
        deck = Deck(Card(values[place in odd_places].pop(), None) for place in range(16))
        yield OnePileSolitaire().deal(deck, SeededRng(1))


@pytest.mark.slow
def test_playing_whenever_possible_wins_12696_of_12870_patterns_and_is_optimal():
    wins = deals = 0
    for state in parity_deals():
        best = search(state, Limits(1000)).verdict
        while moves := state.legal_moves():
            state.apply(moves[0], None)
        assert (best == "solvable") == bool(state.outcome().winners)
        wins, deals = wins + len(state.outcome().winners), deals + 1
    assert (wins, deals) == (12_696, 12_870)


@pytest.mark.parametrize(
    ("values", "copies", "pile_size", "first", "random"),
    [
        (4, 4, 5, 2116 / 2145, 57293051 / 105431040),
        (4, 4, 7, 370 / 429, 0.184098),
        (5, 3, 5, 456273 / 509600, 0.279155),
    ],
)
def test_win_rates_are_the_exact_ones(values, copies, pile_size, first, random):
    game = OnePileSolitaire(values=values, copies=copies, pile_size=pile_size)
    for bot, games, exact in ("first", 1_000_000, first), ("random", 3000, random):
        measured = simulate(game, games, seed=1, bots=bot).win_rates[0].value
        assert abs(measured - exact) < 3.3 * (exact * (1 - exact) / games) ** 0.5


def test_an_empty_deck_with_a_playable_card_is_no_loss():
    session = Session(OnePileSolitaire(copies=1, pile_size=2), deck="0 1 3 2")
    session.play("draw")
    assert (session.legal_moves(), session.outcome()) == (("play",), None)
    session.play("play")
    session.play("play")
    assert (session.outcome().winners, session.outcome().scores) == ({0}, (0,))
    assert str(session.view()).startswith("Top of pile: -")


def test_a_game_may_be_lost_at_the_deal():
    session = Session(OnePileSolitaire(copies=1, pile_size=3), deck="1 3 0 2")
    assert (session.outcome().winners, session.outcome().scores) == (set(), (3,))


@pytest.mark.parametrize(
    "options",
    [
        {"values": 1},
        {"copies": 0},
        {"pile_size": 0},
        {"pile_size": 16},
        {"values": 4.0},
        {"copies": 10**9},
    ],
)
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        OnePileSolitaire(**options)
