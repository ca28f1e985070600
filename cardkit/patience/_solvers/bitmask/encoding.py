"""Turns a position into numbers: a `Layout`, which is fixed during a search, and `Places`.

A card's number is four times its rank (the ace is 0) plus its suit, and a set of cards is a
bitmask. So shifting a set by 4 changes every rank by one. The lowest bit of a suit is its colour,
which makes ``card ^ 2`` the card's *twin*: the other card of the same rank and colour.

`Places` records what each card lies on, and not which column or cell holds it. Two positions that
differ only in the order of their columns or cells are therefore equal. That is sound because these
rules treat all columns alike, and all cells.

The *talon* is the waste and the stock together. A card's *parents* are the cards that it can be
built on, and its *children* are those that can be built on it.
"""

import functools
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeAlias, get_args

import numpy as np

from cardkit import Deck, PlayingCard, Suit
from cardkit.patience._moves import builds_on, fills_space
from cardkit.patience._position import Position
from cardkit.patience._rules import Build
from cardkit.patience._solvers.scope import is_classic
from cardkit.patience._solvers.shared.compiling import helper, record

_SUITS = Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS
CARDS = tuple(sorted(Deck.standard(), key=lambda card: (card.value, _SUITS.index(card.suit))))
NUMBERS = {card: number for number, card in enumerate(CARDS)}
ALL = (1 << 52) - 1
_CLUBS = ALL // 15

ALTERNATE_COLOURS, SAME_SUIT, ANY_SUIT = range(3)
UNLIMITED = 1023  # stands for unlimited redeals; a node has room for no higher number

Layout: TypeAlias = Any  # a record of this type:
LAYOUT = record(
    # The description.
    *[(name, "i8") for name in ("build", "whole_runs", "worry_back", "columns", "cells", "draw")],
    ("fill_spaces", "i8"),  # the cards that a space takes
    ("parents", "i8", 52),  # the cards that each can be built on
    # The position that the search starts from.
    ("reserve", "i8"),
    ("talon", "i8"),  # the waste and the stock
    ("hidden", "i8"),  # the cards that lie on a face-down one
    ("fitting", "i8"),  # the cards that lie on a face-up one that they could be built on
    ("blocking", "i8"),  # the cards that lie above a lower rank
    ("under", "i8", 52),  # the card that each lies on, or -1
    ("before", "i8", 52),  # all the cards under each in its column, or before it in the talon
    ("order", "i8", 53),  # the talon from the bottom of the waste, and then -1
)


class Places(NamedTuple):
    """Where every card is. Each field but the last two is a bitmask of cards.

    A card that is not in ``up``, ``cells``, ``bottom`` or ``built`` has not moved since the
    search began, so the layout says where it is.
    """

    up: int  # on the foundations
    cells: int
    bottom: int  # the bottom card of each column
    built: int  # lying on a parent, in the run at the top of a column
    low: int  # for each built card, the low bit of its parent's suit
    high: int  # and the high bit
    tops: int  # the top card of each column, kept only for speed
    waste: int  # how many of the talon's cards are in the waste
    redeals: int


@helper
def twins(cards: int) -> int:
    """Return the set of the cards' twins."""
    return (cards & _CLUBS * 3) << 2 | cards >> 2 & _CLUBS * 3


@helper
def recoloured(cards: int) -> int:
    """Swap clubs with diamonds, and spades with hearts, which changes each card's colour."""
    return (cards & _CLUBS * 5) << 1 | cards >> 1 & _CLUBS * 5


@helper
def ranks(cards: int) -> int:
    """Return the club of each rank that is among the cards. Times 15, that gives all four suits."""
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & _CLUBS


@helper
def unmoved(position: Places) -> int:
    """Return the cards that are still where they began: in the talon, the reserve or a column."""
    return ALL & ~(position.up | position.cells | position.bottom | position.built)


@helper
def parent(position: Places, card: int) -> int:
    """Return the card that a built one lies on."""
    return (card | 3) + 1 + (position.low >> card & 1) + 2 * (position.high >> card & 1)


def can_encode(state: Position) -> bool:
    """Say whether the search understands a state."""
    return is_classic(state) and (state.redeals or 0) < UNLIMITED


def encode(state: Position) -> tuple[Layout, Places]:
    """Return a state's layout, and its position in that layout."""
    rules = state.rules
    talon = [NUMBERS[card] for card in (*state.waste, *state.stock.face_down[::-1])]
    under, before = [-1] * 52, [0] * 52
    for earlier, card in pairwise(talon):
        before[card] = before[earlier] | 1 << earlier
    parents = _parents(rules.build)
    hidden = fitting = blocking = bottom = built = low = high = tops = 0
    for column in filter(None, state.columns):
        cards = [NUMBERS[card] for card in column]
        bottom, tops = bottom | 1 << cards[0], tops | 1 << cards[-1]
        for place, (below, card) in enumerate(pairwise(cards), 1):
            under[card], before[card] = below, before[below] | 1 << below
            hidden |= (place <= column.number_of_face_down) << card
            fitting |= (parents[card] >> below & 1) << card & ~hidden
            blocking |= (before[card] & (1 << (card & ~3)) - 1 != 0) << card
        while fitting >> (card := cards.pop()) & 1:
            built |= 1 << card
            low, high = low | (under[card] & 1) << card, high | (under[card] >> 1 & 1) << card
            # `Places` says where a built card is. It is left out of the layout, so that positions
            # which differ only in their built runs have the same layout.
            under[card], before[card] = -1, 0
            fitting, blocking = fitting ^ 1 << card, blocking & ~(1 << card)
    description = (
        get_args(Build).index(rules.build),
        rules.runs == "whole",
        rules.worry_back,
        len(state.columns),
        len(state.cells),
        rules.draw,
        _cards(card for card in CARDS if fills_space(card, rules)),
        parents,
    )
    order = talon + [-1] * (53 - len(talon))
    start = _cards(state.reserve), _set(talon), hidden, fitting, blocking, under, before, order
    up, cells = (_cards(chain(*piles)) for piles in (state.foundations, state.cells))
    redeals = UNLIMITED if state.redeals is None else state.redeals
    position = Places(up, cells, bottom, built, low, high, tops, len(state.waste), redeals)
    return np.array([description + start], LAYOUT)[0], position


@functools.cache
def _parents(build: Build) -> list[int]:
    return [_cards(below for below in CARDS if builds_on(card, below, build)) for card in CARDS]


def _cards(cards: Iterable[PlayingCard]) -> int:
    return _set(NUMBERS[card] for card in cards)


def _set(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)
