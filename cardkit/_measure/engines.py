"""The two ways to count a chunk of games: with a compiled kernel, or with the game's objects."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import attrs

from cardkit._measure.lineup import Lineup
from cardkit._measure.means import Sums
from cardkit._measure.tally import BATCH, Tally
from cardkit._play.deals import rest_of
from cardkit._primitives.error_text import described, quoted
from cardkit._primitives.errors import ArgumentError, RulesError
from cardkit._protocol import MOVE_LIMIT
from cardkit._protocol.hooks import HasKernel, HasKernelForBots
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
            try:
                _count_compiled(kernel, lineup, numbers, tally)
            except Exception as error:
                raise _kernel_failure(lineup, error) from error
        else:
            for start in range(0, len(numbers), BATCH):
                games, lengths = numbers[start : start + BATCH], list[int]()
                tally.count(Counter(lineup.play_each(games, lengths)))
                tally.lengths = tally.lengths.plus(Sums.of(Counter(lengths).items()))
        return tally


def _count_compiled(kernel: Kernel[Any], lineup: Lineup, numbers: range, tally: Tally) -> None:
    from cardkit.fast._batches import endings, play_batches

    first_cards = lineup.order or ()
    rest = rest_of(lineup.game.deck(), first_cards)
    batches = play_batches(kernel, rest, len(lineup.bots), lineup.seed, numbers, first_cards)
    rows = Counter[tuple[tuple[int, ...], frozenset[int]]]()
    for batch in chain(batches, [None]):
        for scores, winners, games in endings(batch) if batch else ():
            rows[scores, winners] += games
        if batch is None or len(rows) > BATCH:
            tally.count({kernel.outcome(*row): games for row, games in rows.items()})
            rows.clear()


def choose_engine(lineup: Lineup, numbers: range, engine: Engine) -> CountGames:
    """Decide whether a run uses the game's kernel, and if so have it ready."""
    if engine not in ("auto", "objects", "kernel"):
        raise ArgumentError(f"engine must be 'auto', 'objects' or 'kernel', not {quoted(engine)}")
    if engine == "objects" or (engine == "auto" and len(numbers) < _WORTH_A_KERNEL):
        return CountGames(lineup, use_kernel=False)
    compiled = CountGames(lineup, use_kernel=True)
    if sheltered(lambda: find_kernel(lineup) and compiled(numbers[:1])):
        return compiled
    lacks_numba = _kernel_source(lineup) and not has_numba()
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
    ask = _kernel_source(lineup)
    try:
        return ask() if ask and has_numba() else None
    except Exception as error:
        raise _kernel_failure(lineup, error) from error


def _kernel_source(lineup: Lineup) -> Callable[[], Kernel[Any] | None] | None:
    """Return the call that asks the game for this lineup's kernel, if it could have one."""
    game, bots = lineup.game, lineup.bots
    if lineup.is_one_deal or lineup.move_limit < MOVE_LIMIT:
        return None
    if offers(game, HasKernelForBots[Any]):
        return partial(game.kernel_for_bots, tuple(seated.bot for seated in bots))
    if offers(game, HasKernel[Any]) and all(seated.is_known_by_name for seated in bots):
        return partial(game.kernel, tuple(seated.name for seated in bots))
    return None


def _kernel_failure(lineup: Lineup, error: Exception) -> RulesError:
    return RulesError(
        f"{lineup.game.name}'s kernel failed (seed {lineup.seed}): {described(error)}"
    )
