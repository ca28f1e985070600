"""What the playouts are built on, with the extra ``fast`` and without it.

A card is an integer with one bit set, and a set of cards is a bitmask. A function marked ``jit`` is
compiled, and so is any marked ``inner`` that it calls. Numba cannot compile ``:=`` in either.
"""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., object])

jit: Any
try:
    import numpy as np
    from numba.cpython.unsafe.numbers import leading_zeros
    from numba.extending import register_jitable

    from cardkit.fast import jit
except ImportError:
    array: Callable[[list[Any]], Any] = list
    listed: Callable[[Any], list[int]] = list
    count, length = int.bit_count, int.bit_length

    def inner(function: F) -> F:
        """Leave a function as it is."""
        return function

    jit = inner
else:
    listed = np.ndarray.tolist

    def array(numbers: list[Any]) -> Any:
        """Return some integers, or some floats, in the form that is quickest to use."""
        return np.array(numbers, float if numbers and type(numbers[0]) is float else np.int64)

    def inner(function: F) -> F:
        """Let compiled code call a function that makes no arrays, and so need not count them."""
        return register_jitable(_nrt=False, forceinline=True)(function)  # type: ignore[no-any-return]

    @inner
    def count(cards: int, /) -> int:
        """Return how many bits are set. The compiler makes one instruction of this loop."""
        found = 0
        while cards:
            cards, found = cards & cards - 1, found + 1
        return found

    @inner
    def length(cards: int, /) -> int:
        """Return the place of the highest bit, counting from 1."""
        return 64 - leading_zeros(cards)  # type: ignore[no-any-return]


@inner
def highest(cards: int) -> int:
    """Return the highest bit of a mask that is not empty."""
    return 1 << length(cards) - 1
