"""What a seat at Hearts has learned about the other hands, and what it has not."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardkit import Deck, Pile, PlayingCard, Rng
from cardkit.games.hearts._cards import CARDS, HEARTS, POINTS, SEATS, TWO_OF_CLUBS
from cardkit.tricks import voids

if TYPE_CHECKING:
    from cardkit.games.hearts._rules import HeartsState


def ruled_out(
    state: HeartsState, seat: int, /
) -> Iterator[tuple[Pile[PlayingCard], list[PlayingCard]]]:
    """Yield each hand with cards that the seat knows are not in it."""
    if state.is_passing:
        return
    tricks, was_broken = (*state.tricks, state.trick), False
    for other, hand in enumerate(state.hands):
        lacks = voids(tricks, other)
        yield hand, [card for card in CARDS if card.suit in lacks]
        if state.passed and other != (seat + state.passing) % len(SEATS):
            yield hand, list(state.passed[seat])
        if other != tricks[0].leader:
            yield hand, [TWO_OF_CLUBS]
    for other, card in tricks[0].plays():
        if POINTS[card]:  # allowed only from a hand of nothing but points
            yield state.hands[other], [card for card in CARDS if not POINTS[card]]
    for trick in tricks:
        if trick.led is HEARTS and not was_broken:  # allowed only from a hand of hearts
            yield state.hands[trick.leader], [card for card in CARDS if card.suit is not HEARTS]
        was_broken |= any(card.suit is HEARTS for card in trick.cards)


def invent_passes(state: HeartsState, seat: int, rng: Rng, /) -> None:
    """Choose afresh the passes that the seat had no part in, from what their recipients held."""
    tricks = (*state.tricks, state.trick) if any(state.hands) else state.last_hand
    for giver in SEATS if state.passed else ():
        recipient = (giver + state.passing) % len(SEATS)
        if seat not in (giver, recipient):
            played = [card for trick in tricks for by, card in trick.plays() if by == recipient]
            held = Deck([*state.hands[recipient], *played])
            held.shuffle(rng)
            state.passed[giver] = tuple(held.deal_cards(3))
