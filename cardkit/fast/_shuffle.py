"""`SeededRng` and the shuffle in compiled code, dealing exactly what they deal in Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from cardkit._primitives import lanes, rng
from cardkit._primitives.error_text import whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit.fast._kernel import jit

# Numba turns a mix of signed and unsigned into floats, so every constant here is unsigned.
_GAMMA, _MIX_1, _MIX_2 = u64(lanes.GAMMA), u64(lanes.MIX_1), u64(lanes.MIX_2)
_HALF, _LOW = u64(32), u64(0xFFFFFFFF)
_LANES = 64


def shuffled_decks(
    cards: Sequence[int], games: int, *, seed: int, first_game: int = 1, top: int | None = None
) -> NDArray[Any]:
    """Shuffle the cards, given as numbers, for each of many games, as `cardkit.simulate` does.

    The array has a row for each game, in dealing order, of the smallest unsigned type that fits.
    With ``top``, it holds only that many cards of each deck, which saves shuffling the rest.

    >>> shuffled_decks(range(6), 2, seed=7).tolist()
    [[0, 1, 3, 2, 4, 5], [4, 3, 5, 2, 1, 0]]
    """
    codes = np.array(cards, object)
    if codes.ndim != 1 or not codes.size or not all(map(_is_code, codes)):
        raise ArgumentError("the cards must be one or more whole numbers, from 0 up")
    codes = codes.astype(np.min_scalar_type(codes.max()))
    decks = np.empty((whole_number("games", games), len(codes)), codes.dtype)
    key = rng.stream_key(rng.check_seed(seed), rng.DEAL_STREAM)
    top = len(codes) if top is None else min(len(codes), whole_number("top", top))
    with np.errstate(over="ignore"):  # under NUMBA_DISABLE_JIT, NumPy warns as the words wrap round
        _fill(decks, codes, u64(key), u64(rng.check_game_number(first_game)), top)
    return decks[:, :top]


def _is_code(card: Any) -> bool:
    return isinstance(card, int | np.integer) and 0 <= int(card) < 2**64


@jit
def _mix(z: u64) -> u64:
    z = (z ^ z >> u64(30)) * _MIX_1
    z = (z ^ z >> u64(27)) * _MIX_2
    return z ^ z >> u64(31)


@jit
def _fill(decks: NDArray[Any], codes: NDArray[Any], key: u64, first: u64, top: int) -> None:
    """Shuffle 64 games in step: their words vectorise, and their swaps overlap in the processor."""
    size = len(codes)
    starts = np.empty(_LANES, np.uint64)
    picks = np.empty((2, _LANES), np.uint32)
    doubtful = np.empty(_LANES, np.uint32)
    for offset in range(0, len(decks), _LANES):
        block = decks[offset : offset + _LANES]
        for lane in range(_LANES):
            starts[lane] = _mix(key + (first + u64(offset + lane)) * _GAMMA)
            doubtful[lane] = 0
        for lane in range(len(block)):
            for place in range(size):
                block[lane, place] = codes[place]
        for place in range(0, min(top, size - 1), 2):  # the shuffle settles the top first
            # One word serves two places. Its last half may pick among one card, which is harmless.
            step = u64(place // 2 + 1) * _GAMMA
            stop, next_stop = u64(np.uint32(size - place)), u64(np.uint32(size - place - 1))
            for lane in range(_LANES):
                word = _mix(starts[lane] + step)
                high, low = (word >> _HALF) * stop, (word & _LOW) * next_stop
                picks[0, lane], picks[1, lane] = high >> _HALF, low >> _HALF
                doubtful[lane] |= ((high & _LOW) < stop) | ((low & _LOW) < next_stop)
            for half in range(2):
                here = u64(place + half)
                for lane in range(len(block)):
                    other = here + u64(picks[half, lane])
                    block[lane, here], block[lane, other] = block[lane, other], block[lane, here]
        for lane in range(len(block)):
            if doubtful[lane]:  # about 3 games in 10 million, with 52 cards
                _shuffle_with_redraws(block[lane], codes, starts[lane])


@jit
def _shuffle_with_redraws(deck: NDArray[Any], codes: NDArray[Any], start: u64) -> None:
    """Shuffle one game draw by draw, rejecting the values that would bias it."""
    size = len(codes)
    for place in range(size):
        deck[place] = codes[place]
    place = draws = 0
    while place < size - 1:
        word = _mix(start + u64(draws // 2 + 1) * _GAMMA)
        stop = u64(size - place)
        scaled = (word & _LOW if draws % 2 else word >> _HALF) * stop
        draws += 1
        if scaled & _LOW >= (_LOW + u64(1)) % stop:
            other = u64(place) + (scaled >> _HALF)
            deck[place], deck[other] = deck[other], deck[place]
            place += 1
