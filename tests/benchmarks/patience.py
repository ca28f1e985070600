"""The family's solver beside three others, and the speed of ``greedy``.

patience.csv holds the verdicts and times of Blake and Gent's Solvitaire 0.10.1, at 5 seconds a
deal, on a core where the C baseline plays 2.8 million games a second. Its times are scaled by the
baseline's speed here, as are those of lonelybot 0.2.3, which were taken at 2.7 million.
The comparison with Freecell Solver needs ``fc-solve`` on the PATH.
"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from statistics import median

from cardkit import Session, load_game, ms_deal, simulate, solve
from measure import HERE, report, run, seconds, slowness

OPTIONS = {
    "klondike-draw-1": ("klondike", {"draw": 1}),
    "freecell-2-cells": ("freecell", {"cells": 2}),
}
CARDKIT = sys.executable, "-m", "cardkit"
FREECELL_1 = *CARDKIT, "solve", "freecell", "--ms-deal", 1
TO_THE_LIMIT = (
    *CARDKIT,
    *["solve", "klondike", "-o", "draw=1", "-o", "redeals=1", "--ms-deal", "48"],
)


def start_up():
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        [cold] = seconds(lambda: run(*FREECELL_1), rounds=1)
    del os.environ["NUMBA_CACHE_DIR"]
    report("first solve, with compiling, seconds", cold, most=30)
    clock = *CARDKIT, "simulate", "clock", "--games", "2e4"
    easy, _ = run(*FREECELL_1), run(*clock)
    ours, theirs = seconds(lambda: run(*FREECELL_1), lambda: run(*clock), rounds=7)
    report("solve freecell / simulate clock, time", ours / theirs, most=1.5, detail=f"{ours:.2f} s")
    peak = run(*TO_THE_LIMIT)
    report("peak memory at the limit, MB", peak, most=2000, detail=f"{easy:.0f} for an easy deal")


def beside_solvitaire():
    scale, sets = slowness(2.8e6), defaultdict(list)
    with (HERE / "patience.csv").open() as file:
        for row in csv.DictReader(file):
            sets[row["rules"]].append(row)
    solve(load_game("freecell"), seed=1)  # loads the compiled code
    ours = theirs = undecided = longest = 0
    for rules, rows in sets.items():
        name, options = OPTIONS.get(rules, (rules, {}))
        game, start = load_game(name, **options), time.perf_counter()
        found = [solve(game, deck=ms_deal(int(row["deal"])), max_seconds=5) for row in rows]
        taken = time.perf_counter() - start
        reference = scale * sum(float(row["solvitaire_seconds"]) for row in rows)
        pairs = [{s.verdict, row["verdict"]} for s, row in zip(found, rows, strict=True)]
        report(
            f"{rules}: wrong verdicts",
            pairs.count({"solvable", "unsolvable"}),
            most=0,
            is_fatal=True,
        )
        lengths = [len(solution.moves) for solution in found if solution]
        detail = f"{taken:.1f} s, median {median(lengths):.0f} moves"
        report(f"{rules}: time / Solvitaire's", taken / reference, most=1, detail=detail)
        if most := {"freecell": 110, "klondike": 160}.get(rules):
            report(f"{rules}: median solution", median(lengths), most=most)
        ours, theirs, longest = ours + taken, theirs + reference, max(longest, *lengths)
        undecided += sum(solution.verdict == "unknown" for solution in found)
    report("all: undecided", undecided, most=8)
    report(
        "all: time / Solvitaire's",
        ours / theirs,
        most=0.333,
        detail=f"{ours:.1f} of {theirs:.0f} s",
    )
    report("all: longest solution", longest, most=500)


def beside_lonelybot():
    scale = slowness(2.7e6)
    for draw, reference, won in (3, 15.5, 244), (1, 4.8, 269):
        game, start = load_game("klondike", draw=draw), time.perf_counter()
        found = [solve(game, deck=ms_deal(number)) for number in range(1, 301)]
        taken, verdicts = time.perf_counter() - start, [solution.verdict for solution in found]
        wrong = abs(verdicts.count("solvable") - won) + verdicts.count("unknown")
        report(f"draw {draw}: verdicts that differ in number", wrong, most=0, is_fatal=True)
        detail = f"{taken:.1f} s, median {median(len(s.moves) for s in found if s):.0f} moves"
        report(f"draw {draw}: time / lonelybot's", taken / reference / scale, most=1, detail=detail)


def beside_fc_solve():
    if not shutil.which("fc-solve"):
        print("fc-solve is not installed, so FreeCell was not timed beside it")
        return
    game, ours, theirs, unsolved = load_game("freecell"), 0, 0, 0
    for number in range(1, 1001):
        board = Session(game, deck=ms_deal(number)).as_board()
        start = time.perf_counter()
        unsolved += not solve(game, deck=ms_deal(number), max_seconds=5)
        middle = time.perf_counter()
        subprocess.run(
            ["fc-solve", "-l", "lg", "-"], input=board, text=True, capture_output=True, check=True
        )
        ours, theirs = ours + middle - start, theirs + time.perf_counter() - middle
    report("FreeCell 1 to 1,000: unsolved", unsolved, most=0)
    report("FreeCell 1 to 1,000: time / fc-solve's", ours / theirs, most=1, detail=f"{ours:.1f} s")


def greedy():
    clock, klondike = seconds(
        lambda: simulate(load_game("clock"), 16_000, seed=1, engine="objects"),
        lambda: simulate(load_game("klondike"), 100, seed=1, bots="greedy"),
        rounds=7,
    )
    report("greedy's Klondike games for 16,000 of Clock", 100 * clock / klondike, least=50)


if __name__ == "__main__":
    start_up()  # first, since a child's peak memory starts from this process's size
    beside_solvitaire()
    beside_lonelybot()
    beside_fc_solve()
    greedy()
