"""What can be typed in ``cardkit play`` besides a move."""

from collections.abc import Callable
from contextlib import suppress

from cardkit._bots.seating import named_bots, usual_bot
from cardkit._command.play.hints import Hints, is_patience
from cardkit._command.play.saving import Saver
from cardkit._command.play.table import Table
from cardkit._primitives.errors import ArgumentError, HistoryError
from cardkit._protocol import MOVE_LIMIT

_HELP = {
    "undo": "undo         go back to your last move",
    "redo": "redo         go forward again",
    "hint": "hint [BOT]   get advice; the bots are {bots}",
    "finish": "finish       let {usual} play to the end, if it wins from here",
    "auto": "auto         start or stop having forced moves made for you",
    "save": "save [FILE]  write the game, for --resume or 'cardkit replay'",
    "help": "help         show this",
    "quit": "quit         stop",
}
_TAKE_A_WORD = ("hint", "save")


class _Unwon(Exception):  # noqa: N818 - it is no error
    """The bot did not win."""


class Commands:
    """Each command returns whether the table should be shown again."""

    def __init__(self, table: Table, saver: Saver) -> None:
        self._table, self._saver = table, saver
        self._session, self._screen = table.session, table.screen
        self._hints = Hints(table.session)
        self.has_quit = False
        self.names = [name for name in _HELP if name != "finish" or is_patience(table.session)]

    def usable(self) -> list[str]:
        """Name the commands that can do something now."""
        session, is_on = self._session, bool(self._session.legal_moves())
        can = {"undo": session.can_undo, "redo": session.can_redo}
        can |= {"hint": is_on, "finish": is_on, "auto": is_on}
        return [name for name in self.names if can.get(name, True)]

    def find(self, line: str) -> Callable[[], bool] | None:
        """Return the command that a line gives. A slash tells it from a move of the same name."""
        word, _, rest = line.removeprefix("/").partition(" ")
        if (name := word.lower()) not in _HELP or (rest and name not in _TAKE_A_WORD):
            return None
        if name not in ("undo", "redo", *self.usable()):
            why = "only a patience has it" if name not in self.names else "the game is over"
            return lambda: self._refuse(f"There is no {name} here: {why}.")
        command: Callable[..., bool] = getattr(self, f"_{name}")
        return lambda: command(rest.strip()) if rest else command()

    def _refuse(self, text: str) -> bool:
        self._screen.refuse(text)
        return False

    def _undo(self) -> bool:
        mover = self._session.player
        try:
            move = self._table.undo_until(self._table.needs_person)
        except HistoryError:
            return self._refuse("There is no move of yours to undo.")
        is_own = len(self._table.seats) == 1 or mover == self._session.player
        self._screen.announce(f"Undone: {move}" if is_own else "Undone.", is_typed=True)
        return True

    def _redo(self) -> bool:
        if not self._session.can_redo:
            return self._refuse("There is no move to redo.")
        self._table.move(self._session.redo, is_typed=True)
        while self._session.can_redo and not self._table.needs_person():
            self._table.move(self._session.redo, is_typed=True)
        return True

    def _hint(self, bot: str = "") -> bool:
        try:
            self._screen.show(self._hints.hint(bot))
        except ArgumentError as error:
            self._screen.refuse(f"No hint: {error}.")
        return False

    def _finish(self) -> bool:
        session, bot = self._session, usual_bot(self._session.game)
        with suppress(_Unwon), self._table.all_or_nothing():
            for _ in range(MOVE_LIMIT):
                self._table.move(lambda: session.play_bot(bot))
                if outcome := session.outcome():
                    break
            if outcome and outcome.winners:
                return True
            raise _Unwon
        return self._refuse(f"The bot {bot} does not win from here, so nothing has changed.")

    def _auto(self) -> bool:
        is_on = self._table.auto = not self._table.auto
        self._screen.show(f"Forced moves are {'now' if is_on else 'no longer'} made for you.")
        return True

    def _save(self, path: str = "") -> bool:
        self._saver.save(path)
        return False

    def _help(self) -> bool:
        game, is_on = self._session.game, bool(self._session.legal_moves())
        lines = [_HELP[name] for name in (self.names if is_on else self.usable()) if name != "help"]
        if is_on:
            lines.insert(0, "MOVE         type its number, or enough of it; Enter draws")
        bots = ", ".join(sorted(named_bots(game)))
        self._screen.show("\n".join(lines).format(bots=bots, usual=usual_bot(game)))
        return False

    def _quit(self) -> bool:
        self.has_quit = True
        if self._screen.is_interactive and self._saver.is_behind and self._session.legal_moves():
            with suppress(EOFError):
                answer = self._screen.ask("Save the game first? (y/n) ").lower()
                is_saved = answer in ("y", "yes") and self._saver.save()
                self.has_quit = is_saved or answer in ("n", "no")
        return self.has_quit
