"""CFR+ on the example Leduc poker, beside the same solver on OpenSpiel's own. It takes minutes.

Building a solver goes over the whole tree once, which is when the rules are run. That is timed
apart. Then the two take ten iterations in turn, and ours goes on alone until it nears the value.
"""

import sys
import time

import pyspiel
from open_spiel.python.algorithms import cfr
from open_spiel.python.algorithms.expected_game_score import policy_value

from cardkit.envs import openspiel_game
from measure import HERE, report

sys.path.append(str(HERE.parents[1] / "examples"))
from leduc_poker import LeducPoker

TIMED, ITERATIONS, VALUE = 10, 150, -0.0856


def timed(job, *arguments):
    start = time.process_time()
    return job(*arguments), time.process_time() - start


if __name__ == "__main__":
    game = openspiel_game(LeducPoker(), payoff_sum=0)
    solver, building = timed(cfr.CFRPlusSolver, game)
    rival, its_building = timed(cfr.CFRPlusSolver, pyspiel.load_game("leduc_poker"))
    print(f"building the solver: {building:.1f} s, and {its_building:.1f} s for OpenSpiel's game")
    steps = solver.evaluate_and_update_policy, rival.evaluate_and_update_policy
    rounds = [[timed(step)[1] for step in steps] for _ in range(TIMED)]
    ours, theirs = (sum(times) / TIMED for times in zip(*rounds, strict=True))
    detail = f"{ours:.2f} s and {theirs:.2f} s"
    report("an iteration, ours / OpenSpiel's own game", ours / theirs, most=10, detail=detail)
    for _ in range(ITERATIONS - TIMED):
        solver.evaluate_and_update_policy()
    value = policy_value(game.new_initial_state(), [solver.average_policy()] * 2)[0]
    name = f"after {ITERATIONS} iterations, distance from {VALUE}"
    report(name, abs(value - VALUE), most=0.001, detail=f"{value:.5f}", is_fatal=True)
