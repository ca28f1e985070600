"""Measured rates, with their 95% intervals."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, log10, sqrt

import attrs

Z = 1.959963984540054  # the normal quantile that leaves 2.5% on each side


@attrs.frozen
class Estimate:
    """A measured rate, or a difference of two rates, with its 95% confidence interval.

    The numbers are fractions, and print as percentages. ``float()`` and a numeric format use the
    value alone.

    >>> rate = Estimate(0.0771, 0.0755, 0.0788)
    >>> print(rate)
    7.71% (95% interval 7.55% to 7.88%)
    >>> float(rate), f"{rate:.1%}"
    (0.0771, '7.7%')
    """

    value: float
    """The measured rate."""
    low: float
    """The interval's lower end."""
    high: float
    """The interval's upper end."""

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __str__(self) -> str:
        return "{} (95% interval {} to {})".format(*percentages(self))


def percentages(rate: Estimate) -> list[str]:
    """Write a rate and its two ends, to about two digits of their distance: more would be noise."""
    width = 100 * (rate.high - rate.low)
    digits = max(1, 1 + ceil(-log10(width))) if width > 0 else 1
    return [f"{number:z.{digits}%}" for number in (rate.value, rate.low, rate.high)]


def wilson(successes: float, trials: int, undecided: float = 0) -> Estimate:
    """Estimate a rate. Undecided trials are failures for the low end and successes for the high."""
    low = _wilson_low(successes, trials)
    high = 1 - _wilson_low(trials - successes - undecided, trials)
    return Estimate(successes / trials, low, high)


def _wilson_low(successes: float, trials: int) -> float:
    if successes <= 0:
        return 0.0
    spread = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4)
    return (successes + Z**2 / 2 - spread) / (trials + Z**2)


def paired(differences: Mapping[Fraction, int], undecided: float = 0) -> Estimate:
    """Estimate the mean of paired differences, each from -1 to 1, given how often each arose.

    This is the normal interval with Agresti and Min's adjustment: two imaginary pairs are added,
    so that it is not too narrow when the two sides seldom differ. ``undecided`` is how much
    unfinished games could change the sum of the differences, in either direction.
    """
    pairs = sum(differences.values())
    # The sums are exact, since a sum of floats depends on their order and on Python's version.
    total = sum(value * count for value, count in differences.items())
    squares = sum(value**2 * count for value, count in differences.items())
    padded = pairs + 2
    centre = total / padded
    margin = Z * sqrt(((squares + 1) / padded - centre**2) / padded) + undecided / pairs
    return Estimate(float(total / pairs), max(-1.0, centre - margin), min(1.0, centre + margin))
