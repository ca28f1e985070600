"""Learns One pile solitaire by tabular Q-learning, and then plays games that it has not seen."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from cardkit import load_game, simulate
from cardkit.envs import gymnasium_env

GAME = load_game("one-pile")
ENV = gymnasium_env(GAME)
STEP_SIZE, EXPLORING = 0.05, 0.2
# For each observation, the chance of winning after each action, as far as it has been learned.
chances = defaultdict[bytes, NDArray[np.float64]](lambda: np.zeros(len(ENV.moves)))


def learned(observation: NDArray[np.float32], mask: NDArray[np.int8]) -> int:
    """Choose the legal action that has done best."""
    return int(np.argmax(np.where(mask, chances[observation.tobytes()], -1)))


def learn(games: int, seed: int) -> None:
    """Play that many games, learning from every move."""
    ENV.action_space.seed(seed)
    for game in range(games):
        observation, info = ENV.reset(seed=None if game else seed)
        is_over = False
        while not is_over:
            mask, before = info["action_mask"], chances[observation.tobytes()]
            explores = ENV.np_random.random() < EXPLORING
            action = ENV.action_space.sample(mask) if explores else learned(observation, mask)
            observation, reward, is_over, _, info = ENV.step(action)
            later = chances[observation.tobytes()][learned(observation, info["action_mask"])]
            before[action] += STEP_SIZE * ((reward if is_over else later) - before[action])


if __name__ == "__main__":
    learn(20_000, seed=1)
    print(simulate(GAME, 10_000, seed=2, bots=ENV.as_bot(learned)))
