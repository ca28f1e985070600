"""What scores at Cribbage, and how a player says it."""

import functools
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import prod

from cardkit import PlayingCard, Rank, Suit

Scores = tuple[tuple[str, int], ...]  # each thing that scores, with its points

LIMIT = 31
FIFTEEN, THIRTY_ONE = ("fifteen", 2), ("thirty-one", 2)
LAST_CARD, HIS_HEELS, HIS_NOB = ("the last card", 1), ("his heels", 2), ("his nob", 1)
_ALIKE = {2: ("a pair", 2), 3: ("three of a kind", 6), 4: ("four of a kind", 12)}
_RUNS = {
    length: (f"a run of {word}", length)
    for length, word in enumerate(["three", "four", "five", "six", "seven"], 3)
}


def pips(card: PlayingCard) -> int:
    """Return what a card adds to the count: 1 for an ace, and 10 for a court card."""
    return min(card.value, 10)


def points(scores: Scores) -> int:
    """Add up some scores."""
    return sum([points for _, points in scores])


def in_the_play(values: Sequence[int]) -> Scores:
    """Return what the last card scores, given the values played since the count was 0."""
    count = sum([min(value, 10) for value in values])
    scores = [FIFTEEN] if count == 15 else [THIRTY_ONE] if count == LIMIT else []
    scores += [_ALIKE[n] for n in (4, 3, 2) if list(values[-n:]) == [values[-1]] * n][:1]
    for length in range(len(values), 2, -1):
        last = set(values[-length:])
        if len(last) == length == max(last) - min(last) + 1:
            return *scores, _RUNS[length]
    return tuple(scores)


def in_the_show(hand: Sequence[PlayingCard], starter: PlayingCard, *, is_crib: bool) -> Scores:
    """Return what a hand or a crib scores with the starter."""
    values = sorted([card.value for card in (*hand, starter)])
    return for_ranks(*values) + for_suits(hand, starter.suit, is_crib=is_crib)


@functools.cache
def for_ranks(*values: int) -> Scores:
    """Return the fifteens, pairs and runs among some cards. Sort the values, to share the cache."""
    counts = [min(value, 10) for value in values]
    sums = [sum(some) for size in range(2, 6) for some in combinations(counts, size)]
    copies = Counter(values)
    scores = [FIFTEEN] * sums.count(15) + [_ALIKE[n] for n in copies.values() if n > 1]
    for length in 5, 4, 3:
        if runs := sum(prod(copies[low + n] for n in range(length)) for low in copies):
            return *scores, *[_RUNS[length]] * runs
    return tuple(scores)


def for_suits(hand: Sequence[PlayingCard], starter: Suit, *, is_crib: bool) -> Scores:
    """Return any flush and his nob, given the starter's suit."""
    scores: Scores = ()
    suits = [card.suit for card in hand]
    if suits.count(suits[0]) == 4 and (starter is suits[0] or not is_crib):
        scores = (("a flush", 5 if starter is suits[0] else 4),)
    has_nob = any(card.rank is Rank.JACK for card in hand if card.suit is starter)
    return (*scores, HIS_NOB) if has_nob else scores


def spelt_out(scores: Iterable[tuple[str, int]]) -> str:
    """Count aloud, with the total so far after each thing.

    >>> spelt_out(for_ranks(2, 5, 5, 13))
    'fifteen 2, fifteen 4, and a pair is 6'
    """
    said, total = [], 0
    for score in scores:
        total += score[1]
        said.append(f"{score[0]}{'' if score in (FIFTEEN, THIRTY_ONE) else ' is'} {total}")
    if len(said) > 1 and " is " in said[-1]:
        said[-1] = f"and {said[-1]}"
    return ", ".join(said)
