"""Sources of chance, and the one shuffle that uses them."""

import functools
import os
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Protocol, SupportsInt, TypeVar

from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError, UnsupportedGameError
from cardkit._primitives.lanes import GAMMA, MIX_1, MIX_2, swaps

T = TypeVar("T")

MAX_SEED = 2**64 - 1
MAX_GAME_NUMBER = 2**63 - 1

DEAL_STREAM = 0
CHANCE_STREAM = 1
FIRST_BOT_STREAM = 2
_MOVE_STEP = GAMMA << 32 & 0xFFFFFFFFFFFFFFFF  # each of a bot's moves has 2**32 words of its own

OWN_CHANCE = "the rules and the bots must take all their chance from the rng that they are given"
IS_WORKING_OUT_ODDS = ContextVar("is_working_out_odds", default=False)


class Rng(Protocol):
    """A random number generator: anything with ``randrange``, such as `random.Random`."""

    def randrange(self, stop: int, /) -> int:
        """Return a uniformly random whole number from 0 to ``stop - 1``."""
        ...


class SeededRng:
    """A generator whose numbers are the same on every machine, and in every version of cardkit.

    Each seed, game number and stream gives a sequence of its own. Stream 0 shuffles the deck, so
    ``SeededRng(7, 3)`` deals game 3 of any run with seed 7. The algorithm is SplitMix64.

    >>> rng = SeededRng(7)
    >>> [rng.randrange(6) for _ in range(5)]
    [0, 0, 1, 1, 2]
    """

    __slots__ = ("_counter", "_spare")

    def __init__(self, seed: int, game_number: int = 1, stream: int = DEAL_STREAM) -> None:
        if type(game_number) is not int or not 0 < game_number <= MAX_GAME_NUMBER:
            game_number = check_game_number(game_number)
        if type(seed) is not int or type(stream) is not int:  # the key checks an int's range
            seed, stream = check_seed(seed), _check_stream(stream)
        self._counter = _mix(stream_key(seed, stream) + game_number * GAMMA)
        self._spare = -1  # the unused half of the last word, if there is one

    def randrange(self, stop: int, /) -> int:
        """Return a uniformly random whole number from 0 to ``stop - 1``."""
        if type(stop) is not int or not 0 < stop <= 0x100000000:
            return self._randrange_wide(whole_number("stop", stop, 1))
        while True:
            if (bits := self._spare) < 0:
                self._counter += GAMMA
                word = _mix(self._counter)
                bits, self._spare = word >> 32, word & 0xFFFFFFFF
            else:
                self._spare = -1
            # Lemire's method: scale by multiplying, and redraw the few values that would bias it.
            scaled = bits * stop
            if (fraction := scaled & 0xFFFFFFFF) >= stop or fraction >= 0x100000000 % stop:
                return scaled >> 32

    def _swaps(self, size: int) -> Sequence[int]:
        """Return the place that a shuffle swaps each card with, starting from the last card.

        The draws are those that `randrange` would make, but most are made at once.
        """
        if self._spare < 0 and 2 < size <= 1000 and (drawn := swaps(self._counter, size)):
            self._counter += size // 2 * GAMMA
            self._spare = -1 if size % 2 else drawn[1]
            return drawn[0]
        if self._spare >= 0 and 2 < size <= 1000:  # the rest then start with a new word
            return size - 1 - self.randrange(size), *self._swaps(size - 1)
        return _swaps(self, size)

    def _randrange_wide(self, stop: int) -> int:
        """Apply Lemire's method to as many 32-bit draws as ``stop`` needs."""
        draws = max(1, -(-(stop - 1).bit_length() // 32))
        span = 1 << 32 * draws
        while True:
            bits = 0
            for _ in range(draws):
                bits = bits << 32 | self.randrange(0x100000000)
            value, fraction = divmod(bits * stop, span)
            if fraction >= span % stop:
                return value


class _NumpyGenerator(Protocol):
    def integers(self, low: int, /) -> SupportsInt: ...


class NumpyRng:
    """Wraps a NumPy ``Generator`` as an `Rng`: ``NumpyRng(numpy.random.default_rng(7))``."""

    __slots__ = ("_generator",)

    def __init__(self, generator: _NumpyGenerator) -> None:
        if not hasattr(generator, "integers"):
            raise ArgumentError(f"{quoted(generator)} is not a numpy.random.Generator")
        self._generator = generator

    def randrange(self, stop: int, /) -> int:
        """Return a uniformly random whole number from 0 to ``stop - 1``."""
        return int(self._generator.integers(stop))


def _mix(z: int) -> int:
    z &= 0xFFFFFFFFFFFFFFFF
    z = (z ^ z >> 30) * MIX_1 & 0xFFFFFFFFFFFFFFFF
    z = (z ^ z >> 27) * MIX_2 & 0xFFFFFFFFFFFFFFFF
    return z ^ z >> 31


@functools.lru_cache(maxsize=64)
def stream_key(seed: int, stream: int) -> int:
    """Mix a seed and a stream into the key that all their games start from."""
    return _mix(_mix(check_seed(seed) + GAMMA) + _check_stream(stream) * GAMMA)


def _check_stream(stream: object) -> int:
    return whole_number("stream", stream, 0, MAX_SEED)


def bot_rng(seed: int, game_number: int, seat: int, moves_made: int) -> SeededRng:
    """Return the generator that a seat's bot uses for one move.

    No move's draws depend on an earlier move's, so undo and resume need not track them.
    """
    rng = object.__new__(SeededRng)
    rng._counter = _bot_start(seed, game_number, seat) + moves_made * _MOVE_STEP
    rng._spare = -1
    return rng


def bot_draws(seed: int, game_number: int) -> Callable[[int, int, int], int]:
    """Return a function that gives the first draw of `bot_rng`, without making the generator.

    It takes the seat, the number of moves made, and the ``stop`` of the draw.
    """
    starts: dict[int, int] = {}

    def draw(seat: int, moves_made: int, stop: int) -> int:
        if seat not in starts:
            starts[seat] = _bot_start(seed, game_number, seat) + GAMMA
        z = starts[seat] + moves_made * _MOVE_STEP & 0xFFFFFFFFFFFFFFFF
        z = (z ^ z >> 30) * MIX_1 & 0xFFFFFFFFFFFFFFFF
        z = (z ^ z >> 27) * MIX_2 >> 32 & 0xFFFFFFFF
        scaled = (z ^ z >> 31) * stop
        if scaled & 0xFFFFFFFF >= stop:  # otherwise it may need drawing again
            return scaled >> 32
        return bot_rng(seed, game_number, seat, moves_made).randrange(stop)

    return draw


@functools.lru_cache(maxsize=64)
def _bot_start(seed: int, game_number: int, seat: int) -> int:
    return _mix(stream_key(seed, FIRST_BOT_STREAM + seat) + game_number * GAMMA)


def check_seed(seed: object) -> int:
    """Return the seed, or refuse it."""
    return whole_number("seed", seed, 0, MAX_SEED)


def check_game_number(number: object) -> int:
    """Return the game number, or refuse it."""
    return whole_number("game number", number, 1, MAX_GAME_NUMBER)


def choose_seed(seed: int | None = None) -> int:
    """Return the seed given, or one from the OS that is short enough to retype."""
    return int.from_bytes(os.urandom(5)) if seed is None else check_seed(seed)


def system_rng() -> Rng:
    """Return the operating system's generator."""
    from random import SystemRandom

    if IS_WORKING_OUT_ODDS.get():
        raise UnsupportedGameError(f"cards were shuffled with no rng: {OWN_CHANCE}")
    return SystemRandom()


def check_rng(rng: Rng) -> Rng:
    """Return the argument if it is a generator. Otherwise raise an error that says what to use."""
    if not hasattr(rng, "randrange"):
        raise ArgumentError(
            f"{quoted(rng)} is not an Rng, since it has no randrange: "
            "use SeededRng(seed) for a seed, or NumpyRng(generator) for NumPy"
        )
    return rng


class Shuffler:
    """A generator that is handed each whole shuffle, in place of the draws that would make it."""

    def _shuffled(self, items: list[T]) -> list[T]:
        raise NotImplementedError


def shuffled(items: list[T], rng: Rng | None) -> list[T]:
    """Return the items in random order (Fisher-Yates, working down from the last)."""
    if type(rng) is SeededRng:
        others = rng._swaps(len(items))
    elif isinstance(rng, Shuffler):
        return rng._shuffled(items)
    else:
        others = _swaps(system_rng() if rng is None else check_rng(rng), len(items))
    items, place = items.copy(), len(items)
    for other in others:
        place -= 1
        items[place], items[other] = items[other], items[place]
    return items


def _swaps(rng: Rng, size: int) -> list[int]:
    return [place - rng.randrange(place + 1) for place in range(size - 1, 0, -1)]
