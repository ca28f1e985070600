"""Deals cards at random into slots that each allow only some of them. A card here is one bit."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any

from cardkit._primitives.rng import Rng
from cardkit._state.constrained_deal import ConstrainedDeal

_MOST_CASES = 3_000  # for counting the deals exactly


def bits_of(mask: int) -> Iterator[int]:
    """Yield each card of a mask."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def dealer_for(slots: Sequence[int]) -> Callable[[Rng], Any]:
    """Return a function that deals one card to each slot, given as many cards as slots.

    Each deal that fits is as likely as any other, unless the slots are of too many kinds to count.
    """
    known = sum(slot for slot in slots if not slot & slot - 1)
    slots = [slot & ~known or slot for slot in slots]
    sizes = Counter(slot for slot in slots if slot & ~known)
    if prod(sorted(size + 1 for size in sizes.values())[:-1]) > _MOST_CASES:
        return lambda rng: fitted(slots, rng)
    cards = [*bits_of(2 ** len(slots) - 1 - known)]
    banned = [frozenset(card for card in cards if not card & slot) for slot in sizes]
    deal = ConstrainedDeal(cards, [*sizes.values()], banned)
    order = [at for kind in sizes for at, slot in enumerate(slots) if slot == kind]

    def deal_once(rng: Rng) -> list[Any]:
        dealt: list[Any] = list(slots)
        for at, card in zip(order, deal(rng), strict=True):
            dealt[at] = card
        return dealt

    return deal_once


def fitted(slots: Sequence[int], rng: Rng) -> list[int] | None:
    """Return a different card for each slot, or ``None`` if there is no way.

    The narrowest slots choose first. One that finds its cards all gone takes one from another
    slot, which then chooses again (an augmenting path).
    """
    dealt, holders, used, tried = [0] * len(slots), dict[int, int](), 0, 0

    def fill(at: int) -> bool:
        nonlocal used, tried
        if free := [*bits_of(slots[at] & ~used)]:
            used |= (card := free[rng.randrange(len(free))])
        else:
            for card in bits_of(slots[at]):
                if not tried & card:
                    tried |= card
                    if fill(holders[card]):
                        break
            else:
                return False
        dealt[at], holders[card] = card, at
        return True

    for at in sorted(range(len(slots)), key=lambda at: slots[at].bit_count()):
        tried = 0
        if not fill(at):
            return None
    return dealt
