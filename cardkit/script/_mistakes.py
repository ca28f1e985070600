"""Words a mistake in a script, with the line of the script that made it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

from cardkit._primitives.errors import RulesError

if TYPE_CHECKING:
    from cardkit.script._events import Event
    from cardkit.script._round import Round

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


def why_it_strayed(
    replay: Callable[[], None], live: Round, log: list[Event] | None, line: str
) -> RulesError:
    """Watch a round that does not repeat its log, and return the error for the line at fault."""
    random_at = list[str]()

    def notice_random(frame: FrameType, event: str, called: object) -> None:
        if event == "c_call" and "random" in type(getattr(called, "__self__", None)).__module__:
            random_at.append(running_line(frame))

    profiler = sys.getprofile()
    sys.setprofile(notice_random)
    try:
        with suppress(Exception):
            replay()
    finally:
        sys.setprofile(profiler)
    if random_at:
        problem = "chance must come from the table: use table.choice, or a place's shuffle"
        return mistake(problem, random_at[0])
    steps = zip_longest(live.log, log or live.log, live.lines or ())
    first = next((at for ours, theirs, at in steps if ours != theirs), None)
    return mistake(
        "this went another way when the round was played again. Keep whatever changes in a "
        "local variable, a Fact or a Place, and nowhere outside the table",
        first or waiting_line(getattr(live, "rules", None)) or line,
    )
