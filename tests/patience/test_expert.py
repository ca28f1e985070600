"""The bot expert, which must play well from the view alone."""

import re
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardkit import (
    SeededRng,
    Session,
    Table,
    UnsupportedGameError,
    load_game,
    ms_deal,
    simulate,
    solve,
)
from cardkit._bots.seating import find_bot
from cardkit._solve import verdicts
from cardkit._state.hidden_cards import Samples
from cardkit.patience import Patience, Rules
from cardkit.patience._bots import advice
from family import MORE, RULE_SETS, described, descriptions
from programs import CARDKIT, python

KLONDIKE = RULE_SETS["klondike"]


def forget():
    for cached in advice.advise, advice._commitments, advice._searched:
        cached.cache_clear()


def advised(game, state, seed=0):
    return find_bot(game, "expert:16").advise(state, state.legal_moves(), seed, 1, 0)


def test_it_is_offered_where_cards_are_hidden_and_the_rules_are_like_klondikes():
    games = RULE_SETS | MORE | {"hidden": described(Rules(columns=[13] * 4, face_down=[2] * 4))}
    offered = {name for name, game in games.items() if "expert" in game.bots}
    assert offered == {"klondike", "klondike-draw-1", "hidden"}
    assert (KLONDIKE.usual_bot, [*Patience.bots]) == ("greedy", ["greedy"])


@pytest.mark.parametrize("options", [{}, {"draw": 1, "redeals": 0}])
def test_its_move_is_the_same_wherever_the_hidden_cards_lie_and_whatever_it_did_before(options):
    game = load_game("klondike", **options)
    session, rng = Session(game, deck=ms_deal(3)), SeededRng(1)
    for made in range(60):
        if not session.legal_moves():
            break
        move = advised(game, session.state)
        forget()
        assert advised(game, Samples(session.state, 0, rng)(), seed=made) == move
        session.play(move[0])
    assert made > 20


def play_without_circles(session):
    """Play until the game ends or is hopeless, and fail if a position comes round again."""
    seen = set()
    while session.legal_moves():
        move, remark = advised(session.game, state := session.state)
        if remark == "no move can make progress":
            assert not solve(state, max_positions=20_000)
            return
        state.stalled = 0
        position = state.as_board(), bool(state.stock.seen_by)
        assert position not in seen
        seen.add(position)
        session.play(move)


@pytest.mark.parametrize("draw", [1, 3])
def test_it_never_goes_round_in_circles_at_klondike(draw):
    for deal in range(1, 7):
        play_without_circles(Session(load_game("klondike", draw=draw), deck=ms_deal(deal)))


@settings(max_examples=40)
@given(descriptions(), st.integers(0, 10**6))
def test_it_plays_any_description_that_offers_it(rules, seed):
    assume("expert" in (game := described(rules)).bots)
    play_without_circles(Session(game, seed=seed))


def test_it_comes_first_among_the_hints_and_gives_its_estimate():
    seat = Table(Session(KLONDIKE, deck=ms_deal(1))).seat(0)
    assert seat.as_dict()["hints"] == ["expert", "solver"]
    assert re.fullmatch(r"Hint: draw \(about \d+% to win\)\.", seat.hint().text)
    assert (seat.hint().peeks, seat.hint("solver").peeks) == (False, True)


def test_without_numba_it_says_what_to_install_and_hints_still_come(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setitem(sys.modules, "cardkit.patience._bots.advice", None)
    with pytest.raises(UnsupportedGameError, match="extra 'fast'"):
        simulate(KLONDIKE, 1, seed=1, bots="expert")
    verdicts._suggest_once.cache_clear()
    with pytest.warns(RuntimeWarning, match="extra 'fast'"):
        assert Table(Session(KLONDIKE, deck=ms_deal(1))).seat(0).hint("solver").peeks


def test_golden_moves():
    session = Session(KLONDIKE, seed=1)
    moves = [str(session.play_bot("expert:16")) for _ in range(20)]
    assert moves[:9] == ["draw"] * 8 + ["redeal"]
    assert ", ".join(moves[9:]) == (
        "draw, 7S to 8D, TC to JH, 6H to 7S, draw, 7C to 8H, draw, draw, 5C to 6H, JC to QD, draw"
    )
    assert simulate(KLONDIKE, 4, seed=1, bots="expert:16").mean_payoffs[0].value == -9.25


def test_a_seed_gives_the_same_games_in_another_process():
    run = "--games", "3", "--seed", "1", "--workers", "1"
    done = python(*CARDKIT, "simulate", "klondike", "--bot", "expert:16", *run, PYTHONHASHSEED="7")
    assert str(simulate(KLONDIKE, 3, seed=1, bots="expert:16", workers=1)) in done.stdout


@pytest.mark.long
def test_it_wins_far_more_than_greedy():
    assert simulate(KLONDIKE, 100, seed=1, bots="expert:32").win_rates[0].value >= 0.35
