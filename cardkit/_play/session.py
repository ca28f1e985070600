"""One game in play: checked moves, history, undo, redo, save and load."""

from __future__ import annotations

import functools
import os
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic

from cardkit._bots.seating import find_bot
from cardkit._bots.turn import Bot
from cardkit._play import save_format
from cardkit._play.chance import Chance
from cardkit._play.deals import check_is_game, given_order, shuffled_deck
from cardkit._play.files import read_at_most, write_atomically
from cardkit._primitives.cards import C
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import whole_number
from cardkit._primitives.errors import ArgumentError, HistoryError, IllegalMoveError, SaveError
from cardkit._primitives.rng import (
    CHANCE_STREAM,
    Rng,
    SeededRng,
    check_game_number,
    check_rng,
    choose_seed,
    system_rng,
)
from cardkit._protocol import Game, M, OpaqueCard, OpaqueMove, Outcome, State, V
from cardkit._protocol.checked_moves import checked
from cardkit._state.copies import copy_state

_CHECKPOINT_EVERY = 64  # moves; an undo replays from the last checkpoint


class Session(Generic[C, M, V]):
    """A game being played, through moves that are checked.

    Args:
        game: The game, with its options set.
        seed: Decides the deal, chance and the bots. Without one, `seed` reports the one drawn.
        game_number: Which game of that seed's run this is, counted from 1.
        deck: The cards in dealing order, or their text, to deal instead of shuffling.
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
        rng: Rng | None = None,
    ) -> None:
        self._prepare(game, seed, game_number, deck, rng)
        self._deal()

    def _prepare(
        self,
        game: Game[C, M, V],
        seed: int | None,
        game_number: int,
        deck: Iterable[Hashable] | str | None,
        rng: Rng | None,
    ) -> None:
        """Settle the deck and the chance. Loading puts in its saved chance before the deal."""
        check_is_game(game)
        self._game, self._number, self._rng = game, check_game_number(game_number), rng
        self.tags = {}
        if rng is None:
            self._seed: int | None = choose_seed(seed)
            restart = functools.partial(SeededRng, self._seed, self._number, CHANCE_STREAM)
            self._chance = Chance(restart(), restart)
            rng = SeededRng(self._seed, self._number)
        elif seed is None:
            self._seed, self._chance = None, Chance(check_rng(rng))
        else:
            raise ArgumentError("give a seed or an rng, not both")
        self._order = given_order(game, deck) or tuple(shuffled_deck(game, rng))

    def _deal(self) -> None:
        self._state = self._game.deal(Deck(self._order), self._chance)
        self._checkpoints = [(copy_state(self._state), self._chance.position)]
        self._moves: list[M] = []  # the moves made, and after them those that were undone
        self._made = 0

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
        """The whole deck, in the order it was dealt."""
        return Deck(self._order)

    @property
    def state(self) -> State[M, V]:
        """A copy of the true position, hidden cards and all."""
        return copy_state(self._state)

    @property
    def player(self) -> int:
        """The seat to move."""
        return self._state.player

    @property
    def history(self) -> tuple[M, ...]:
        """The moves made so far, without any that were undone."""
        return tuple(self._moves[: self._made])

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._made > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to make again."""
        return self._made < len(self._moves)

    def legal_moves(self) -> Sequence[M]:
        """Return the moves that may be made; there are none once the game is over."""
        return tuple(self._state.legal_moves())

    def view(self, seat: int | None = None, /) -> V:
        """Return what a seat may know, by default the seat to move."""
        last = self._game.players - 1
        return self._state.view(
            self.player if seat is None else whole_number("seat", seat, 0, last)
        )

    def outcome(self) -> Outcome | None:
        """Return how the game ended, or ``None`` while it goes on."""
        return self._state.outcome()

    def play(self, move: M | str) -> M:
        """Make a move, given as itself or as text, and return it.

        Text may be in any case and spell its cards in any way. A move that is not legal
        raises `IllegalMoveError` and changes nothing.
        """
        legal = checked(move, self._state.legal_moves())
        self._apply(legal)
        self._moves[self._made :] = [legal]
        del self._checkpoints[self._made // _CHECKPOINT_EVERY + 1 :]
        self._made += 1
        if self._made % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append((copy_state(self._state), self._chance.position))
        return legal

    def play_bot(self, bot: str | Bot[M, V] = "random") -> M:
        """Let a bot make the next move, as it would in `simulate`, and return that move."""
        return self.play(self._ask(bot))

    def _ask(self, bot: str | Bot[M, V]) -> M:
        seated = find_bot(self._game, bot)
        if not (moves := self.legal_moves()):
            raise IllegalMoveError(f"the bot {seated.name} has no move: the game is over")
        seed = self._rng.randrange(2**32) if self._rng is not None else choose_seed(self._seed)
        return seated.choose(self._state, moves, seed, self._number, self._made)

    def undo(self) -> M:
        """Take back the last move, with any chance that it drew, and return it."""
        if not self.can_undo:
            raise HistoryError("there is no move to undo")
        self._go_to(self._made - 1)
        return self._moves[self._made]

    def redo(self) -> M:
        """Make the last undone move again, with the same chance, and return it."""
        if not self.can_redo:
            raise HistoryError("there is no move to redo")
        move = self._moves[self._made]
        self._apply(move)
        self._made += 1
        return move

    def _apply(self, move: M) -> None:
        """Make a legal move, or if the rules fail part of the way through, none of it."""
        draws = self._chance.draws
        try:
            self._state.apply(move, self._chance)
        except BaseException:
            self._chance.restore(draws)
            self._go_to(self._made)
            raise

    def _go_to(self, made: int) -> None:
        checkpoint = made // _CHECKPOINT_EVERY
        saved, self._chance.position = self._checkpoints[checkpoint]
        state = copy_state(saved)
        for move in self._moves[checkpoint * _CHECKPOINT_EVERY : made]:
            state.apply(move, self._chance)
        self._state, self._made = state, made

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far to a JSON file. If that fails, any old file is left whole."""
        write_atomically(path, save_format.encode(record_of(self)))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Session[OpaqueCard, OpaqueMove, object]:
        """Open a saved game, checking each of its moves again. Its game must be installed."""
        data = read_at_most(path, save_format.MAX_SAVE_SIZE)
        try:
            return save_format.decode(data, replay)
        except SaveError as error:
            raise type(error)(f"cannot open {os.fspath(path)}: {error}") from error.__cause__


def record_of(session: Session[Any, Any, Any]) -> save_format.Record:
    """Return what a save holds of a session."""
    return save_format.Record(
        game=session.game,
        seed=session.seed,
        game_number=session.game_number,
        deck=list(session.deck),
        moves=[str(move) for move in session.history],
        chance=session._chance.draws[: session._chance.position],
        tags=session.tags,
    )


def replay(record: save_format.Record) -> Session[Any, Any, Any]:
    """Play a record through checked moves, with the chance that it holds and no other."""
    session: Session[Any, Any, Any] = Session.__new__(Session)
    rng = system_rng() if record.seed is None else None
    session._prepare(record.game, record.seed, record.game_number, record.deck, rng)
    chance = session._chance
    chance.load(record.chance)
    session._deal()
    for number, move in enumerate(record.moves, 1):
        try:
            session.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"at move {number}, {error}") from None
    if chance.position < len(chance.draws):
        raise ArgumentError("it holds chance that the rules never ask for")
    chance.is_sealed = False
    session.tags = record.tags
    return session
