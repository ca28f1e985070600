"""Blackjack's kernel, and ``search`` beside ``monte-carlo`` in equal time.

For the second, each bot is timed over a few games at its default setting. The effort of ``search``
is then scaled so that the two take as long, before they are compared on other deals.
"""

from cardkit import MonteCarlo, Search, compare, load_game, simulate
from measure import report, seconds

ROUNDS = 100_000_000
EDGES = {False: -0.004059, True: -0.006181}  # exact: from exact_payoff


def blackjack():
    results = {}

    def play(hits):
        game = load_game("blackjack", hits_soft_17=hits)
        results[hits] = simulate(game, ROUNDS, seed=1, bots="basic", workers="auto")

    for name, bot in ("clock", "first"), ("blackjack", "basic"):
        simulate(load_game(name), 1, bots=bot, engine="kernel")
    clock, ours, _ = seconds(
        lambda: simulate(load_game("clock"), ROUNDS, seed=1, workers="auto"),
        lambda: play(False),
        lambda: play(True),
        rounds=2,
    )
    report("blackjack / Clock, time", ours / clock, most=3, detail=f"{ours:.1f} s")
    for hits, edge in EDGES.items():
        mean = results[hits].mean_payoffs[0]
        errors = abs(mean.value - edge) / (1.154 / ROUNDS**0.5)
        report(
            f"hits_soft_17={hits}: standard errors from the edge",
            errors,
            most=3,
            detail=mean,
            is_fatal=True,
        )


def in_equal_time(game, deals, must_win):
    def times(search):
        return seconds(
            *(
                lambda bot=bot: simulate(game, 4, seed=2, bots=bot)
                for bot in (search, MonteCarlo())
            ),
            rounds=1,
        )

    search = Search()
    for _ in range(2):
        ours, theirs = times(search)
        search = Search(effort=round(search.effort * theirs / ours))
    gap = compare(game, search, MonteCarlo(), deals, seed=3, workers="auto").payoff_difference
    end, bound = ("low", gap.low) if must_win else ("high", gap.high)
    report(
        f"{game.name}: {end} end of search's lead in payoff",
        bound,
        least=0,
        detail=f"{search}: {gap}",
    )


if __name__ == "__main__":
    blackjack()
    in_equal_time(load_game("hearts", target=1), 100, must_win=True)
    in_equal_time(load_game("crazy-eights"), 150, must_win=False)
    in_equal_time(load_game("golf"), 150, must_win=False)
