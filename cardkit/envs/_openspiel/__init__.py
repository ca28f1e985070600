"""Any game as a game of OpenSpiel, and the bridges between its policies and cardkit's bots.

OpenSpiel is imported only when one of these functions is called.
"""

import math
from numbers import Real
from typing import Any

from cardkit._bots.turn import Bot
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import check_seed
from cardkit._protocol import MOVE_LIMIT, Game
from cardkit.envs._extras import missing
from cardkit.envs._openspiel.tree import Bounds


def openspiel_game(
    game: Game[Any, Any, Any],
    *,
    min_payoff: float = -1000,
    max_payoff: float = 1000,
    payoff_sum: float | None = None,
    max_length: int = MOVE_LIMIT,
    max_roll: int = 100,
) -> Any:
    """Return a game as a ``pyspiel.Game``, for OpenSpiel's algorithms to work on.

    The game must have ``all_possible_moves``. Chance deals each card when it is first needed.
    A seat's information state is the history of its views, its news and its own moves.

    OpenSpiel needs some facts that cannot be read from the rules, so the keywords state them. Play
    that breaks one raises `cardkit.UnsupportedGameError`, which names it.

    Args:
        game: The game.
        min_payoff: The least that a seat can be paid.
        max_payoff: The most that a seat can be paid.
        payoff_sum: What the seats' payoffs always add up to, or ``None`` if that varies. Give 0
            for a zero-sum game, since ``exploitability`` and some solvers require it.
        max_length: The most actions that the players can take in one game. Chance may deal or roll
            as many times, or else once for each card of the deck.
        max_roll: The largest ``n`` with which the rules call ``rng.randrange(n)``. Shuffles do
            not count.
    """
    try:
        from cardkit.envs._openspiel.game import SpielGame
    except ModuleNotFoundError as error:
        raise missing(error.name, "openspiel") from None
    least, most = _finite("min_payoff", min_payoff), _finite("max_payoff", max_payoff)
    if least >= most:
        raise ArgumentError(f"min_payoff ({min_payoff}) must be below max_payoff ({max_payoff})")
    total = None if payoff_sum is None else _finite("payoff_sum", payoff_sum)
    length = whole_number("max_length", max_length, 1, 10**8)
    roll = whole_number("max_roll", max_roll, 1, 100_000)
    return SpielGame(game, Bounds(least, most, total, length, roll))


def bot_from_policy(game: Any, policy: Any) -> Bot[Any, Any]:
    """Return a bot that plays by an OpenSpiel policy, for a game made by `openspiel_game`.

    The bot copies the policy, so it can be pickled, and the solver may be freed or run on. It plays
    by its seat's information state alone, and draws from ``turn.rng``. In a game that is too large
    to go over, the bot keeps the policy itself, and shows it only that information state.
    """
    _check_game(game)
    if not callable(getattr(policy, "action_probabilities", None)):
        raise ArgumentError(
            f"{quoted(policy, 80)} is not a policy, since it has no action_probabilities. "
            "A solver gives one, as in solver.average_policy()"
        )
    from cardkit.envs._openspiel.bridges import PolicyBot

    return PolicyBot(game, policy)


def policy_from_bot(game: Any, bot: str | Bot[Any, Any], *, tries: int = 100, seed: int = 0) -> Any:
    """Return how a bot plays as an OpenSpiel policy, for a game made by `openspiel_game`.

    Where the bot's random numbers can fall in at most ``tries`` ways, the probabilities are exact.
    Elsewhere, as for ``search``, they are estimated by asking it ``tries`` times, from ``seed``.
    """
    _check_game(game)
    from cardkit.envs._openspiel.bridges import BotPolicy

    return BotPolicy(game, bot, whole_number("tries", tries, 1), check_seed(seed))


def _finite(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ArgumentError(f"{name} must be a finite number, not {quoted(value)}")
    return float(value)


def _check_game(game: object) -> None:
    if type(game).__module__ != f"{__name__}.game" or not hasattr(game, "tree"):
        raise ArgumentError(f"give the game that openspiel_game returned, not {quoted(game, 80)}")
