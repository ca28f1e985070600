"""Building blocks for compiled code. Under ``NUMBA_DISABLE_JIT=1`` they run as plain Python."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import boolean, config
from numba.extending import intrinsic, register_jitable

F = TypeVar("F", bound=Callable[..., object])


def helper(function: F) -> F:
    """Inline a function into the compiled code that calls it.

    Numba's reference counting is off inside it, so it must not allocate an array.
    """
    return cast("F", register_jitable(_nrt=False, forceinline=True, error_model="numpy")(function))


@functools.cache
def record(*fields: Any) -> np.dtype[Any]:
    """Return a structured dtype whose fields are attributes, whether compiled or not."""
    return np.dtype((np.record, np.dtype([*fields], align=True)))


def _count(context: object, bits: Any) -> object:
    return bits(bits), lambda context, builder, signature, values: builder.ctpop(values[0])


def _lowest(context: object, bits: Any) -> object:
    def write(context: Any, builder: Any, signature: object, values: Any) -> object:
        return builder.cttz(values[0], context.get_constant(boolean, False))

    return bits(bits), write


def _uncompiled_lowest(bits: int) -> int:
    return count((bits & -bits) - 1) if bits else 64


# How many bits of a bitmask are set, and the index of the lowest (64 if there is none).
# Compiled, each is one processor instruction.
count: Callable[[int], int] = (lambda n: n.bit_count()) if config.DISABLE_JIT else intrinsic(_count)
lowest: Callable[[int], int] = _uncompiled_lowest if config.DISABLE_JIT else intrinsic(_lowest)

# Turns a byte into a full-sized integer, on which arithmetic does not overflow.
widened: Callable[[int], int] = cast("Any", np.int64)


@helper
def mixed(number: int) -> int:
    """Return a hash of a number, in which every bit depends on all of the number's."""
    number = (number + 1) * 0x1E3779B97F4A7C15
    number = (number ^ number >> 29) * 0x3F58476D1CE4E5B9
    return number ^ number >> 32 & 0xFFFFFFFF
