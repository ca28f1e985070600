"""The solver on deals 1 to 100 of four sets of rules, beside a reference solver.

The verdicts and position counts in verdicts.csv, and the times below, are those of Shlomi Fish's
black-hole-solver 1.14.0. Its times were taken in another run, so those ratios are only rough.
Deals 501 to 600 are timed too, although they have no reference. Times are CPU times.
"""

import csv
import sys
import time

from cardkit import load_game, ms_deal, solve
from measure import HERE, report, run

SETS = {  # the game, the reference's seconds, and the deals that must be decided
    "golf": (load_game("golf"), 30, 100),
    "golf-wrap": (load_game("golf", wrap=True), 8, 100),
    "golf-dead-king": (load_game("golf", queens_on_kings=False), 11, 100),
    "black-hole": (load_game("black-hole"), 26, 100),
}
# With no hooks, this deal runs to the default limit.
UNAIDED = (
    "import cardkit as c; from cardkit.games.golf import Golf, GolfState; "
    "del GolfState.stand_in, GolfState.compiled_search; "
    "assert c.solve(Golf(), deck=c.ms_deal(3)).verdict == 'unknown'"
)


def timed(game, deals):
    start = time.process_time()
    return [solve(game, deck=ms_deal(deal)) for deal in deals], time.process_time() - start


def measure(rules, rows):
    game, reference_seconds, must_decide = SETS[rules]
    found, taken = timed(game, [int(row["deal"]) for row in rows])
    others, others_taken = timed(game, range(501, 601))
    verdicts = [(s.verdict, row["verdict"]) for s, row in zip(found, rows, strict=True)]
    decided = [ours == theirs for ours, theirs in verdicts if ours != "unknown"]
    positions = sum(solution.positions for solution in found)
    ratio = positions / sum(int(row["reference_positions"]) for row in rows)
    report(f"{rules}: wrong verdicts", decided.count(False), most=0, is_fatal=True)
    report(f"{rules}: decided", len(decided), least=must_decide)
    report(f"{rules}: positions / the reference's", ratio, most=1, detail=f"{positions:,}")
    report(
        f"{rules}: time / the reference's",
        taken / reference_seconds,
        most=0.5,
        detail=f"{taken:.1f} s, and {others_taken:.1f} s for deals 501 to 600",
    )
    report(f"{rules}: decided of deals 501 to 600", sum(not s.limit for s in others), least=100)
    return taken


if __name__ == "__main__":
    if sys.argv[1:] == ["sets"]:
        with (HERE / "verdicts.csv").open() as file:
            all_rows = list(csv.DictReader(file))
        solve(SETS["golf"][0], seed=1)  # loads the compiled code
        ours = sum(measure(name, [r for r in all_rows if r["rules"] == name]) for name in SETS)
        theirs = sum(seconds for _, seconds, _ in SETS.values())
        report("all: time / the reference's", ours / theirs, most=0.25)
    else:
        peak = run(sys.executable, __file__, "sets", quiet=False)
        report("peak memory over all four sets, MB", peak, most=2000)
        peak = run(sys.executable, "-c", UNAIDED)
        report("peak memory of a plain search to the limit, MB", peak, most=2000)
