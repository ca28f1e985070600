"""A game with an agent in every seat, as PettingZoo wants it."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from cardkit._bots.turn import Bot
from cardkit._protocol import MOVE_LIMIT, AnyGame
from cardkit.envs._episodes import RENDER_MODES, Episodes, Policy, PolicyBot
from cardkit.envs._observations import Observe


class PettingZooEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types
    """A PettingZoo environment with an agent in every seat. Make one with `pettingzoo_env`.

    The agent ``player_0`` has seat 0, and so on. An observation is a dictionary with the keys
    ``observation`` and ``action_mask``. Each agent's ``info`` holds its ``view``, and
    ``illegal_action``, which is true if its last action was not legal.
    """

    moves: tuple[Any, ...]
    """The move that each action stands for, or the card or the word of a `cardkit.Group`."""

    def __init__(self, episodes: Episodes) -> None:
        super().__init__()
        self._episodes = episodes
        self.moves, self.render_mode = episodes.actions.moves, episodes.render_mode
        self.metadata = {
            "name": episodes.game.name,
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(episodes.game.players)]
        self.agents: list[str] = []
        self._views: list[object] = []  # each seat's, since the latest step
        count = len(self.moves)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episodes.observer.space(),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of an agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the first game of that seed or, with no seed, the next game of the current one."""
        self._episodes.start(seed)
        self.agents = list(self.possible_agents)
        self._skip_agent_selection = None
        self._erred = dict.fromkeys(self.agents, False)
        self._update()

    def step(self, action: SupportsIndex | None) -> None:
        """Make the selected agent's move. Once the game is over, each agent steps with ``None``."""
        if self.agents and not self._episodes.is_open:
            self._was_dead_step(action)
            return
        is_illegal = self._episodes.step(action)  # type: ignore[arg-type]  # it refuses None
        self._erred[self.agent_selection] = is_illegal
        self._update()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent sees. Its mask is empty unless it is the one to act."""
        episodes, seat = self._episodes, self.possible_agents.index(agent)
        view = self._views[seat] if self._views else episodes.state.view(seat)
        return {
            "observation": episodes.observation(view, seat),
            "action_mask": episodes.mask(is_to_act=seat == episodes.seat_to_act),
        }

    def render(self) -> Any:
        """Return the acting seat's table as text, or do as the render mode says."""
        return self._episodes.render(self._episodes.seat_to_act)

    def close(self) -> None:
        """Do nothing, since nothing is held open."""

    def as_bot(self, policy: Policy) -> Bot[Any, Any]:
        """Turn a function ``policy(observation, mask)`` that returns an action into a bot."""
        return PolicyBot(policy, self._episodes.actions, self._episodes.observer)

    def _update(self) -> None:
        episodes, agents = self._episodes, self.agents
        rewards, terminated, truncated = episodes.ending()
        self.rewards = dict(zip(agents, rewards, strict=True))
        self._cumulative_rewards = dict(self.rewards)  # nothing is paid before the end
        self.terminations = dict.fromkeys(agents, terminated)
        self.truncations = dict.fromkeys(agents, truncated)
        self._views = [episodes.state.view(seat) for seat in range(len(agents))]
        self.infos = {
            agent: {"view": view, "illegal_action": self._erred[agent]}
            for agent, view in zip(agents, self._views, strict=True)
        }
        self.agent_selection = agents[episodes.seat_to_act]
        episodes.show(episodes.seat_to_act)


def pettingzoo_env(
    game: AnyGame,
    *,
    observe: Observe | None = None,
    move_limit: int = MOVE_LIMIT,
    render_mode: str | None = None,
) -> PettingZooEnv:
    """Make a PettingZoo AEC environment of a game. The arguments are as for `gymnasium_env`.

    >>> from cardkit import load_game
    >>> env = pettingzoo_env(load_game("hearts", target=1))
    >>> env.reset(seed=1)
    >>> env.agent_selection, int(env.last()[0]["action_mask"].sum())
    ('player_0', 13)
    """
    return PettingZooEnv(Episodes(game, observe, move_limit, render_mode))
