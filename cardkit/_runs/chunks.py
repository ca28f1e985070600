"""Splits a run into chunks of game numbers, and hands them to an executor."""

from __future__ import annotations

import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from typing import Generic, Literal, TypeAlias, TypeVar

from cardkit._primitives.error_text import described, quoted, whole_number
from cardkit._primitives.errors import ArgumentError, CardkitError, WorkerError
from cardkit._runs.threads import thread_pool

T = TypeVar("T")
Workers: TypeAlias = int | Literal["auto"] | None

_CHUNK_SECONDS = 0.1  # short enough for Ctrl-C and progress, long enough to hide the overhead
_TRIAL_SECONDS = 0.2  # how long "auto" works alone before it judges the run's length
_WORTH_PROCESSES = 1.0  # the seconds of work left that repay starting them
_EXECUTOR_WORKERS = 16  # what a caller's executor is taken to have, unless workers says
_MOST_WAITING = 1_000  # finished chunks that may queue behind a slow one


def run_chunks(
    task: Callable[[range], T],
    numbers: range,
    *,
    workers: Workers,
    executor: Executor | None,
    chunk_size: int | None = None,
    threads: bool = False,
) -> Generator[tuple[range, T], None, None]:
    """Yield each chunk with the task's result on it, in order, wherever it ran.

    Because of the order, what has been yielded is always a whole shorter run, and the error
    raised is that of the first game to fail. ``threads`` says that the task frees the GIL.
    Close the generator to stop its workers.
    """
    count = worker_count(workers, executor)
    chunks = _Chunks(task, numbers, chunk_size)
    if executor is not None:
        yield from chunks.on(executor, count)
        return
    if workers == "auto" and not threads:
        yield from chunks.here(until_worth_processes=True)
    count = min(count, len(chunks.left))
    if count > 1 and threads:
        with thread_pool(count) as pool:
            yield from chunks.on(pool, count)
    elif count > 1:
        from cardkit._runs.processes import MOST_PROCESSES, UnsendableError, process_pool

        count = min(count, MOST_PROCESSES)
        try:
            with process_pool(count, task) as pool:
                yield from chunks.on(pool, count)
        except UnsendableError as error:
            warnings.warn(f"running in one process, because {error}", RuntimeWarning, stacklevel=4)
    yield from chunks.here()


def available_cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def worker_count(workers: Workers, executor: Executor | None) -> int:
    """Check what a caller asked for, and return how many workers that is."""
    if executor is not None and not hasattr(executor, "submit"):
        raise ArgumentError(f"executor must be a concurrent.futures one, not {quoted(executor)}")
    if workers is not None and workers != "auto":
        return whole_number("workers", workers, 1, 256 if executor is None else None)
    if executor is not None:
        return max(_EXECUTOR_WORKERS, available_cores())
    return available_cores() if workers else 1


def _timed(task: Callable[[range], T], numbers: range) -> tuple[T, float]:
    start = time.perf_counter()
    return task(numbers), time.perf_counter() - start


class _Chunks(Generic[T]):
    """Cuts chunks from the games that are left, sized by how long the last one took."""

    def __init__(self, task: Callable[[range], T], numbers: range, size: int | None) -> None:
        self.task = task
        self.left = numbers
        self.is_fixed = size is not None
        self.size = 1 if size is None else whole_number("chunk_size", size, 1)

    def here(self, *, until_worth_processes: bool = False) -> Iterator[tuple[range, T]]:
        """Run chunks in this thread."""
        done, spent = 0, 0.0
        while self.left:
            chunk = self._cut()
            result, seconds = _timed(self.task, chunk)
            self._resize(chunk, seconds)
            yield chunk, result
            done, spent = done + len(chunk), spent + seconds
            is_long = spent > _TRIAL_SECONDS and spent / done * len(self.left) > _WORTH_PROCESSES
            if until_worth_processes and is_long:
                return

    def on(self, executor: Executor, workers: int) -> Iterator[tuple[range, T]]:
        """Run chunks on an executor, with two in hand for each worker so that none idles."""
        queue: deque[tuple[range, Future[tuple[T, float]]]] = deque()
        running: set[Future[tuple[T, float]]] = set()
        try:
            while self.left or queue:
                with _as_worker_error():
                    while self.left and len(running) < 2 * workers and len(queue) < _MOST_WAITING:
                        chunk = self._cut()
                        queue.append((chunk, executor.submit(_timed, self.task, chunk)))
                        running.add(queue[-1][1])
                # The timeout lets Ctrl-C through on Windows, and notices a cancelled future.
                running = wait(running, timeout=0.25, return_when=FIRST_COMPLETED).not_done
                while queue and queue[0][1].done():
                    chunk, future = queue.popleft()
                    with _as_worker_error():
                        result, seconds = future.result()
                    self._resize(chunk, seconds)
                    yield chunk, result
        finally:
            for _, future in queue:
                future.cancel()

    def _cut(self) -> range:
        chunk, self.left = self.left[: self.size], self.left[self.size :]
        return chunk

    def _resize(self, chunk: range, seconds: float) -> None:
        if not self.is_fixed:
            growth = _CHUNK_SECONDS / max(seconds, _CHUNK_SECONDS / 8)
            self.size = max(1, int(len(chunk) * growth))


@contextmanager
def _as_worker_error() -> Iterator[None]:
    """Tasks raise only cardkit's errors, so any other comes from the executor itself."""
    try:
        yield
    except CardkitError:
        raise
    except Exception as error:
        raise WorkerError(
            f"the workers failed ({described(error)}). Each must stay alive and be able to "
            "import the game and the bots, so define those at the top level of a module"
        ) from error
