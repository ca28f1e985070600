"""The one loop behind every long run."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from typing import Protocol, Self, TypeVar

from cardkit._runs.chunks import Workers, run_chunks


class Counts(Protocol):
    """What a task makes of some games. A `collections.Counter` will do."""

    def update(self, other: Self, /) -> None:
        """Take in the counts of other games."""
        ...


T = TypeVar("T", bound=Counts)
R = TypeVar("R")


def drive(
    task: Callable[[range], T],
    numbers: range,
    result: Callable[[range, T], R],
    *,
    workers: Workers,
    executor: Executor | None,
    progress: Callable[[R], object] | None,
    chunk_size: int | None = None,
    threads: bool = False,
) -> R:
    """Count a run's games in chunks, and return the result that is made of all their counts.

    After each chunk, ``progress`` gets the result of the run up to there. So whoever keeps the
    last one has a whole shorter run, when Ctrl-C stops this one.
    """
    chunks = run_chunks(
        task, numbers, workers=workers, executor=executor, chunk_size=chunk_size, threads=threads
    )
    total = task(numbers[:0])
    with closing(chunks):
        for chunk, counts in chunks:
            total.update(counts)
            if progress is not None:
                progress(result(range(numbers.start, chunk.stop), total))
    return result(numbers, total)
