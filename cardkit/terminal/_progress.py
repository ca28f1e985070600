"""A progress bar for long runs."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING, Self

from cardkit.terminal._text import console

if TYPE_CHECKING:
    import rich.console
    import rich.progress

_DELAY = 0.5  # seconds; a shorter run never loads rich
_INTERVAL = 0.1


class Progress:
    """A bar with the time left, to use in a ``with`` block.

    It is drawn on standard error, only on a terminal, and only once the run has lasted half a
    second. It is wiped when the block ends. ``unit`` names what is counted.
    """

    def __init__(self, total: int, *, hidden: bool = False, unit: str = "") -> None:
        self._total, self._unit = total, f" {unit}".rstrip()
        self._is_shown = not hidden
        self._next_draw = time.monotonic() + _DELAY
        self._bar: rich.progress.Progress | None = None

    def update(self, done: int) -> None:
        """Say how much of the total is done."""
        if self._is_shown and (now := time.monotonic()) >= self._next_draw:
            self._next_draw = now + _INTERVAL
            if self._bar is None:
                if (window := console(sys.stderr)) is None:
                    self._is_shown = False
                    return
                self._bar = _new_bar(window)
                self._bar.add_task(self._unit, total=self._total, completed=done)
                self._bar.start()
            self._bar.update(self._bar.task_ids[0], completed=done, refresh=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.stop()


def _new_bar(window: rich.console.Console) -> rich.progress.Progress:
    from rich import progress

    return progress.Progress(
        progress.BarColumn(bar_width=30),
        progress.TaskProgressColumn(),
        "{task.completed:,} of {task.total:,}{task.description},",
        progress.TimeRemainingColumn(),
        "left",
        console=window,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
