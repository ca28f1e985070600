"""``cardkit replay``."""

from argparse import Namespace
from contextlib import suppress
from typing import Any

from cardkit._command.kept_file import KeptFile
from cardkit._command.screen import Screen, screen_for
from cardkit._primitives.error_text import counted
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol.hooks import HasAnnouncements
from cardkit._protocol.offers import offers, title_of
from cardkit._solve.review import review
from cardkit._table.news import HUMAN, seat_name
from cardkit._table.record import stored_seats
from cardkit._table.table import Table
from cardkit.terminal import Parser, Progress
from cardkit.terminal._text import say


def add_flags(parser: Parser) -> None:
    """Add this subcommand's flags."""
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", help="the game's own file, if it is not installed")
    add("file", metavar="FILE", help="a saved game")
    add("--auto", action="store_true", help="print every move without waiting")
    add("--review", action="store_true", help="say where a patience was lost, instead")


def main(parser: Parser, args: Namespace) -> None:
    """Show each position of a saved game, waiting between them if a person is there."""
    session = KeptFile(args.file).open(parser, args.game, args.file)
    if args.review:
        with Progress(100, unit="percent") as bar:
            found = review(session, progress=lambda share: bar.update(round(100 * share)))
        say(found)
        return
    total, seats = len(session.history), stored_seats(session) or [""] * session.game.players
    table = Table(session, [HUMAN])  # no bot will move, so none need be installed
    movers = [name or seat_name(seats, seat) for seat, name in enumerate(table.names)]
    for seat, name in enumerate(table.names):
        with suppress(ArgumentError):  # two seats of an old table may share a name
            table.rename(seat, name or f"Seat {seat}")
    ending = table.ending()  # now, since rewinding takes back a resignation
    table.rewind()
    with screen_for(table, will_ask=not args.auto) as screen:
        screen.title(f": {counted(total, 'move')}", brief=title_of(session.game))
        is_forward = False
        while True:
            _show_position(screen, table, with_moments=is_forward)
            if (made := table.seat(0).made) == total:
                screen.show_outcome(ending or "The save ends here, with the game unfinished.")
                return
            answer = _wait(screen) if screen.waits else ""
            if answer == "q":
                return
            if is_forward := answer == "":
                screen.announce(f"\nMove {made + 1} of {total}{_next_move(table, movers)}")
            elif made:
                screen.announce(f"\nBack to before move {made}: {session.undo()}")


def _next_move(table: Table[Any, Any, Any], movers: list[str]) -> str:
    """Make the next move, and name it even if it was a secret. Add any words that the game has."""
    session, made = table.session, table.seat(0).made
    mover, move = session.player, session.redo()
    who = f", {movers[mover]}" if len(movers) > 1 else ""
    told = table.news(made) if offers(session.state, HasAnnouncements[Any]) else []
    return "\n".join([f"{who}: {move}", *told])


def _show_position(screen: Screen, table: Table[Any, Any, Any], *, with_moments: bool) -> None:
    seat = table.seat(table.seat(0).to_move or 0)
    for moment in seat.scene().as_dict()["moments"] if with_moments else ():
        screen.show_moment(moment, moment["text"], wait=moment["wait"])
    screen.show_table(seat, f"As {table.names[seat.number]} sees it" if table.seats[1:] else "")


def _wait(screen: Screen) -> str:
    """Return "" to go on, "b" to go back or "q" to stop."""
    while True:
        try:
            answer = screen.ask("Enter for the next move, b to go back, q to quit: ").lower()
        except EOFError:
            return "q"
        if answer in ("", "b", "back", "q", "quit"):
            return answer[:1]
