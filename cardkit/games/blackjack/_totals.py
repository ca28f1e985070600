"""What blackjack's cards count, and what its chips pay."""

from collections.abc import Iterable

from cardkit import Outcome, PlayingCard

BET = 10
MOST_HANDS = 4


def pips(card: PlayingCard) -> int:
    """Return what a card counts, with an ace as 1."""
    return min(card.value, 10)


def count(cards: Iterable[PlayingCard]) -> tuple[int, bool]:
    """Return a hand's best total, and whether it is soft: whether an ace is counted as 11."""
    values = [pips(card) for card in cards]
    is_soft = 1 in values and sum(values) <= 11
    return sum(values) + 10 * is_soft, is_soft


def total(cards: Iterable[PlayingCard]) -> int:
    """Return a hand's best total."""
    return count(cards)[0]


def gains(totals: Iterable[int], bets: Iterable[int], dealers: int) -> list[int]:
    """Return what each hand wins against the dealer's total, if none is a natural."""
    return [
        -bet if ours > 21 or ours < dealers <= 21 else 0 if ours == dealers else bet
        for ours, bet in zip(totals, bets, strict=True)
    ]


def outcome_of(chips: int) -> Outcome:
    """Return how a game ends in which the player has won that many chips."""
    winners = [0] if chips > 0 else []
    return Outcome(scores=[chips], winners=winners, payoffs=[chips / BET], drawn=chips == 0)
