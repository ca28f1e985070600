"""A game's moves, made and undone, kept so that no interrupt can leave them half changed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import Any, Generic, NamedTuple

from cardkit._bots.turn import Past
from cardkit._play.chance import Chance, Draw, Drawing, Repeating, draws_of, tape_of
from cardkit._play.expected import Choices, turn_hash
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyState, M, State, V
from cardkit._state.copies import copy_state

_CHECKPOINT_EVERY = 64  # moves; an undo replays from the last checkpoint


class Step(NamedTuple):
    """The deal, or one move."""

    link: Any  # the step before a made move, and the step after an undone one
    made: int
    mover: int
    choices: Choices  # the legal moves that the mover had
    move: Any
    draws: list[Draw]
    source: Rng  # as this step left it
    checkpoint: AnyState | None


class _Moment(NamedTuple):
    last: Step
    undone: Step | None
    chance: Chance
    state: AnyState | None  # none while a move is changing it, and until it is next needed
    changes: int = 0  # how many moves have been made or undone


class Timeline(Generic[M, V]):
    """The history of one game.

    Everything is in one immutable `_Moment`, which each method replaces in a single assignment.
    The live state is only a cache of that, so a move that fails or is interrupted just drops it.
    Even reading may rebuild that cache, so callers hold `lock` around every use.
    """

    def __init__(self, deal: Callable[[Rng], State[M, V]], chance: Chance) -> None:
        self.lock = threading.RLock()
        state = deal(rng := Drawing(chance))
        step = Step(None, 0, 0, (), None, rng.draws, rng.rest().source, copy_state(state))
        self._now = _Moment(step, None, rng.rest(), state)
        self._hashed: tuple[Step | None, int] = None, 0  # a step, and `turns_hash` as it was then

    @property
    def made(self) -> int:
        """How many moves have been made."""
        return self._now.last.made

    @property
    def last(self) -> Step:
        """The latest move, or else the deal. A move that is made again is a new step."""
        return self._now.last

    @property
    def changes(self) -> int:
        """How many moves have been made or undone."""
        return self._now.changes

    @property
    def can_redo(self) -> bool:
        """Whether a move has been undone."""
        return self._now.undone is not None

    @property
    def state(self) -> State[M, V]:
        """The live position, which the caller must not change."""
        if (state := self._now.state) is None:
            state = next(self.replay(self.made))
            self._now = self._now._replace(state=state)
        return state

    def replay(self, made: int) -> Iterator[State[M, V]]:
        """Yield the position after that many moves, and then after each later move.

        The positions are all one copy of the state, which each move changes.
        """
        return (state for state, _ in _positions(self._now.last, made))

    def past(self) -> Past:
        """Return a call that yields each position so far, with the move that led to it.

        It needs no lock, and later moves do not change what it yields.
        """
        return partial(_positions, self._now.last, 0)

    def turns_hash(self) -> int:
        """Hash who has had each turn, and their choices. Earlier work is kept, short of an undo."""
        known, value = self._hashed
        later = [*takewhile(lambda step: step is not known, _chain(self._now.last))]
        for step in reversed(later):
            value = turn_hash(step.mover, step.choices, value) if step.made else 0
        self._hashed = self._now.last, value
        return value

    def steps_after(self, made: int) -> list[Step]:
        """Return the steps of the moves after that many, in order."""
        return [*takewhile(lambda step: step.made > made, _chain(self._now.last))][::-1]

    def draws(self) -> list[Draw]:
        """Return the chance that the deal and the moves drew."""
        return [draw for step in self.steps_after(-1) for draw in step.draws]

    def undone_steps(self) -> list[Step]:
        """Return the steps that were undone, in the order that they would be made again."""
        return list(_chain(self._now.undone))

    def expect(self, draws: Sequence[Draw]) -> None:
        """Have the next moves draw this chance, as they would if it had been undone."""
        self._now = self._now._replace(chance=self._now.chance._replace(ahead=tape_of(draws)))

    def play(self, move: M, choices: Choices, undone: Step | None = None) -> None:
        """Make one of the legal moves, which forgets any that were undone."""
        state, now = self.state, self._now
        self._now = _Moment(now.last, now.undone, now.chance, None, now.changes)
        mover = state.player
        state.apply(move, rng := Drawing(now.chance))
        made, chance = now.last.made + 1, rng.rest()
        checkpoint = None if made % _CHECKPOINT_EVERY else copy_state(state)
        step = Step(now.last, made, mover, choices, move, rng.draws, chance.source, checkpoint)
        self._now = _Moment(step, undone, chance, state, now.changes + 1)

    def undo(self) -> M:
        """Take back the last move, of which there must be one, and return it."""
        last, undone, chance, _, changes = self._now
        chance = chance._replace(source=last.link.source, ahead=tape_of(last.draws, chance.ahead))
        move: M = last.move
        undone = last._replace(link=undone, checkpoint=None)
        self._now = _Moment(last.link, undone, chance, None, changes + 1)
        return move

    def redo(self) -> M:
        """Make the last undone move again, of which there must be one, and return it."""
        step: Any = self._now.undone
        move: M = step.move
        self.play(move, step.choices, step.link)
        return move

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Put everything back, the undone moves too, if the block raises."""
        before = self._now
        try:
            yield
        except BaseException:
            if self._now is not before:  # a move has changed the live state, or may have
                self._now = before._replace(state=None)
            raise

    def unseal(self) -> None:
        """End the replay of a save, which must have used all its chance."""
        if self._now.chance.ahead:
            raise ArgumentError("it holds chance that the rules never ask for")
        self._now = self._now._replace(chance=self._now.chance._replace(is_sealed=False))

    # Pickling and deep copying would recurse down the links, so they are given lists instead.

    def __getstate__(self) -> tuple[object, ...]:
        last, undone, chance, _, changes = self._now
        chains = [[step._replace(link=None) for step in _chain(end)] for end in (last, undone)]
        return chains, chance._replace(ahead=None), list(draws_of(chance.ahead)), changes

    def __setstate__(self, flat: tuple[Any, ...]) -> None:
        chains, chance, ahead, changes = flat
        last, undone = map(_linked, chains)
        self.lock, self._hashed = threading.RLock(), (None, 0)
        self._now = _Moment(last, undone, chance._replace(ahead=tape_of(ahead)), None, changes)


def _positions(step: Step, made: int) -> Iterator[tuple[AnyState, Any]]:
    """Yield each position from that many moves up to a step, with the move that led to it."""
    later = []
    while step.made > made or step.checkpoint is None:
        later.append(step)
        step = step.link
    state = copy_state(step.checkpoint)
    for following in reversed(later):
        if following.made > made:
            yield state, step.move
        step = following
        state.apply(step.move, Repeating(step.draws))
    yield state, step.move


def _chain(step: Step | None) -> Iterator[Step]:
    while step is not None:
        yield step
        step = step.link


def _linked(steps: list[Step]) -> Any:
    link = None
    for step in reversed(steps):
        link = step._replace(link=link)
    return link
