"""The two ways to count a chunk of games: with a compiled kernel, or with the game's objects."""

from __future__ import annotations

import warnings
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import attrs

from cardkit._primitives.errors import ArgumentError, RulesError
from cardkit._primitives.messages import described, quoted
from cardkit._protocol import MOVE_LIMIT
from cardkit._tools.table import Table, Tally
from cardkit._tools.workers import thread_pool

if TYPE_CHECKING:
    from cardkit.fast import Kernel

Engine: TypeAlias = Literal["auto", "objects", "kernel"]

_WORTH_A_KERNEL = 20_000  # games; fewer are done before Numba has loaded
_WORTH_A_HINT = 100_000
_INSTALL = "install cardkit's extra 'fast' (in its folder: pip install \".[fast]\")"


@attrs.frozen
class CountGames:
    """The task that workers are sent."""

    table: Table
    use_kernel: bool

    def __call__(self, numbers: range) -> Tally:
        """Play those games and count them."""
        table = self.table
        tally = Tally.empty(len(table.bots))
        # A worker on another machine may lack Numba, and still counts the same.
        if self.use_kernel and (kernel := find_kernel(table)):
            from cardkit.fast._batches import count_games

            try:
                deck = table.game.deck()
                count_games(kernel, deck, table.seed, numbers, tally.wins, tally.scores)
            except Exception as error:
                raise _kernel_failure(table, error) from error
        else:
            for number in numbers:
                tally.count(table.play(number))
        return tally


def choose_engine(table: Table, numbers: range, engine: Engine) -> CountGames:
    """Decide whether a run uses the game's kernel, and if so have it ready."""
    if engine not in ("auto", "objects", "kernel"):
        raise ArgumentError(f"engine must be 'auto', 'objects' or 'kernel', not {quoted(engine)}")
    if engine == "objects" or (engine == "auto" and len(numbers) < _WORTH_A_KERNEL):
        return CountGames(table, use_kernel=False)
    compiled = CountGames(table, use_kernel=True)
    # Ctrl-C is lost or garbled inside Numba's import and compiler, so they get a thread.
    with thread_pool(1) as pool:
        if pool.submit(find_kernel, table).result():
            pool.submit(compiled, numbers[:1]).result()
            return compiled
    lacks_numba = _could_use_kernel(table) and not has_numba()
    if engine == "kernel":
        raise ArgumentError(
            f"the kernel engine needs Numba: {_INSTALL}"
            if lacks_numba
            else f"{table.game.name} has no kernel for these bots, this deck and this move limit"
        )
    if lacks_numba and len(numbers) >= _WORTH_A_HINT:
        hint = f"to speed up long runs of {table.game.name}, {_INSTALL}"
        warnings.warn(hint, RuntimeWarning, stacklevel=3)
    return CountGames(table, use_kernel=False)


def find_kernel(table: Table) -> Kernel[Any] | None:
    """Return the game's kernel for this table, if it has one and Numba is there to run it."""
    if not (_could_use_kernel(table) and has_numba()):
        return None
    try:
        kernel: Kernel[Any] | None = table.game.kernel(tuple(bot.name for bot in table.bots))  # type: ignore[attr-defined]
    except Exception as error:
        raise _kernel_failure(table, error) from error
    return kernel


def has_numba() -> bool:
    """Say whether Numba is installed and works with the NumPy beside it."""
    try:
        return find_spec("numba") is not None and bool(__import__("cardkit.fast"))
    except ImportError:
        return False


def _could_use_kernel(table: Table) -> bool:
    return (
        hasattr(table.game, "kernel")
        and all(bot.is_named for bot in table.bots)
        and table.order is None
        and table.move_limit >= MOVE_LIMIT
    )


def _kernel_failure(table: Table, error: Exception) -> RulesError:
    return RulesError(f"{table.game.name}'s kernel failed (seed {table.seed}): {described(error)}")
