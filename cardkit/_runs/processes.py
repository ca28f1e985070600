"""The standard process pool, set up so that it can be stopped at once and leaves nothing."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import ParamSpec, TypeVar

from cardkit._play.game_files import GIVEN, imported
from cardkit._primitives.error_text import described
from cardkit._primitives.errors import WorkerError

P = ParamSpec("P")
T = TypeVar("T")

MOST_PROCESSES = 61 if sys.platform == "win32" else 256  # Windows can wait on no more


class UnsendableError(Exception):
    """The task cannot reach worker processes, though it can run in this one."""


@contextmanager
def process_pool(count: int, task: object) -> Iterator[Executor]:
    """Start workers that are known to be able to load the task."""
    try:
        pickled = pickle.dumps(task)
    except Exception as error:
        raise _unsendable(described(error)) from error
    # Spawning behaves alike on every system, and is safe beside threads.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with _interrupts_held():  # this starts the process that frees semaphores, which must outlive us
        pool = _Pool(
            count, context, _start_worker, (lifeline, [file.path for file in GIVEN.values()])
        )
    try:
        try:
            problem = pool.submit(_try_loading, pickled).result()
        except BrokenExecutor as error:
            raise WorkerError(
                "worker processes could not start. They import your script, so it must be a "
                "file and must start the run under: if __name__ == '__main__':"
            ) from error
        if problem:
            raise _unsendable(problem)
        yield pool
        pool.shutdown()
    finally:
        our_end.close()
        pool.shutdown()
        lifeline.close()


class _Pool(ProcessPoolExecutor):
    """A pool whose workers never see Ctrl-C or a hang-up, even while they are starting."""

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _interrupts_held():  # submitting starts workers, which inherit the hold
            inner = super().submit(fn, *args, **kwargs)
        # Python 3.11's pool prints a traceback if its workers end while a future is cancelled.
        inner.cancel = lambda: False  # type: ignore[method-assign]
        return inner


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection, game_files: list[Path]) -> None:
    """Import any games that were given as files. End when the parent closes the pipe, or dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    for path in game_files:
        imported(path)


def _try_loading(pickled: bytes) -> str | None:
    try:
        pickle.loads(pickled)
    except Exception as error:
        return described(error)
    return None


def _unsendable(problem: str) -> UnsendableError:
    return UnsendableError(
        f"the game or a bot cannot be sent to workers ({problem}); "
        "define it at the top level of a module"
    )
