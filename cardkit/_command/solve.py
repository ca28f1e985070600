"""``cardkit solve``."""

import json
from argparse import Namespace
from contextlib import suppress
from functools import partial
from typing import Any

from cardkit._command.kept_file import KeptFile, check_new_file, resumed
from cardkit._command.run_report import report
from cardkit._command.screen import Screen
from cardkit._command.shared_flags import (
    DECK_FLAGS,
    add_board_flag,
    add_game_flags,
    add_run_flags,
    chosen_game,
    chosen_start,
    refuse,
    seconds,
)
from cardkit._measure.winnability import winnability
from cardkit._play.session import Session
from cardkit._play.views import text_of
from cardkit._primitives.errors import BoardError
from cardkit._protocol.options import options_of
from cardkit._solve.limits import MAX_POSITIONS
from cardkit._solve.solve import Solution, check_solvable, solve
from cardkit.terminal import Parser, Progress
from cardkit.terminal._arguments import number
from cardkit.terminal._text import note, say


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add_game_flags(parser, optional=True)
    add_board_flag(parser)
    add = parser.add_argument
    add("--resume", metavar="FILE", help="solve a saved game from where it stands")
    add("--games", type=number(1), metavar="N", help="measure winnability over this many deals")
    add("--max-positions", type=number(1), metavar="N", help="give a deal up after this many")
    add("--max-seconds", type=seconds, metavar="S", help="give a deal up after this long")
    add("--shortest", action="store_true", help="spend the limits on finding a shorter win")
    add("--save", metavar="FILE", help="write the solution to this new file, for 'cardkit replay'")
    add_run_flags(parser)


def main(parser: Parser, args: Namespace) -> None:
    """Solve one deal, or many."""
    args.max_positions = args.max_positions or MAX_POSITIONS
    if args.games is None:
        _solve_one(args, _session(parser, args))
        return
    one_deal = [*DECK_FLAGS, "--board-file", "--resume", "--save", "--shortest"]
    refuse(parser, args, one_deal, "is for a single deal, so it cannot go with --games")
    game = chosen_game(parser, args)
    check_solvable(game, args.max_positions, args.max_seconds)
    report(parser, args, game, partial(winnability, game, **_limits(args)))


def _limits(args: Namespace) -> dict[str, Any]:
    return {"max_positions": args.max_positions, "max_seconds": args.max_seconds}


def _session(parser: Parser, args: Namespace) -> Session[Any, Any, Any]:
    """Return the position that the flags ask to have solved."""
    if args.save is not None:
        check_new_file(parser, args.save)
    if args.resume is not None:
        return resumed(parser, args)[0]
    game = chosen_game(parser, args)
    check_solvable(game, args.max_positions, args.max_seconds)
    start = chosen_start(parser, args, game)
    # A given deck needs no seed, but a deal may still draw chance: keep that repeatable.
    seed = args.seed or 0 if start.keys() - {"first_cards"} else parser.chosen_seed(args)
    return Session(game, seed=seed, game_number=args.game_number or 1, **start)


def _solve_one(args: Namespace, session: Session[Any, Any, Any]) -> None:
    with Progress(args.max_positions, unit="positions") as bar:
        solution = solve(session, **_limits(args), progress=bar.update, shortest=args.shortest)
    table, board = session.view(0), None
    if args.board_file or args.resume:  # the deck alone would not say what was solved
        with suppress(BoardError):
            board = session.as_board()
    for move in solution.moves:
        session.play(move)
    try:
        if args.save is not None:  # first, since whoever reads the output may stop early
            _save(session, KeptFile(args.save), solution)
    finally:  # a solution that could not be saved is still shown, before the error
        if args.json:
            print(_as_json(session, solution, board))
        else:
            say(solution)
            if solution and args.shortest and not solution.is_shortest:
                say("This is the shortest win that was found, but a shorter one may exist.")
            for place, move in enumerate(solution.moves, 1):
                say(f"{place:3}. {move}")
            say("\nThe table that was searched:")
            Screen(session.game).show(text_of(table))


def _save(session: Session[Any, Any, Any], file: KeptFile, solution: Solution[Any]) -> None:
    if moved := file.write(session.to_json()):
        note(moved)
    if not solution:
        note(f"There is no solution to save, so {file.path} holds the game unsolved.")


def _as_json(session: Session[Any, Any, Any], solution: Solution[Any], board: str | None) -> str:
    fields = {
        "verdict": solution.verdict,
        "moves": list(map(str, solution.moves)),
        "positions": solution.positions,
        "limit": solution.limit,
        "is_shortest": solution.is_shortest,
        "game": session.game.name,
        "options": options_of(session.game),
        "seed": session.seed,
        "game_number": session.game_number,
        "deck": list(map(str, session.deck)),
    }
    return json.dumps(fields | ({"board": board} if board else {}), default=str)
