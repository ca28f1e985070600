"""What scores at Cribbage, and how a player says it."""

import functools
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from cardkit import ArgumentError, Deck, PlayingCard, Rank, Suit

LIMIT = 31
_ALIKE = {2: ("a pair", 2), 3: ("three of a kind", 6), 4: ("four of a kind", 12)}
_RUNS = {
    n: f"a run of {word}" for n, word in enumerate(["three", "four", "five", "six", "seven"], 3)
}
_DECK = frozenset(Deck.standard())


class Score(NamedTuple):
    """One thing that scores."""

    words: str
    points: int
    places: Sequence[int]  # the indexes of its cards, among those that were counted


def count_hand(hand: Iterable[PlayingCard], starter: PlayingCard, *, is_crib: bool = False) -> int:
    """Return what four cards score in the show, with the starter. A crib's flush needs all five.

    >>> from cardkit import parse_cards
    >>> *hand, starter = parse_cards("5C 5D 5H JS 5S")
    >>> count_hand(hand, starter)
    29
    """
    if not len(cards := [*hand, starter]) == len(_DECK.intersection(cards)) == 5:
        raise ArgumentError(f"give five different cards from parse_cards in all, unlike {cards}")
    return points(in_the_show(cards[:4], starter, is_crib=is_crib))


def pips(card: PlayingCard) -> int:
    """Return what a card adds to the count: 1 for an ace, and 10 for a court card."""
    return value if (value := card.value) < 10 else 10


def points(scores: Iterable[Score]) -> int:
    """Add up some scores."""
    return sum([score.points for score in scores])


def in_the_play(values: Sequence[int]) -> list[Score]:
    """Return what the last card scores, given the values played since the count was 0."""
    words = {15: "fifteen", LIMIT: "thirty-one"}.get(sum([min(value, 10) for value in values]))
    scores = [Score(words, 2, range(len(values)))] if words else []
    for n in range(len(values), 1, -1):
        if len(set(values[-n:])) == 1:
            return [*scores, Score(*_ALIKE[n], range(-n, 0))]
        if _is_run(values[-n:]):
            return [*scores, Score(_RUNS[n], n, range(-n, 0))]
    return scores


def in_the_show(hand: Sequence[PlayingCard], starter: PlayingCard, *, is_crib: bool) -> list[Score]:
    """Return what a hand or a crib scores. The starter comes after its cards."""
    scores = for_ranks(*[card.value for card in (*hand, starter)])
    return [*scores, *for_suits(hand, starter.suit, is_crib=is_crib)]


@functools.lru_cache(maxsize=2**14)
def for_ranks(*values: int) -> tuple[Score, ...]:
    """Return the fifteens, pairs and runs among cards of these values."""
    indexes, counts = range(len(values)), [min(value, 10) for value in values]

    def sets(numbers: Sequence[int], size: int) -> Iterable[tuple[Sequence[int], Sequence[int]]]:
        return zip(combinations(indexes, size), combinations(numbers, size), strict=True)

    fifteens = [at for n in (2, 3, 4, 5) for at, part in sets(counts, n) if sum(part) == 15]
    scores = [Score("fifteen", 2, at) for at in fifteens]
    kinds = [[i for i in indexes if values[i] == value] for value in sorted(set(values))]
    scores += [Score(*_ALIKE[len(at)], at) for at in kinds if at[1:]]
    runs = [at for n in (3, 4, 5) for at, part in sets(values, n) if _is_run(part)]
    return *scores, *[Score(_RUNS[len(at)], len(at), at) for at in runs if len(at) == len(runs[-1])]


def for_suits(hand: Sequence[PlayingCard], starter: Suit, *, is_crib: bool) -> list[Score]:
    """Return any flush and his nob, given the starter's suit."""
    suits = [card.suit for card in hand]
    size = 4 + (starter is suits[0]) if suits.count(suits[0]) == 4 else 0
    flush = [Score("a flush", size, range(size))] if size >= 4 + is_crib else []
    nob = [at for at, card in enumerate(hand) if card.rank is Rank.JACK and card.suit is starter]
    return [*flush, Score("his nob", 1, nob)] if nob else flush


def aloud(scores: Sequence[Score]) -> list[str]:
    """Say each thing that scores, with the total so far.

    >>> aloud(for_ranks(2, 5, 5, 13))
    ['fifteen 2', 'fifteen 4', 'and a pair is 6']
    """
    totals = zip(scores, accumulate(score.points for score in scores), strict=True)
    said = [f"{score.words}{' is' * (' ' in score.words)} {total}" for score, total in totals]
    return [*said[:-1], f"and {said[-1]}"] if said[1:] and " is " in said[-1] else said


def _is_run(values: Sequence[int]) -> bool:
    return 2 < len(values) == max(values) - min(values) + 1 == len(set(values))
