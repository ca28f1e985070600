"""Watches a long run: a progress bar, then its result, whole or partial."""

import json
from collections.abc import Callable
from typing import Protocol, TypeVar

from cardkit.terminal import Progress
from cardkit.terminal._text import note, say


class _Result(Protocol):
    @property
    def games(self) -> int: ...
    def to_json(self) -> str: ...


R = TypeVar("R", bound=_Result)


def report(start: Callable[[Callable[[R], None]], R], games: int, as_json: bool) -> None:
    """Start a run with a progress callback, and print what it has counted when it stops."""
    latest: list[R] = []

    def watch(result: R) -> None:
        latest[:] = [result]
        bar.update(result.games)

    try:
        with Progress(games) as bar:
            start(watch)
    except KeyboardInterrupt:
        if latest:
            _show(latest[0], games, as_json)
        else:
            note("Interrupted before any game had finished.")
        raise
    _show(latest[0], games, as_json)


def _show(result: _Result, games: int, as_json: bool) -> None:
    if as_json:
        print(json.dumps(json.loads(result.to_json()) | {"partial": result.games < games}))
        return
    if result.games < games:
        say(f"Interrupted: partial results, for {result.games:,} of {games:,} games")
    say(result)
