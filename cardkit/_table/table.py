"""A game with people and bots in its seats."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic

from cardkit._bots.seating import find_bot
from cardkit._bots.turn import Bot
from cardkit._play.session import Session
from cardkit._primitives.cards import C
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError, BotError, HistoryError, IllegalMoveError
from cardkit._protocol import MOVE_LIMIT, M, OpaqueCard, OpaqueMove, State, V
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._table.early_choices import PER_CHOICE, EarlyChoices
from cardkit._table.faults import games_own_code
from cardkit._table.hints import Adviser, is_patience
from cardkit._table.news import HUMAN, Company, News, early_ending, ending
from cardkit._table.players import Player, checked_name, checked_player, seated
from cardkit._table.record import Stop, restore, restored_seats, tags_of
from cardkit._table.requests import automatic_move, refuse
from cardkit._table.seat import Seat


class Table(Generic[C, M, V]):
    """A game with a person or a bot in each seat, ready to be put into an app.

    The table knows everything, so keep it to yourself, and give each person their `Seat`.
    Threads may share a table and its seats.

    Args:
        session: The game to play, new or under way.
        seats: Who sits in each seat, in order: ``"human"``, a bot's name or a `Bot`. The last one
            given fills any seats that are left. By default a person has seat 0, and the game's
            usual bot has the others. A session that a table has stored keeps its seats.

    >>> from cardkit import Session, load_game
    >>> table = Table(Session(load_game("hearts"), seed=1), ["careful", "human", "careful"])
    >>> table.advance()  # seat 0 passes its three cards
    3
    >>> print(table.seat(1).play("ah"))
    pass AH
    """

    safe_moves: bool
    """Whether `advance` also makes the moves that can never hurt a person, such as putting up
    an ace. A game marks them with `Scene.safe_move`. This starts as false."""
    forced_moves: bool
    """Whether `advance` also moves for a person who has only one legal move. This starts as
    false. Where several people play, it lets the others see that there was no choice."""

    def __init__(
        self, session: Session[C, M, V], seats: Sequence[str | Bot[M, V]] | None = None
    ) -> None:
        if not isinstance(session, Session):
            raise ArgumentError(
                f"a table needs a Session, as in Table(Session(game)), not {quoted(session)}"
            )
        self._session, self._timeline = session, session._timeline
        self._players = seated(session.game, seats or restored_seats(session))
        self._adviser = Adviser(session)
        self._news = {seat: News(session, seat) for seat in (*range(session.game.players), None)}
        self._earlier_changes = 0
        self._names = ("",) * session.game.players
        self._early = EarlyChoices(-1, {}, {})
        self._choices: Mapping[int, int] = {}  # how many early choices each seat has made
        self._stop: Stop | None = None
        self._thought: tuple[tuple[int, Player], M] | None = None  # a bot's move, and its turn
        restore(self)

    @property
    def session(self) -> Session[C, M, V]:
        """The game itself, with every hidden card and the seed."""
        return self._session

    @property
    def seats(self) -> tuple[str, ...]:
        """Who sits in each seat: ``"human"``, or a bot's name."""
        game = self._session.game
        return tuple(p if isinstance(p, str) else find_bot(game, p).name for p in self._players)

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or ``""`` for one who has none. See `rename`."""
        return self._names

    @property
    def revision(self) -> int:
        """A number that rises with every move, undo, redo and early choice. See `Seat.play`."""
        return self._position + PER_CHOICE * max(self._choices.values(), default=0)

    @property
    def can_undo(self) -> bool:
        """Whether a person has made a move that `undo` can take back."""
        with self._timeline.lock, games_own_code():
            before_each_move = islice(self._timeline.replay(0), self._timeline.made)
            return any(map(self._awaits_person, before_each_move))

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move that `redo` can make again."""
        return self._session.can_redo

    def seat(self, number: int, /) -> Seat[M, V]:
        """Return the seat with that number, counted from 0."""
        return Seat(self, whole_number("seat", number, 0, len(self._players) - 1))

    def rename(self, seat: int, name: str) -> None:
        """Name a seat's player, in up to 24 characters. An empty name takes it away.

        Wherever a game writes "Seat 2", in its news, its scene or its ending, players then read the
        name. Unseen characters are dropped. `ArgumentError` is raised for "You", and for a name
        by which another player or a bot at the table is known.
        """
        with self._timeline.lock:
            names, seat = list(self._names), self.seat(seat).number
            names[seat] = checked_name(name, seat, self._company)
            self._names = tuple(names)

    def reseat(self, seat: int, player: str | Bot[M, V]) -> None:
        """Give a seat to a bot, or back to a ``"human"``. The seat keeps its name."""
        with self._timeline.lock:
            players = list(self._players)
            players[self.seat(seat).number] = checked_player(self._session.game, player)
            self._players = players
            if player != HUMAN:
                self._early = self._early_now().with_choice(seat, None)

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
        while made < limit:
            self.think()
            with self._timeline.lock:
                if not self._is_in_play():
                    break
                if self._players[self._session.player] == HUMAN:
                    if not self._move_for_person():
                        break
                elif self._thought and self._thought[0] == self._turn():
                    self._make(self._thought[1])
                else:
                    continue  # another thread has changed the table
                made += 1
        return made

    def think(self) -> None:
        """If it is a bot's turn, let it decide now, so that `advance` can move for it at once.

        Call this while you pause for effect. Players then cannot tell from a quick answer that the
        bot had no choice.
        """
        with self._timeline.lock:
            if not self._is_in_play() or (turn := self._turn())[1] == HUMAN:
                return
            if self._thought and self._thought[0] == turn:
                return
            ask = self._session._question(turn[1])
        try:
            self._thought = turn, ask()
        except (BotError, IllegalMoveError) as error:
            # Its words have the seed and the bot's moves, which would tell one player too much.
            is_shared = self._players.count(HUMAN) > 1
            raise BotError("a bot failed to move" if is_shared else str(error)) from error

    def undo(self, count: int = 1) -> list[M]:
        """Take back the last ``count`` moves that people chose, and return them, latest first.

        The bots' moves and automatic moves that followed them are taken back too. If people have
        made fewer moves, all are taken back, and if none, this raises `HistoryError`.
        """
        count, undone = whole_number("count", count, 1), list[M]()
        with self.all_or_nothing():
            while len(undone) < count and self.can_undo:
                move = self._session.undo()
                while not self._awaits_person(self._timeline.state):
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
            while self.can_redo and not self._awaits_person(self._timeline.state):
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
        if not is_patience(self._session):
            raise IllegalMoveError("only a patience can be finished for you")
        with self.all_or_nothing():
            if self._stop_now():
                refuse("finish", "the game is over")
            self._adviser.play_to_a_win()

    def news(self, since: int = 0, *, secrets: bool = False) -> list[str]:
        """Return what an onlooker is told of each move, after the first ``since`` moves.

        In a game that does not word its moves, ``secrets=True`` names the secret ones too, as a log
        might. Give a player `Seat.news` instead.
        """
        return self._news[None].since(whole_number("since", since), self._company, secrets=secrets)

    def ending(self) -> str | None:
        """Return who won and the scores, in words, or ``None`` while play goes on."""
        with self._timeline.lock:
            if stop := self._stop_now():
                return early_ending(self._session.game, stop.resigned, self._company)
            if (outcome := self._session.outcome()) is None:
                return None
            # A scene speaks to one seat, so an onlooker hears its reason only if there is no other.
            reason = self.seat(0).scene()._ending if len(self._players) == 1 else None
            game, made = self._session.game, self._timeline.made
            return ending(game, outcome, made, self._company, reason=reason)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Keep other threads out for a ``with`` block, and undo all its changes if it raises.

        Use it to make a move and store the table as one step, so that a failure to store it
        refuses the move.
        """
        with self._timeline.lock, self._timeline.all_or_nothing():
            # The table's own attributes are replaced, and never changed in place.
            tags, before = dict(self._session.tags), dict(vars(self))
            try:
                yield
            except BaseException:
                self._session.tags, self.__dict__ = tags, before
                raise

    def to_json(self) -> str:
        """Return the table as text. It is an ordinary saved game, with the rest in its tags."""
        with self._timeline.lock:
            return self._session._json_with(tags_of(self))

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

    @property
    def _company(self) -> Company:
        return Company(self.seats, self.names)

    @property
    def _position(self) -> int:
        return self._earlier_changes + self._timeline.changes

    def _turn(self) -> tuple[int, Player]:
        return self._position, self._players[self._session.player]

    def _stop_now(self) -> Stop | None:
        return self._stop if self._stop and self._stop.revision == self._position else None

    def _early_now(self) -> EarlyChoices:
        """Return the waiting choices. They outlast moves, but no other change, such as undo."""
        if self._early.revision == self._position:
            return self._early
        with games_own_code():
            return EarlyChoices.none(self._timeline.state, len(self._players), self._position)

    def _is_in_play(self) -> bool:
        with games_own_code():
            state = self._timeline.state
            checked_outcome(state)
            return bool(state.legal_moves()) and not self._stop_now()

    def _end_early(self, resigned: int | None) -> None:
        with self._timeline.lock:
            if not self._is_in_play():
                refuse("close" if resigned is None else "resign", "the game is over")
            self._earlier_changes += 1
            self._stop = Stop(self._position, resigned)

    def _make(self, move: M) -> None:
        """Make a legal move, or nothing if the game's code fails."""
        with self.all_or_nothing(), games_own_code():
            mover, early = self._session.player, self._early_now()
            self._session.play(move)
            checked_outcome(state := self._timeline.state)
            self._early = early.after(mover, state, len(self._players), self._position)

    def _move_for_person(self) -> bool:
        """Make the early choice or the automatic move of the person to move, if there is one."""
        seat, early = self._session.player, self._early_now()
        if (chosen := early.held.get(seat)) is not None:
            try:
                self.seat(seat).play(chosen)
                return True
            except IllegalMoveError:  # it was on offer, but is not legal, so the person is asked
                self._early = early.with_choice(seat, None)
        for move in self._automatic_move(self._timeline.state):
            self._make(move)
            return True
        return False

    def _awaits_person(self, state: State[M, V]) -> bool:
        return self._players[state.player] == HUMAN and not self._automatic_move(state)

    def _automatic_move(self, state: State[M, V]) -> list[M]:
        """Return any move to make for a person unasked, in a list, since 0 may be a move."""
        if self._players[state.player] != HUMAN:
            return []
        return automatic_move(state, safe=self.safe_moves, forced=self.forced_moves)
