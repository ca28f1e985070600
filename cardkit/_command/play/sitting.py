"""A table on a screen: runs the bots, passes on the news, and shows each person their seat."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardkit import ArgumentError, IllegalMoveError, Seat, SeatData, Session, Table, describe
from cardkit._command.kept_file import KeptFile
from cardkit._command.play.menu import Menu
from cardkit._command.play.saving import Saver
from cardkit._command.screen import screen_for

_MOST_IN_A_ROW = 10_000  # moves that no person chose
_SAVE_INTERVAL = 0.05  # seconds; moves that bots make faster than this are written together


class Sitting:
    """The people at one terminal, and the table that they are playing at."""

    def __init__(self, table: Table[Any, Any, Any], file: KeptFile | None, game_file: str) -> None:
        self.about = describe(table.session.game)
        self._people = [seat for seat, who in enumerate(table.seats) if who == "human"]
        self.is_shared = len(self._people) > 1  # if so, the seed is a secret until the end
        self._viewer = self._people[0] if self._people else 0  # whose cards are on show
        self.screen = screen_for(table, will_ask=bool(self._people))
        self.saver = Saver(table, self.screen, file, game_file)
        self.table = table
        self.forget_news()

    @property
    def seat(self) -> Seat[Any, Any]:
        """The seat of the person who has the terminal."""
        return self.table.seat(self._viewer)

    @property
    def is_on(self) -> bool:
        """Whether play goes on."""
        return self.seat.to_move is not None

    def menu(self) -> Menu:
        """Return the moves to offer. A pipe gets no early ones, so a script's numbers hold."""
        return Menu(self.seat.as_dict(), with_early=self.screen.is_interactive)

    def change_game(self, session: Session[Any, Any, Any]) -> None:
        """Start on another deal, with the same players and settings."""
        old, self.table = self.table, Table(session, self.table.seats)
        self.table.safe_moves, self.table.forced_moves = old.safe_moves, old.forced_moves
        for seat, name in enumerate(old.names):
            with suppress(ArgumentError):  # two seats of an old table may share a name
                self.table.rename(seat, name)
        self.forget_news()
        self.show_title()
        self.saver.change_table(self.table)

    def forget_news(self) -> None:
        """Count everyone as having heard of every move so far."""
        self._heard = dict.fromkeys(self._people or [0], self.seat.made)
        self._typed: set[str] = set()  # news that would only repeat what a person typed
        self._watched = self.seat.made  # the last move whose moments have been gathered
        self._moments: dict[int, list[Any]] = {person: [] for person in self._people}  # unshown

    def play(self, text: str) -> None:
        """Make the move that a person typed, which may be one that is only offered early."""
        try:
            self._typed.add(f"You: {self.seat.play(text)}")
        except IllegalMoveError as refusal:
            if not self.seat.early_moves():
                raise
            try:
                self.seat.choose(text)
            except IllegalMoveError as error:
                # The reason should be about the moves that the menu shows.
                raise (error if self.screen.is_interactive else refusal) from None
            if chosen := self.seat.as_dict()["chosen"]:  # the others get the terminal only after it
                self.seat.play(chosen)

    def show_title(self, commands: Sequence[str] = ()) -> None:
        """Name the game and its deal, and any commands that can be typed."""
        session, name = self.table.session, self.about["title"]
        number = f", game {session.game_number}" if session.game_number > 1 else ""
        seed = "" if session.seed is None or self.is_shared else f"seed {session.seed}"
        deal = session.tags.get("deal") or seed
        self.screen.title(number, brief=f"{name}, {deal}{number}" if deal else f"{name}{number}")
        if commands and self._people and self.is_on:
            self.screen.show(f"Type a move or its number, or: {', '.join(commands)}.")

    def play_until_asked(self) -> bool:
        """Make the moves that need no person, and show the table. Say whether to ask for a line."""
        try:
            has_paused = self._advance()
        finally:
            self.saver.keep_current()
        if not has_paused:
            self.screen.show(
                f"Stopped: the game is unfinished after {_MOST_IN_A_ROW:,} moves in a row."
            )
            return False
        self._show_table()
        if self.is_on:
            return True
        if has_second_chance := self._has_second_chance():
            self.screen.show(
                "Type undo to try another way, review to see where it was lost, new or quit."
            )
        return has_second_chance

    def _advance(self) -> bool:
        next_save = 0.0
        for _ in range(_MOST_IN_A_ROW):
            has_moments = self._gather_moments()
            if has_moments or time.monotonic() > next_save:  # a moment may be held for long
                self.saver.keep_current()
                next_save = time.monotonic() + _SAVE_INTERVAL
            # People who share the screen get news only with their table.
            if has_moments or not self.is_shared:
                self._tell()
            if not self.table.advance(1):
                return True
        self._tell()
        return not self.is_on

    def _gather_moments(self) -> bool:
        """Keep each person's moments of a new move, and say whether the viewer has any."""
        if self._watched != self.seat.made:
            self._watched = self.seat.made
            for person, moments in self._moments.items():
                moments += self.table.seat(person).scene().as_dict()["moments"]
        return bool(self._moments.get(self._viewer))

    def _tell(self) -> None:
        """Give the viewer the news that they have not heard, and then any moments."""
        since, moments = self._heard[self._viewer], self._moments.get(self._viewer, [])
        # If only bots play, nothing need be kept from whoever watches.
        for line in self.seat.news(since) if self._people else self.table.news(since, secrets=True):
            self.screen.announce(line, is_typed=line in self._typed)
            self._typed.discard(line)
        self._heard[self._viewer] = self.seat.made
        while moments:
            moment = moments.pop(0)
            self.screen.show_moment(moment, moment["text"], wait=moment["wait"])

    def _show_table(self) -> None:
        table, screen, to_move = self.table, self.screen, self.seat.to_move
        if to_move is not None and to_move != self._viewer:
            self._viewer = to_move
            screen.hand_over(self._name(to_move))
        self._tell()
        seen, menu = self.seat.as_dict(), self.menu()
        screen.show_table(
            self.seat, self._heading(seen), menu.entries(shows_enter=screen.is_interactive)
        )
        if seen["outcome"]:
            screen.show_outcome(
                seen["outcome"]["text"] if len(self._people) == 1 else table.ending()
            )
        elif seen["hopeless"]:
            screen.show(f"{seen['hopeless']} Type undo, review or new.")

    def _heading(self, seen: SeatData) -> str:
        """Say whose turn it is. Name their partners too, unless the table seats them opposite."""
        if seen["to_move"] is None or len(seen["seats"]) == 1:
            return ""
        heading = f"{self._name(self._viewer)} to move" if self.is_shared else "Your turn"
        side = next((side for side in seen["teams"] or () if self._viewer in side), ())
        partners = [self._name(seat) for seat in side if seat != self._viewer]
        if partners and not any(pile["role"] for pile in seen["piles"]):
            return f"{heading}, with {' and '.join(partners)} as partner"
        return heading if self.is_shared or not seen["prompt"] else ""

    def _name(self, seat: int) -> str:
        return self.table.names[seat] or f"Seat {seat}"

    def _has_second_chance(self) -> bool:
        """Say whether a person at a terminal has lost a patience in which they had a choice."""
        table, outcome = self.table, self.seat.as_dict()["outcome"]
        is_lost = self._people and self.about["is_patience"] and outcome and not outcome["winners"]
        was_forced, table.forced_moves = table.forced_moves, True  # so only a real choice counts
        had_a_choice = bool(is_lost) and self.screen.is_interactive and table.can_undo
        table.forced_moves = was_forced
        return had_a_choice
