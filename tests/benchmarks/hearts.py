"""Hearts' ``expert`` beside ``search``, over single hands, on one core. It takes half an hour.

They are compared in two ways. Apart, each plays the same cards against three of ``careful``.
Together, they sit at one table with two of ``careful``, so a moon by one costs the other 26. Seats
and the direction of the pass go round in turn. ``expert`` was not tuned on the deals of this seed.
"""

import statistics
from itertools import permutations

from cardkit import Search, Session, load_game
from measure import Timed, report

SEED, APART, TOGETHER = 2026, 560, 240
HANDS = [load_game("hearts", target=1, first_pass=to) for to in ("left", "right", "across", "none")]
EXPERT, SEARCH = Timed(HANDS[0].bots["expert"]), Timed(Search())


def scores(number, hand, bots):
    session = Session(hand, seed=SEED * 1000 + number)
    while session.legal_moves():
        session.play_bot(bots.get(session.player, "careful"))
    return session.outcome().scores


def apart(number):
    hand, seat = HANDS[number // 4 % 4], number % 4
    ours, theirs = (scores(number, hand, {seat: bot}) for bot in (EXPERT, SEARCH))
    return ours[seat], theirs[seat], is_moon(ours, seat), is_moon(theirs, seat)


def together(number):
    ours, theirs = list(permutations(range(4), 2))[number % 12]
    paid = scores(APART + number, HANDS[number // 12 % 4], {ours: EXPERT, theirs: SEARCH})
    return paid[ours], paid[theirs], is_moon(paid, ours), is_moon(paid, theirs)


def is_moon(paid, seat):
    return sum(paid) == 3 * 26 and not paid[seat]


def with_interval(values):
    mean, error = statistics.mean(values), statistics.stdev(values) / len(values) ** 0.5
    return f"{mean:.3g} ({mean - 1.96 * error:.3g} to {mean + 1.96 * error:.3g})"


def main():
    spent = []  # each bot's seconds and moves, for each deal
    for play, deals in (apart, APART), (together, TOGETHER):
        rows = []
        for number in range(deals):
            EXPERT.times, SEARCH.times = [], []
            rows.append(play(number))
            spent.append([(sum(bot.times), len(bot.times)) for bot in (EXPERT, SEARCH)])
        ours, theirs, our_moons, their_moons = zip(*rows, strict=True)
        gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
        name = f"{play.__name__}: points a hand, expert - search"
        report(name, statistics.mean(gaps), most=0, detail=with_interval(gaps))
        print(f"  expert {with_interval(ours)}, with {sum(our_moons)} moons in {deals} hands")
        print(f"  search {with_interval(theirs)}, with {sum(their_moons)} moons")

    def a_move(deals, bot):
        return sum(deal[bot][0] for deal in deals) / sum(deal[bot][1] for deal in deals)

    # The interval comes from cutting the deals into 32 batches, each with a ratio of its own.
    size = len(spent) // 32
    batches = [spent[start : start + size] for start in range(0, len(spent), size)]
    ratios = [a_move(batch, 0) / a_move(batch, 1) for batch in batches]
    detail = f"{with_interval(ratios)}: {a_move(spent, 0):.3f} s and {a_move(spent, 1):.3f} s"
    report("time a move, expert / search", statistics.mean(ratios), most=0.25, detail=detail)


if __name__ == "__main__":
    main()
