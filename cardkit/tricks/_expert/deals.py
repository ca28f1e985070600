"""Guesses at the hidden cards, on bitmasks."""

from typing import Any, NamedTuple

from cardkit.tricks._expert.bits import inner

MOST_CARDS = 62
WARM_UP = 6  # how many deals to skip before using the first
_PRIME = 2**31 - 1  # for the Lehmer generator, which gives the same numbers compiled or not


class Guess(NamedTuple):
    """Where the cards are taken to be, and how likely other deals are."""

    hands: Any  # each seat's cards, and then those that no seat holds
    hidden: Any  # the cards that can change places, by their bits' places
    piles: Any  # for each of those, its index in `hands`
    allowed: Any  # for each of the hands, the hidden cards that it could have
    odds: Any  # a row for each of the hands, with how likely it is to have each card
    hints: Any  # a row for each hint: its seat, least, most and present sum, and each card's worth
    seed: Any  # one number


@inner
def _fit(hints: Any, at: int, total: float) -> float:
    """Return how likely a hand with this total is, by one hint."""
    miss = max(hints[at + 1] - total, total - hints[at + 2], 0.0)
    return 1 / ((1 + 15 * miss * miss) * (1 + 15 * miss * miss))


@inner
def redeal(guess: Guess, steps: int) -> None:
    """Move hidden cards about, so that in the long run each deal comes up as often as it is likely.

    This is the Metropolis algorithm. Each step passes three cards round, since swapping two cannot
    reach every deal. A step that makes the deal less likely is kept only by chance, in proportion.
    """
    hands, hidden, piles, allowed, odds, hints, seeds = guess
    size, seed = len(hidden), seeds[0]
    for _ in range(steps if size > 1 else 0):
        seed = seed * 48271 % _PRIME
        i, j = (seed & 1023) * size >> 10, (seed >> 10 & 1023) * size >> 10
        k = (seed >> 20 & 1023) * size >> 10
        # Card a goes to hand q, b to r, and c to p. If k is i, two cards are swapped.
        a, b, c = hidden[i], hidden[j], hidden[j if k == i else k]
        p, q, r = piles[i], piles[j], piles[k]
        if j in (i, k) or not allowed[q] >> a & allowed[r] >> b & allowed[p] >> c & 1:
            continue
        old = odds[p * MOST_CARDS + a] * odds[q * MOST_CARDS + b] * odds[r * MOST_CARDS + c]
        new = odds[q * MOST_CARDS + a] * odds[r * MOST_CARDS + b] * odds[p * MOST_CARDS + c]
        for at in range(0, len(hints), MOST_CARDS + 5):
            seat, x, y, z = hints[at], hints[at + 5 + a], hints[at + 5 + b], hints[at + 5 + c]
            gain = (z - x) * (seat == p) + (x - y) * (seat == q) + (y - z) * (seat == r)
            hints[at + 4] = hints[at + 3] + gain
            new *= _fit(hints, at, hints[at + 4]) / _fit(hints, at, hints[at + 3]) if gain else 1.0
        seed = seed * 48271 % _PRIME
        if new * _PRIME < old * seed:
            continue
        for at in range(0, len(hints), MOST_CARDS + 5):
            hints[at + 3] = hints[at + 4]
        hands[p] ^= 1 << a ^ 1 << c
        hands[q] ^= 1 << b ^ 1 << a
        hands[r] ^= 1 << c ^ 1 << b
        hidden[k], hidden[i], hidden[j] = b, c, a
    seeds[0] = seed
