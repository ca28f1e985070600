"""What a game writes to be simulated in compiled code."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

import attrs
import numba
import numpy as np
from numpy.typing import NDArray

C_contra = TypeVar("C_contra", contravariant=True)
F = TypeVar("F", bound=Callable[..., object])


@attrs.frozen(kw_only=True)
class Kernel(Generic[C_contra]):
    """A loop that plays a batch of shuffled decks exactly as the rules and the bots would.

    A kernel is for games that draw no chance after the shuffle and end within 10,000 moves.
    """

    encode: Callable[[C_contra], int]
    """Gives the number, from 0 up, that stands for a card."""
    play: Callable[[NDArray[Any], NDArray[np.int64], NDArray[np.bool_]], object]
    """Called as ``play(decks, scores, won)``. Each row of ``decks`` is one game's cards in
    dealing order. It fills in ``scores[game, seat]`` and ``won[game, seat]``, which start at 0.
    """


def jit(function: F) -> F:
    """Compile a function with Numba, freeing the GIL and caching the code where that is possible.

    Call it from Python: a compiled function that is passed to another misses the cache.
    """
    try:
        return cast("F", numba.njit(nogil=True, cache=True)(function))
    except RuntimeError:  # nowhere to write a cache, so each run compiles for itself
        return cast("F", numba.njit(nogil=True)(function))
