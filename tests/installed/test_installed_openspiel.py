"""Run by the ``package`` session, on an install with the extra ``openspiel`` alone."""

import runpy
from importlib.util import find_spec
from pathlib import Path

from open_spiel.python.algorithms import cfr, exploitability

from cardkit import Session
from cardkit.envs import bot_from_policy, openspiel_game

KUHN = Path(__file__).parents[2] / "examples/kuhn_poker.py"


def test_kuhn_poker_is_solved_and_played_without_gymnasium():
    assert find_spec("gymnasium") is None
    rules = runpy.run_path(str(KUHN))["KuhnPoker"]()
    game = openspiel_game(rules, payoff_sum=0)
    solver = cfr.CFRPlusSolver(game)
    for _ in range(50):
        solver.evaluate_and_update_policy()
    assert exploitability.exploitability(game, solver.average_policy()) < 0.01
    session = Session(rules, seed=1, first_cards="QS KS")
    session.play("bet")
    assert session.play_bot(bot_from_policy(game, solver.average_policy())) == "bet"
