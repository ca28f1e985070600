"""Ranks poker hands, with phevaluator."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from phevaluator.evaluator import evaluate_cards

from cardkit import Deck, PlayingCard, ace_high

IDS = {card: 4 * (ace_high(card) - 2) + "CDHS".index(card.suit.value) for card in Deck.standard()}

# Each kind of hand, best first, with the place of the worst hand of that kind.
KINDS = {
    "a straight flush": 10,
    "four of a kind": 166,
    "a full house": 322,
    "a flush": 1599,
    "a straight": 1609,
    "three of a kind": 2467,
    "two pair": 3325,
    "a pair": 6185,
    "a high card": 7462,
}


def place(cards: Iterable[PlayingCard]) -> int:
    """Rank the best five of five to seven cards among all poker hands. 1 is a royal flush."""
    return int(evaluate_cards(*[IDS[card] for card in cards]))


def best_five(cards: Sequence[PlayingCard]) -> tuple[PlayingCard, ...]:
    """Return the five cards that make the best hand, with those that matter most first."""
    five = min(combinations(cards, 5), key=place)
    counts = Counter(card.rank for card in five)
    best = sorted(five, key=lambda card: (counts[card.rank], ace_high(card)), reverse=True)
    is_ace_low = [*map(ace_high, best)] == [14, 5, 4, 3, 2]
    return (*best[1:], best[0]) if is_ace_low else tuple(best)


def in_words(five: Sequence[PlayingCard], rivals: Iterable[Sequence[PlayingCard]] = ()) -> str:
    """Name a hand from `best_five`, with enough kickers to tell it from its rivals."""
    name, kickers = _parts(five)
    count = int("high" not in name)
    for other_name, others in map(_parts, rivals):
        if other_name == name and others != kickers:
            differs = [*map(str.__ne__, kickers, others)].index(True)
            count = max(count, differs + 1)
    kickers = kickers[:count]
    return f"{name}, {'-'.join(kickers)} kicker{'s' * (count > 1)}" if kickers else name


def _parts(five: Sequence[PlayingCard]) -> tuple[str, list[str]]:
    """Return a hand's name, and the ranks that break a tie."""
    one = [card.rank.name.lower() for card in five]
    many = [f"{rank}es" if rank == "six" else f"{rank}s" for rank in one]
    return {
        "a straight flush": (f"a straight flush, {one[0]} high", []),
        "four of a kind": (f"four {many[0]}", one[4:]),
        "a full house": (f"a full house, {many[0]} over {many[3]}", []),
        "a flush": (f"a flush, {one[0]} high", one[1:]),
        "a straight": (f"a straight, {one[0]} high", []),
        "three of a kind": (f"three {many[0]}", one[3:]),
        "two pair": (f"{many[0]} and {many[2]}", one[4:]),
        "a pair": (f"a pair of {many[0]}", one[2:]),
        "a high card": (f"{one[0]} high", one[1:]),
    }[next(kind for kind, worst in KINDS.items() if place(five) <= worst)]
