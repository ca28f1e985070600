"""What blackjack's cards count, and what its chips pay."""

from collections.abc import Iterable
from functools import lru_cache

from cardkit import Outcome, PlayingCard

BET = 10
MOST_HANDS = 4


def pips(card: PlayingCard) -> int:
    """Return what a card counts, with an ace as 1."""
    return value if (value := card.value) < 10 else 10


def count(cards: Iterable[PlayingCard]) -> tuple[int, bool]:
    """Return a hand's best total, and whether it is soft: whether an ace is counted as 11."""
    hard, has_ace = 0, False
    for card in cards:
        value = card.value
        hard += value if value < 10 else 10  # as `pips` does, but a call for each card is slow
        has_ace = has_ace or value == 1
    return (hard + 10, True) if has_ace and hard <= 11 else (hard, False)


def total(cards: Iterable[PlayingCard]) -> int:
    """Return a hand's best total."""
    return count(cards)[0]


def gains(totals: Iterable[int], bets: Iterable[int], dealers: int) -> list[int]:
    """Return what each hand wins against the dealer's total, if none is a natural."""
    return [
        -bet if ours > 21 or ours < dealers <= 21 else 0 if ours == dealers else bet
        for ours, bet in zip(totals, bets, strict=True)
    ]


@lru_cache(maxsize=64)
def outcome_of(chips: int) -> Outcome:
    """Return how a game ends in which the player has won that many chips."""
    winners = [0] if chips > 0 else []
    return Outcome(scores=[chips], winners=winners, payoffs=[chips / BET], drawn=chips == 0)
