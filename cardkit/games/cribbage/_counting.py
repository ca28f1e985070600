"""What scores at Cribbage, and how a player says it."""

import functools
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, product
from typing import NamedTuple

from cardkit import ArgumentError, Deck, PlayingCard, Rank, Suit

LIMIT = 31
_TOTALS = {15: "fifteen", LIMIT: "thirty-one"}
_ALIKE = {2: ("a pair", 2), 3: ("three of a kind", 6), 4: ("four of a kind", 12)}
_RUNS = {
    n: f"a run of {word}" for n, word in enumerate(["three", "four", "five", "six", "seven"], 3)
}
_DECK = frozenset(Deck.standard())
_JACKS = {card.suit: card for card in _DECK if card.rank is Rank.JACK}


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


pips = {card: min(card.value, 10) for card in _DECK}.__getitem__  # what a card adds to the count
value_of = {card: card.value for card in _DECK}.__getitem__


def points(scores: Iterable[Score]) -> int:
    """Add up some scores."""
    return sum([score.points for score in scores])


@functools.lru_cache(maxsize=2**12)
def in_the_play(*values: int) -> tuple[Score, ...]:
    """Return what the last card scores, given the values played since the count was 0."""
    words = _TOTALS.get(sum([value if value < 10 else 10 for value in values]))
    places = range(len(values))
    scores = (Score(words, 2, places),) if words else ()
    for n in range(len(values), 1, -1):
        if len(different := set(values[-n:])) == 1:
            return *scores, Score(*_ALIKE[n], places[-n:])
        if 2 < n == len(different) == max(different) - min(different) + 1:
            return *scores, Score(_RUNS[n], n, places[-n:])
    return scores


def in_the_show(hand: Sequence[PlayingCard], starter: PlayingCard, *, is_crib: bool) -> list[Score]:
    """Return what a hand or a crib scores. The starter comes after its cards."""
    scores = for_ranks(*map(value_of, hand), value_of(starter))
    return [*scores, *for_suits(hand, starter.suit, is_crib=is_crib)]


@functools.lru_cache(maxsize=2**13)
def for_ranks(*values: int) -> tuple[Score, ...]:
    """Return the fifteens, pairs and runs among cards of these values."""
    totals, places = [0], dict[int, list[int]]()
    for at, value in enumerate(values):
        count = min(value, 10)
        totals += [total + count for total in totals]  # of each subset, by its bitmask
        places.setdefault(value, []).append(at)
    scores = [fifteen for mask, fifteen in _fifteens(len(values)) if totals[mask] == 15]
    ranks = sorted(places)
    scores += [
        Score(*_ALIKE[len(same)], same) for same in map(places.__getitem__, ranks) if same[1:]
    ]
    for n in range(len(ranks), 2, -1):
        for low, high in zip(ranks, ranks[n - 1 :], strict=False):
            if high - low == n - 1:
                runs = product(*[places[value] for value in range(low, high + 1)])
                return *scores, *[Score(_RUNS[n], n, at) for at in runs]
    return tuple(scores)


@functools.cache
def _fifteens(size: int) -> list[tuple[int, Score]]:
    """Return the bitmask of each subset of so many cards, with its score if it makes fifteen."""
    subsets = [at for n in range(2, size + 1) for at in combinations(range(size), n)]
    return [(sum(1 << place for place in at), Score("fifteen", 2, at)) for at in subsets]


def for_suits(hand: Sequence[PlayingCard], starter: Suit, *, is_crib: bool) -> list[Score]:
    """Return any flush and his nob, given the starter's suit."""
    suits = [card.suit for card in hand]
    size = 4 + (starter is suits[0]) if suits.count(suits[0]) == 4 else 0
    flush = [Score("a flush", size, range(size))] if size >= 4 + is_crib else []
    nob = _JACKS[starter]
    return [*flush, Score("his nob", 1, [hand.index(nob)])] if nob in hand else flush


def aloud(scores: Sequence[Score]) -> list[str]:
    """Say each thing that scores, with the total so far.

    >>> aloud(for_ranks(2, 5, 5, 13))
    ['fifteen 2', 'fifteen 4', 'and a pair is 6']
    """
    totals = zip(scores, accumulate(score.points for score in scores), strict=True)
    said = [f"{score.words}{' is' * (' ' in score.words)} {total}" for score, total in totals]
    return [*said[:-1], f"and {said[-1]}"] if said[1:] and " is " in said[-1] else said
