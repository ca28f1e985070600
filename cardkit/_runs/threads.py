"""Threads that Ctrl-C does not wait for."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

_this_thread = threading.local()


class _Abandoned(BaseException):
    """Ends a task whose result no one is waiting for."""


@contextmanager
def thread_pool(count: int) -> Iterator[Executor]:
    """Run threads whose work is abandoned if the block is left early."""
    closed = threading.Event()
    pool = ThreadPoolExecutor(count, "cardkit", setattr, (_this_thread, "closed", closed))
    try:
        yield pool
        pool.shutdown()
    finally:
        closed.set()
        pool.shutdown(wait=False, cancel_futures=True)


def stop_if_abandoned() -> None:
    """Let a long task end early, once the pool that it runs in has been left."""
    if (closed := getattr(_this_thread, "closed", None)) and closed.is_set():
        raise _Abandoned


def sheltered(job: Callable[[], T]) -> T:
    """Do a job in a thread, since Ctrl-C is lost or garbled inside Numba's import and compiler."""
    if threading.current_thread() is not threading.main_thread():
        return job()
    with thread_pool(1) as pool:
        future = pool.submit(job)
        while not wait([future], timeout=0.25).done:  # the timeout lets Ctrl-C through on Windows
            pass
        return future.result()
