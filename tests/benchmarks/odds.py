"""Exact odds: each question about a deck, beside icepool, then a hold'em all-in and One pile.

Times are processor time for the call that a user makes, in a new process for each question, after
its imports. They are scaled to a core on which the C baseline plays 2.7 million games a second.
"""

import os
import resource
import subprocess
import sys
import time
from fractions import Fraction

import icepool

from measure import HERE, c_baseline, report, run

sys.path.append(str(HERE.parent))

from cardkit import load_game
from cardkit.odds import exact_odds
from deck_questions import QUESTIONS, holdem_share, ranks_in

ACES = icepool.Deck({1: 4, 0: 48})
SUITS = icepool.Deck(range(4), times=13)
RANKS = icepool.Deck(range(13), times=4)


def at_least_two_aces(least):
    aces = ACES.deal(13).sum()
    return aces.probability(">=", 2) / aces.probability(">=", least)


# It cannot deal until a condition, nor put cards back. Those rows have no rival.
ICEPOOL = {
    "two or more aces in 13": lambda: at_least_two_aces(0),
    "the same, given one": lambda: at_least_two_aces(1),
    "a 4-4-3-2 hand": lambda: SUITS.deal(13).all_counts().probability((4, 4, 3, 2)),
    "five of a suit in seven": lambda: SUITS.deal(7).largest_count().probability(">=", 5),
    "a full house": lambda: RANKS.deal(5).all_counts().probability((3, 2)),
    "8 lands in 12": lambda: icepool.Deck({1: 26, 0: 34}).deal(12).sum().probability(">=", 8),
    "ranks in seven": lambda: RANKS.deal(7).unique().size().mean(),
    "ranks in 13": lambda: RANKS.deal(13).unique().size().mean(),
}
CARDKIT = {name: question.answer for name, question in QUESTIONS.items()} | {
    "ranks in 13": ranks_in(13).answer,
    "hold'em": holdem_share,
    "One pile": lambda: exact_odds(load_game("one-pile"), bots="first").win_rates[0],
}


def timed(library, name):
    """Return the answer, the seconds and the peak megabytes of a new process that works it out."""
    command = [sys.executable, __file__, library, name]
    answer, taken, memory = subprocess.check_output(command, text=True).split()
    return Fraction(answer), float(taken), float(memory)


def slowness():
    """Return this core's factor. It goes by processor time, as the figures do."""
    with c_baseline() as baseline:
        start = os.times().children_user
        run(baseline, 10**7)
        return (os.times().children_user - start) * 2.7e6 / 10**7


def main():
    scale = slowness()
    print(f"this core takes {scale:.2f} times as long as the one that the times are scaled to")
    for name in *QUESTIONS, "ranks in 13":
        answer, taken, _ = timed("cardkit", name)
        detail = ""
        if name in ICEPOOL:
            theirs, their_time, _ = timed("icepool", name)
            detail = f"icepool {their_time / scale:.2g} s; {taken / their_time:.2g} times as long"
            if theirs != answer:
                sys.exit(f"{name}: {answer}, but icepool gives {theirs}")
        if name in QUESTIONS:
            report(f"{name}, seconds", taken / scale, most=1, detail=detail)
        else:
            print(f"{name + ', seconds':52} {taken / scale:8.3g}  {'':15} {detail}")
    share, taken, memory = timed("cardkit", "hold'em")
    report("hold'em all-in, seconds", taken / scale, most=60, detail=f"{float(share):.4%}")
    report("hold'em all-in, megabytes", memory, most=200)
    rate, taken, _ = timed("cardkit", "One pile")
    report("One pile with first, seconds", taken / scale, most=3, detail=str(rate))


if __name__ == "__main__":
    if sys.argv[1:]:
        work = {"cardkit": CARDKIT, "icepool": ICEPOOL}[sys.argv[1]][sys.argv[2]]
        start = time.process_time()
        answer = work()
        taken = time.process_time() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(answer, taken, peak / (1e6 if sys.platform == "darwin" else 1e3))
    else:
        main()
