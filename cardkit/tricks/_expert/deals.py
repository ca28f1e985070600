"""Guesses at the hidden cards, on bitmasks."""

from typing import Any, NamedTuple

from cardkit.tricks._expert.bits import inner

MOST_CARDS = 62


class Guess(NamedTuple):
    """Where the cards are taken to be, and how likely other deals are."""

    hands: Any  # each seat's cards, and then those that no seat holds
    hidden: Any  # the cards that can change places, by their bits' places
    piles: Any  # for each of those, its index in `hands`
    odds: Any  # a row for each of the hands, with how likely it is to have each card
    hints: Any  # a row for each hint: its seat, least, most and present sum, and each card's worth
    seed: Any  # one number


@inner
def _fit(hints: Any, at: int, total: float) -> float:
    """Return how likely a hand with this total is, by one hint."""
    miss = max(hints[at + 1] - total, total - hints[at + 2], 0.0)
    return 1 / (1 + 12 * miss * miss)


@inner
def redeal(guess: Guess, steps: int) -> None:
    """Move hidden cards about, so that in the long run each deal comes up as often as it is likely.

    This is the Metropolis algorithm. Each step passes three cards round, since swapping two cannot
    reach every deal. A step that makes the deal less likely is kept only by chance, in proportion.
    """
    hands, hidden, piles, odds, hints, seeds = guess
    size, seed = len(hidden), seeds[0]
    for _ in range(steps if size > 1 else 0):
        seed = seed * 48271 % 2147483647
        i, j = (seed & 1023) * size >> 10, (seed >> 10 & 1023) * size >> 10
        k = (seed >> 20 & 1023) * size >> 10
        if i == j or j == k:
            continue
        a, b, c = hidden[i], hidden[j], hidden[k]  # a goes to j, b to k, and c to i
        p, q, r = piles[i] * MOST_CARDS, piles[j] * MOST_CARDS, piles[k] * MOST_CARDS
        old, new = odds[p + a] * odds[q + b], odds[q + a] * odds[r + b]
        if k == i:
            c = b
        else:
            old, new = old * odds[r + c], new * odds[p + c]
        for at in range(0, len(hints) if new else 0, MOST_CARDS + 5):
            seat, total, worth = hints[at] * MOST_CARDS, hints[at + 3], at + 5
            total += hints[worth + c] - hints[worth + a] if seat == p else 0.0
            total += hints[worth + a] - hints[worth + b] if seat == q else 0.0
            total += hints[worth + b] - hints[worth + c] if seat == r else 0.0
            if total != hints[at + 3]:
                old, new = old * _fit(hints, at, hints[at + 3]), new * _fit(hints, at, total)
            hints[at + 4] = total
        if new < old:
            seed = seed * 48271 % 2147483647
            if new * 2147483647 < old * seed:
                continue
        for at in range(0, len(hints), MOST_CARDS + 5):
            hints[at + 3] = hints[at + 4]
        hands[piles[i]] ^= 1 << a ^ 1 << c
        hands[piles[j]] ^= 1 << b ^ 1 << a
        hands[piles[k]] ^= 1 << c ^ 1 << b
        hidden[k] = b
        hidden[i], hidden[j] = c, a
    seeds[0] = seed
