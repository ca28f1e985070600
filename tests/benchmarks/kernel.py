"""The compiled path, beside plain C. It needs a C compiler named cc."""

from cardkit import load_game, simulate
from measure import CLOCK, c_baseline, report, run, seconds

GAMES = 20_000_000


def peak_growth(level, games):
    return run(*CLOCK, level, 10 * games) / run(*CLOCK, level, games)


if __name__ == "__main__":
    # A child's peak starts from its parent's size, so these go first, while this process is small.
    run(*CLOCK, "silent", 10**6)  # warms the cache
    for level, games in ("silent", 10**7), ("normal", 5_000):
        report(f"{level}, ten times the games, peak memory", peak_growth(level, games), most=1.1)
    with c_baseline() as baseline:
        clock = load_game("clock")
        simulate(clock, 1, engine="kernel")
        c, one, two, command = seconds(
            lambda: run(baseline, GAMES),
            lambda: simulate(clock, GAMES, workers=1),
            lambda: simulate(clock, GAMES, workers=2),
            lambda: run(*CLOCK, "silent", 5 * GAMES),
            rounds=5,
        )
    rates = f"{GAMES / one / 1e6:.1f} and {GAMES / c / 1e6:.1f} million games/s"
    report("Clock kernel on one core / C, speed", c / one, least=1.5, detail=rates)
    report("two cores / one core, speed", one / two, least=1.8)
    report("silent 100000000 / C, speed", 5 * c / command, least=2.3, detail=f"{command:.1f} s")
