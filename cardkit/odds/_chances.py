"""Answers a question about a deck, by asking it once for each way that the cards can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, combinations, repeat
from math import comb
from typing import Any, Generic, NoReturn, TypeVar, overload

from cardkit._primitives.cards import C
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import SeededRng, choose_seed
from cardkit.odds._answers import Chances, Estimates, T
from cardkit.odds._shoe import Drawn, Shoe, counts_of, hashable

K = TypeVar("K", bound=Hashable)

MAX_WAYS = 5_000_000
_MOST_DRAWS = 1_000  # in one call of a question, over and above one for each card
_MOST_SAMPLED_DRAWS = 1_000_000
_REPORT_EVERY = 2_048  # ways or samples
_PROBES = 30
_ALWAYS_ASKED_TWICE = 64  # after this many ways, a question is asked twice only at each report


@overload
def chances(
    deck: Mapping[C, int] | Iterable[C],
    question: Callable[[Shoe[C]], T],
    *,
    max_ways: int = ...,
    progress: Callable[[int], object] | None = ...,
) -> Chances[T]: ...
@overload
def chances(
    deck: Mapping[C, int] | Iterable[C],
    question: Callable[[Shoe[K]], T],
    *,
    by: Callable[[C], K],
    max_ways: int = ...,
    progress: Callable[[int], object] | None = ...,
) -> Chances[T]: ...
@overload
def chances(
    deck: Mapping[C, int] | Iterable[C],
    question: Callable[[Shoe[C]], T],
    *,
    samples: int,
    seed: int | None = ...,
    progress: Callable[[int], object] | None = ...,
) -> Estimates[T]: ...
@overload
def chances(
    deck: Mapping[C, int] | Iterable[C],
    question: Callable[[Shoe[K]], T],
    *,
    by: Callable[[C], K],
    samples: int,
    seed: int | None = ...,
    progress: Callable[[int], object] | None = ...,
) -> Estimates[T]: ...
def chances(
    deck: Mapping[Any, int] | Iterable[Any],
    question: Callable[[Shoe[Any]], T],
    *,
    by: Callable[[Any], Hashable] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    max_ways: int = MAX_WAYS,
    progress: Callable[[int], object] | None = None,
) -> Chances[T] | Estimates[T]:
    """Return the exact chance of each answer to a question about a shuffled deck.

    The question is called once for each way that its draws can fall. It must depend on those
    draws alone. One that does not, or has too many ways, raises `~cardkit.ArgumentError`.

    Args:
        deck: Any cards, or a mapping from each card to how many there are.
        question: A function that draws from a `Shoe`, and returns any hashable answer.
        by: Says what matters about a card, such as its suit. The shoe then holds those values
            in place of the cards, and there are far fewer ways.
        samples: Ask only this many times, with random draws, and return `Estimates`.
        seed: Decides the samples. If it is left out, one is drawn and put in the result.
        max_ways: The most ways to go through.
        progress: Called now and then with the number of ways, or samples, so far.

    >>> from cardkit import Deck
    >>> has_flush = lambda shoe: max(shoe.draw(7).values()) >= 5
    >>> chances(Deck.standard(), has_flush, by=lambda card: card.suit)[True]
    Fraction(78639, 2572780)
    """
    for name, function in ("question", question), ("by", by or len):
        if not callable(function):
            raise ArgumentError(f"{name} must be a function, not {quoted(function)}")
    counts: dict[Any, int] = defaultdict(int)
    for card, count in counts_of(deck).items():
        counts[hashable(by(card), "what by gives") if by else card] += count
    report = progress or (lambda done: None)
    if samples is None:
        if seed is not None:
            raise ArgumentError("a seed is for sampling: give samples too, or leave the seed out")
        return _EveryWay(dict(counts), question).count(
            whole_number("max_ways", max_ways, 1), report
        )
    seed, answers = choose_seed(seed), Counter[T]()
    sampler = _OneWay(dict(counts), question)
    for number in range(1, whole_number("samples", samples, 1) + 1):
        answers[hashable(sampler.ask(SeededRng(seed, number)), "an answer")] += 1
        if number % _REPORT_EVERY == 0:
            report(number)
    return Estimates(answers, seed)


class _OneWay(Generic[C, T]):
    """Asks a question with random draws."""

    def __init__(self, counts: dict[C, int], question: Callable[[Shoe[C]], T]) -> None:
        self._counts, self._size, self._question = counts, sum(counts.values()), question
        self._draws: list[tuple[dict[C, int], int, Drawn[C]]] = []

    def ask(self, rng: SeededRng) -> T:
        """Return the answer for one shuffle."""
        self._rng, self._draws = rng, []
        return self._question(Shoe(self._counts, self._size, self._deal))

    def chance(self) -> Fraction:
        """Return the chance that the cards fall just as they last did."""
        chance = Fraction(1)
        for left, size, drawn in self._draws:
            chance /= comb(size, sum(count for _, count in drawn))
            for card, count in drawn:
                chance *= comb(left[card], count)
        return chance

    def _deal(self, left: dict[C, int], size: int, count: int) -> Drawn[C]:
        if len(self._draws) > _MOST_SAMPLED_DRAWS:
            raise ArgumentError(f"the question drew {_MOST_SAMPLED_DRAWS:,} times, and did not end")
        counts, taken = list(left.values()), [0] * len(left)
        for remaining in range(size, size - count, -1):
            pick, at = self._rng.randrange(remaining), 0
            while (pick := pick - counts[at]) >= 0:
                at += 1
            counts[at] -= 1
            taken[at] += 1
        drawn = tuple([pair for pair in zip(left, taken, strict=True) if pair[1]])
        self._draws.append((left, size, drawn))
        return drawn


class _Draw(Generic[C]):
    """One of a question's draws, and the way that it falls at present."""

    __slots__ = ("count", "drawn", "left", "others", "out_of", "ways", "ways_before")

    def __init__(
        self, left: dict[C, int], size: int, count: int, before: "_Draw[C] | None"
    ) -> None:
        self.left, self.count, self.others = left, count, _hands(left, count)
        # The chance of this draw and all before it is ways * ways_before / out_of.
        self.ways_before: int = before.ways * before.ways_before if before else 1
        self.out_of: int = comb(size, count) * (before.out_of if before else 1)
        first = next(self.others)
        self.drawn: Drawn[C] = first[0]
        self.ways: int = first[1]


class _EveryWay(Generic[C, T]):
    """Goes through the ways as an odometer does: the last draw changes fastest."""

    def __init__(self, counts: dict[C, int], question: Callable[[Shoe[C]], T]) -> None:
        self._counts, self._size, self._question = counts, sum(counts.values()), question
        self._draws: list[_Draw[C]] = []
        self._made = 0  # how many draws the question has made in this call
        self._may_add = True
        self._refusal: ArgumentError | None = None  # kept in case the question catches it

    def count(self, limit: int, report: Callable[[int], object]) -> Chances[T]:
        """Return the chance of each answer."""
        tally: dict[tuple[T, int], int] = defaultdict(int)  # by answer and denominator
        draws = self._draws
        for number in range(1, limit + 1):
            answer = self._ask()
            last = draws[-1] if draws else _Draw({}, 0, 0, None)
            try:
                tally[answer, last.out_of] += last.ways * last.ways_before
            except TypeError:
                hashable(answer, "an answer")
            if number <= _ALWAYS_ASKED_TWICE or number % _REPORT_EVERY == 0:
                self._ask_again(answer)
                if number == _REPORT_EVERY and self._is_plainly_over(limit):
                    break
                if number > _ALWAYS_ASKED_TWICE:
                    report(number)
            while draws and (following := next(draws[-1].others, None)) is None:
                draws.pop()
            if not draws:
                totals: dict[T, Fraction] = defaultdict(Fraction)
                for (answer, out_of), ways in tally.items():
                    totals[answer] += Fraction(ways, out_of)
                return Chances(totals)
            draws[-1].drawn, draws[-1].ways = following  # type: ignore[misc]
        raise ArgumentError(
            f"the cards can fall in more than {limit:,} ways. Say what matters about a card with "
            "by=, as in by=lambda card: card.rank; or get an estimate with samples=; or raise "
            "max_ways"
        )

    def _ask(self) -> T:
        self._made = 0
        answer = self._question(Shoe(self._counts, self._size, self._deal))
        if self._refusal:
            raise self._refusal
        if self._made != len(self._draws):
            self._refuse()
        return answer

    def _ask_again(self, answer: T) -> None:
        self._may_add = False
        if {self._ask()} != {answer}:
            self._refuse()
        self._may_add = True

    def _deal(self, left: dict[C, int], size: int, count: int) -> Drawn[C]:
        draws, made = self._draws, self._made
        if made < len(draws):
            draw = draws[made]
            if draw.count != count or (draw.left is not left and draw.left != left):
                self._refuse()
        elif made >= self._size + _MOST_DRAWS:
            self._refuse(
                f"the question can draw more than {made:,} times, and may go on for ever: make it "
                "stop after so many draws, or get an estimate with samples="
            )
        elif self._may_add:
            draws.append(draw := _Draw(left, size, count, draws[-1] if draws else None))
        else:
            self._refuse()
        self._made = made + 1
        return draw.drawn

    def _refuse(self, reason: str = "") -> NoReturn:
        self._refusal = self._refusal or ArgumentError(
            reason
            or "the question did not draw or answer the same way twice: it must take all its "
            "chance from the shoe, and remember nothing between calls"
        )
        raise self._refusal

    def _is_plainly_over(self, limit: int) -> bool:
        """If nearly every shuffle falls in a way that is rarer than 1 in n, there are over n."""
        probe = _OneWay(self._counts, self._question)
        for number in range(1, _PROBES + 1):
            probe.ask(SeededRng(0, number))
            if probe.chance() * limit >= 1:
                return False
        return True


def _hands(left: dict[C, int], count: int) -> Iterator[tuple[Drawn[C], int]]:
    """Yield each different hand of that many cards, and in how many ways it can be drawn."""
    held = [pair for pair in left.items() if pair[1]]
    if all(copies == 1 for _, copies in held):
        yield from zip(combinations(held, count), repeat(1))
        return
    after = [*accumulate((copies for _, copies in reversed(held)), initial=0)][-2::-1]
    # Each item is a hand so far, its ways, how many cards it lacks, and where they may start.
    begun: list[tuple[Drawn[C], int, int, int]] = [((), 1, count, 0)]
    if not count:
        yield (), 1
    while count and begun:
        hand, ways, lacking, start = begun.pop()
        for at in range(start, len(held)):
            card, copies = held[at]
            if lacking <= copies:
                yield (*hand, (card, lacking)), ways * comb(copies, lacking)
            if lacking > 1:
                for taken in range(max(1, lacking - after[at]), min(copies, lacking - 1) + 1):
                    longer = (*hand, (card, taken))
                    begun.append((longer, ways * comb(copies, taken), lacking - taken, at + 1))
