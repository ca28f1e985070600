"""Asks a question in every way that its answers can fall, or in one way at random."""

from __future__ import annotations

import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from types import TracebackType
from typing import Any, NamedTuple, NoReturn

from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import SeededRng
from cardkit._state.fields import fields_of
from cardkit._state.walk import field_names
from cardkit.odds._answers import hashable
from cardkit.odds._counting import Column, Taken
from cardkit.odds._kinds import Kinds
from cardkit.odds._known import Dealer, Known, Outcomes
from cardkit.odds._limits import Limits
from cardkit.odds._outside import Outside, Roots

Step = Callable[..., Outcomes]
# What one shoe knows of each of its shuffles. A hand can still be asked about after it is put back,
# so earlier shuffles are kept. The shoe and its hands share the list, which stands for them here.
Shuffles = list[Known]

_ASKED_TWICE = 16  # the first ways, as a last guard against what `Outside` cannot see


class Way:
    """One call of a question at a time. It decides how each of the question's steps turns out."""

    draw: Step  # how it takes the cards of a hand
    _most_moves, _cure = 100_000, ""

    def __init__(self, kinds: Kinds, dealer: Dealer) -> None:
        self.kinds, self.dealer = kinds, dealer
        self.in_use: Shuffles | None = None  # those of the one shoe that may be used just now
        self._moves = 0  # the draws, choices and returns in this call
        self._refusal: Exception | None = None

    def step(self, shuffles: Shuffles, at: int, step: Step, arguments: tuple[Any, ...]) -> Any:
        """Take a step in one of a shoe's shuffles, note what is then known, and give the answer."""
        raise NotImplementedError

    def choose(self, shuffles: Shuffles, options: int) -> int:
        """Return a number below this one, each as likely as any other."""
        raise NotImplementedError

    def move(self, shuffles: Shuffles) -> int:
        """Count a call that changes a shoe or takes chance from it, and return its number."""
        if shuffles is not self.in_use:
            self.refuse_use()
        self._moves += 1
        if self._moves > self._most_moves:
            self.refuse(
                f"the question can use the shoe more than {self._most_moves:,} times, and may go "
                f"on for ever: make it stop after so many draws{self._cure}"
            )
        return self._moves

    def column(self, function: Callable[[Any], Any], number: Callable[[Any], int]) -> Column:
        """Call a function on every kind in the deck, and make a number of each result."""
        if not callable(function):
            self.refuse(f"give a function of a card, not {quoted(function)}, or use hand[kind]")
        moves, results = self._moves, [*map(function, self.kinds.cards)]
        if self._moves != moves:
            self.refuse(
                "a function of a card must not use the shoe, since it is called for every kind in "
                "the deck: write a loop, as in 'for card in hand.sorted()', and use the shoe there"
            )
        try:
            return tuple(map(number, results))
        except TypeError as error:
            if number is not operator.index:
                self.refuse(
                    f"pattern needs a hashable value for each card, such as a tuple: {error}"
                )
            self.refuse(
                f"sum needs a whole number for each card ({error}). For halves, write "
                "hand.sum(lambda card: round(2 * value(card))) / 2; for any numbers, "
                "sum(map(value, hand.sorted()))"
            )

    def refuse(self, error: Exception | str) -> NoReturn:
        """Raise an error, which is raised again afterwards in case the question catches it."""
        error = ArgumentError(error) if isinstance(error, str) else error
        self._refusal = self._refusal or error
        raise error

    def refuse_use(self) -> NoReturn:
        """Refuse a shoe or a hand that belongs to another question."""
        self.refuse(
            "a shoe and its hands can be used only by the question that was given that shoe: "
            "pass an attempt, or return from it, what you asked of a hand and not the hand"
        )

    def ask(self, question: Callable[[Way], Any]) -> Any:
        """Call the question once."""
        self._moves = 0
        try:
            return question(self)
        finally:
            self.in_use = None
            if self._refusal:
                raise self._refusal


class RandomWay(Way):
    """Deals at random. Every card is decided as it is drawn, so each step has one outcome."""

    rng: SeededRng
    draw = staticmethod(Known.deal)

    def __init__(self, kinds: Kinds, limits: Limits) -> None:
        super().__init__(kinds, Dealer(kinds.counts, limits, self._one_hand))

    def step(self, shuffles: Shuffles, at: int, step: Step, arguments: tuple[Any, ...]) -> Any:
        """Take the step's only outcome."""
        if shuffles is not self.in_use:
            self.refuse_use()
        _, _, answer, shuffles[at] = next(step(shuffles[at], *arguments))
        return answer

    def choose(self, shuffles: Shuffles, options: int) -> int:
        """Draw a number."""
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


class _Raised(NamedTuple):
    """An attempt has ended with an exception, which is one more way for it to turn out."""

    error: BaseException
    traceback: TracebackType | None

    def details(self) -> object:
        """Return what code that catches the exception can learn from it."""
        cause = self.error.__cause__ or self.error.__context__
        parts = [getattr(self.error, name) for name in field_names(self.error)]
        return self.error.__reduce__()[:2], parts, cause and _Raised(cause, None).details()


class _Fork:
    """One step of a question, and the outcome that it has at present."""

    __slots__ = ("arguments", "before", "outcome", "outcomes", "step")

    def __init__(
        self, step: Step, arguments: object, outcomes: Outcomes, before: tuple[int, int]
    ) -> None:
        self.step, self.arguments, self.outcomes, self.before = step, arguments, outcomes, before
        self.outcome = next(outcomes)

    def chance(self) -> tuple[int, int]:
        """Return the chance of this outcome and all before it, as a numerator and a denominator."""
        (numerator, denominator), (ways, total, _, _) = self.before, self.outcome
        common = math.gcd(numerator, total)
        return numerator // common * ways, total // common * denominator


class EveryWay(Way):
    """Goes through the ways as an odometer does: the last step changes fastest."""

    draw = staticmethod(Known.draw)
    _cure = ", or get an estimate with samples="

    def __init__(self, kinds: Kinds, dealer: Dealer, outside: Outside) -> None:
        super().__init__(kinds, dealer)
        self.outside, self._most_moves = outside, 2 * sum(kinds.counts) + 1_000
        self._forks: list[_Fork] = []
        self._made = 0  # the steps in this call
        self._answers_of_attempt = self._attempted_answers  # bound once, to be the same step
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
        outside = self.outside.within([("something that a function of a card uses", function)])
        column = super().column(function, number)
        outside.check()
        self._columns[at] = column if self._made == at else ()  # else it took steps of its own
        return column

    def step(self, shuffles: Shuffles, at: int, step: Step, arguments: tuple[Any, ...]) -> Any:
        """Repeat the outcome that a step has at present, or take the first of a new step's."""
        if shuffles is not self.in_use:
            self.refuse_use()
        forks, made = self._forks, self._made
        if made < len(forks):
            fork = forks[made]
            if fork.arguments != arguments or fork.step is not step:
                self._refuse_change()
        else:
            try:
                self.dealer.limits.check(made, 200_000)
                before = forks[-1].chance() if forks else (1, 1)
                forks.append(fork := _Fork(step, arguments, step(shuffles[at], *arguments), before))
            except Exception as error:
                self.refuse(error)
        self._made = made + 1
        _, _, answer, shuffles[at] = fork.outcome
        return answer

    def attempt(self, shuffles: Shuffles, question: Callable[[Way], Any], given: Roots) -> Any:
        """Take a whole question as one step. It is worked out when that step is first reached."""

        def catching(way: Way) -> Any:
            try:
                answer = question(way)
            except Exception as error:
                return _Raised(error, error.__traceback__)
            return hashable(answer, "an answer")

        if self._is_new:
            self.in_use = None
            try:
                inner = EveryWay(self.kinds, self.dealer, self.outside.within(given))
                self._attempted = inner.weigh(catching)
            except Exception as error:
                self.refuse(error)
            self.in_use = shuffles
        answer = self.step(shuffles, -1, self._answers_of_attempt, ())
        if type(answer) is _Raised:
            raise answer.error.with_traceback(answer.traceback)
        return answer

    def _attempted_answers(self, known: Known) -> Outcomes:
        weights = self._attempted
        total = sum(ways for _, ways in weights)
        for answer, ways in weights:
            shared = answer  # many calls get this one object
            if type(answer) is _Raised:
                shared = answer.details(), vars(answer.error)
            outside = self.outside.within([("the answer of an attempt", shared)])
            yield ways, total, answer, known
            outside.check()

    def choose(self, shuffles: Shuffles, options: int) -> int:
        """Take each number in turn, as a step."""
        number: int = self.step(shuffles, -1, _choices, (options,))
        return number

    def weigh(self, question: Callable[[Way], Any]) -> list[tuple[Any, int]]:
        """Return each answer with a whole number that is in proportion to its chance.

        Answers are merged only if nothing can tell them apart, so 0 and ``False`` are two.
        """
        tallies: dict[int, dict[Hashable, int]] = defaultdict(dict)  # by the denominator
        answers: dict[Hashable, Any] = {}
        limits, forks, entries = self.dealer.limits, self._forks, 0
        for number in itertools.count():
            limits.count_way()
            answer, key = self._follow_forks(question)
            if number < _ASKED_TWICE:
                self._ask_again(question, answer)
            numerator, denominator = forks[-1].chance() if forks else (1, 1)
            if key in (tally := tallies[denominator]):
                tally[key] += numerator
            else:
                tally[key], entries = numerator, entries + 1
                answers.setdefault(key, answer)
                parts = len(key) if type(key) is tuple and key is not answer else 0
                bits = 1_000 + 400 * parts + denominator.bit_length()
                limits.check(entries, limits.most_entries(bits))
            while forks:
                if following := next(forks[-1].outcomes, None):
                    forks[-1].outcome = following
                    break
                forks.pop()
            else:
                break
        self.outside.check()
        common, weights = math.lcm(*tallies), defaultdict[Hashable, int](int)
        while tallies:
            denominator, tally = tallies.popitem()
            factor = common // denominator
            while tally:
                key, numerator = tally.popitem()
                weights[key] += numerator * factor
        return [(answer, weights[key]) for key, answer in answers.items()]

    def _follow_forks(self, question: Callable[[Way], Any]) -> tuple[Any, Hashable]:
        """Call the question, and return its answer and a key for that."""
        self._made = 0
        answer = self.ask(question)
        self.outside.check_nearest()
        if self._made != len(self._forks):
            self._refuse_change()
        kind: Any = type(answer)
        if kind is int or kind is bool:  # most are, and need no closer look
            return answer, answer if kind is int else (kind, answer)
        what = answer.details() if kind is _Raised else hashable(answer, "an answer")
        # A constant stays itself, since it may be tested with ``is``.
        key = fields_of(what, is_constant=self.outside.has_found)
        return answer, (_Raised, key) if kind is _Raised else key

    def _ask_again(self, question: Callable[[Way], Any], answer: Any) -> None:
        steps, again = len(self._forks), self._follow_forks(question)[0]
        is_same = type(answer) is type(again) is _Raised or {again} == {answer}
        if not is_same or len(self._forks) != steps:
            self._refuse_change()

    def _refuse_change(self) -> NoReturn:
        self.refuse(
            "the question did not go the same way twice: it must take all its chance from the "
            "shoe, as with shoe.choice, and remember nothing between calls"
        )
