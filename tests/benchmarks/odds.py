"""Exact odds: questions about a deck beside icepool, refusals, a hold'em all-in and One pile.

Times are processor time for the call that a user makes, in a new process for each, after its
imports. A ratio is of the best of three such calls by each library, which take turns. cardkit is
given the 52 cards, and icepool only their ranks or points. Other times are scaled to a core on
which the C baseline plays 2.7 million games a second, except those of refusals.

Name some of deck, refusals and games on the command line to run only those.
"""

import hashlib
import os
import resource
import subprocess
import sys
import time
from functools import partial

import icepool

from measure import HERE, c_baseline, report, run

sys.path.append(str(HERE.parent))

from cardkit import ArgumentError, load_game
from cardkit.odds import chances, exact_odds
from deck_questions import CARDS, COSTS, QUESTIONS, RANK, TOO_LARGE, holdem_share, points, shape

RANKS = icepool.Deck(range(13), times=4)
POINTS = icepool.Deck({0: 36, 1: 4, 2: 4, 3: 4, 4: 4})


@icepool.multiset_function
def sums(hands):
    return tuple(hand.sum() for hand in hands)


def bridge_hands(count):
    return (
        lambda: chances(CARDS, lambda shoe: tuple(shoe.draw(13).sum(points) for _ in range(count))),
        lambda: sums(POINTS.deal((13,) * count)),
    )


def ranks(count):
    return lambda: chances(CARDS, shape(count, RANK)), lambda: RANKS.deal(count).all_counts()


def refusal(question):
    try:
        chances(CARDS, question)
    except ArgumentError:
        return "refused"
    sys.exit("a question that should be too large was answered")


RIVALS = {
    **{f"the pattern of ranks in {count} cards": ranks(count) for count in (5, 7, 13)},
    "the total cost of 14 cards from 99": (
        lambda: chances(COSTS, lambda shoe: shoe.draw(14).sum()),
        lambda: icepool.Deck(COSTS).deal(14).sum(),
    ),
    **{f"the points of {count} bridge hands": bridge_hands(count) for count in (2, 3)},
}
SECONDS = {
    "balanced, with 15 to 17 points": 0.2,
    "a combo in one of four hands": 0.2,
    "13,000 cards of 52,000": 2,
}
WORK = {
    **{name: question.answer for name, question in QUESTIONS.items()},
    **{name: ours for name, (ours, _) in RIVALS.items()},
    **{f"icepool: {name}": theirs for name, (_, theirs) in RIVALS.items()},
    **{name: partial(refusal, question) for name, question in TOO_LARGE.items()},
    "hold'em": lambda: f"{float(holdem_share()):.4%}",
    "One pile": lambda: exact_odds(load_game("one-pile"), bots="first").win_rates[0],
}


def as_text(result):
    """Write a result, or a digest of every chance in it that is the same for both libraries."""
    if isinstance(result, icepool.Die):
        result = dict(zip(result.outcomes(), result.probabilities(), strict=True))
    if not hasattr(result, "items"):
        return str(result)
    return hashlib.sha256(str(sorted(result.items())).encode()).hexdigest()


def timed(name):
    """Return the seconds, the peak megabytes and the answer of a new process that works it out."""
    output = subprocess.check_output([sys.executable, __file__, "--one", name], text=True)
    taken, memory, answer = output.split()
    return float(taken), float(memory), answer


def slowness():
    """Return this core's factor. It goes by processor time, as the figures do."""
    with c_baseline() as baseline:
        start = os.times().children_user
        run(baseline, 10**7)
        return (os.times().children_user - start) * 2.7e6 / 10**7


def deck(scale):
    peak = 0
    for name in RIVALS:
        rounds = [(timed(name), timed(f"icepool: {name}")) for _ in range(3)]
        (ours, memory, answer), (theirs, _, expected) = map(min, zip(*rounds, strict=True))
        if answer != expected:
            sys.exit(f"{name}: icepool gives other chances")
        detail = f"{ours / scale:.2g} s against {theirs / scale:.2g} s"
        report(f"{name}, to icepool", ours / theirs, most=0.5, detail=detail)
        peak = max(peak, memory)
    for name, question in QUESTIONS.items():
        taken, memory, answer = timed(name)
        if answer != str(question.known):
            sys.exit(f"{name}: {answer}, and not {question.known}")
        report(f"{name}, seconds", taken / scale, most=SECONDS.get(name, 1))
        peak = max(peak, memory)
    report("the most memory of those, megabytes", peak, most=500)


def refusals(_):
    for name in TOO_LARGE:
        taken, memory, _ = timed(name)
        report(f"refusing {name}, seconds", taken, most=5)
        report(f"refusing {name}, megabytes", memory, most=500)


def games(scale):
    taken, memory, share = timed("hold'em")
    report("hold'em all-in, seconds", taken / scale, most=60, detail=share)
    report("hold'em all-in, megabytes", memory, most=200)
    taken, _, rate = timed("One pile")
    report("One pile with first, seconds", taken / scale, most=3, detail=rate)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        start = time.process_time()
        result = WORK[sys.argv[2]]()
        taken = time.process_time() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(taken, peak / (1e6 if sys.platform == "darwin" else 1e3), as_text(result))
    else:
        scale = slowness()
        print(f"this core takes {scale:.2f} times as long as the one that the times are scaled to")
        for part in deck, refusals, games:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(scale)
