"""Any game as a Gymnasium or a PettingZoo environment. It needs the extra ``rl``."""

try:
    from cardkit.envs._gymnasium import GymnasiumEnv, gymnasium_env, register_games
    from cardkit.envs._pettingzoo import PettingZooEnv, pettingzoo_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"cardkit.envs needs {error.name}: install cardkit's extra 'rl' "
        '(in its folder: pip install ".[rl]")',
        name=error.name,
    ) from None

__all__ = ["GymnasiumEnv", "PettingZooEnv", "gymnasium_env", "pettingzoo_env"]

register_games()  # Gymnasium finds an environment by importing its module
del register_games
