"""A game's chance, recorded so that the game can be rewound, saved and replayed."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self, TypeAlias

from cardkit._primitives.error_text import whole_number
from cardkit._primitives.errors import ArgumentError, RulesError
from cardkit._primitives.rng import CHANCE_STREAM, Rng, SeededRng

Draw: TypeAlias = tuple[int, int]  # a request's stop, and the value drawn
Tape: TypeAlias = tuple[Draw, Any] | None  # a draw and the tape after it, so that tapes share ends


def tape_of(draws: Sequence[Draw], rest: Tape = None) -> Tape:
    """Put draws in front of a tape."""
    for draw in reversed(draws):
        rest = draw, rest
    return rest


def draws_of(tape: Tape) -> Iterable[Draw]:
    """Yield a tape's draws in order."""
    while tape:
        draw, tape = tape
        yield draw


class Chance(NamedTuple):
    """Where a game's next draws come from. A move makes a new one, and leaves this as it was."""

    source: Rng
    seed: int | None  # with a seed, the source is a `SeededRng` that is copied before it is used
    ahead: Tape = None  # draws that were undone or saved, which the same requests get again
    is_sealed: bool = False  # whether to refuse any other request

    @classmethod
    def seeded(cls, seed: int, game_number: int) -> Self:
        """Return the chance that `simulate` gives that game."""
        return cls(SeededRng(seed, game_number, CHANCE_STREAM), seed)


class Drawing:
    """The `Rng` that one deal or move is given."""

    def __init__(self, chance: Chance) -> None:
        self.draws: list[Draw] = []
        self._source, self._seed, self._ahead, self._is_sealed = self._before = chance

    def randrange(self, stop: int, /) -> int:
        """Return the next value on the tape, or a new one if the game has gone another way."""
        stop, is_seeded = whole_number("stop", stop, 1), self._seed is not None
        if is_seeded and not self.draws:
            self._source = copy.copy(self._source)
        if self._ahead and self._ahead[0][0] == stop:
            (_, value), self._ahead = self._ahead
            if is_seeded:  # keep it where it would be had nothing been undone or loaded
                self._source.randrange(stop)
        elif self._is_sealed:
            raise ArgumentError("the rules ask for chance that was not saved")
        else:
            drawn, self._ahead = self._source.randrange(stop), None
            value = whole_number("the generator's value", drawn, 0, stop - 1)
        self.draws.append((stop, value))
        return value

    def rest(self) -> Chance:
        """Return the chance that is left for later moves."""
        if not self.draws:
            return self._before
        return Chance(self._source, self._seed, self._ahead, self._is_sealed)


class Repeating:
    """An `Rng` that gives a move the values that it drew before."""

    def __init__(self, draws: Iterable[Draw]) -> None:
        self._draws = iter(draws)

    def randrange(self, stop: int, /) -> int:
        """Return the next recorded value."""
        asked, value = next(self._draws, (None, 0))
        if asked != stop:
            raise RulesError("a move that was made again asked for other chance than before")
        return value
