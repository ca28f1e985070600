"""Finds the melds and the lay-offs that leave the least deadwood.

Each turn tries every way to meld a hand, so a set of cards is a bitmask here. A suit has 16 bits,
with its ace lowest. The three spare bits keep a run from going on into the next suit.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardkit import ArgumentError, Deck, PlayingCard

Cards = tuple[PlayingCard, ...]

_CARDS = {1 << (16 * "CDSH".index(c.suit.value) + c.value - 1): c for c in Deck.standard()}
_BITS = {card: bit for bit, card in _CARDS.items()}
_POINTS = {bit: min(card.value, 10) for bit, card in _CARDS.items()}
_ACES = 0x0001_0001_0001_0001
PLACES = {card: (card.value, bit) for bit, card in _CARDS.items()}  # by rank, with aces low


class Melded(NamedTuple):
    """A hand, arranged into melds and the cards that are left."""

    melds: tuple[Cards, ...]
    unmatched: Cards
    deadwood: int  # what the unmatched cards count
    laid_off: tuple[Cards, ...]  # the cards that go on each of the knocker's melds


def least_deadwood(hand: Iterable[PlayingCard]) -> int:
    """Return what the cards outside melds count, if a hand of up to 15 is melded in the best way.

    >>> from cardkit import parse_cards
    >>> least_deadwood(parse_cards("AC 2C 3C 7D 7H 7S 8S 9S 4H KD"))
    28
    """
    if not len(cards := list(hand)) == len(_BITS.keys() & cards) <= 15:
        raise ArgumentError(f"a hand is up to 15 different cards from parse_cards, unlike {cards}")
    return left_over(cards)[0]


def melded(hand: Iterable[PlayingCard]) -> Melded:
    """Arrange a hand so that it has the least deadwood."""
    return _arranged(*_ways_to_meld(_mask(hand))[0][1:])


def left_over(hand: Iterable[PlayingCard]) -> tuple[int, int]:
    """Return a hand's least deadwood, and how many cards that is. It is quicker than `melded`."""
    points, left, _ = _ways_to_meld(_mask(hand))[0]
    return points, left.bit_count()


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
    ours, theirs = _ways_to_meld(_mask(knocker)), _ways_to_meld(_mask(other))

    def shown(left: int, melds: tuple[int, ...]) -> tuple[Melded, Melded]:
        replies = [_arranged(*way[1:], onto=melds if left else ()) for way in theirs]
        return _arranged(left, melds), min(replies, key=lambda hand: hand.deadwood)

    best = [shown(left, melds) for points, left, melds in ours if points == ours[0][0]]
    return max(best, key=lambda hands: hands[1].deadwood)


@functools.lru_cache(maxsize=1024)
def _ways_to_meld(cards: int) -> Sequence[tuple[int, int, tuple[int, ...]]]:
    """Return the deadwood, the unmatched cards and the melds of every arrangement, best first."""
    ways: list[tuple[int, int, tuple[int, ...]]] = [(_points(cards), cards, ())]
    for meld in _melds_in(cards):
        saved, fitting = _points(meld), [way for way in ways if way[1] & meld == meld]
        ways += [(points - saved, left - meld, (*melds, meld)) for points, left, melds in fitting]
    return sorted(ways, key=lambda way: (way[0], len(way[2])))


def _melds_in(cards: int) -> Iterator[int]:
    """Yield every run and every set among some cards, including those that overlap."""
    for lowest in _bits(cards & cards >> 1 & cards >> 2):
        run = lowest * 0b111
        while cards & run == run:
            yield run
            run |= run << 1
    a, b, c, d = cards, cards >> 16, cards >> 32, cards >> 48
    for rank in _bits((a & b & (c | d) | c & d & (a | b)) & 0xFFFF):  # in three suits or more
        yield (alike := cards & _ACES * rank)
        yield from (alike - bit for bit in _bits(alike) if alike.bit_count() == 4)


def _arranged(left: int, melds: Sequence[int], onto: Sequence[int] = ()) -> Melded:
    """Lay off what can be from the cards that are left. Runs come first in ``onto``."""
    laid_off = []
    for meld in onto:
        if meld & meld >> 1:  # a run, which grows from both ends
            while ends := (meld << 1 | meld >> 1) & left & ~meld:
                meld |= ends
        else:
            meld = _ACES << (meld.bit_length() - 1) % 16
        laid_off.append(_cards(left & meld))
        left &= ~meld
    return Melded(tuple(map(_cards, melds)), _cards(left), _points(left), tuple(laid_off))


def _mask(cards: Iterable[PlayingCard]) -> int:
    return sum(map(_BITS.__getitem__, cards))


def _cards(mask: int) -> Cards:
    return tuple(sorted(map(_CARDS.__getitem__, _bits(mask)), key=PLACES.__getitem__))


def _points(mask: int) -> int:
    return sum(map(_POINTS.__getitem__, _bits(mask)))


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask -= lowest
