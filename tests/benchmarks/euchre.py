"""Euchre's bots as sides, over single hands. It takes about a quarter of an hour.

Name bots to measure only those. ``expert`` was not tuned on the deals of this seed.
"""

import statistics
import sys

from cardkit import compare, load_game
from measure import Timed, report

HAND = load_game("euchre", target=1)
RIVALS = {"careful": ("random", 1000), "search": ("careful", 300)}


def expert():
    bot = Timed(HAND.bots["expert"])
    gap = compare(HAND, bot, "careful", 2000, seed=2026, workers=1).payoff_difference
    report("expert - careful", gap.value, least=0.5, detail=gap)
    slow = statistics.quantiles(bot.times, n=100)[-1]
    detail = f"99% within {slow:.3f}, the longest {max(bot.times):.3f}"
    report("expert: seconds a move", statistics.mean(bot.times), most=0.1, detail=detail)


if __name__ == "__main__":
    for name in sys.argv[1:] or [*RIVALS, "expert"]:
        if name == "expert":
            expert()
            continue
        rival, deals = RIVALS[name]
        gap = compare(HAND, name, rival, deals, seed=1, workers="auto").payoff_difference
        report(f"{name} - {rival}: low end of the interval", gap.low, least=0, detail=gap)
