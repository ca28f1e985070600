"""Measured means, with their 95% intervals."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple, Self

import attrs

from cardkit._measure.intervals import Z

_T = 12.706, 4.303, 3.182, 2.776, 2.571  # Student's quantiles, for 1 to 5 degrees of freedom


@attrs.frozen
class Mean:
    """A measured mean, with its 95% confidence interval by Student's t.

    ``float()`` and a numeric format use the value alone. The mean of one game has an infinite
    interval, and the mean of no games is ``nan``.

    >>> print(Mean(-0.004123, -0.004349, -0.003897))
    -0.00412 (95% interval -0.00435 to -0.00390)
    """

    value: float
    """The measured mean."""
    low: float
    """The interval's lower end."""
    high: float
    """The interval's upper end."""
    unfinished: int = 0
    """How many games it leaves out, because they reached the move limit. In `compare`, deals."""

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __str__(self) -> str:
        left_out = f", leaving out {self.unfinished:,} unfinished" if self.unfinished else ""
        if 0 < (width := self.high - self.low) < math.inf:
            ends = f"{self.low:{_style(self)}} to {self.high:{_style(self)}}"
            return f"{self.value:{_style(self)}} (95% interval {ends}){left_out}"
        why = " (no interval from one game)" if width else " (the same every time)"
        return brief(self) + ("" if math.isnan(self.value) else why) + left_out


def brief(mean: Mean) -> str:
    """Write a mean for a table, with half the width of any interval."""
    if 0 < (width := mean.high - mean.low) < math.inf:
        return f"{mean.value:{_style(mean)}} +/- {width / 2:{_style(mean)}}"
    return "unknown" if math.isnan(mean.value) else f"{mean.value:g}"


def _style(mean: Mean) -> str:
    """Return the format that shows about two digits of an interval's width: more would be noise."""
    digits = 1 + math.ceil(-math.log10(mean.high - mean.low))
    power = math.floor(math.log10(max(-mean.low, mean.high)))
    least = 1 if 0 < abs(mean.value) < 1 else 0  # so that -0.083 does not print as 0
    return f"z.{max(least, digits)}f" if -10 < power < 21 else f"z.{max(1, digits + power)}e"


class Sums(NamedTuple):
    """The count, sum and sum of squares of some values. They are exact, so order is irrelevant."""

    size: int = 0
    total: Fraction = Fraction()
    squares: Fraction = Fraction()
    has_junk: bool = False  # whether any value was not a finite number

    @classmethod
    def of(cls, counts: Iterable[tuple[Any, int]]) -> Self:
        """Sum values that each come with how often they arose."""
        size, has_junk = 0, False
        total: Fraction | int = 0  # whole numbers are far quicker, for as long as they will do
        squares: Fraction | int = 0
        for value, count in counts:
            size += count
            try:
                exact = value if isinstance(value, int | Fraction) else Fraction(float(value))
            except (OverflowError, TypeError, ValueError):
                has_junk = True
            else:
                total, squares = total + exact * count, squares + exact * exact * count
        return cls(size, Fraction(total), Fraction(squares), has_junk)

    def plus(self, other: "Sums") -> "Sums":
        """Return the sums of both sets of values."""
        return Sums(
            self.size + other.size,
            self.total + other.total,
            self.squares + other.squares,
            self.has_junk or other.has_junk,
        )

    def mean(self, unfinished: int = 0) -> Mean:
        """Return the mean of the values, which leave out that many unfinished games."""
        if self.has_junk or not self.size:
            return Mean(math.nan, math.nan, math.nan, unfinished)
        try:
            value = float(self.total / self.size)
            if self.size == 1:
                return Mean(value, -math.inf, math.inf, unfinished)
            variance = (self.squares - self.total**2 / self.size) / (self.size - 1)
            margin = _student(self.size - 1) * _root(variance / self.size)
        except OverflowError:
            return Mean(math.nan, math.nan, math.nan, unfinished)
        if variance:  # a margin too fine for a float must not read as no variation at all
            margin = max(margin, math.ulp(value))
        return Mean(value, value - margin, value + margin, unfinished)


def _root(square: Fraction) -> float:
    """Return the square root of a number that may itself be too large or small for a float."""
    power = (square.numerator.bit_length() - square.denominator.bit_length()) // 2
    return math.ldexp(math.sqrt(square / Fraction(4) ** power), power)


def _student(freedom: int) -> float:
    """Return the quantile of Student's t that leaves 2.5% on each side, to three decimals."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    # Its series in 1/freedom (Abramowitz and Stegun, 26.7.5), with the normal quantile put in.
    return Z + (2.37227 + (2.82250 + (2.55585 + 1.58953 / freedom) / freedom) / freedom) / freedom
