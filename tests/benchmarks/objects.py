"""The cost of the generic protocol, and of starting up."""

import random
import sys
from pathlib import Path

from cardkit import load_game, simulate
from measure import CLOCK, report, run, seconds

GAMES = 2_000


def bare_loop():
    for _ in range(GAMES):
        deck = list(range(13)) * 4
        random.shuffle(deck)
        piles = [deck[pile::13] for pile in range(13)]
        current = 12
        while piles[current]:
            current = piles[current].pop()
        sum(1 for pile in piles if pile)


if __name__ == "__main__":
    clock = load_game("clock")
    bare, objects = seconds(
        bare_loop, lambda: simulate(clock, GAMES, seed=1, engine="objects"), rounds=41
    )
    rate = f"{GAMES / objects:,.0f} games/s"
    report(
        "simulate on Clock's objects / a bare loop, speed", bare / objects, least=0.3, detail=rate
    )
    attrs, normal, listing = seconds(
        lambda: run(sys.executable, "-c", "import attrs"),
        lambda: run(*CLOCK, "normal", 10),
        lambda: run(Path(sys.executable).with_name("cardkit"), "list"),
        rounds=41,
    )
    report("normal 10 / import attrs, time", normal / attrs, most=2.5, detail=f"{normal:.3f} s")
    report("cardkit list / import attrs, time", listing / attrs, most=4, detail=f"{listing:.3f} s")
