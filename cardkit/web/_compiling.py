"""Compiles a patience's searches in the background, so that the first hint need not."""

import functools
import threading
from concurrent.futures import Future
from contextlib import suppress

from cardkit import Session, Table, load_game, solve


@functools.cache
def compiled(name: str) -> Future[None]:
    """Start compiling for a game, once in a process, and return what says when that is done."""
    done = Future[None]()

    def compile_searches() -> None:
        # A failure would come again when a hint is asked for, and is reported then.
        with suppress(Exception, SystemExit):
            rehearse(name)
        done.set_result(None)

    threading.Thread(target=compile_searches, name=f"compiling {name}").start()
    return done


def rehearse(name: str) -> None:
    """Run each of a game's sources of hints for a moment, if the solver takes the game."""
    session = Session(load_game(name), seed=1)
    solve(session, max_positions=1)
    seat = Table(session).seat(0)
    for source in set(seat.as_dict()["hints"]) - {"solver"}:
        seat.hint(source)
