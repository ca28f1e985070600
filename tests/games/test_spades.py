"""Spades over a match. test_recorded_tricks.py holds single hands to OpenSpiel's."""

import warnings

import attrs
import pytest

from cardkit import IllegalMoveError, Session, compare
from cardkit.games.spades import Spades
from cardkit.games.spades._view import BAGS
from cardkit.testing import check_game

# Seat 0 holds every spade, and so takes every trick.
SUITS = " ".join(rank + suit for rank in "23456789TJQKA" for suit in "SHDC")


def midway(moves="", *, totals=(0, 0), bags=(0, 0), **options):
    """Start a match from these totals and bags, and make moves that have commas between."""

    @attrs.frozen(kw_only=True)
    class Midway(Spades):
        async def set_up(self, table):
            for me in table.players[: 0 if table.hands_played else 2]:
                me.score(totals[me.seat])
                me[BAGS] = bags[me.seat]
            await super().set_up(table)

    session = Session(Midway(**options), seed=1, first_cards=SUITS)
    for move in filter(None, moves.split(", ")):
        session.play(move)
    return session


def finished(session):
    for _ in range(52):
        session.play_bot("first")
    return session


@pytest.mark.parametrize(
    ("bids", "bags", "totals", "bags_left"),
    [
        ("bid 9, bid 1, bid 1, bid 2", 0, (103, -30), 3),
        ("bid 9, bid nil, bid nil, bid nil", 5, (194, 200), 9),
        ("bid 9, bid 1, bid 1, bid 2", 7, (3, -30), 0),
        ("bid 1, bid 1, bid 1, bid 1", 9, (31 - 200, -20), 0),
        ("bid nil, bid 1, bid 3, bid 1", 0, (-100 - 30 + 13 - 100, -20), 3),
    ],
)
def test_hands_worked_out_on_paper(bids, bags, totals, bags_left):
    view = finished(midway(bids, bags=(bags, 0))).view(2)
    assert (view.totals, view.bags) == (totals * 2, (bags_left, 0) * 2)


@pytest.mark.parametrize(
    ("before", "options", "winners"),
    [
        ((370, 0), {}, {0, 2}),
        ((369, 0), {}, None),
        ((370, 520), {}, None),  # level at 500
        ((370, 521), {}, {1, 3}),
        ((0, -180), {}, {0, 2}),
        ((0, -179), {}, None),
        ((0, 200), {"hands": 1}, {1, 3}),
        ((0, 150), {"hands": 1}, set()),
    ],
)
def test_when_the_match_ends(before, options, winners):
    session = finished(midway("bid 12, bid 1, bid 1, bid 1", totals=before, **options))
    ours, theirs = session.view(0).totals[:2]
    assert (ours, theirs) == (before[0] + 130, before[1] - 20)
    assert (session.outcome() is None) == (winners is None)
    if winners is not None:
        outcome = session.outcome()
        assert (outcome.winners, outcome.payoffs) == (winners, (ours - theirs, theirs - ours) * 2)


def test_a_blind_nil_is_bid_before_any_card_is_seen_and_is_worth_200():
    session = midway(totals=(100, 0), blind_nil=True)
    assert (session.player, session.view().hand) == (1, ())
    assert list(map(str, session.legal_moves())) == ["look", "bid blind nil"]
    for move in "bid blind nil", "look", "bid 12", "bid 1", "bid 1":
        session.play(move)
    assert session.view().bids == (12, 0, 1, 1)
    assert finished(session).view(0).totals[:2] == (230, 190)
    assert {"look", "bid blind nil"} <= set(Spades(blind_nil=True).all_possible_moves())


@pytest.mark.parametrize(("lead", "blind_nil"), [(99, True), (100, False)])
def test_no_blind_nil_is_offered_otherwise(lead, blind_nil):
    assert str(midway(totals=(lead, 0), blind_nil=blind_nil).legal_moves()[0]) == "bid nil"


def test_partners_may_not_bid_over_13():
    with pytest.raises(IllegalMoveError, match="you can bid at most 4"):
        midway("bid 9, bid 1, bid 5")


def test_bots_count_a_bag_as_a_loss_while_the_match_goes_on():
    session = finished(midway("bid 9, bid 1, bid 1, bid 2"))
    assert session.state.payoffs_between_hands() == (103, -103) * 2  # 103 + 30, less 3 bags


def test_it_passes_the_conformance_check_with_no_warning():
    with warnings.catch_warnings(action="error"):
        check_game(Spades(hands=2, blind_nil=True), games=1)


def test_careful_makes_most_of_its_bids_and_beats_random():
    session = Session(Spades(target=9999, hands=20), seed=1)
    while session.legal_moves():
        session.play_bot("careful")
    assert sum(points > 0 for row in session.view(0).sheet for points in row[:2]) >= 28
    assert compare(Spades(hands=1), "careful", "random", 20, seed=1).payoff_difference.low > 100
