"""What a game writes to be simulated in compiled code."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar, cast

import attrs
import numba
import numpy as np
from numpy.typing import NDArray

from cardkit._protocol import Outcome
from cardkit.fast._cache import Cache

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
    outcome: Callable[[tuple[int, ...], frozenset[int]], Outcome] | None = None
    """Gives the whole outcome of a game with those scores and winners, with its payoffs and whether
    it is drawn. It is called once for each different ending. Without it, payoffs are unknown.
    """
    cards: int | None = None
    """The most cards that a game can use. Only that many, from the top, are shuffled and given."""


def jit(function: F) -> F:
    """Compile a function with Numba, freeing the GIL and caching the code where that is possible.

    A cache that is damaged is compiled again. So is one that an edit has outdated, whether to the
    function, to a compiled helper that it calls, or to a constant that they use.

    Call it from Python or by name: a compiled function that is passed to another misses the cache.
    """
    compiled = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # nowhere to write a cache, so each run compiles for itself
        compiled._cache = Cache(function)
    return cast("F", compiled)
