"""Learns One pile solitaire by tabular Q-learning, and then plays games that it has not seen."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from cardkit import load_game, simulate
from cardkit.envs import gymnasium_env

GAME = load_game("one-pile")
ENV = gymnasium_env(GAME)
STEP_SIZE, EXPLORING = 0.1, 0.5
RNG = np.random.default_rng(1)
# For each observation, each action's chance of winning. It starts as a small random guess.
chances = defaultdict[bytes, NDArray[np.float64]](lambda: RNG.random(len(ENV.moves)) / 100)


def learned(observation: NDArray[np.float32], mask: NDArray[np.int8]) -> int:
    """Choose the legal action that has done best."""
    return int(np.argmax(np.where(mask, chances[observation.tobytes()], -1)))


def learn(games: int, seed: int) -> None:
    """Play that many games, learning from every move."""
    for game in range(games):
        observation, info = ENV.reset(seed=None if game else seed)
        is_over = False
        while not is_over:
            mask, before = info["action_mask"], chances[observation.tobytes()]
            action = learned(observation, mask)
            if RNG.random() < EXPLORING:
                action = int(RNG.choice(np.flatnonzero(mask)))
            observation, reward, is_over, _, info = ENV.step(action)
            best = learned(observation, info["action_mask"])
            later = chances[observation.tobytes()][best]
            before[action] += STEP_SIZE * ((reward if is_over else later) - before[action])


if __name__ == "__main__":
    learn(40_000, seed=1)
    print(simulate(GAME, 10_000, seed=2, bots=ENV.as_bot(learned)))
