"""Measures the rates in winnability.csv afresh, and keeps the published ones beside them."""

import csv
import sys
from pathlib import Path

from cardkit import load_game, winnability

FILE = Path(__file__).with_name("winnability.csv")
DEALS, SEED = 2_000, 1

if __name__ == "__main__":
    with FILE.open(newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        options = dict(setting.split("=") for setting in row["options"].split())
        found = winnability(load_game(row["game"], **options), DEALS, seed=SEED, workers="auto")
        row |= {"deals": DEALS, "solvable": found.solvable, "unknown": found.unknown}
        row |= {"low": f"{100 * found.rate.low:.2f}", "high": f"{100 * found.rate.high:.2f}"}
        sys.stdout.write(f"{found}\n")
    with FILE.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
