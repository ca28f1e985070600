"""Any game as a Gymnasium or a PettingZoo environment, or as a game of OpenSpiel.

The environments need the extra ``rl``, and OpenSpiel the extra ``openspiel``.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from cardkit.envs._extras import missing
from cardkit.envs._openspiel import bot_from_policy, openspiel_game, policy_from_bot

__all__ = [
    "GymnasiumEnv",
    "PettingZooEnv",
    "bot_from_policy",
    "gymnasium_env",
    "openspiel_game",
    "pettingzoo_env",
    "policy_from_bot",
]

try:
    from cardkit.envs._gymnasium import GymnasiumEnv, gymnasium_env, register_games
    from cardkit.envs._pettingzoo import PettingZooEnv, pettingzoo_env
except ModuleNotFoundError as error:
    if not find_spec("pyspiel"):
        raise missing(error.name, "rl", "openspiel") from None
    _absent = error.name
    if not TYPE_CHECKING:

        def __getattr__(name: str) -> object:
            if name in __all__:
                raise missing(_absent, "rl")
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

else:
    register_games()  # Gymnasium finds an environment by importing its module
    del register_games
