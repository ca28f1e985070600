"""One game in play: checked moves, history, undo, redo, save and load."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Generic

from cardkit._bots.seating import SeatedBot, find_bot
from cardkit._bots.turn import Bot
from cardkit._play.boards import board_text, read_board, write_board
from cardkit._play.chance import Chance
from cardkit._play.deals import check_is_game, dealing_order, given_order
from cardkit._play.expected import cards_in_sight, choices_of, position_notes
from cardkit._play.files import read_at_most, write_if_unchanged
from cardkit._play.replay import SavedChance, replay, tags_now
from cardkit._play.save_format import MAX_SAVE_SIZE, Record, Save, encode
from cardkit._play.timeline import Timeline
from cardkit._primitives.cards import C
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import whole_number
from cardkit._primitives.errors import (
    ArgumentError,
    HistoryError,
    IllegalMoveError,
    SaveError,
    SaveFileError,
)
from cardkit._primitives.rng import (
    Rng,
    SeededRng,
    check_game_number,
    check_rng,
    choose_seed,
)
from cardkit._protocol import AnyGame, Game, M, OpaqueCard, OpaqueMove, Outcome, State, V
from cardkit._protocol.checked_moves import checked, why_refused
from cardkit._protocol.many_moves import frozen
from cardkit._state.copies import copy_state


class Session(Generic[C, M, V]):
    """A game being played, through moves that are checked.

    A session knows everything: it shows any seat's cards, and its errors list the legal moves of
    whoever is to move. To let someone play, make a `Table` of it and give them a `Seat`.

    Each call happens wholly or not at all, even if the rules fail or Ctrl-C lands inside it.
    Threads may share a session, and their calls then take turns. In a notebook, a session draws
    the table as the seat to move sees it.

    Args:
        game: The game, with its options set.
        seed: Decides the deal, chance and the bots. Without one, `seed` reports the one drawn,
            which in a game for several has 64 bits. Whoever knows it can work out every hand.
        game_number: Which game of that seed's run this is, counted from 1.
        deck: The cards in dealing order, or their text, to deal instead of shuffling.
        first_cards: Cards to put on top of the deck, in order; the rest are shuffled.
        board: A position to start from instead of a deal, as text, in a game that has boards.
        rng: A generator to use instead of a seed, such as `random.SystemRandom`.

    >>> from cardkit import load_game
    >>> session = Session(load_game("one-pile"), deck="0 2 0 3 2 3 3 2 1 0 0 1 1 1 2 3")
    >>> session.legal_moves()
    ('play', 'draw')
    >>> session.play("fold")
    Traceback (most recent call last):
    cardkit.IllegalMoveError: 'fold' is not a legal move: the legal moves are play, draw
    """

    tags: dict[str, str]
    """Your own notes on the game, such as who plays it. They are saved and loaded with it."""

    def __init__(
        self,
        game: Game[C, M, V],
        *,
        seed: int | None = None,
        game_number: int = 1,
        deck: Iterable[Hashable] | str | None = None,
        first_cards: Iterable[Hashable] | str | None = None,
        board: str | bytes | None = None,
        rng: Rng | None = None,
    ) -> None:
        check_is_game(game)
        self._game, self._number = game, check_game_number(game_number)
        if isinstance(rng, SavedChance):
            chance = rng.chance
        elif rng is None:
            if seed is None and game.players > 1:  # too many to try until one deals your hand
                seed = int.from_bytes(os.urandom(8))
            chance = Chance.seeded(choose_seed(seed), self._number)
        elif seed is None:
            chance = Chance(check_rng(rng), None)
        else:
            raise ArgumentError("give a seed or an rng, not both")
        self._seed, self._rng = chance.seed, chance.source if chance.seed is None else None
        shuffler = chance.source if chance.seed is None else SeededRng(chance.seed, self._number)
        self._board = None if board is None else board_text(board)
        if self._board is None:
            self._order = tuple(dealing_order(game, shuffler, given_order(game, deck, first_cards)))
        elif deck is None and first_cards is None:
            self._order = ()
        else:
            raise ArgumentError("give a board or cards to deal, not both")
        self._timeline = Timeline(self._start, chance)
        self._files: dict[Path, bytes] = {}  # what it last read or wrote in each
        self.tags = {}

    def _start(self, rng: Rng) -> State[M, V]:
        if self._board is None:
            return self._game.deal(Deck(self._order), rng)
        return read_board(self._game, self._board)

    @property
    def game(self) -> Game[C, M, V]:
        """The game that is being played."""
        return self._game

    @property
    def seed(self) -> int | None:
        """The seed, unless the session was given an ``rng``."""
        return self._seed

    @property
    def game_number(self) -> int:
        """Which game of the seed's run this is."""
        return self._number

    @property
    def deck(self) -> Deck[C]:
        """The whole deck, in the order it was dealt. It is empty if the game began from a board."""
        return Deck(self._order)

    @property
    def state(self) -> State[M, V]:
        """A copy of the true position, hidden cards and all."""
        with self._timeline.lock:
            return copy_state(self._timeline.state)

    @property
    def player(self) -> int:
        """The seat to move."""
        with self._timeline.lock:
            return self._timeline.state.player

    @property
    def history(self) -> tuple[M, ...]:
        """The moves made so far, without any that were undone."""
        return tuple(step.move for step in self._timeline.steps_after(0))

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._timeline.made > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to make again."""
        return self._timeline.can_redo

    def legal_moves(self) -> Sequence[M]:
        """Return the moves that may be made; there are none once the game is over."""
        with self._timeline.lock:
            return frozen(self._timeline.state.legal_moves())

    def view(self, seat: int | None = None, /) -> V:
        """Return what a seat may know, by default the seat to move."""
        with self._timeline.lock:
            last = self._game.players - 1
            seat = self.player if seat is None else whole_number("seat", seat, 0, last)
            return self._timeline.state.view(seat)

    def as_board(self) -> str:
        """Return the true position as a board, in a game that has boards."""
        with self._timeline.lock:
            return write_board(self._game, self._timeline.state)

    def outcome(self) -> Outcome | None:
        """Return how the game ended, or ``None`` while it goes on."""
        with self._timeline.lock:
            return self._timeline.state.outcome()

    def play(self, move: M | str) -> M:
        """Make a move, given as itself or as text, and return it.

        Text may be in any case and spell its cards in any way. A move that is not legal
        raises `IllegalMoveError` and changes nothing.
        """
        with self._timeline.lock:
            state = self._timeline.state
            moves = state.legal_moves()
            try:
                legal = checked(move, moves)
            except IllegalMoveError as error:
                reason = why_refused(state, str(move))
                raise IllegalMoveError(f"{error} ({reason})" if reason else str(error)) from None
            self._timeline.play(legal, choices_of(moves))
        return legal

    def play_bot(self, bot: str | Bot[M, V] = "random") -> M:
        """Let a bot make the next move, as it would in `simulate`, and return that move."""
        with self._timeline.lock:
            return self.play(self._question(find_bot(self._game, bot), self._timeline.state)())

    def _question(self, bot: SeatedBot, state: State[M, V]) -> Callable[[], M]:
        """Return a call that asks a bot to move. On a copy of the state, it needs no lock."""
        if not (moves := state.legal_moves()):
            raise IllegalMoveError(f"the bot {bot.name} has no move: the game is over")
        seed = self._rng.randrange(2**32) if self._rng is not None else choose_seed(self._seed)
        made, past = self._timeline.made, self._timeline.past()
        return partial(bot.choose, state, moves, seed, self._number, made, past)

    def undo(self) -> M:
        """Take back the last move, with any chance that it drew, and return it."""
        with self._timeline.lock:
            if not self.can_undo:
                raise HistoryError("there is no move to undo")
            return self._timeline.undo()

    def redo(self) -> M:
        """Make the last undone move again, with the same chance, and return it."""
        with self._timeline.lock:
            if not self.can_redo:
                raise HistoryError("there is no move to redo")
            return self._timeline.redo()

    def _repr_svg_(self) -> str:
        from cardkit._play.views import picture_of

        return picture_of(self.view(self.player if self.legal_moves() else 0))

    def to_json(self) -> str:
        """Return the game so far as the text that `save` writes."""
        return self._json_with(self.tags)

    def _json_with(self, tags: dict[str, str]) -> str:
        with self._timeline.lock:
            record = Record(
                game=self._game,
                seed=self._seed,
                game_number=self._number,
                deck=list(self._order),
                board=self._board,
                moves=[str(move) for move in self.history],
                chance=self._timeline.draws(),
                tags=tags,
                expected=self._expected(),
            )
        return encode(record)

    def _expected(self) -> dict[str, Any]:
        last = position_notes(self._timeline.state, self._game.players)
        return {"dealt": self._dealt, "turns": self._timeline.turns_hash(), **last}

    @cached_property
    def _dealt(self) -> list[list[str]]:
        return cards_in_sight(next(self._timeline.replay(0)), self._game.players)[:-1]

    @staticmethod
    def from_json(text: str | bytes) -> Session[OpaqueCard, OpaqueMove, object]:
        """Open a game from the text of a save, as `load` does from a file.

        >>> from cardkit import load_game
        >>> Session.from_json(Session(load_game("clock"), seed=7).to_json()).seed
        7
        """
        return replayed(Save(text))

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Write the game so far to a JSON file that only you can read.

        It writes over a file only if that still holds what this session last loaded or saved
        there, or if ``replace`` is set. Otherwise, or if writing fails, it raises `SaveFileError`
        and leaves the file as it was.
        """
        with self._timeline.lock:
            self._write(path, self.to_json(), replace=replace)

    def _write(self, path: str | os.PathLike[str], text: str, *, replace: bool) -> None:
        data = text.encode()
        if not write_if_unchanged(path, data, self._files.values(), replace=replace):
            is_known = Path(path).absolute() in self._files
            why = "something else has written it meanwhile" if is_known else "it exists already"
            raise SaveFileError(
                f"cannot save to {os.fspath(path)}: {why}; "
                "choose another name, or pass replace=True to write over it"
            )
        self._files[Path(path).absolute()] = data

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Session[OpaqueCard, OpaqueMove, object]:
        """Open a saved game, checking each of its moves again. Its game must be installed."""
        return opened(path, read_at_most(path, MAX_SAVE_SIZE))


def opened(path: str | os.PathLike[str], data: bytes) -> Session[Any, Any, Any]:
    """Return the game that was read from a file, naming the file in any error."""
    try:
        session = Session.from_json(data)
    except SaveError as error:
        raise type(error)(f"cannot open {os.fspath(path)}: {error}") from error.__cause__
    session._files[Path(path).absolute()] = data
    return session


def replayed(save: Save, game_class: type[AnyGame] | None = None) -> Session[Any, Any, Any]:
    """Play a save through checked moves, with the chance that it holds and no other.

    Only the conformance check gives ``game_class``, to try a game that is not installed.
    """
    with save.explaining_errors():
        record = save.record(game_class)
        deck, board = record.deck if record.board is None else None, record.board
        number, rng = record.game_number, SavedChance(record)
        session = Session(record.game, game_number=number, deck=deck, board=board, rng=rng)
        replay(record, session.play)
        session._timeline.unseal()
    session.tags = tags_now(record, session.history)
    save.check_replay(session._expected())
    return session
