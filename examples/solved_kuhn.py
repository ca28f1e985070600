"""Kuhn poker against a bot that cannot be beaten. Try ``cardkit play solved_kuhn.py``."""

from types import MappingProxyType

from open_spiel.python.algorithms import cfr

from cardkit.envs import bot_from_policy, openspiel_game
from kuhn_poker import KuhnPoker

game = openspiel_game(KuhnPoker(), payoff_sum=0)
solver = cfr.CFRPlusSolver(game)
for _ in range(300):
    solver.evaluate_and_update_policy()
policy = solver.average_policy()


class SolvedKuhn(KuhnPoker):
    """Kuhn poker, against a bot that bluffs just often enough."""

    __doc__ = KuhnPoker.__doc__  # so that players can read the rules
    bots = MappingProxyType({"expert": bot_from_policy(game, policy)})
    usual_bot = "expert"
