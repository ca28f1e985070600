"""Answers a question about a deck, exactly or from samples."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, overload

from cardkit._primitives.cards import C
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import SeededRng, choose_seed
from cardkit.odds._answers import Chances, Counts, Estimates, K, T, distinct, estimates_of, merged
from cardkit.odds._kinds import Kinds
from cardkit.odds._known import Dealer
from cardkit.odds._limits import Limits
from cardkit.odds._outside import Outside
from cardkit.odds._shoe import Shoe
from cardkit.odds._ways import EveryWay, RandomWay, Way


@overload
def chances(
    deck: Mapping[C, int] | Iterable[C],
    question: Callable[[Shoe[C]], T],
    *,
    max_ways: int | None = ...,
    progress: Callable[[int], object] | None = ...,
) -> Chances[T]: ...
@overload
def chances(
    deck: Mapping[C, int] | Iterable[C],
    question: Callable[[Shoe[K]], T],
    *,
    by: Callable[[C], K],
    max_ways: int | None = ...,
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
    max_ways: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Chances[T] | Estimates[T]:
    """Return the exact chance of each answer to a question about a shuffled deck.

    The question is called once for each way that the things it asks can turn out. It must take all
    its chance from the shoe, and change nothing outside itself. One that does not, or is too large,
    raises `~cardkit.ArgumentError`.

    Args:
        deck: Any cards, or a mapping from each card to how many there are.
        question: A function that draws from a `Shoe`, and returns any hashable answer.
        by: Says what matters about a card, such as its suit. The shoe then holds those values
            in place of the cards, so a question that looks at every card has far fewer ways.
        samples: Ask only this many times, with random draws, and return `Estimates`.
        seed: Decides the samples. If it is left out, one is drawn and put in the result.
        max_ways: Go through up to this many ways, however long that takes. Without it, a question
            is refused after four seconds of processor time.
        progress: Called now and then with the number of ways, or samples, so far.

    >>> from cardkit import Deck
    >>> has_flush = lambda shoe: shoe.draw(7).pattern(lambda card: card.suit)[0] >= 5
    >>> chances(Deck.standard(), has_flush)[True]
    Fraction(78639, 2572780)
    """
    for name, function in ("question", question), ("by", by or len):
        if not callable(function):
            raise ArgumentError(f"{name} must be a function, not {quoted(function)}")
    kinds = Kinds(deck, by)
    size = sum(kinds.counts)

    def ask(way: Way) -> T:
        return question(Shoe(way, start, size))

    if samples is None:
        if seed is not None:
            raise ArgumentError("a seed is for sampling: give samples too, or leave the seed out")
        most = None if max_ways is None else whole_number("max_ways", max_ways, 1)
        dealer = Dealer(kinds.counts, Limits(most, progress))
        start = dealer.shuffled()
        outside = Outside([("the question", question), ("a card", (*kinds.cards,))])
        weights = EveryWay(kinds, dealer, outside).weigh(ask)
        if kinds.has_twins:  # the cards themselves may be 1 and True
            merged(weights, any_number=False)
        return Chances(weights)
    seed, limits = choose_seed(seed), Limits(math.inf, progress)
    counts: Counts[T] = Counter()
    way = RandomWay(kinds, limits)
    start = way.dealer.shuffled()
    for number in range(1, whole_number("samples", samples, 1) + 1):
        limits.count_way()
        way.rng = SeededRng(seed, number)
        counts[distinct(way.ask(ask))] += 1
    return estimates_of(counts, seed)
