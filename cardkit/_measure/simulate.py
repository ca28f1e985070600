"""Plays many seeded games of any game."""

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

from cardkit._bots.turn import Bots
from cardkit._measure.bot_settings import settings_of
from cardkit._measure.engines import Engine, choose_engine
from cardkit._measure.lineup import Lineup
from cardkit._measure.simulation import Simulation, result_of
from cardkit._play.deals import game_numbers, numbers_from
from cardkit._primitives.errors import CardkitError
from cardkit._primitives.rng import check_seed
from cardkit._protocol import MOVE_LIMIT, Game, M, Outcome, V
from cardkit._runs.chunks import Workers, run_chunks, worker_count
from cardkit._runs.driver import drive


def simulate(
    game: Game[Any, M, V],
    games: int,
    *,
    seed: int | None = None,
    bots: Bots[M, V] = "random",
    first_game: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    first_cards: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
    workers: Workers = None,
    executor: Executor | None = None,
    engine: Engine = "auto",
    chunk_size: int | None = None,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play many games, and count each seat's wins and scores.

    The same seed always gives the same result. ``workers``, ``executor``, ``engine`` and
    ``chunk_size`` affect only the speed.

    Args:
        game: The game, with its options set.
        games: How many games to play.
        seed: From 0 to ``2**64 - 1``. If it is left out, one is drawn and put in the result.
        bots: One bot for all seats, or one for each: a `Bot` or a bot's name.
        first_game: The number of the first game. Use it to continue an earlier run.
        deck: One order of the cards to deal in every game, instead of shuffling.
        first_cards: Cards to put on top of the deck in every game; the rest are shuffled.
        move_limit: After this many moves a game counts as unfinished.
        workers: How many cores to use, or ``"auto"`` to use all of them if the run is long
            enough to gain by it. With an executor of more than 16 workers, give their number.
        executor: A ``concurrent.futures`` executor to run the games on. It is left open.
        engine: ``"kernel"`` requires the game's compiled kernel, and ``"objects"`` plays by the
            ordinary rules in Python. ``"auto"`` uses a kernel for long runs, if there is one.
        chunk_size: How many games a worker takes at a time; by default, 0.1 seconds' worth.
        progress: Called after each chunk with the result so far.

    >>> from cardkit import load_game
    >>> simulate(load_game("one-pile"), 1000, seed=1, bots="first").wins
    (978,)
    """
    lineup = Lineup.set(game, bots, seed, deck, move_limit, first_cards)
    numbers = game_numbers(first_game, games)
    task = choose_engine(lineup, numbers, engine)
    return drive(
        task,
        numbers,
        partial(result_of, lineup, tuple(map(settings_of, lineup.bots))),
        workers=workers,
        executor=executor,
        progress=progress,
        chunk_size=chunk_size,
        threads=task.use_kernel,
    )


def outcomes(
    game: Game[Any, M, V],
    games: int | None = None,
    *,
    seed: int,
    bots: Bots[M, V] = "random",
    first_game: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    first_cards: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
    workers: Workers = None,
    executor: Executor | None = None,
) -> Iterator[tuple[int, Outcome | None]]:
    """Yield the number and outcome of each game that `simulate` would count, one at a time.

    The keywords are those of `simulate`. An unfinished game's outcome is ``None``. If ``games`` is
    left out, the iterator never ends. With workers, the games still come in order.

    >>> from cardkit import load_game
    >>> next(n for n, outcome in outcomes(load_game("clock"), seed=1) if outcome.winners)
    8
    """
    lineup = Lineup.set(game, bots, check_seed(seed), deck, move_limit, first_cards)
    numbers = numbers_from(first_game) if games is None else game_numbers(first_game, games)
    if worker_count(workers, executor) == 1 and executor is None:
        return ((number, lineup.play(number)) for number in numbers)
    task = partial(_play_each, lineup)
    return _each_game(run_chunks(task, numbers, workers=workers, executor=executor))


def _play_each(lineup: Lineup, numbers: range) -> list[Outcome | CardkitError | None]:
    """Return each game's outcome, up to the error of the first that fails."""
    played: list[Outcome | CardkitError | None] = []
    try:
        for number in numbers:
            played.append(lineup.play(number))
    except CardkitError as error:
        played.append(error)
    return played


def _each_game(
    chunks: Generator[tuple[range, list[Outcome | CardkitError | None]]],
) -> Iterator[tuple[int, Outcome | None]]:
    with closing(chunks):
        for numbers, played in chunks:
            for number, outcome in zip(numbers, played, strict=False):
                if isinstance(outcome, CardkitError):
                    raise outcome
                yield number, outcome
