"""Words a mistake in a script, with the line of the script that made it."""

import sys
from pathlib import Path
from types import FrameType
from typing import Any

from cardkit._primitives.errors import RulesError

_OURS = "cardkit.script.", "cardkit.tricks.", "cardkit._", "attr."


def _is_ours(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    return module.startswith(_OURS) or module.partition(".")[0] in sys.stdlib_module_names


def line_at(file: str, number: int) -> str:
    """Name a line of a file."""
    return f"{Path(file).name}, line {number}"


def running_line(frame: FrameType | None = None) -> str:
    """Name the line of the script that has called into the library."""
    frame = frame or sys._getframe(1)
    while frame.f_back and _is_ours(frame):
        frame = frame.f_back
    return line_at(frame.f_code.co_filename, frame.f_lineno)


def waiting_line(rules: Any) -> str:
    """Name the line at which a script waits for an answer."""
    line = ""
    while frame := getattr(rules, "cr_frame", None):
        line = line if _is_ours(frame) else line_at(frame.f_code.co_filename, frame.f_lineno)
        rules = rules.cr_await
    return line


def first_line(method: Any) -> str:
    """Name the line on which a method of a script starts."""
    return line_at(method.__code__.co_filename, method.__code__.co_firstlineno)


def mistake(problem: str, line: str = "") -> RulesError:
    """Return the error for a mistake on that line, or else on the line that is running."""
    return RulesError(f"{line or running_line()}: {problem}")
