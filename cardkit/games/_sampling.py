"""What the experts at Euchre and Hearts share: guessing the hidden cards, and trying moves on them.

Both use determinization: they deal out the cards that they cannot see, play the hand to its end,
and repeat. To make that quick, a card is an integer with one bit set, and a hand is a bitmask.
"""

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias, TypeVar

from cardkit import Pile, PlayingCard, Turn

T = TypeVar("T")
Deal: TypeAlias = list[int]  # the face-down cards of each pile

_DEALS_FROM_ONE_SAMPLE = 40
_WARM_UP = 5  # how many deals to skip while a sample is still being made likely
_BATCH = 12  # how many deals to try between one look at the results and the next
_OUT_OF_THE_RACE = 1.7  # how many standard errors behind the leader an option is dropped
_SAME_FOR = 48  # after how many deals two options that have never differed count as one
_DOUBT = 0.5  # by how many standard errors an option must beat the first


def lowest(cards: int) -> int:
    """Return the lowest bit of a mask."""
    return cards & -cards


def highest(cards: int) -> int:
    """Return the highest bit of a mask that is not empty."""
    return 1 << cards.bit_length() - 1


def each(cards: int) -> Iterator[int]:
    """Yield the bits of a mask, from the lowest."""
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def mask(cards: Iterable[PlayingCard], bits: Mapping[PlayingCard, int]) -> int:
    """Return the mask of some cards."""
    return sum({bits[card] for card in cards})


def distinct(cards: Iterable[int], suit_of: Mapping[int, int], rivals: int) -> list[int]:
    """Leave out each card that is as good as an earlier one, as no rival ranks between them."""
    kept: list[int] = []
    for card in cards:
        suit = suit_of[card]
        if all(not other & suit or abs(card - other) & suit & rivals for other in kept):
            kept.append(card)
    return kept


def likely_deals(
    turn: Turn[Any, Any],
    piles_of: Callable[[Any], Sequence[Pile[PlayingCard]]],
    bits: Mapping[PlayingCard, int],
    likelihood: Callable[[int, int], float] | None = None,
) -> Iterator[Deal]:
    """Yield, without end, guesses at the face-down cards in the piles that ``piles_of`` lists.

    Each guess fits the state's ``ruled_out_for_seat``. ``likelihood`` takes a pile's place in the
    list and its cards, and says how well those would explain what has happened. It is never 0.

    This is the Metropolis algorithm. It starts from `Turn.sample`, and swaps two hidden cards again
    and again. A swap that makes the deal less likely is kept only by chance, in proportion.
    """
    random = Random(turn.rng.randrange(2**32)).random  # the same numbers in every Python
    weigh = functools.cache(likelihood) if likelihood else None
    while True:  # swaps cannot reach every deal that fits, so it often starts afresh
        state: Any = turn.sample()
        piles = piles_of(state)
        deal, banned = [mask(pile.face_down, bits) for pile in piles], [0] * len(piles)
        for pile, ruled_out in state.ruled_out_for_seat(turn.seat):
            banned[[*map(id, piles)].index(id(pile))] |= mask(ruled_out, bits)
        hidden = [at for at, pile in enumerate(piles) if turn.seat not in pile.seen_by]
        homes = [at for at in hidden for _ in each(deal[at])]
        cards, count = [card for at in hidden for card in each(deal[at])], len(homes)
        weights = [weigh(at, deal[at]) if weigh and at in hidden else 1 for at in range(len(deal))]
        for made in range(-_WARM_UP if weigh else 0, _DEALS_FROM_ONE_SAMPLE):
            if made >= 0:
                yield deal.copy()
            for one in range(count):
                other = int(random() * count)
                here, there = homes[one], homes[other]
                if here == there or cards[one] & banned[there] or cards[other] & banned[here]:
                    continue
                both = cards[one] | cards[other]
                if weigh:
                    new = weigh(here, deal[here] ^ both), weigh(there, deal[there] ^ both)
                    if new[0] * new[1] < weights[here] * weights[there] * random():
                        continue
                    weights[here], weights[there] = new
                deal[here] ^= both
                deal[there] ^= both
                cards[one], cards[other] = cards[other], cards[one]


def best_option(
    options: Sequence[T], deals: Iterator[Deal], payoff: Callable[[T, Deal], int], playouts: int
) -> T:
    """Try the options on the same deals, about ``playouts`` times in all, and return the best.

    An option is dropped once it is clearly behind, so an easy choice takes little time. The first
    option is what the rules of thumb would do, and it stands unless another does better.
    """
    paid: list[list[int]] = [[] for _ in options]
    left, best = list(range(len(options))), 0
    while len(left) > 1 and playouts >= 0:
        for _ in range(_BATCH):
            deal = next(deals)
            for at in left:
                paid[at].append(payoff(options[at], deal))
        playouts -= _BATCH * (len(left) + 1)  # a deal costs about as much as a playout
        best = max(left, key=lambda at: sum(paid[at]))
        left = [at for at in left if at == best or not _is_beaten(paid[at], paid[best])]
    if best and 0 in left and _lead(paid[best], paid[0]) < _DOUBT:
        best = 0
    return options[best]


def _is_beaten(paid: list[int], leader: list[int]) -> bool:
    if paid == leader:
        return len(paid) >= _SAME_FOR
    # A few deals may all miss a rare disaster, so it takes more to be dropped early.
    return _lead(leader, paid) > _OUT_OF_THE_RACE * (1 + _BATCH / len(paid))


def _lead(ours: list[int], theirs: list[int]) -> float:
    """Return by how many standard errors one option leads another on the same deals."""
    gains = [one - other for one, other in zip(ours, theirs, strict=True)]
    total = sum(gains)
    spread = sum([gain * gain for gain in gains]) - total * total / len(gains)
    return total / math.sqrt(spread) if spread > 0 else math.inf * total
