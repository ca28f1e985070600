"""How many deals of Spider's family, Pyramid and TriPeaks are decided in a few seconds each.

more-patiences.csv holds the verdicts of our C++ prototypes on deals 1 to 100. The time limits are
for a core where the C baseline plays 2.7 million games a second, and are scaled to this one. No
weight or setting was chosen on deals 501 to 600. Give 1 or 501 as an argument to run one set.
"""

import csv
import resource
import sys
import time
from statistics import median

from cardkit import SeededRng, load_game, ms_deal, solve
from measure import HERE, report, slowness

# The game, its options, the seconds for a deal, and how many of 100 should be decided.
SETS = [
    ("tri-peaks", {}, 10, 100),
    ("pyramid", {}, 10, 100),
    ("spider", {"suits": 1}, 10, 100),
    ("spider", {"suits": 2}, 10, 98),
    ("spider", {"suits": 4}, 20, 80),
    ("spiderette", {}, 10, 95),
    ("simple-simon", {}, 10, 97),
    ("scorpion", {}, 10, 100),
    ("yukon", {}, 10, 92),
    ("forty-thieves", {}, 10, 58),
]
MOST_POSITIONS = 10_000_000  # more than the default, and still under 2 GB


def deck(game, number):
    """Return Microsoft's deal, or for two decks, the cards shuffled with that seed."""
    if len(cards := game.deck()) == 52:
        return ms_deal(number)
    cards.shuffle(SeededRng(number))
    return cards


def measure(first, scale):
    with (HERE / "more-patiences.csv").open() as file:
        known = {(row["rules"], int(row["deal"])): row["verdict"] for row in csv.DictReader(file)}
    for name, options, limit, least in SETS:
        game, deals = load_game(name, **options), range(first, first + 100)
        solve(game, seed=1, max_positions=1)  # loads the compiled code
        limits = {"max_seconds": limit * scale, "max_positions": MOST_POSITIONS}
        start = time.perf_counter()
        found = {number: solve(game, deck=deck(game, number), **limits) for number in deals}
        mean = (time.perf_counter() - start) / len(deals)
        pairs = [{s.verdict, known.get((name, number))} for number, s in found.items()]
        if wrong := pairs.count({"solvable", "unsolvable"}):
            report(f"{name}: wrong verdicts", wrong, most=0, is_fatal=True)
        wins = [len(solution.moves) for solution in found.values() if solution]
        detail = f"{len(wins)} won, mean {mean:.3f} s, median {median(wins):.0f} moves"
        decided = sum(solution.verdict != "unknown" for solution in found.values())
        report(f"{name} {options or ''} from {first}: decided", decided, least=least, detail=detail)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    report("peak memory, MB", peak, most=2000, detail=f"time limits scaled by {scale:.2f}")


if __name__ == "__main__":
    scale = slowness(2.7e6)
    for first in map(int, sys.argv[1:] or (1, 501)):
        measure(first, scale)
