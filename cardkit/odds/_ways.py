"""Asks a question in every way that its answers can fall, or in one way at random."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import SeededRng
from cardkit.odds._answers import hashable
from cardkit.odds._counting import Column, Taken
from cardkit.odds._kinds import Kinds, is_same
from cardkit.odds._known import Dealer, Known, Outcomes
from cardkit.odds._limits import Limits
from cardkit.odds._outside import Outside

Step = Callable[..., Outcomes]

_ASKED_TWICE = 16  # the first ways, as a last guard against what `Outside` cannot see


class Way:
    """One call of a question at a time. It decides how each of the question's steps turns out."""

    most_moves = 100_000

    def __init__(self, kinds: Kinds, dealer: Dealer) -> None:
        self.kinds, self.dealer = kinds, dealer
        self.shoe: object = None  # the one shoe that may be used just now
        self.moves = 0  # the draws, choices and returns in this call
        self._refusal: Exception | None = None

    def step(self, step: Step, known: Known, *arguments: Any) -> tuple[Any, Known]:
        """Return the answer to a step, and what is then known."""
        raise NotImplementedError

    def choose(self, known: Known, options: int) -> int:
        """Return a number below this one, each as likely as any other."""
        raise NotImplementedError

    def column(self, function: Callable[[Any], Any], number: Callable[[Any], int]) -> Column:
        """Call a function on every kind in the deck, and make a number of each result."""
        if not callable(function):
            self.refuse(f"give a function of a card, not {quoted(function)}, or use hand[kind]")
        moves, results = self.moves, [*map(function, self.kinds.cards)]
        if self.moves != moves:
            self.refuse("a function of a card must not use the shoe")
        try:
            return tuple(map(number, results))
        except TypeError as error:
            self.refuse(f"sum needs a whole number for each card, and pattern a key: {error}")

    def refuse(self, error: Exception | str) -> NoReturn:
        """Raise an error, which is raised again afterwards in case the question catches it."""
        error = ArgumentError(error) if isinstance(error, str) else error
        self._refusal = self._refusal or error
        raise error

    def ask(self, question: Callable[[Way], Any]) -> Any:
        """Call the question once."""
        self.moves = 0
        answer = question(self)
        self.shoe = None
        if self._refusal:
            raise self._refusal
        return hashable(answer, "an answer")


class RandomWay(Way):
    """Deals at random. Every card is decided as it is drawn, so each step has one outcome."""

    rng: SeededRng

    def __init__(self, kinds: Kinds, limits: Limits) -> None:
        super().__init__(kinds, Dealer(kinds.counts, limits, self._one_hand))

    def step(self, step: Step, known: Known, *arguments: Any) -> tuple[Any, Known]:
        """Return the answer to a step, and what is then known."""
        return next(step(known, *arguments))[2:]

    def choose(self, known: Known, options: int) -> int:
        """Return a number below this one, each as likely as any other."""
        return self.rng.randrange(options)

    def _one_hand(self, heaps: Sequence[int], count: int) -> Taken:
        left, size = [*heaps], sum(heaps)
        for remaining in range(size, size - count, -1):
            pick, at = self.rng.randrange(remaining), 0
            while (pick := pick - left[at]) >= 0:
                at += 1
            left[at] -= 1
        return tuple([(at, n - left[at]) for at, n in enumerate(heaps) if n != left[at]])


def _choices(known: Known, options: int) -> Outcomes:
    return ((1, options, number, known) for number in range(options))


class _Fork:
    """One step of a question, and the outcome that it has at present."""

    __slots__ = ("asked", "before", "chance", "outcomes", "result")

    def __init__(self, asked: object, outcomes: Outcomes, before: tuple[int, int]) -> None:
        self.asked, self.outcomes, self.before = asked, outcomes, before

    def advance(self) -> bool:
        """Go on to the next outcome, if there is one."""
        for ways, total, answer, known in self.outcomes:
            numerator, denominator = self.before
            common = math.gcd(numerator, total)
            self.chance = numerator // common * ways, total // common * denominator
            self.result = answer, known
            return True
        return False


class EveryWay(Way):
    """Goes through the ways as an odometer does: the last step changes fastest."""

    def __init__(self, kinds: Kinds, dealer: Dealer, outside: Outside) -> None:
        super().__init__(kinds, dealer)
        self.outside, self.most_moves = outside, 2 * sum(kinds.counts) + 1_000
        self._forks: list[_Fork] = []
        self._made = 0  # the steps in this call
        self._columns: dict[int, Column] = {}  # by the number of steps before each

    @property
    def _is_new(self) -> bool:
        """Whether the question has gone past the steps that it is repeating from its last call."""
        return self._made == len(self._forks)

    def column(self, function: Callable[[Any], Any], number: Callable[[Any], int]) -> Column:
        """Work out a column afresh at each new step, since a function's results may change.

        The function sees cards that are not in the hand, so it must leave no trace. A call that
        repeats the step has had the same answers so far, and so has the same column.
        """
        at = self._made
        if not self._is_new:
            return self._columns.get(at) or super().column(function, number)
        outside = self.outside.within(function)
        column = super().column(function, number)
        outside.check()
        self._columns[at] = column if self._made == at else ()  # else it took steps of its own
        return column

    def step(self, step: Step, known: Known, *arguments: Any) -> tuple[Any, Known]:
        """Return the answer to a step, and what is then known."""
        if self._made < len(self._forks):
            fork = self._forks[self._made]
            if fork.asked != (step, arguments):
                self._refuse_change()
        else:
            fork = _Fork((step, arguments), step(known, *arguments), self._chance())
            try:
                self.dealer.limits.check(self._made, 200_000)
                fork.advance()
            except Exception as error:
                self.refuse(error)
            self._forks.append(fork)
        self._made += 1
        return fork.result

    def attempt(self, known: Known, question: Callable[[Way], Any], given: object) -> Any:
        """Take a whole question as one step. It is worked out when that step is first reached."""
        if self._is_new:
            inner = EveryWay(self.kinds, self.dealer, self.outside.within(given))
            self._attempted = inner.weigh(question)
        return self.step(self._answers_of_attempt, known)[0]

    def _answers_of_attempt(self, known: Known) -> Outcomes:
        weights, total = self._attempted, sum(self._attempted.values())
        for answer, ways in weights.items():
            outside = self.outside.within(answer)  # many calls get this one object
            yield ways, total, answer, known
            outside.check()

    def choose(self, known: Known, options: int) -> int:
        """Return a number below this one, each as likely as any other."""
        number: int = self.step(_choices, known, options)[0]
        return number

    def weigh(self, question: Callable[[Way], Any]) -> dict[Any, int]:
        """Return each answer with a whole number that is in proportion to its chance."""
        tallies: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
        first: dict[Any, Any] = {}
        limits, entries = self.dealer.limits, 0
        for answer, (numerator, denominator) in self._each(question):
            tally = tallies[denominator]
            entries += answer not in tally
            tally[answer] += numerator
            limits.check(entries, limits.most_entries(1_000 + denominator.bit_length()))
            if self.kinds.has_twins and not is_same(first.setdefault(answer, answer), answer):
                raise ArgumentError(
                    f"the answers {quoted(first[answer])} and {quoted(answer)} are equal and yet "
                    "differ: return the parts of a card that matter, such as its rank"
                )
        common, weights = math.lcm(*tallies), defaultdict[Any, int](int)
        while tallies:
            denominator, tally = tallies.popitem()
            factor = common // denominator
            while tally:
                answer, numerator = tally.popitem()
                weights[answer] += numerator * factor
        return weights

    def _each(self, question: Callable[[Way], Any]) -> Iterator[tuple[Any, tuple[int, int]]]:
        forks = self._forks
        for number in itertools.count():
            self.dealer.limits.count_way()
            answer, steps = self._follow_forks(question), len(forks)
            if number < _ASKED_TWICE and (
                {self._follow_forks(question)} != {answer} or len(forks) != steps
            ):
                self._refuse_change()
            yield answer, self._chance()
            while forks and not forks[-1].advance():
                forks.pop()
            if not forks:
                self.outside.check()
                return

    def _follow_forks(self, question: Callable[[Way], Any]) -> Any:
        self._made = 0
        answer = self.ask(question)
        self.outside.check_nearest()
        if self._made != len(self._forks):
            self._refuse_change()
        return answer

    def _chance(self) -> tuple[int, int]:
        return self._forks[-1].chance if self._forks else (1, 1)

    def _refuse_change(self) -> NoReturn:
        self.refuse(
            "the question did not go the same way twice: it must take all its chance from the "
            "shoe, as with shoe.choice, and remember nothing between calls"
        )
