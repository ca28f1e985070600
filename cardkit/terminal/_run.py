"""Runs a program's main function, so that a user's mistake never shows a traceback."""

import _thread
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
_TIME_TO_RETURN = 0.05  # seconds, in which a callback that dropped an interrupt will have ended


def run(main: Callable[[], int | None]) -> NoReturn:
    """Call ``main`` and exit with the status that it returns, or 0.

    A cardkit error becomes one line on standard error, with status 2 for bad input and 1 for
    a broken game or bot. Any notes on the error are printed before it. The end of input exits
    with 1, Ctrl-C with 130 and a closed pipe, silently, with 141. SIGTERM and SIGHUP are raised as
    ``KeyboardInterrupt``, and exit with 143 and 129. Characters that the console lacks are
    replaced.
    """
    tolerate_any_console()
    with _signals_as_interrupts() as received, _lost_interrupts_repeated(received) as lost:
        try:
            status = _status_of(main, lost)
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


@contextmanager
def _lost_interrupts_repeated(received: list[int]) -> Iterator[list[BaseException]]:
    """List each interrupt that Python would print and then drop, and raise it again.

    That happens to one that lands in a callback, and imports and Numba's compiler run many.
    """
    lost: list[BaseException] = []
    hooks = sys.unraisablehook, sys.excepthook  # C extensions report through the second

    def is_repeated(error: BaseException | None) -> bool:
        if isinstance(error, KeyboardInterrupt):
            import threading

            lost.append(error)
            number = received.pop() if received else signal.SIGINT
            threading.Timer(_TIME_TO_RETURN, _thread.interrupt_main, [number]).start()
        return isinstance(error, KeyboardInterrupt)

    sys.unraisablehook = lambda report: is_repeated(report.exc_value) or hooks[0](report)
    sys.excepthook = lambda *report: is_repeated(report[1]) or hooks[1](*report)
    try:
        yield lost
    finally:
        sys.unraisablehook, sys.excepthook = hooks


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


@contextmanager
def _garbled_interrupts_restored(lost: list[BaseException]) -> Iterator[None]:
    """Raise the interrupt in place of an error that it caused, as it does in compiled code."""
    try:
        yield
    except Exception as error:
        cause: BaseException | None = error
        while cause is not None and not isinstance(cause, KeyboardInterrupt):
            cause = cause.__cause__
        if lost or cause is not None:
            raise KeyboardInterrupt from None
        raise


def _status_of(main: Callable[[], int | None], lost: list[BaseException]) -> int | str | None:
    try:
        with warnings.catch_warnings(), _garbled_interrupts_restored(lost):
            warnings.showwarning = lambda message, *_, **__: note(f"note: {message}")
            return main() or 0
    except SystemExit as request:
        return request.code
    except EOFError:
        note("\nThe input ended before the game did.")
        return FAILED
    except CardkitError as error:
        note("\n".join([*getattr(error, "__notes__", ()), f"error: {error}"]))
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
