"""How much shorter ``solve(shortest=True)`` makes a win, and what that costs in CPU time.

To check Pyramid against Mitchell Chung's pyramid-solver, give a CSV file with the columns ``deck``
and ``fewest_moves``. The second is empty for a deck that cannot be cleared.
"""

import csv
import sys
import time
from pathlib import Path
from statistics import mean

from cardkit import load_game, solve
from measure import report

# The game, how many of seed 1's deals, and the limit on positions.
SETS = [
    ("pyramid", 30, 5_000_000),
    ("tri-peaks", 30, 5_000_000),
    ("freecell", 5, 300_000),
    ("klondike", 5, 300_000),
    ("spider", 5, 300_000),
]


def measure(name, deals, limit):
    game, saved, proved, taken = load_game(name), [], 0, 0
    for number in range(1, deals + 1):
        deal = {"seed": 1, "game_number": number, "max_positions": limit}
        if first := solve(game, **deal):
            start = time.process_time()
            best = solve(game, **deal, shortest=True)
            taken += time.process_time() - start
            saved.append(len(first.moves) - len(best.moves))
            proved += best.is_shortest
    detail = f"{proved} of {len(saved)} wins proved, {taken / len(saved):.2f} s each"
    report(f"{name}: mean moves saved", mean(saved), least=0, detail=detail)


def beside_chung(path):
    with Path(path).open() as file:
        rows = list(csv.DictReader(file))
    start = time.process_time()
    found = [solve(load_game("pyramid"), deck=row["deck"], shortest=True) for row in rows]
    each = (time.process_time() - start) / len(rows)
    ours = [len(s.moves) if s.is_shortest else s.verdict for s in found]
    theirs = [int(row["fewest_moves"] or 0) or "unsolvable" for row in rows]
    different = sum(a != b for a, b in zip(ours, theirs, strict=True))
    detail = f"of {len(rows)}, {each:.2f} s each, at most {max(s.positions for s in found):,}"
    report("Pyramid: decks that differ from Chung's", different, most=0, detail=detail)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        beside_chung(path)
    for one_set in SETS:
        measure(*one_set)
