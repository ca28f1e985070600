"""``cardkit play``: sets up the table that the flags ask for, and runs it to its end.

This package is an app like anyone's: it knows the game through cardkit's public names alone.
"""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from typing import Any

from cardkit import ArgumentError, Session, Table, solve, winnable_deal
from cardkit._command.faults import is_a_fault
from cardkit._command.kept_file import KeptFile, check_new_file, resumed
from cardkit._command.play.commands import Commands
from cardkit._command.play.prompt import take_a_turn
from cardkit._command.play.sitting import Sitting
from cardkit._command.shared_flags import (
    add_board_flag,
    add_game_flags,
    chosen_game,
    chosen_start,
    refuse,
)
from cardkit.terminal import Parser


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add_game_flags(parser, optional=True)
    add_board_flag(parser)
    add = parser.add_argument
    add(
        "--seat",
        action="append",
        metavar="WHO",
        help="'human' or a bot's name, once for each seat in order; the last fills any seats "
        "left (default: human, then the game's usual bot)",
    )
    add("--name", action="append", default=[], help="a player's name, once for each seat in order")
    add("--auto", action="store_true", help="make every forced move without asking")
    add("--no-safe-moves", action="store_true", help="do not put safe cards up without asking")
    add("--winnable", action="store_true", help="deal only a game that is proved winnable")
    add("--save", metavar="FILE", help="keep this new file current after every move")
    add("--resume", metavar="FILE", help="carry on with a saved game, and keep its file current")


def main(parser: Parser, args: Namespace) -> int:
    """Deal or resume a game, and play until it ends or the player quits."""
    file = None
    if args.save is not None and not _is_same_file(args.save, args.resume):
        check_new_file(parser, args.save)
        file = KeptFile(args.save)
    if args.resume is not None:
        refuse(parser, args, ["--winnable"], "is for a new game, so it cannot go with --resume")
        session, own_file = resumed(parser, args)
        file = file or own_file
    else:
        session = _dealt(parser, args)
    table = _seated(parser, args, session)
    sitting = Sitting(table, file, args.game if args.game not in (None, session.game.name) else "")
    table.forced_moves = args.auto
    table.safe_moves = sitting.screen.is_interactive and not args.no_safe_moves
    commands = Commands(sitting, winnable=args.winnable)
    sitting.saver.start()
    with sitting.screen:
        sitting.show_title(commands.in_sight)
        try:
            while not commands.has_quit and sitting.play_until_asked():
                take_a_turn(sitting, commands)
        except Exception as error:
            if is_a_fault(error):
                commands.offer_to_save_after_a_fault()
            raise
    if sitting.is_shared and not sitting.is_on and (seed := sitting.table.session.seed) is not None:
        print(f"Seed: {seed}", file=sys.stderr)
    return int(file is not None and sitting.saver.is_behind)


def _seated(
    parser: Parser, args: Namespace, session: Session[Any, Any, Any]
) -> Table[Any, Any, Any]:
    table = Table(session, args.seat)
    if len(args.name) > len(table.seats):
        parser.error(f"--name: there are {len(args.name)} names, but seats for {len(table.seats)}")
    for names in [""] * len(args.name), args.name:  # so that two people can swap stored names
        for seat, name in enumerate(names):
            try:
                table.rename(seat, name)
            except ArgumentError as error:
                parser.error(f"--name: {error}")
    return table


def _is_same_file(path: str, other: str | None) -> bool:
    return other is not None and os.path.realpath(path) == os.path.realpath(other)


def _dealt(parser: Parser, args: Namespace) -> Session[Any, Any, Any]:
    game = chosen_game(parser, args)
    start, number = chosen_start(parser, args, game), args.game_number or 1
    # Try the seats and the solver now, so that a mistake is the only thing that is printed.
    trial = _seated(parser, args, Session(game, seed=0, **start))
    if args.winnable:
        solve(trial.session, max_positions=1)
    if args.board_file == "-":
        _read_from_terminal()
    # Where people play each other, the session draws a long seed, which is told at the end.
    seed = args.seed if trial.seats.count("human") > 1 else parser.chosen_seed(args)
    is_given = bool(start.keys() - {"first_cards"})
    if args.winnable and not is_given:
        if session := winnable_deal(game, seed=seed, first_game=number, **start):
            return session
        parser.exit(1, "--winnable: gave up, since no deal that was tried was proved winnable\n")
    session = Session(game, seed=seed, game_number=number, **start)
    if args.winnable and not (solution := solve(session)):
        parser.exit(1, f"--winnable: this deal is {solution}\n")
    if is_given:  # the seed did not choose these cards, so it should not be in the title
        session.tags["deal"] = f"deal {args.ms_deal}" if args.ms_deal else "given deal"
    return session


def _read_from_terminal() -> None:
    """Take the player's moves from the terminal, now that the board has used up standard input."""
    if sys.stdout.isatty():
        with suppress(OSError):
            terminal = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDONLY)
            os.dup2(terminal, sys.stdin.fileno())
            os.close(terminal)
