"""Sets of cards as the bits of one integer.

A card's number is four times its rank, from 0, plus its suit. The suits are in an order that
makes the lowest bit the colour, so ``card ^ 2`` is a card's *twin*: its equal in rank and colour.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import boolean
from numba.extending import intrinsic, register_jitable

from cardkit import Card, Rank, Suit

F = TypeVar("F", bound=Callable[..., object])

SUITS = Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS
CARDS = tuple(Card(rank, suit) for rank in Rank for suit in SUITS)
NUMBERS = {card: number for number, card in enumerate(CARDS)}

ALL = (1 << 52) - 1
CLUBS = ALL // 15
KINGS = 15 << 48


def helper(function: F) -> F:
    """Let compiled code call a function. It may not allocate, so it counts no references."""
    return cast("F", register_jitable(_nrt=False, forceinline=True, error_model="numpy")(function))


def _count(context: object, cards: Any) -> object:
    def write(context: object, builder: Any, signature: object, values: Any) -> object:
        return builder.ctpop(values[0])

    return cards(cards), write


def _lowest(context: object, cards: Any) -> object:
    def write(context: Any, builder: Any, signature: object, values: Any) -> object:
        return builder.cttz(values[0], context.get_constant(boolean, False))

    return cards(cards), write


# The processor's own instructions: how many cards there are, and the number of the lowest.
count: Callable[[int], int] = intrinsic(_count)
lowest: Callable[[int], int] = intrinsic(_lowest)


@helper
def twins(cards: int) -> int:
    """Return each card's twin."""
    return (cards & CLUBS * 3) << 2 | cards >> 2 & CLUBS * 3


@helper
def recoloured(cards: int) -> int:
    """Return, for each card, one of its rank in the other colour."""
    return (cards & CLUBS * 5) << 1 | cards >> 1 & CLUBS * 5


@helper
def ranks(cards: int) -> int:
    """Return the club of each rank that is among the cards."""
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & CLUBS
