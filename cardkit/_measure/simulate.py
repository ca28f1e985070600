"""Plays many seeded games of any game."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from cardkit._bots.turn import Bots
from cardkit._measure.engines import Engine, choose_engine
from cardkit._measure.lineup import Lineup
from cardkit._measure.simulation import Simulation, result_of
from cardkit._measure.tally import Tally
from cardkit._play.deals import game_numbers, numbers_from
from cardkit._primitives.rng import check_seed
from cardkit._protocol import MOVE_LIMIT, Game, M, Outcome, V
from cardkit._runs.chunks import Workers, run_chunks


def simulate(
    game: Game[Any, M, V],
    games: int,
    *,
    seed: int | None = None,
    bots: Bots[M, V] = "random",
    first_game: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
    workers: Workers = None,
    executor: Executor | None = None,
    engine: Engine = "auto",
    chunk_size: int | None = None,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play many games, and count each seat's wins and scores.

    One seed gives one answer: ``workers``, ``executor``, ``engine`` and ``chunk_size`` change
    only how soon it comes.

    Args:
        game: The game, with its options set.
        games: How many games to play.
        seed: From 0 to ``2**64 - 1``. Without one, the result reports the one drawn.
        bots: One bot for all seats, or one for each: a `Bot` or a bot's name.
        first_game: The number of the first game, to carry on an earlier run.
        deck: One order of the cards to deal in every game, instead of shuffling.
        move_limit: After this many moves a game counts as unfinished.
        workers: How many cores to use, or ``"auto"`` for all of them once that pays. With an
            executor, how many workers it has, if more than 16.
        executor: Where to run the games instead. It is left open.
        engine: ``"kernel"`` insists on the game's compiled kernel and ``"objects"`` forbids it.
        chunk_size: How many games a worker takes at a time; by default, 0.1 seconds' worth.
        progress: Called after each chunk with the result so far.

    >>> from cardkit import load_game
    >>> simulate(load_game("one-pile"), 1000, seed=1, bots="first").wins
    (978,)
    """
    lineup = Lineup.set(game, bots, seed, deck, move_limit)
    numbers = game_numbers(first_game, games)
    task = choose_engine(lineup, numbers, engine)
    chunks = run_chunks(
        task,
        numbers,
        workers=workers,
        executor=executor,
        chunk_size=chunk_size,
        threads=task.use_kernel,
    )
    tally = Tally.empty(game.players)
    with closing(chunks):
        for chunk, counts in chunks:
            tally.add(counts)
            if progress is not None:
                progress(result_of(lineup, range(numbers.start, chunk.stop), tally))
    return result_of(lineup, numbers, tally)


def outcomes(
    game: Game[Any, M, V],
    games: int | None = None,
    *,
    seed: int,
    bots: Bots[M, V] = "random",
    first_game: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
) -> Iterator[tuple[int, Outcome | None]]:
    """Yield the number and outcome of each game that `simulate` would count, one at a time.

    An unfinished game's outcome is ``None``. Without ``games``, it goes on as long as you ask.

    >>> from cardkit import load_game
    >>> next(n for n, outcome in outcomes(load_game("clock"), seed=1) if outcome.winners)
    8
    """
    lineup = Lineup.set(game, bots, check_seed(seed), deck, move_limit)
    numbers = numbers_from(first_game) if games is None else game_numbers(first_game, games)
    return ((number, lineup.play(number)) for number in numbers)
