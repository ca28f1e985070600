"""The bot ``careful``, which plays Oh Hell by rules of thumb."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from cardkit import Amount, PlayingCard, Suit, Turn, ace_high
from cardkit.games._to_a_bid import to_lose, to_win
from cardkit.games.oh_hell._view import BID, SIZE, OhHellView
from cardkit.script import Move
from cardkit.tricks import TRICKS, TRUMPS

_AVERAGE = 0.28  # about what `worth` gives for a card, over the whole deck


def careful(turn: Turn[Any, OhHellView], /) -> Any:
    """Bid what the hand is worth, try to win until the bid is made, and then try to lose."""
    view = turn.view
    if isinstance(turn.moves[0], Amount):
        own = sum(worth(card, view[TRUMPS]) for card in view.hand)
        others = _AVERAGE * len(view.hand) * (len(view.totals) - 1)
        tricks = len(view.hand) * own / (own + others)
        return min(turn.moves, key=lambda bid: abs(bid.value - tricks))
    play = to_win if view[TRICKS, turn.seat] != view[BID, turn.seat] else to_lose
    return Move("play", play(view, [move.card for move in turn.moves]))


def worth(card: PlayingCard, trumps: Suit) -> float:
    """Guess how many tricks a card is worth, with four players."""
    height = (ace_high(card) - 2) / 12
    return 0.35 + 0.65 * height**2 if card.suit is trumps else 0.75 * height**5


def read_bids(view: OhHellView) -> Iterator[tuple[int, Any, float, float]]:
    """Tell ``expert`` what each bid suggests that a hand is worth."""
    size, others = view[SIZE], _AVERAGE * view[SIZE] * (len(view.totals) - 1)
    for seat in range(len(view.totals)):
        least, most = (
            others * (n := view[BID, seat] + by) / max(size - n, 0.1) for by in (-0.6, 0.6)
        )
        yield seat, partial(worth, trumps=view[TRUMPS]), least, most
