"""How many of a game's deals can be won."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

import attrs

from cardkit._measure.intervals import Estimate, wilson
from cardkit._measure.lineup import rules_failure
from cardkit._measure.reports import heading, json_of
from cardkit._play.deals import deal, game_numbers, given_order
from cardkit._primitives.error_text import counted
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import choose_seed
from cardkit._protocol import AnyGame, AnyState, Game
from cardkit._runs.chunks import Workers
from cardkit._runs.driver import drive
from cardkit._solve.limits import MAX_POSITIONS
from cardkit._solve.solve import check_solvable
from cardkit._solve.verdicts import compiled_search, find_win, suggest_fast


@attrs.frozen(kw_only=True)
class Winnability:
    """The result of `winnability`: how many deals can be won, and how many cannot."""

    game: Game[Any, Any, Any]
    """The game whose deals were searched."""
    seed: int
    """The seed of the deals."""
    first_game: int
    """The number of the first deal."""
    solvable: int
    """How many deals can be won."""
    unsolvable: int
    """How many deals cannot be won."""
    unknown: int
    """How many deals were undecided when the search reached a limit."""
    positions: int
    """How many positions were searched in all."""

    @property
    def games(self) -> int:
        """How many deals were searched."""
        return self.solvable + self.unsolvable + self.unknown

    @property
    def rate(self) -> Estimate:
        """The share proved winnable. Its interval allows for unknown deals going either way."""
        return wilson(self.solvable, self.games, self.unknown)

    def to_json(self) -> str:
        """Return the result as one JSON object."""
        return json_of(self, [*attrs.fields_dict(Winnability), "games", "rate"])

    def __str__(self) -> str:
        return (
            f"{heading(self.game, counted(self.games, 'deal'), [self.seed], self.first_game)}\n"
            f"{self.solvable:,} solvable, {self.unsolvable:,} unsolvable, {self.unknown:,} unknown"
            f" ({counted(self.positions, 'position')} searched)\n"
            f"winnable: {self.rate}"
        )


@attrs.frozen
class _SolveDeals:
    """The task that workers are sent."""

    game: AnyGame
    seed: int
    order: tuple[Hashable, ...] | None
    max_positions: int
    max_seconds: float | None

    def __call__(self, numbers: range) -> Counter[str]:
        counts = Counter(solvable=0, unsolvable=0, unknown=0, positions=0)
        for number in numbers:
            with self._dealt(number) as state:
                found = find_win(self.game, state, self.max_positions, self.max_seconds)
            counts.update({found.verdict: 1, "positions": found.positions})
        return counts

    def is_compiled(self, number: int) -> bool:
        """Say whether a deal has a compiled search, and compile it before the workers start."""
        with self._dealt(number) as state:
            if compiled_search(state, self.max_positions) is not None:
                return True
        suggest_fast(state)
        return False

    @contextmanager
    def _dealt(self, number: int) -> Iterator[AnyState]:
        try:
            yield deal(self.game, self.seed, number, self.order)[0]
        except UnsupportedGameError:
            raise
        except Exception as error:
            raise rules_failure(self.game, self.seed, number, error) from error


def winnability(
    game: Game[Any, Any, Any],
    games: int,
    *,
    seed: int | None = None,
    first_game: int = 1,
    first_cards: Iterable[Hashable] | str | None = None,
    max_positions: int = MAX_POSITIONS,
    max_seconds: float | None = None,
    workers: Workers = None,
    executor: Executor | None = None,
    progress: Callable[[Winnability], object] | None = None,
) -> Winnability:
    """Solve the deals that `simulate` would play, and count the verdicts.

    The limits are those of `solve`, for each deal; the other keywords are those of `simulate`.
    Only ``max_seconds`` can make the counts depend on the machine. A game with a compiled
    search uses every core unless ``workers`` says otherwise.

    >>> from cardkit import load_game
    >>> winnability(load_game("one-pile"), 100, seed=1).solvable
    98
    """
    check_solvable(game, max_positions, max_seconds)
    numbers = game_numbers(first_game, games)
    task = _SolveDeals(
        game, choose_seed(seed), given_order(game, None, first_cards), max_positions, max_seconds
    )

    def result(played: range, counts: Counter[str]) -> Winnability:
        return Winnability(game=game, seed=task.seed, first_game=played.start, **counts)

    # A compiled search frees the GIL, so it can use threads, which ask nothing of the caller.
    threads = task.is_compiled(numbers.start) and workers is None and executor is None
    return drive(
        task,
        numbers,
        result,
        workers="auto" if threads else workers,
        executor=executor,
        progress=progress,
        threads=threads,
    )
