"""The answers to a question, each with its exact chance or with an estimate of it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from numbers import Rational, Real
from typing import Any, Generic, TypeAlias, TypeVar

from cardkit._measure.intervals import Estimate, wilson
from cardkit._measure.means import Mean, Sums
from cardkit._measure.reports import Bar, Part, as_html, as_text
from cardkit._primitives.error_text import counted, quoted, shortened
from cardkit._primitives.errors import ArgumentError
from cardkit._state.fields import fields_of

T = TypeVar("T", bound=Hashable)
K = TypeVar("K", bound=Hashable)
P = TypeVar("P", Fraction, Estimate)
# How often each `distinct` answer came up. `None` counts the games that did not finish.
Counts: TypeAlias = Counter[tuple[T, Hashable] | None]

_MOST_ROWS = 60
_LONGEST_FRACTION = 10**17  # a table leaves out a fraction with a larger denominator
_SIMPLE_DENOMINATOR = 1_000_000


def hashable(value: T, what: str = "a card") -> T:
    """Return the value, or refuse it if it cannot be counted."""
    try:
        hash(value)
    except TypeError:
        raise ArgumentError(
            f"{what} must be hashable, such as a number, a text or a tuple, unlike {quoted(value)}"
        ) from None
    return value


def distinct(answer: T) -> tuple[T, Hashable]:
    """Return an answer with a key that keeps it apart from others that only equal it."""
    return hashable(answer, "an answer"), fields_of(answer)


def merged(answers: Iterable[tuple[T, int]], any_number: bool = True) -> dict[T, int]:
    """Add up the weights of equal answers. Refuse if one row would then stand for two things."""
    weights: dict[T, int] = {}
    firsts: dict[T, T] = {}
    for answer, weight in answers:
        first = firsts.setdefault(hashable(answer, "an answer"), answer)
        if (
            first is not answer
            and len({fields_of(x, True, any_number) for x in (first, answer)}) > 1
        ):
            raise ArgumentError(
                f"the answers {quoted(first)} and {quoted(answer)} are equal and yet differ: "
                "return what matters, such as a card's rank, or a text that says which it is"
            )
        weights[answer] = weights.get(answer, 0) + weight
    return weights


def as_fraction(number: object, wanted: str = "mean") -> Fraction:
    """Return a number exactly. A float is the simple fraction that rounds to it, if one does."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if not isinstance(number, Real | Decimal) or not math.isfinite(number):
        raise ArgumentError(f"there is no {wanted}, since {quoted(number)} is not a finite number")
    exact = Fraction(number if isinstance(number, Decimal) else float(number))
    simple = exact.limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if float(simple) == number else exact


def percentage(chance: Fraction) -> str:
    """Write a chance with enough digits to tell it from 0% and from 100%."""
    nearest = min(chance, 1 - chance)
    if not nearest:
        return f"{100 * chance}%"
    if nearest < Fraction(1, 10**11):
        return "over 99.999999999%" if chance > nearest else "under 0.000000001%"
    return f"{float(chance):.{max(2, -math.floor(math.log10(nearest)))}%}"


def with_decimal(value: Fraction, decimal: str) -> str:
    """Write a fraction and then its decimal form, or only that if the fraction is very long."""
    if value.denominator >= _LONGEST_FRACTION:
        return decimal
    return str(value) if str(value) == decimal else f"{value} = {decimal}"


class _Answers(Mapping[T, P], Generic[T, P]):
    """What the exact and the sampled results share. Each answer has a weight."""

    def __init__(self, answers: Iterable[tuple[T, Any]]) -> None:
        self._each = [*answers]  # a test or a function sees both False and 0, which share a row
        weights = merged(self._each)
        try:
            order = sorted(weights)  # type: ignore[type-var]
        except TypeError:
            order = sorted(weights, key=lambda answer: (-weights[answer], str(answer)))
        self._weights: dict[T, Any] = {answer: weights[answer] for answer in order}
        self._total = sum(weights.values())

    def _share(self, weight: Any) -> P:
        raise NotImplementedError

    def _cells(self, chance: P) -> list[str]:
        raise NotImplementedError

    def _heading(self) -> str:
        return ""

    def chance_that(self, test: Callable[[T], object]) -> P:
        """Return the chance of getting an answer that passes the test."""
        return self._share(sum(weight for answer, weight in self._each if test(answer)))

    def _passing(self, test: Callable[[T], object]) -> list[tuple[T, int]]:
        if not (kept := [(answer, weight) for answer, weight in self._each if test(answer)]):
            raise ArgumentError("no answer passes that test, so there are no chances given it")
        return kept

    def _mapped(self, function: Callable[[T], K]) -> list[tuple[K, int]]:
        return [(function(answer), weight) for answer, weight in self._each]

    def at_least(self) -> AtLeast[T, P]:
        """Return a table of the chance of getting each answer or a higher one."""
        return AtLeast(self)

    def __getitem__(self, answer: T) -> P:
        return self._share(self._weights.get(answer, 0))

    def __contains__(self, answer: object) -> bool:
        return answer in self._weights

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def _row(self, answer: T) -> list[str]:
        return [shortened(_in_words(answer), 40), *self._cells(self[answer])]

    def _rows(self) -> list[list[str]]:
        answers: list[T] = [*self._weights][:_MOST_ROWS]
        return [*map(self._row, answers)]

    def _footing(self) -> str:
        return f"and {len(self) - _MOST_ROWS:,} more" if len(self) > _MOST_ROWS else ""

    def __str__(self) -> str:
        return "\n".join(filter(None, [self._heading(), as_text(self._rows()), self._footing()]))

    def _repr_html_(self) -> str:
        return as_html(self._with_bars())

    def _with_bars(self) -> list[Part]:
        return [self._heading(), _barred(self._rows(), [*self._weights.values()]), self._footing()]


class AtLeast(_Answers[T, P]):
    """Maps a number to the chance of an answer that is at least as high. It prints as a table."""

    def __init__(self, answers: _Answers[T, P]) -> None:
        for answer in answers:
            as_fraction(answer, "table of at least")
        tails = [*accumulate(reversed(answers._weights.values()))]
        self._of: _Answers[T, P] = answers
        self._weights = dict(zip(answers, reversed(tails), strict=True))

    def __getitem__(self, least: Any) -> P:
        tails = (weight for answer, weight in self._weights.items() if answer >= least)
        return self._of._share(next(tails, 0))

    def chance_that(self, test: Callable[[T], object]) -> P:
        """Refuse, since these chances overlap and cannot be added up."""
        raise ArgumentError("the rows of at_least overlap: ask the result that it came from")

    def at_least(self) -> AtLeast[T, P]:
        """Return this table."""
        return self

    def _cells(self, chance: P) -> list[str]:
        return self._of._cells(chance)

    def _row(self, answer: T) -> list[str]:
        return [f"{shortened(answer, 40)} or more", *self._cells(self[answer])]

    def _heading(self) -> str:
        return self._of._heading()

    def __repr__(self) -> str:
        return repr(dict(self))


def _barred(rows: list[list[str]], weights: list[Any]) -> Part:
    most = max(weights, default=1)
    return [(*row, Bar(weight / most)) for row, weight in zip(rows, weights, strict=False)]


def _in_words(answer: object) -> str:
    return " ".join(map(_in_words, answer)) if type(answer) is tuple and answer else str(answer)


class Chances(_Answers[T, Fraction]):
    """Maps each possible answer to its exact chance, and any other to 0.

    The answers are in order if they can be sorted, and otherwise the likeliest come first. It
    prints as a table, and a notebook draws it with bars. ``chance_that(test)`` adds up the answers
    that pass a test, and ``at_least()`` is a table of the chance of each answer or a higher one.

    >>> from cardkit.odds import chances
    >>> aces = chances({"ace": 4, "other": 48}, lambda shoe: shoe.draw(2)["ace"])
    >>> print(aces)
    0  188/221  85.07%  1 in 1.18
    1   32/221  14.48%  1 in 6.91
    2    1/221  0.452%   1 in 221
    >>> aces.mean, aces.chance_that(lambda n: n >= 1), aces.given(lambda n: n >= 1)[2]
    (Fraction(2, 13), Fraction(33, 221), Fraction(1, 33))
    """

    @property
    def mean(self) -> Fraction:
        """The mean of the answers, which must be numbers. ``True`` counts as 1."""
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        """The variance of the answers. Its square root is the standard deviation."""
        return self._moment(2) - self.mean**2

    def _moment(self, power: int) -> Fraction:
        total = sum(as_fraction(answer) ** power * w for answer, w in self._weights.items())
        return Fraction(total, self._total)

    def map(self, function: Callable[[T], K]) -> Chances[K]:
        """Return the chances of what the function gives for the answer."""
        return Chances(self._mapped(function))

    def given(self, test: Callable[[T], object]) -> Chances[T]:
        """Return the chances of the answers, given that the answer passes the test."""
        return Chances(self._passing(test))

    def _share(self, weight: Any) -> Fraction:
        return Fraction(weight, self._total)

    def _cells(self, chance: Fraction) -> list[str]:
        odds = 1 / chance
        if odds >= 10**15:
            one_in = f"{Decimal(round(odds)):.2e}"
        else:
            one_in = f"{round(odds):,}" if odds >= 100 else f"{float(odds):.3g}"
        fraction = str(chance) if chance.denominator < _LONGEST_FRACTION else ""
        return [fraction, percentage(chance), f"1 in {one_in}"]

    def __repr__(self) -> str:
        return f"Chances({dict(self)})"


class Estimates(_Answers[T, Estimate]):
    """Maps each answer to an `~cardkit.Estimate` of its chance, with a 95% Wilson interval.

    It is the sampled form of `Chances`. An answer that never came up has the value 0, and an
    interval that says how likely it might still be.
    """

    seed: int
    """The seed that gives these samples again."""
    unfinished: int
    """How many games of `measure` reached the move limit. They gave no answer."""

    def __init__(self, counts: Iterable[tuple[T, int]], seed: int, unfinished: int = 0) -> None:
        super().__init__(counts)
        self.seed, self.unfinished = seed, unfinished

    @property
    def samples(self) -> int:
        """How many answers were counted."""
        return int(self._total)

    @property
    def mean(self) -> Mean:
        """The mean of the answers, which must be numbers. ``True`` counts as 1."""
        return Sums.of((as_fraction(answer), n) for answer, n in self._weights.items()).mean()

    @property
    def variance(self) -> float:
        """The sample variance of the answers, which must be numbers."""
        if self.samples < 2:
            return math.nan
        return float(Chances(self._each).variance * self.samples / (self.samples - 1))

    def map(self, function: Callable[[T], K]) -> Estimates[K]:
        """Return the estimates for what the function gives for the answer."""
        return Estimates(self._mapped(function), self.seed, self.unfinished)

    def given(self, test: Callable[[T], object]) -> Estimates[T]:
        """Return the estimates from only those samples whose answer passes the test."""
        return Estimates(self._passing(test), self.seed, self.unfinished)

    def _share(self, weight: Any) -> Estimate:
        return wilson(weight, self._total) if self._total else Estimate(math.nan, 0.0, 1.0)

    def _cells(self, chance: Estimate) -> list[str]:
        value, _, interval = str(chance).partition(" ")
        return [value, interval]

    def _heading(self) -> str:
        left_out = f", leaving out {self.unfinished:,} unfinished" if self.unfinished else ""
        return f"{counted(self.samples, 'sample')}, seed {self.seed}{left_out}"

    def __repr__(self) -> str:
        return f"<Estimates of {counted(len(self), 'answer')} from {self._heading()}>"


def estimates_of(counts: Counts[T], seed: int) -> Estimates[T]:
    """Return the result of some samples."""
    return Estimates([(key[0], n) for key, n in counts.items() if key], seed, counts[None])
