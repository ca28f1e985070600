"""Which descriptions and positions a search understands. It must decline all others."""

import functools
from collections import Counter
from collections.abc import Container
from itertools import chain

import attrs

from cardkit import Pile
from cardkit.patience._moves import CARDS, SUITS, WHOLE_SUITS, cards_of, suits_of
from cardkit.patience._position import Position
from cardkit.patience._rules import Rules


def uses_only(rules: Rules, *fields: str, **choices: Container[object]) -> bool:
    """Say whether a description keeps to the fields that a search understands.

    Those in ``fields`` may have any value, and those in ``choices`` one of the values given.
    Every other field must be at its default, so a field that is added later is declined.
    """
    return all(
        field.name in fields
        or getattr(rules, field.name) in choices.get(field.name, [field.default])
        for field in attrs.fields(Rules)
    )


@functools.lru_cache(64)
def has_classic_rules(rules: Rules) -> bool:
    """Say whether this is the description of a game like Klondike or FreeCell."""
    return uses_only(
        rules,
        *("columns", "face_down", "cells", "filled_cells", "reserve", "aces_up"),
        *("stock", "draw", "redeals", "worry_back"),
        build=("alternate-colours", "same-suit", "any-suit"),
        runs=("whole", "card-by-card"),
        spaces=("any", "king", "none"),
    )


def is_classic(state: Position) -> bool:
    """Say whether this is a usual position of a game like Klondike or FreeCell."""
    return has_classic_rules(state.rules) and has_usual_piles(state)


def has_usual_piles(state: Position) -> bool:
    """Say whether a position has its game's cards, lying as the usual deal and moves leave them."""
    shown = *state.foundations, *state.cells, state.reserve, state.waste
    cards = Counter(chain(*state.columns, *shown, state.stock))
    heights = zip(suits_of(state.rules), map(len, state.foundations), strict=False)
    in_order = [[*WHOLE_SUITS[SUITS.index(suit)][::-1][:height]] for suit, height in heights]
    step = 13 if state.rules.goes_up == "whole-suits" else 1
    return (
        cards.items() == Counter(cards_of(state.rules)).items()  # quicker than Counter's own test
        and len(state.foundations) == 4 * state.rules.decks
        and [[*pile] for pile in state.foundations] == in_order
        and not any(len(pile) % step for pile in state.foundations)
        and not (state.stock.face_up or any(pile.face_down for pile in shown))
        and all(column.face_up for column in state.columns if column)
        and all(len(cell) <= 1 for cell in state.cells)
    )


def any_position() -> Position:
    """Return a position that every search takes, to compile one on before it is timed."""
    return Position(
        rules=Rules(columns=[52]),
        columns=[Pile(face_up=CARDS[::-1])],
        foundations=[Pile() for _ in range(4)],
        cells=[],
        reserve=Pile(),
        stock=Pile(),
        waste=Pile(),
        redeals=None,
        stall_limit=None,
    )
