"""The loop of ``cardkit play``: bots move, and people move or give commands."""

import os
import time
from collections.abc import Callable
from typing import Any

from cardkit._command.play.hints import hint
from cardkit._command.play.menu import numbered
from cardkit._command.play.seats import HUMAN
from cardkit._command.save_file import keep
from cardkit._command.screen import Screen, seat_names
from cardkit._play.files import KeptFile
from cardkit._play.session import Session
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import IllegalMoveError, SaveError
from cardkit._protocol import MOVE_LIMIT
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.hooks import HasPublicMoves
from cardkit._protocol.offers import offers
from cardkit._protocol.options import title
from cardkit.terminal._run import FAILED
from cardkit.terminal._text import note

_SAVE_INTERVAL = 0.05  # seconds; moves that bots make faster than this are written together


class PlayLoop:
    """One run of a game, from its deal or its save to its end or ``quit``."""

    def __init__(
        self,
        session: Session[Any, Any, Any],
        seats: list[str],
        file: KeptFile | None,
        *,
        auto: bool,
    ) -> None:
        self.session, self.seats, self.auto = session, seats, auto
        self.names = seat_names(seats)
        self.screen = Screen(session.game)
        self.file = file  # the file that is kept current
        self.last_save = file
        self.is_behind = False  # whether that file lacks the latest move
        self.viewer = seats.index(HUMAN) if HUMAN in seats else None  # whose cards are on show
        self.has_quit = False
        # Each returns whether the table should be shown again.
        self.commands: dict[str, Callable[[], bool]] = {
            "undo": self._undo,
            "redo": self._redo,
            "hint": self._hint,
            "auto": self._auto,
            "save": self._save,
            "help": self._help,
            "quit": self._quit,
        }

    def play(self) -> int:
        """Play, and return the exit status."""
        session, screen = self.session, self.screen
        if self.file and (moved := keep(session, self.file)):
            note(moved)
        number = f", game {session.game_number}" if session.game_number > 1 else ""
        screen.show(f"{title(session.game)}{number}")
        if self.viewer is not None:
            screen.show(f"Type a move or its number, or: {', '.join(self.commands)}.")
        while not self.has_quit:
            try:
                has_paused = self._run_by_itself()
            finally:
                self._keep_current()
            if not has_paused:
                screen.show(f"Stopped: the game is unfinished after {MOVE_LIMIT:,} moves in a row.")
                break
            self._show_table()
            if not (session.legal_moves() or self._offer_second_chance()):
                break
            while not self._obey(screen.ask("> ")):
                pass
            self.is_behind |= not self.has_quit
        return FAILED if self.file and self.is_behind else 0

    def _needs_person(self) -> bool:
        moves = self.session.legal_moves()
        is_a_choice = len(moves) > 1 or (len(moves) == 1 and not self.auto)
        return is_a_choice and self.seats[self.session.player] == HUMAN

    def _run_by_itself(self) -> bool:
        """Make the bots' moves and the automatic ones; say whether they came to an end."""
        session = self.session
        # A move may name a secret card, so other seats' moves are shown only if the game allows.
        is_public = self.viewer is None or (
            offers(game := session.game, HasPublicMoves) and game.public_moves
        )
        next_save = 0.0
        for _ in range(MOVE_LIMIT):
            if self._needs_person() or not (moves := session.legal_moves()):
                return True
            if time.monotonic() > next_save:
                self._keep_current()
                next_save = time.monotonic() + _SAVE_INTERVAL
            seat = session.player
            who = self.seats[seat]
            move = session.play(moves[0]) if who == HUMAN else session.play_bot(who)
            self.is_behind = True
            is_shown = is_public or (who == HUMAN and self.seats.count(HUMAN) == 1)
            self.screen.show(f"{self.names[seat]}: {move if is_shown else 'moved'}")
        return self._needs_person() or not session.legal_moves()

    def _show_table(self) -> None:
        session, screen = self.session, self.screen
        moves = session.legal_moves()
        if moves and session.player != self.viewer:
            self.viewer = session.player
            screen.hand_over(self.names[self.viewer])
        screen.show()
        if moves and len(self.seats) > 1:
            screen.show(f"{self.names[session.player]} to move")
        screen.show_view(session.view(self.viewer or 0))
        screen.show()
        for number, move in numbered(moves).items():
            screen.show(f"{number:>2}. {move}")
        if outcome := session.outcome():
            screen.show_outcome(outcome, self.names)

    def _offer_second_chance(self) -> bool:
        """Stay open after a lost patience, if a person at a terminal could have chosen better."""
        session, outcome = self.session, self.session.outcome()
        if (
            not self.screen.is_interactive
            or self.seats != [HUMAN]
            or not outcome
            or outcome.winners
        ):
            return False
        had_choice = self._undo_until(lambda: len(session.legal_moves()) > 1)
        while session.can_redo:
            session.redo()
        if had_choice:
            self.screen.show("Type undo to try another way, or quit.")
        return had_choice

    def _obey(self, line: str) -> bool:
        """Act on what was typed, and say whether the table should be shown again."""
        moves = self.session.legal_moves()
        menu = numbered(moves) | ({"": moves[0]} if len(moves) == 1 else {})
        try:
            move = menu[line] if line in menu else checked(line, moves)
        except IllegalMoveError:
            return self._command(line)
        self.session.play(move)
        return True

    def _command(self, line: str) -> bool:
        # A slash tells a command from a move of the same name.
        word, _, rest = line.removeprefix("/").partition(" ")
        if word.lower() == "save":
            return self._save(rest.strip().strip("'\""))
        if word.lower() in self.commands and not rest:
            return self.commands[word.lower()]()
        note(f"{quoted(line)} is not a move here: type a number from the menu, help or quit.")
        return False

    def _undo_until(self, is_far_enough: Callable[[], bool]) -> bool:
        """Undo to the last position of that kind; if there is none, stay put."""
        undone = 0
        while self.session.can_undo:
            self.session.undo()
            undone += 1
            if is_far_enough():
                return True
        for _ in range(undone):
            self.session.redo()
        return False

    def _undo(self) -> bool:
        if not (undone := self._undo_until(self._needs_person)):
            note("There is no move of yours to undo.")
        return undone

    def _redo(self) -> bool:
        if not self.session.can_redo:
            note("There is no move to redo.")
            return False
        self.session.redo()
        while self.session.can_redo and not self._needs_person():
            self.session.redo()
        return True

    def _hint(self) -> bool:
        self.screen.show(hint(self.session))
        return False

    def _auto(self) -> bool:
        self.auto = not self.auto
        self.screen.show(f"Forced moves are {'now' if self.auto else 'no longer'} made for you.")
        return True

    def _save(self, path: str = "") -> bool:
        if file := self._named(path) if path or not self.last_save else self.last_save:
            if self._write(file):
                self.last_save, self.is_behind = file, False
                self.screen.show(f"Saved to {file.path}.")
        else:
            self.screen.show("Not saved.")
        return False

    def _named(self, path: str) -> KeptFile | None:
        """Return the file that the player names, unless they would rather not replace it."""
        if not (path := path or self.screen.ask("File name: ")):
            return None
        path = os.path.expanduser(path)  # noqa: PTH111 - Path raises on an unknown ~name
        for file in self.file, self.last_save:
            if file and os.path.realpath(file.path) == os.path.realpath(path):
                return file
        if not os.path.lexists(path):
            return KeptFile(path)
        if self.screen.ask(f"{path} exists. Replace it? (y/n) ").lower() in ("y", "yes"):
            return KeptFile(path, may_replace=True)
        return None

    def _keep_current(self) -> None:
        if self.file and self.is_behind and self._write(self.file):
            self.is_behind = False

    def _write(self, file: KeptFile) -> bool:
        """Save, or say why not. The game goes on either way, so that nothing is lost."""
        try:
            if moved := keep(self.session, file):
                note(moved)
        except SaveError as error:
            note(f"error: {error}")
            return False
        return True

    def _help(self) -> bool:
        self.screen.show(
            "NUMBER or MOVE  make that move; Enter makes a forced one\n"
            "undo, redo      go back to your last move, or forward again\n"
            "hint            ask the solver, which looks at the hidden cards\n"
            "auto            start or stop having forced moves made for you\n"
            "save [FILE]     write the game, for --resume or 'cardkit replay'\n"
            "quit            stop"
        )
        return False

    def _quit(self) -> bool:
        self.has_quit = True
        return True
