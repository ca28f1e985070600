"""``cardkit replay``."""

from argparse import Namespace
from typing import Any

from cardkit._command.play.seats import saved_seats
from cardkit._command.screen import Screen, seat_names
from cardkit._play.session import Session
from cardkit._primitives.error_text import counted
from cardkit._protocol.options import title
from cardkit.terminal import Parser


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    parser.add_argument("file", metavar="FILE", help="a saved game")
    parser.add_argument("--auto", action="store_true", help="print every move without waiting")


def main(parser: Parser, args: Namespace) -> None:
    """Show each position of a saved game, waiting between them if a person is there."""
    session = Session.load(args.file)
    screen, total = Screen(session.game), len(session.history)
    names = seat_names(saved_seats(session) or [""] * session.game.players)
    screen.show(f"{title(session.game)}: {counted(total, 'move')}")
    while session.can_undo:
        session.undo()
    made = 0
    while True:
        _show_position(screen, session, names)
        if not session.can_redo:
            return
        answer = _wait(screen) if screen.is_interactive and not args.auto else ""
        if answer == "q":
            return
        if answer == "":
            made += 1
            mover = f", {names[session.player]}" if len(names) > 1 else ""
            screen.show(f"\nMove {made} of {total}{mover}: {session.redo()}")
        elif session.can_undo:
            made -= 1
            screen.show(f"\nBack to before move {made + 1}: {session.undo()}")


def _show_position(screen: Screen, session: Session[Any, Any, Any], names: list[str]) -> None:
    seat = session.player if session.legal_moves() else 0
    screen.show(f"\nAs {names[seat]} sees it" if len(names) > 1 else "")
    screen.show_view(session.view(seat))
    if outcome := session.outcome():
        screen.show_outcome(outcome, names)
    elif not session.can_redo:
        screen.show("The save ends here, with the game unfinished.")


def _wait(screen: Screen) -> str:
    """Return "" to go on, "b" to go back or "q" to stop."""
    while True:
        try:
            answer = screen.ask("Enter for the next move, b to go back, q to quit: ").lower()
        except EOFError:
            return "q"
        if answer in ("", "b", "back", "q", "quit"):
            return answer[:1]
