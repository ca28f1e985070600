"""Blackjack's environment beside Gymnasium's own, each from ``gymnasium.make``.

Both players hit below 17 and otherwise stand. The time includes every reset, and so our shuffle
of 312 cards for each round.
"""

import gymnasium

from measure import report, seconds

STEPS = 10_000


def stepping(name, total):
    env = gymnasium.make(name)

    def play():
        seen = env.reset(seed=1)
        for _ in range(STEPS):
            observation, _, terminated, _, info = env.step(int(total(*seen) < 17))
            seen = env.reset() if terminated else (observation, info)

    return play


if __name__ == "__main__":
    ours, theirs = seconds(
        stepping("cardkit.envs:cardkit/blackjack-v0", lambda _, info: info["view"].total),
        stepping("Blackjack-v1", lambda observation, _: observation[0]),
        rounds=7,
    )
    detail = f"{STEPS / ours:,.0f} steps a second"
    report("blackjack's steps / Blackjack-v1's", theirs / ours, least=0.333, detail=detail)
