"""A game for one learner, as Gymnasium wants it."""

import re
from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from cardkit._bots.seating import SeatedBot, find_bot
from cardkit._bots.turn import Bot, Bots
from cardkit._play.registry import game_names, load_game
from cardkit._primitives.error_text import counted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import check_seed
from cardkit._protocol import MOVE_LIMIT, AnyGame
from cardkit.envs._episodes import RENDER_MODES, Episodes, Policy, PolicyBot
from cardkit.envs._observations import Array, Observe

_SETTINGS = ("seat", "bots", "observe", "move_limit", "render_mode")


class GymnasiumEnv(gymnasium.Env[Array, SupportsIndex]):
    """A Gymnasium environment for one seat of a game. Make one with `gymnasium_env`.

    Each ``info`` holds the learner's ``view``, its ``action_mask``, and ``illegal_action``, which
    is true if the last action was not legal. The first legal action is then taken in its place.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 - Gymnasium's own

    moves: tuple[Any, ...]
    """The move that each action stands for, or the card or the word of a `cardkit.Group`."""

    def __init__(self, episodes: Episodes, bots: Sequence[SeatedBot | None]) -> None:
        self._episodes, self._bots, self._seat = episodes, bots, bots.index(None)
        self.moves, self.render_mode = episodes.actions.moves, episodes.render_mode
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = episodes.observer.space()
        super().reset(seed=episodes.seed)  # so that np_random_seed names the deals from the start

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Deal the first game of that seed or, with no seed, the next game of the current one."""
        super().reset(seed=None if seed is None else check_seed(seed))
        self._episodes.start(seed, self._bots)
        return self._look(is_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and then the bots' moves up to its next turn."""
        observation, info = self._look(is_illegal=self._episodes.step(action))
        rewards, terminated, truncated = self._episodes.ending()
        return observation, rewards[self._seat], terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is allowed. sb3-contrib's ``MaskablePPO`` calls this."""
        return self._episodes.mask().astype(np.bool_)

    def render(self) -> Any:
        """Return the learner's table as text, or do as the render mode says."""
        return self._episodes.render(self._seat)

    def as_bot(self, policy: Policy) -> Bot[Any, Any]:
        """Turn a function ``policy(observation, mask)`` that returns an action into a bot."""
        return PolicyBot(policy, self._episodes.actions, self._episodes.observer)

    def _look(self, *, is_illegal: bool) -> tuple[Array, dict[str, Any]]:
        self._episodes.show(self._seat)
        view = self._episodes.state.view(self._seat)
        info = {"view": view, "action_mask": self._episodes.mask(), "illegal_action": is_illegal}
        return self._episodes.observation(view, self._seat), info


def gymnasium_env(
    game: AnyGame,
    *,
    seat: int = 0,
    bots: Bots[Any, Any] = "random",
    observe: Observe | None = None,
    move_limit: int = MOVE_LIMIT,
    render_mode: str | None = None,
) -> GymnasiumEnv:
    """Seat one learner at a game, as a Gymnasium environment.

    Args:
        game: The game, with its options set.
        seat: The learner's seat.
        bots: One bot for all the other seats, or one for each of them in order.
        observe: A function from a view to numbers, to replace the library's observation.
        move_limit: A game is truncated after this many moves, and pays as badly as any ending.
        render_mode: With ``"ansi"``, ``render()`` returns the table as text. With ``"ansi_list"``,
            it returns every table since it was last called. ``"human"`` prints each table.

    >>> from cardkit import load_game
    >>> env = gymnasium_env(load_game("one-pile"))
    >>> observation, info = env.reset(seed=1)
    >>> env.moves, info["action_mask"].tolist()
    (('play', 'draw'), [0, 1])
    """
    episodes = Episodes(game, observe, move_limit, render_mode)
    others = game.players - 1
    given = list(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots]
    if len(given) not in (1, others):
        raise ArgumentError(
            f"{game.name} has {counted(others, 'seat')} besides the learner's, but {len(given)} "
            "bots were given: give one for all those seats or one for each"
        )
    seated: list[SeatedBot | None] = [find_bot(game, bot) for bot in given]
    seated = (seated * others)[:others]
    seated.insert(whole_number("seat", seat, 0, others), None)
    env = GymnasiumEnv(episodes, seated)
    settings = dict(zip(_SETTINGS, (seat, bots, observe, move_limit, render_mode), strict=True))
    env.spec = EnvSpec(
        _id(game.name), "cardkit.envs:gymnasium_env", kwargs={"game": game, **settings}
    )
    return env


def register_games() -> None:
    """Give ``gymnasium.make`` an id for each installed game, without loading any."""
    for name in game_names():
        if _id(name) not in gymnasium.registry:
            gymnasium.register(_id(name), f"{__name__}:made_by_name", kwargs={"game": name})


def made_by_name(game: str, **keywords: Any) -> GymnasiumEnv:
    """Build an environment, taking any keyword that is not its own for an option of the game."""
    settings = {name: keywords.pop(name) for name in _SETTINGS if name in keywords}
    return gymnasium_env(load_game(game, **keywords), **settings)


def _id(name: str) -> str:
    return "cardkit/" + re.sub(r"[^\w.-]", "_", name) + "-v0"
