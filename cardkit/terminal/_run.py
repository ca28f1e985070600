"""Runs a program's main function, so that a user's mistake never shows a traceback."""

import errno
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

from cardkit._primitives.errors import CardkitError, IllegalMoveError, PluginError
from cardkit.terminal._text import note, tolerate_any_console

FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def run(main: Callable[[], int | None]) -> NoReturn:
    """Call ``main`` and exit with the status that it returns, or 0.

    A cardkit error becomes one line on standard error, with status 2 for bad input and 1 for
    a broken game or bot. The end of input exits with 1, Ctrl-C with 130 and a closed pipe,
    silently, with 141. SIGTERM and SIGHUP are raised as ``KeyboardInterrupt``, and exit with 143
    and 129. Characters that the console lacks are replaced.
    """
    tolerate_any_console()
    with _signals_as_interrupts() as received:
        try:
            status = _status_of(main)
            sys.stdout.flush()
        except KeyboardInterrupt:
            _exit_now(128 + received[0] if received else INTERRUPTED)
        except OSError as error:
            if received:  # the terminal has gone, so tidying up could not print
                _exit_now(128 + received[0])
            status = _after_system_error(error)
    sys.exit(status)


@contextmanager
def _signals_as_interrupts() -> Iterator[list[int]]:
    """Make the first SIGTERM or SIGHUP unwind the program as Ctrl-C does, and list it."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        if not received:
            received.append(number)
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as handlers:
        with suppress(ValueError):  # only the main thread may set them
            for number in numbers:
                if signal.getsignal(number) is signal.SIG_DFL:  # nohup's choice stands
                    handlers.callback(signal.signal, number, signal.signal(number, interrupt))
        yield received


def _after_system_error(error: OSError) -> int:
    """Write out what was printed before the error, report it, and return the exit status."""
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    if isinstance(error, BrokenPipeError) or on_windows:
        return PIPE_CLOSED
    note(f"error: {error}")
    return FAILED


def _status_of(main: Callable[[], int | None]) -> int | str | None:
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"note: {message}")
            return main() or 0
    except SystemExit as request:
        return request.code
    except EOFError:
        note("\nThe input ended before the game did.")
        return FAILED
    except CardkitError as error:
        note(f"error: {error}")
        is_bug = isinstance(error, RuntimeError | PluginError) or type(error) is IllegalMoveError
        return FAILED if is_bug else MISUSED


def _exit_now(status: int) -> NoReturn:
    """Exit after Ctrl-C, without waiting for a thread that is still compiling."""
    import threading

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        note("")
    except OSError:
        os._exit(status)
    if threading.active_count() > 1:
        os._exit(status)
    sys.exit(status)
