"""A game with people and bots in its seats."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, Generic

from cardkit._bots.turn import Bot
from cardkit._play.session import Session
from cardkit._primitives.cards import C
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError, HistoryError, IllegalMoveError
from cardkit._protocol import MOVE_LIMIT, M, OpaqueCard, OpaqueMove, V
from cardkit._table import advancing
from cardkit._table.faults import games_own_code
from cardkit._table.hints import is_patience
from cardkit._table.onlooker import public_data
from cardkit._table.players import checked_name, checked_player, seated
from cardkit._table.record import restore, restored_seats, tags_of
from cardkit._table.requests import refuse
from cardkit._table.seat import Seat
from cardkit._table.seat_data import outcome_data
from cardkit._table.table_state import Stop, TableState


class Table(Generic[C, M, V]):
    """A game with a person or a bot in each seat, ready to be put into an app.

    The table knows everything, so keep it to yourself, and give each person their `Seat`.
    Threads may share a table and its seats.

    Args:
        session: The game to play, new or under way.
        seats: Who sits in each seat, in order: ``"human"``, a bot's name or a `Bot`. The last one
            given fills any seats that are left. By default a person has seat 0, any partner is
            the game's expert, and its usual bot has the other seats. A session that a table has
            stored keeps its seats.

    >>> from cardkit import Session, load_game
    >>> table = Table(Session(load_game("hearts"), seed=1), ["careful", "human", "careful"])
    >>> table.advance()  # seat 0 passes its three cards
    3
    >>> print(table.seat(1).play("ah"))
    pass AH
    """

    def __init__(
        self, session: Session[C, M, V], seats: Sequence[str | Bot[M, V]] | None = None
    ) -> None:
        if not isinstance(session, Session):
            raise ArgumentError(
                f"a table needs a Session, as in Table(Session(game)), not {quoted(session)}"
            )
        self._state = TableState(session, seated(session.game, seats or restored_seats(session)))
        self._session, self._timeline = session, self._state.timeline
        restore(self._state)

    @property
    def session(self) -> Session[C, M, V]:
        """The game itself, with every hidden card and the seed."""
        return self._session

    @property
    def seats(self) -> tuple[str, ...]:
        """Who sits in each seat: ``"human"``, or a bot's name."""
        return tuple(self._state.company.seats)

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or ``""`` for one who has none. See `rename`."""
        return self._state.names

    @property
    def revision(self) -> int:
        """A number that rises with every move, undo, redo and early choice. See `Seat.play`."""
        return self._state.revision()

    @property
    def can_undo(self) -> bool:
        """Whether a person has made a move that `undo` can take back."""
        with self._timeline.lock:
            return self._state.can_undo()

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move that `redo` can make again."""
        return self._session.can_redo

    @property
    def safe_moves(self) -> bool:
        """Whether `advance` also makes the moves that can never hurt a person.

        A game marks them, such as putting up an ace, with `Scene.safe_move`. This starts as false.
        """
        return "safe_moves" in self._state.switches

    @safe_moves.setter
    def safe_moves(self, is_on: bool) -> None:
        self._state.switch("safe_moves", is_on)

    @property
    def forced_moves(self) -> bool:
        """Whether `advance` also moves for a person who has one legal move. This starts as false.

        It is for a person alone with bots, since others would see that there was no choice.
        """
        return "forced_moves" in self._state.switches

    @forced_moves.setter
    def forced_moves(self, is_on: bool) -> None:
        self._state.switch("forced_moves", is_on)

    def seat(self, number: int, /) -> Seat[M, V]:
        """Return the seat with that number, counted from 0."""
        return Seat(self._state, whole_number("seat", number, 0, len(self._state.players) - 1))

    def rename(self, seat: int, name: str) -> None:
        """Name a seat's player, in up to 24 characters. An empty name takes it away.

        Wherever a game writes "Seat 2", in its news, its scene or its ending, players then read the
        name. Unseen characters are dropped. `ArgumentError` is raised for "You", and for a name
        by which another player or a bot at the table is known.
        """
        with self._timeline.lock:
            names, seat = list(self._state.names), self.seat(seat).number
            names[seat] = checked_name(name, seat, self._state.company)
            self._state.names = tuple(names)

    def reseat(self, seat: int, player: str | Bot[M, V]) -> None:
        """Give a seat to a bot, or back to a ``"human"``. Its name and any early choice stand."""
        with self._timeline.lock:
            players = list(self._state.players)
            players[self.seat(seat).number] = checked_player(self._session.game, player)
            self._state.players = players

    def resign(self, seat: int) -> None:
        """End play because a seat gives up. Where there is one other side, that side wins.

        This is the table's own record, and its `session` stays unfinished. `undo` takes it back.
        """
        self._end_early(self.seat(seat).number)

    def close(self) -> None:
        """End play early, as `resign` does, but with no winner or loser."""
        self._end_early(None)

    def advance(self, limit: int = MOVE_LIMIT) -> int:
        """Make the bots' moves and people's early choices, until a person must move or play ends.

        It returns how many moves it made. That is at most ``limit``, so ``advance(1)`` lets an app
        show each move. Other threads can use the table while a bot thinks.

        A bot that fails raises `BotError`, and its move is not made.
        """
        limit, made = whole_number("limit", limit), 0
        while made < limit and advancing.make_next(self._state):
            made += 1
        return made

    def think(self) -> None:
        """If it is a bot's turn, let it decide now, so that `advance` can move for it at once.

        Call this while you pause for effect. Players then cannot tell from a quick answer that the
        bot had no choice.
        """
        advancing.think(self._state)

    def undo(self, count: int = 1) -> list[M]:
        """Take back the last ``count`` moves that people chose, and return them, latest first.

        The bots' moves and automatic moves that followed them are taken back too. If people have
        made fewer moves, all are taken back, and if none, this raises `HistoryError`.
        """
        count, undone = whole_number("count", count, 1), list[M]()
        with self.all_or_nothing():
            while len(undone) < count and self.can_undo:
                move = self._session.undo()
                while not self._state.awaits_person(self._timeline.state):
                    move = self._session.undo()
                undone.append(move)
        if not undone:
            raise HistoryError("there is no move of yours to undo")
        return undone

    def redo(self) -> None:
        """Make an undone move again, with the bots' and automatic moves that followed it."""
        if not self.can_redo:
            raise HistoryError("there is no move to redo")
        with self.all_or_nothing(), games_own_code():
            self._session.redo()
            while self.can_redo and not self._state.awaits_person(self._timeline.state):
                self._session.redo()

    def rewind(self, made: int = 0) -> None:
        """Undo until only that many moves are made. By default, it restarts the same deal."""
        with self.all_or_nothing():
            for _ in range(whole_number("made", made, 0, self._timeline.made), self._timeline.made):
                self._session.undo()

    def finish(self) -> None:
        """Play a patience out to a win, or raise `IllegalMoveError` and change nothing.

        It follows the solver, which looks at any hidden cards. If the solver cannot take the game
        or cannot decide, the game's usual bot has a try.
        """
        if not is_patience(self._session.game):
            raise IllegalMoveError("only a patience can be finished for you")
        with self.all_or_nothing():
            if self._state.stop_now():
                refuse("finish", "the game is over")
            self._state.adviser.play_to_a_win()

    def news(self, since: int = 0, *, secrets: bool = False) -> list[str]:
        """Return what an onlooker is told of each move, after the first ``since`` moves.

        In a game that does not word its moves, ``secrets=True`` names the secret ones too, as a log
        might. Give a player `Seat.news` instead.
        """
        state = self._state
        return state.news[None].since(whole_number("since", since), state.company, secrets=secrets)

    def ending(self) -> str | None:
        """Return who won and the scores, in words, or ``None`` while play goes on."""
        with self._timeline.lock:
            # A scene speaks to one seat, so an onlooker hears its reason only if there is no other.
            is_alone = len(self._state.players) == 1
            reason = self.seat(0).scene()._ending if is_alone and self._session.outcome() else None
            result = outcome_data(self._state, None, None, reason)
        return result["text"] if result else None

    def public_dict(self) -> dict[str, Any]:
        """Return what anyone may be shown who only watches, with the keys of `Seat.as_dict`.

        It has only what all the seats are shown. So hands lie face down, and there are no moves.
        """
        with self._timeline.lock:
            return public_data(self._state)

    def all_or_nothing(self) -> AbstractContextManager[None]:
        """Keep other threads out for a ``with`` block, and undo all its changes if it raises.

        Use it to make a move and store the table as one step, so that a failure to store it
        refuses the move.
        """
        return self._state.all_or_nothing()

    def to_json(self) -> str:
        """Return the table as text. It is an ordinary saved game, with the rest in its tags."""
        with self._timeline.lock:
            return self._session._json_with(tags_of(self._state))

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Write `to_json` to a file that only you can read, as `Session.save` does.

        Unless ``replace`` is set, a file that something else wrote is left alone, and
        `SaveFileError` is raised.
        """
        with self._timeline.lock:
            self._session._write(path, self.to_json(), replace=replace)

    @staticmethod
    def from_json(
        text: str | bytes, seats: Sequence[str | Bot[Any, Any]] | None = None
    ) -> Table[OpaqueCard, OpaqueMove, object]:
        """Restore a table from the text of `to_json`, or of any saved game.

        Only the bots' names are stored, so ``seats`` must be given again if a bot was your own.
        """
        return Table(Session.from_json(text), seats)

    @staticmethod
    def load(
        path: str | os.PathLike[str], seats: Sequence[str | Bot[Any, Any]] | None = None
    ) -> Table[OpaqueCard, OpaqueMove, object]:
        """Restore a table from a file, as `from_json` does from text."""
        return Table(Session.load(path), seats)

    def _end_early(self, resigned: int | None) -> None:
        with self._timeline.lock:
            if not self._state.is_in_play():
                refuse("close" if resigned is None else "resign", "the game is over")
            self._state.earlier_changes += 1
            self._state.stop = Stop(self._state.position, resigned)
