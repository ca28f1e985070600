"""Printing that no plugin or file can turn into terminal control codes."""

import codecs
import io
import re
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

# Control characters other than the newline, and the marks that reorder text.
_UNSAFE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")


def printable(text: object) -> str:
    r"""Return text with its control characters spelt out, so that it cannot command a terminal.

    >>> print(printable("Ada\x1b[2J"))
    Ada\x1b[2J
    """
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], str(text).expandtabs())


def say(text: object = "") -> None:
    """Print to standard output."""
    print(printable(text))


def note(text: object) -> None:
    """Print to standard error, after whatever standard output is holding."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


def console(stream: TextIO) -> "Console | None":
    """Return rich's console for a stream, or ``None`` if the stream cannot be drawn on.

    A pipe cannot, nor can a dumb terminal. The console has the window's present size.
    """
    if not stream.isatty():
        return None  # without importing rich, which is slow
    from shutil import get_terminal_size

    from rich.console import Console

    width, height = get_terminal_size()  # which, unlike rich's, is sensible where COLUMNS=0
    window = Console(file=stream, width=width, height=height, highlight=False)
    return window if window.is_terminal and not window.is_dumb_terminal else None


def tolerate_any_console() -> None:
    """Make the standard streams survive being closed, and characters that they lack."""
    codecs.register_error("cardkit", _substitute)
    for name, errors in ("stdin", "replace"), ("stdout", "cardkit"), ("stderr", "cardkit"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _substitute(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_PLAIN_SUITS)
    return text.encode("ascii", "backslashreplace").decode(), error.end
