"""The two ways to count a chunk of games: with a compiled kernel, or with the game's objects."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import attrs

from cardkit._measure.lineup import Lineup
from cardkit._measure.tally import Tally
from cardkit._primitives.error_text import described, quoted
from cardkit._primitives.errors import ArgumentError, RulesError
from cardkit._protocol import MOVE_LIMIT
from cardkit._protocol.hooks import HasKernel
from cardkit._protocol.offers import offers
from cardkit._runs.extra_fast import INSTALL, has_numba
from cardkit._runs.threads import sheltered

if TYPE_CHECKING:
    from cardkit.fast import Kernel

Engine: TypeAlias = Literal["auto", "objects", "kernel"]

_WORTH_A_KERNEL = 20_000  # games; fewer are done before Numba has loaded
_WORTH_A_HINT = 100_000


@attrs.frozen
class CountGames:
    """The task that workers are sent."""

    lineup: Lineup
    use_kernel: bool

    def __call__(self, numbers: range) -> Tally:
        """Play those games and count them."""
        lineup = self.lineup
        tally = Tally.empty(len(lineup.bots))
        # A worker on another machine may lack Numba, and still counts the same.
        if self.use_kernel and (kernel := find_kernel(lineup)):
            from cardkit.fast._batches import count_games

            try:
                deck = lineup.game.deck()
                count_games(kernel, deck, lineup.seed, numbers, tally.wins, tally.scores)
            except Exception as error:
                raise _kernel_failure(lineup, error) from error
        else:
            for number in numbers:
                tally.count(lineup.play(number))
        return tally


def choose_engine(lineup: Lineup, numbers: range, engine: Engine) -> CountGames:
    """Decide whether a run uses the game's kernel, and if so have it ready."""
    if engine not in ("auto", "objects", "kernel"):
        raise ArgumentError(f"engine must be 'auto', 'objects' or 'kernel', not {quoted(engine)}")
    if engine == "objects" or (engine == "auto" and len(numbers) < _WORTH_A_KERNEL):
        return CountGames(lineup, use_kernel=False)
    compiled = CountGames(lineup, use_kernel=True)
    if sheltered(lambda: find_kernel(lineup) and compiled(numbers[:1])):
        return compiled
    lacks_numba = _could_use_kernel(lineup) and not has_numba()
    if engine == "kernel":
        raise ArgumentError(
            f"the kernel engine needs Numba: {INSTALL}"
            if lacks_numba
            else f"{lineup.game.name} has no kernel for these bots, this deck and this move limit"
        )
    if lacks_numba and len(numbers) >= _WORTH_A_HINT:
        hint = f"to speed up long runs of {lineup.game.name}, {INSTALL}"
        warnings.warn(hint, RuntimeWarning, stacklevel=3)
    return CountGames(lineup, use_kernel=False)


def find_kernel(lineup: Lineup) -> Kernel[Any] | None:
    """Return the game's kernel for this lineup, if it has one and Numba is there to run it."""
    game = lineup.game
    if not (_could_use_kernel(lineup) and offers(game, HasKernel[Any]) and has_numba()):
        return None
    try:
        return game.kernel(tuple(bot.name for bot in lineup.bots))
    except Exception as error:
        raise _kernel_failure(lineup, error) from error


def _could_use_kernel(lineup: Lineup) -> bool:
    return (
        offers(lineup.game, HasKernel[Any])
        and all(bot.is_named for bot in lineup.bots)
        and lineup.order is None
        and lineup.move_limit >= MOVE_LIMIT
    )


def _kernel_failure(lineup: Lineup, error: Exception) -> RulesError:
    return RulesError(
        f"{lineup.game.name}'s kernel failed (seed {lineup.seed}): {described(error)}"
    )
