"""Finds the line at which a script went another way when its round was played again."""

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from types import FrameType

from cardkit._primitives.errors import RulesError
from cardkit.script._events import Event
from cardkit.script._mistakes import mistake, running_line, waiting_line
from cardkit.script._round import Round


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
