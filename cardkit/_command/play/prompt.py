"""Reads what is typed in ``cardkit play``, and makes the move or gives the command."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardkit._command.play.abbreviations import fitting, several
from cardkit._command.play.commands import Commands
from cardkit._command.play.menu import default_move, entries, numbered
from cardkit._command.play.table import Table
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import IllegalMoveError
from cardkit._protocol.checked_moves import LONGEST_PHRASE, checked, why_refused


def take_a_turn(table: Table, commands: Commands) -> None:
    """Ask until something happens that changes the table.

    A line is tried as a menu number, a whole move, a whole command and then an abbreviation.
    """
    screen, menu = table.screen, numbered(table.session.legal_moves())
    in_question: Sequence[Any] = ()
    while True:
        screen.offer(commands.usable())
        line = screen.ask("Which one? " if in_question else "> ")
        asked, in_question = in_question, ()
        if asked and not line:
            continue
        if not (moves := _named(line, menu)) and (command := commands.find(line)):
            if command():
                return
            continue
        moves = moves or _abbreviated(table, line, asked)
        if len(moves) > 1:
            in_question = moves
            screen.show(f"{len(moves)} moves fit {quoted(line)}:")
            screen.show_menu(entries({n: move for n, move in menu.items() if move in moves}))
            continue
        if moves:
            table.play(moves)
            return
        if len(line) <= LONGEST_PHRASE and (moves := several(line, menu)):
            with suppress(IllegalMoveError):
                table.play(moves)
                return
        screen.refuse(_refusal(table, commands, line, is_several=bool(moves)))


def _named(line: str, menu: dict[str, Any]) -> list[Any]:
    moves = [*menu.values()]
    try:
        return [menu[line] if line in menu else checked(line, moves)]
    except IllegalMoveError:
        return [] if line else default_move(moves)


def _abbreviated(table: Table, line: str, asked: Sequence[Any]) -> list[Any]:
    if len(line) > LONGEST_PHRASE:
        return []
    moves = table.session.legal_moves()
    if found := fitting(line, asked, loosely=True) or fitting(line, moves):
        return found
    # If the game says why that card cannot move, then its move is what was meant.
    is_refused = why_refused(table.session._timeline.state, line)
    return [] if is_refused else fitting(line, moves, loosely=True)


def _refusal(table: Table, commands: Commands, line: str, *, is_several: bool) -> str:
    if not table.session.legal_moves():
        return f"The game is over. Type one of: {', '.join(commands.usable())}."
    meant = [name for name in commands.usable() if line and name.startswith(line.lower())]
    reason = why_refused(table.session._timeline.state, line)
    if is_several:
        reason = reason or "those moves cannot all be made now"
    elif meant:
        reason = reason or f"for {' or '.join(meant)}, type the whole word"
    reason = reason or "type a number from the menu, help or quit"
    return f"{quoted(line)} is not a move here: {reason}."
