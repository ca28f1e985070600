"""Watches a long run: a progress bar, then its result, whole or partial."""

import json
from collections.abc import Callable
from operator import attrgetter
from typing import Protocol, TypeVar

from cardkit.terminal import Progress
from cardkit.terminal._text import note, say


class _Result(Protocol):
    def to_json(self) -> str: ...


R = TypeVar("R", bound=_Result)


def report(
    start: Callable[[Callable[[R], None]], R],
    games: int,
    as_json: bool,
    done: Callable[[R], int] = attrgetter("games"),
) -> None:
    """Start a run with a progress callback, and print what it has counted when it stops."""
    latest: list[R] = []

    def watch(result: R) -> None:
        latest[:] = [result]
        bar.update(done(result))

    try:
        with Progress(games) as bar:
            start(watch)
    except KeyboardInterrupt:
        if latest:
            _show(latest[0], done(latest[0]), games, as_json)
        else:
            note("Interrupted before any game had finished.")
        raise
    _show(latest[0], done(latest[0]), games, as_json)


def _show(result: _Result, done: int, games: int, as_json: bool) -> None:
    if as_json:
        print(json.dumps(json.loads(result.to_json()) | {"partial": done < games}))
        return
    if done < games:
        say(f"Interrupted: partial results, for {done:,} of {games:,} games")
    say(result)
