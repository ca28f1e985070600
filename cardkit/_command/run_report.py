"""Starts the long run that the flags ask for, and prints its result, whole or partial."""

import json
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from cardkit._command.shared_flags import chosen_start
from cardkit._protocol import AnyGame
from cardkit.terminal import Parser, Progress
from cardkit.terminal._text import note, say


def report(
    parser: Parser, args: Namespace, game: AnyGame, run: Callable[..., Any], count: str = "games"
) -> None:
    """Call ``run`` with the number of games and the keywords that every run takes.

    ``count`` is the attribute of its result that says how many games that covers.
    """
    start, latest = chosen_start(parser, args, game), list[Any]()
    start |= {"seed": parser.chosen_seed(args), "first_game": args.game_number or 1}

    def watch(result: Any) -> None:
        latest[:] = [result]
        bar.update(getattr(result, count))

    try:
        with Progress(args.games) as bar:
            run(args.games, **start, workers=args.workers or "auto", progress=watch)
    except KeyboardInterrupt:
        if latest:
            _show(latest[0], getattr(latest[0], count), args)
        else:
            note("Interrupted before any game had finished.")
        raise
    _show(latest[0], args.games, args)


def _show(result: Any, done: int, args: Namespace) -> None:
    if args.json:
        print(json.dumps(json.loads(result.to_json()) | {"partial": done < args.games}))
        return
    if done < args.games:
        say(f"Interrupted: partial results, for {done:,} of {args.games:,} games")
    say(result)
