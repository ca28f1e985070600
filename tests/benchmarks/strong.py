"""The set-up page's Strong bot against its Medium one, at Gin Rummy, Cribbage and Cheat.

Each deal is played once with Strong in each seat, and Medium in the rest. The figure is Strong's
lead at that table: in points over the first hand or, in Cheat, in its share of the wins above a
fair one. The 95% interval treats a deal's games as one result. No bot was tuned on these seeds.
To measure another bot, give a game, the bot, a number of deals and some seeds.
"""

import statistics
import sys
import time

from cardkit import Session, load_game
from cardkit.web._catalogue import described
from measure import report

DEALS = {"gin-rummy": 600, "cribbage": 300, "cheat": 40}  # for each seed
SEEDS = {"gin-rummy": [1], "cribbage": [1, 3, 4], "cheat": [1]}


def lead(session, seat, strong, medium, times):
    while not session.outcome() and not session.view(seat).sheet:
        is_strong, start = session.player == seat, time.process_time()
        session.play_bot(strong if is_strong else medium)
        times += [time.process_time() - start] * is_strong
    if session.game.name == "cheat":
        payoffs = session.outcome().payoffs
        return 100 * (payoffs[seat] / sum(payoffs) - 1 / len(payoffs))
    [scores] = session.view(seat).sheet
    return scores[seat] - scores[1 - seat]


def measure(name, strong=None, deals=None, *seeds):
    game, times = load_game(name), []
    bots = {word: bot for bot, word in described(game)["opponents"]}
    rivals = strong or bots["Strong"], bots["Medium"]
    means = [
        statistics.mean(
            lead(Session(game, seed=int(seed), game_number=number), seat, *rivals, times)
            for seat in range(game.players)
        )
        for seed in seeds or SEEDS[name]
        for number in range(1, int(deals or DEALS[name]) + 1)
    ]
    margin = 1.96 * statistics.stdev(means) / len(means) ** 0.5
    detail = f"± {margin:.2f} over {len(means)} deals; its slowest move took {max(times):.2f} s"
    title = f"{name}: lead of {rivals[0]} over {rivals[1]}"
    report(title, statistics.mean(means), least=round(margin, 2), detail=detail)


def first_move_in_cheat():
    def seconds(bot):
        sessions, start = [Session(load_game("cheat"), seed=n) for n in (1, 2)], time.process_time()
        for session in sessions:
            session.play_bot(bot)
        return time.process_time() - start

    ratio = seconds("monte-carlo") / seconds("search")
    report("cheat: first move, monte-carlo / search", ratio, most=5)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*sys.argv[1:])
    else:
        for name in DEALS:
            measure(name)
        first_move_in_cheat()
