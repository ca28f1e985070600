"""Finds the melds and the lay-offs that leave the least deadwood.

Each turn tries every way to meld a hand, so a set of cards is a bitmask here. A suit has 16 bits,
with its ace lowest. The three spare bits keep a run from going on into the next suit.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence

import attrs

from cardkit import Deck, PlayingCard

Cards = tuple[PlayingCard, ...]

_CARDS = {1 << (16 * "CDSH".index(c.suit.value) + c.value - 1): c for c in Deck.standard()}
_BITS = {card: bit for bit, card in _CARDS.items()}
_PLACES = {card: (card.value, bit) for bit, card in _CARDS.items()}
_POINTS = {bit: min(card.value, 10) for bit, card in _CARDS.items()}
_ACES = 0x0001_0001_0001_0001


@attrs.frozen
class Melded:
    """A hand, arranged into melds and the cards that are left."""

    melds: tuple[Cards, ...]
    unmatched: Cards
    laid_off: Cards = ()

    @property
    def deadwood(self) -> int:
        """What the unmatched cards count."""
        return _points(_mask(self.unmatched))


def in_order(cards: Iterable[PlayingCard]) -> Cards:
    """Sort some cards by rank, with aces low."""
    return tuple(sorted(cards, key=_PLACES.__getitem__))


def melded(hand: Iterable[PlayingCard]) -> Melded:
    """Arrange a hand so that it has the least deadwood."""
    cards = _mask(hand)
    return _arranged(cards, _best_ways(cards)[0])


def deadwood_without(hand: Iterable[PlayingCard]) -> dict[PlayingCard, int]:
    """Return, for each card of a hand, the least deadwood that is left if it is discarded."""
    ways = _ways_to_meld(cards := _mask(hand))
    return {
        _CARDS[bit]: next(points for points, left, _ in ways if left & bit) - _POINTS[bit]
        for bit in _bits(cards)
    }


def lay_down(knocker: Iterable[PlayingCard], other: Iterable[PlayingCard]) -> tuple[Melded, Melded]:
    """Arrange both hands after a knock.

    The knocker keeps the least deadwood, in the way that leaves the other with the most. The other
    may lay off on the knocker's melds, unless the knocker has gin.
    """
    ours, theirs = _mask(knocker), _mask(other)

    def reply(melds: tuple[int, ...]) -> Melded:
        open_melds = melds if sum(melds) != ours else ()
        ways = [(way, _lay_offs(left, open_melds)) for _, left, way in _ways_to_meld(theirs)]
        return min((_arranged(theirs, *way) for way in ways), key=lambda hand: hand.deadwood)

    best = max(_best_ways(ours), key=lambda melds: reply(melds).deadwood)
    return _arranged(ours, best), reply(best)


def _best_ways(cards: int) -> list[tuple[int, ...]]:
    ways = _ways_to_meld(cards)
    return [melds for points, _, melds in ways if points == ways[0][0]]


@functools.lru_cache(maxsize=1024)
def _ways_to_meld(cards: int) -> Sequence[tuple[int, int, tuple[int, ...]]]:
    """Return the deadwood, the unmatched cards and the melds of every arrangement, best first."""
    ways: list[tuple[int, int, tuple[int, ...]]] = [(_points(cards), cards, ())]
    for meld in _melds_in(cards):
        saved = _points(meld)
        ways += [
            (points - saved, left - meld, (*melds, meld))
            for points, left, melds in ways
            if left & meld == meld
        ]
    return sorted(ways, key=lambda way: (way[0], len(way[2])))


def _melds_in(cards: int) -> Iterator[int]:
    """Yield every run and every set among some cards, including those that overlap."""
    for lowest in _bits(cards & cards >> 1 & cards >> 2):
        run = lowest * 0b111
        while cards & run == run:
            yield run
            run |= run << 1
    for rank in range(13):
        if (alike := cards & _ACES << rank).bit_count() >= 3:
            yield alike
            yield from (alike - bit for bit in _bits(alike) if alike.bit_count() == 4)


def _lay_offs(cards: int, melds: Iterable[int]) -> int:
    """Return those of the cards that can be added to the melds."""
    laid = 0
    for meld in melds:
        if meld & meld >> 1:  # a run, which grows from both ends
            while ends := (meld << 1 | meld >> 1) & cards & ~meld:
                meld |= ends
        else:
            meld = _ACES << (meld.bit_length() - 1) % 16
        laid |= meld & cards
    return laid


def _arranged(cards: int, melds: Sequence[int], laid_off: int = 0) -> Melded:
    unmatched = cards - sum(melds) - laid_off
    return Melded(tuple(map(_cards, melds)), _cards(unmatched), _cards(laid_off))


def _mask(cards: Iterable[PlayingCard]) -> int:
    return sum(map(_BITS.__getitem__, cards))


def _cards(mask: int) -> Cards:
    return in_order(map(_CARDS.__getitem__, _bits(mask)))


def _points(mask: int) -> int:
    return sum(map(_POINTS.__getitem__, _bits(mask)))


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask -= lowest
