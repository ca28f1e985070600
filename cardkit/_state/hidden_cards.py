"""Deals afresh the cards that a seat cannot see."""

from typing import TypeVar

from cardkit._primitives.deck import Deck
from cardkit._primitives.rng import Rng, shuffled
from cardkit._state.copies import copy_state
from cardkit._state.walk import holders

T = TypeVar("T")


def redeal(state: T, seat: int, rng: Rng) -> T:
    """Return a copy with the cards that the seat cannot see shuffled among their places."""
    twin = copy_state(state)
    runs = [
        holder._cards if isinstance(holder, Deck) else holder._down
        for holder in holders(twin)
        if isinstance(holder, Deck) or seat not in holder.seen_by
    ]
    # Sorting first forgets where the cards truly were, so the result cannot depend on it.
    cards = iter(shuffled(sorted((card for run in runs for card in run), key=str), rng))
    for run in runs:
        run[:] = [next(cards) for _ in run]
    return twin
