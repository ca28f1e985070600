"""What the playouts are built on, with the extra ``fast`` and without it.

A card is an integer with one bit set, and a set of cards is a bitmask. A function marked ``jit`` is
compiled, and so is any marked ``inner`` that it calls. Numba cannot compile ``:=`` in either.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., object])


def _unchanged(function: F) -> F:
    return function


jit = inner = _unchanged
count: Callable[[int], int] = int.bit_count
length: Callable[[int], int] = int.bit_length
array: Callable[[list[Any]], Any] = list  # makes what the playouts take, from integers or floats
listed: Callable[[Any], list[int]] = list

with suppress(ImportError):
    import numpy as np
    from numba.cpython.unsafe.numbers import leading_zeros
    from numba.extending import register_jitable

    from cardkit import fast

    def _array(numbers: list[Any]) -> Any:
        return np.array(numbers, float if numbers and type(numbers[0]) is float else np.int64)

    def _count(cards: int) -> int:
        found = 0
        while cards:  # the compiler makes one instruction of this loop
            cards, found = cards & cards - 1, found + 1
        return found

    # An inner function makes no arrays, so it can skip counting references to them.
    jit, inner = fast.jit, register_jitable(_nrt=False, forceinline=True)
    count, length = inner(_count), inner(lambda cards: 64 - leading_zeros(cards))
    array, listed = _array, np.ndarray.tolist


@inner
def highest(cards: int) -> int:
    """Return the highest bit of a mask that is not empty."""
    return 1 << length(cards) - 1
