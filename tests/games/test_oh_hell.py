"""Oh Hell over a match. test_recorded_tricks.py holds single hands to OpenSpiel's."""

import warnings

import pytest

from cardkit import IllegalMoveError, OptionError, Session, compare, load_game
from cardkit.games.oh_hell import OhHell
from cardkit.testing import check_game
from cardkit.tricks import TRICKS


@pytest.mark.parametrize(("players", "most"), [(3, 10), (5, 10), (6, 8), (7, 7)])
def test_the_hands_shrink_to_one_card_and_grow_again_as_the_deal_goes_round(players, most):
    session, sizes = Session(OhHell(players=players), seed=1), []
    while session.legal_moves():
        assert session.player == len(sizes) % players
        sizes.append(len(session.view().hand))
        for _ in range(players * (1 + sizes[-1])):
            session.play_bot("first")
    assert sizes == [*range(most, 0, -1), *range(2, most + 1)]
    scores = session.outcome().scores
    assert session.outcome().winners == {s for s in range(players) if scores[s] == max(scores)}


def test_a_hand_worked_out_on_paper():
    session = Session(OhHell(players=3, sizes=(2,)), seed=1, first_cards="AS KS 2H 3C 4C 5D 9H")
    session.play("bid 1"), session.play("bid 0")
    with pytest.raises(IllegalMoveError, match="you must not bid 1"):
        session.play("bid 1")
    for move in "bid 2", "play AS", "play KS", "play 2H":
        session.play(move)
    assert (session.view().bids, session.view().of_each_seat(TRICKS)) == ((1, 0, 2), (0, 0, 1))
    for move in "play 5D", "play 3C", "play 4C":
        session.play(move)
    assert session.outcome().scores == (0, 10, 12)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 2}, "players must be"),
        ({"players": 8}, "players must be"),
        ({"sizes": "3,13"}, "a hand must have 1 to 12 cards, not 13"),
        ({"sizes": "0"}, "cards, not 0"),
    ],
)
def test_options_that_cannot_be_dealt_are_refused(options, reason):
    with pytest.raises(OptionError, match=reason):
        load_game("oh-hell", **options)


@pytest.mark.parametrize("game", [OhHell(), OhHell(sizes=[2, 1])])
def test_a_save_keeps_the_sizes(game):
    assert Session.from_json(Session(game, seed=1).to_json()).game == game


def test_it_passes_the_conformance_check_with_no_warning():
    with warnings.catch_warnings(action="error"):
        check_game(OhHell(players=3, sizes=(3, 1)), games=1)


def test_careful_beats_random():
    assert compare(OhHell(sizes=(7,)), "careful", "random", 50, seed=1).payoff_difference.low > 2
