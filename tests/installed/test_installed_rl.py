"""Run by the ``package`` session, on an install with the extra ``rl`` alone."""

import gymnasium

from cardkit import load_game
from cardkit.envs import pettingzoo_env


def test_a_learner_plays_an_episode():
    env = gymnasium.make("cardkit.envs:cardkit/klondike-v0")
    _, info = env.reset(seed=1)
    for _ in range(10_000):
        _, _, terminated, truncated, info = env.step(info["action_mask"].argmax())
        if terminated or truncated:
            break
    assert terminated


def test_an_agent_plays_in_every_seat():
    env = pettingzoo_env(load_game("hearts", target=1))
    env.reset(seed=1)
    for _ in env.agent_iter(1_000):
        observation, _, terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else observation["action_mask"].argmax())
    assert env.agents == []
