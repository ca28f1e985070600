"""What a script costs: a copy and a sample as the match grows, and speed beside hand-written rules.

A copy is timed with its first use, since that is when it replays its round. A sample is timed with
the work of finding what the seat knows. Each is the mean over the last 50 positions before a number
of moves, in CPU time. The hand-written games are those of commit bf00522, in their own process.
"""

import subprocess
import sys
import tarfile
import tempfile
import time
from io import BytesIO
from pathlib import Path

from cardkit import SeededRng, copy_state, load_game
from cardkit._state.hidden_cards import sampler
from measure import HERE, report

ROOT = HERE.parents[1]
RELEASE = "bf00522"
SIMULATE = """
import sys, time
sys.path[:0] = ".", "examples", "examples/crazy_eights"
from cardkit import simulate
from cardkit.games.hearts import Hearts
from crazy_eights import CrazyEights
from whist import Whist
for line in sys.stdin:
    start = time.process_time()
    eval(line)
    print(time.process_time() - start, flush=True)
"""
RUNS = {
    "Whist, random": "simulate(Whist(), 100, seed=1)",
    "Hearts, careful": "simulate(Hearts(target=1), 50, seed=1, bots='careful')",
    "Crazy Eights, random": "simulate(CrazyEights(), 300, seed=1)",
}


def costs_at(game, moves):
    """Return the seconds for a copy and for a sample, near that move of a random game."""
    rng, copying, sampling = SeededRng(1), 0.0, 0.0
    (deck := game.deck()).shuffle(rng)
    state = game.deal(deck, rng)
    for made in range(moves):
        legal = state.legal_moves()
        move = legal[rng.randrange(len(legal))]
        state.apply("cheat" if move == "accept" else move, rng)  # so that no one goes out
        if made >= moves - 50:
            start = time.process_time()
            copy_state(state).legal_moves()
            copied = time.process_time()
            sampler(state, state.player)(SeededRng(made))
            copying, sampling = copying + copied - start, sampling + time.process_time() - copied
    return copying / 50, sampling / 50


def growth(name, game, usual):
    runs = [(costs_at(game, usual), costs_at(game, 10 * usual)) for _ in range(3)]
    for at, what in enumerate(["a copy", "a sample"]):
        short, long = (min(run[n][at] for run in runs) for n in (0, 1))
        detail = f"{1000 * long:.2f} ms against {1000 * short:.2f} ms"
        report(f"{name}: {what} at ten times the length", long / short, most=1.5, detail=detail)


def beside_the_release():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = sys.executable, "-c", SIMULATE
        with (
            subprocess.Popen(command, cwd=Path(folder), **pipes) as by_hand,
            subprocess.Popen(command, cwd=ROOT, **pipes) as scripted,
        ):
            for name, run in RUNS.items():
                times = {by_hand: [], scripted: []}
                for process in [by_hand, scripted] * 8:
                    print(run, file=process.stdin, flush=True)
                    times[process].append(float(process.stdout.readline()))
                ratio = sum(times[by_hand][1:]) / sum(times[scripted][1:])
                report(f"{name}: speed / the hand-written game's", ratio, least=1)


if __name__ == "__main__":
    growth("Hearts", load_game("hearts", target=10_000), 11 * 61)
    growth("Cheat", load_game("cheat", max_claims=10_000), 800)
    beside_the_release()
