"""Runs a program's main function, so that a user's mistake never shows a traceback."""

import os
import signal
import sys
import warnings
from collections.abc import Callable
from typing import NoReturn

from cardkit._primitives.errors import CardkitError, IllegalMoveError, PluginError
from cardkit.terminal._text import note, tolerate_any_console

FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def run(main: Callable[[], int | None]) -> NoReturn:
    """Call ``main`` and exit with the status that it returns, or 0.

    A cardkit error becomes one line on standard error, with status 2 for bad input and 1 for
    a broken game or bot. The end of input exits with 1, Ctrl-C with 130 and a closed pipe,
    silently, with 141. Characters that the console lacks are replaced.
    """
    tolerate_any_console()
    try:
        status = _status_of(main)
        sys.stdout.flush()
    except KeyboardInterrupt:
        _exit_now()
    except OSError as error:
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = PIPE_CLOSED if isinstance(error, BrokenPipeError) else FAILED
        if status == FAILED:
            note(f"error: {error}")
    sys.exit(status)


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


def _exit_now() -> NoReturn:
    """Exit after Ctrl-C, without waiting for a thread that is still compiling."""
    import threading

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        note("")
    except OSError:
        os._exit(INTERRUPTED)
    if threading.active_count() > 1:
        os._exit(INTERRUPTED)
    sys.exit(INTERRUPTED)
