"""Turns a state into the records that compiled code reads: a *game* and a *node*.

Each card of the deal has a number of its own, and a *face*: four times its rank, from 0, plus its
suit. Equal cards have the same face, and the rules are bitmasks of faces.

A pile is a linked list, so that a run of any length moves in one step. A node's ``under`` holds the
number of the card that each card lies on, plus `FACE_DOWN` if that one lies so. A bottom card lies
on a *floor*, whose number says only what kind of pile it is. A node's ``tops`` holds each pile's
top card or floor. The columns come first, and the waste and the stock last. Each card of the
reserve is a pile by itself.
"""

import functools
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from cardkit import Card, Pile, Rank, Suit
from cardkit.patience._moves import builds_on, fills_space, moves_with, suits_of
from cardkit.patience._position import Position
from cardkit.patience._rules import Rules
from cardkit.patience._solvers.scope import has_usual_piles, uses_only
from cardkit.patience._solvers.shared.compiling import record

CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)  # in the order of their faces
_FACES = {card: face for face, card in enumerate(CARDS)}
COLUMN, CELL, RESERVE, FOUNDATION, WASTE, STOCK = KINDS = range(6)
FLOOR = 104  # the number of a column's floor. Those of the other kinds follow
EMPTY = 52  # the face of a floor
HIDDEN = 53  # is added to the face of a face-down card
FACE_DOWN = 128
NUMBER = FACE_DOWN - 1  # the bits of a node's ``under`` that hold a card's number
MOST_PILES, UNLIMITED = 40, 255
ONE_SUIT = 0x1111111111111  # the bitmask of the clubs

Node: TypeAlias = Any  # a record of this type:
NODE = record(
    ("under", "u1", FLOOR),
    ("tops", "u1", MOST_PILES),
    *[(name, "i4") for name in ("source", "move")],
    *[(name, "i8") for name in ("hash", "cost")],  # each counts from 0 at the first node
    *[(name, "u1") for name in ("in_stock", "redeals")],
)

Game: TypeAlias = Any  # a record of this type:
_GAME = record(
    ("faces", "i8", 256),  # for each number
    ("takes", "i8", (MOST_PILES, 128)),  # for each pile and top face, the faces that may go there
    ("carries", "i8", 128),  # for each face, those that move with it if they lie on it
    ("kinds", "i8", MOST_PILES),
    ("of_kind", "i8", len(KINDS)),  # for each kind, a bitmask of its piles
    ("reach", "i8", len(KINDS)),  # and one of the piles that their cards may move to
    *[(name, "i8") for name in ("columns", "stock", "draw", "talon")],
    *[(name, "?") for name in ("card_by_card", "spaces_help", "whole_suits", "worry_back")],
    *[(name, "?") for name in ("deals_rows", "needs_filled_columns", "needs_a_space", "has_twins")],
)


def can_encode(state: Position) -> bool:
    """Say whether the search understands a state."""
    is_described = uses_only(
        state.rules,
        *("columns", "face_down", "cells", "filled_cells", "reserve", "aces_up"),
        *("stock", "draw", "redeals", "worry_back", "decks", "suits"),
        build=("alternate-colours", "same-suit", "any-suit"),
        runs=("whole", "card-by-card", "one-suit", "any-cards"),
        spaces=("any", "king", "none"),
        deal_onto=("waste", "columns", "filled-columns"),
        goes_up=("card-by-card", "whole-suits"),
    )
    piles = len(state.columns) + len(state.cells) + len(state.reserve) + len(state.foundations) + 2
    has_room = piles <= MOST_PILES and (state.redeals or 0) < UNLIMITED
    return is_described and has_room and has_usual_piles(state)


def encode(state: Position) -> tuple[Game, Node]:
    """Return a state's rules and its position."""
    rules, game, node = state.rules, np.zeros(1, _GAME)[0], np.zeros(1, NODE)[0]
    reserve = [Pile(face_up=[card]) for card in state.reserve]
    rows = state.columns, state.cells, reserve, state.foundations, [state.waste], [state.stock]
    piles = [(kind, pile) for kind, row in enumerate(rows) for pile in row]
    # Reading a record's field is slow outside compiled code, so each is read once.
    faces, kinds, of_kind, under, tops = game.faces, game.kinds, game.of_kind, node.under, node.tops
    faces[:], number = EMPTY, 0
    for at, (kind, pile) in enumerate(piles):
        top, hidden = FLOOR + kind, pile.number_of_face_down if kind == COLUMN else 0
        for height, card in enumerate(pile):
            under[number], top = top + FACE_DOWN * (0 < height <= hidden), number
            faces[number] = _FACES[card]
            number += 1
        kinds[at], tops[at] = kind, top
        of_kind[kind] |= 1 << at
    faces[FACE_DOWN:] = faces[:FACE_DOWN] + HIDDEN
    node.source, node.in_stock = -1, len(state.stock)
    node.redeals = UNLIMITED if state.redeals is None else state.redeals
    game.columns, game.stock, game.draw = len(state.columns), len(piles) - 1, rules.draw
    game.talon = len(state.stock) + len(state.waste)
    _describe(game, rules)
    # Whether `dead_ends` applies: with no empty column, a card has few ways to move.
    has_other_ways = state.cells or state.reserve or rules.worry_back or game.whole_suits
    has_one_pass = not game.talon or (state.redeals == 0 and not game.deals_rows)
    game.needs_a_space = game.card_by_card and has_one_pass and not has_other_ways
    return game, node


def _describe(game: Game, rules: Rules) -> None:
    game.card_by_card, game.spaces_help = rules.runs == "card-by-card", rules.spaces == "any"
    game.whole_suits, game.worry_back = rules.goes_up == "whole-suits", rules.worry_back
    game.has_twins = rules.decks > 1 or rules.suits < 4
    game.deals_rows = rules.deal_onto != "waste"
    game.needs_filled_columns = rules.deal_onto == "filled-columns"
    takes, kinds, whole_suits = game.takes, game.kinds, game.whole_suits
    takes[: game.columns, : EMPTY + 1], game.carries[:EMPTY] = _building(rules)
    takes[kinds == CELL, EMPTY] = (1 << EMPTY) - 1
    firsts = [Card(Rank.KING if whole_suits else Rank.ACE, suit) for suit in suits_of(rules)]
    takes[kinds == FOUNDATION, EMPTY] = [1 << _FACES[card] for card in firsts]
    if not whole_suits:
        takes[kinds == FOUNDATION, : EMPTY - 4] = [16 << face for face in range(EMPTY - 4)]
    game.reach[:STOCK] = ~game.of_kind[:STOCK] | game.of_kind[COLUMN]
    game.reach[FOUNDATION] = game.of_kind[COLUMN] * rules.worry_back


@functools.lru_cache(16)
def _building(rules: Rules) -> tuple[list[int], list[int]]:
    """Return what a column takes on each face and when empty, and what each face carries."""
    takes = [_mask(builds_on(card, below, rules.build) for card in CARDS) for below in CARDS]
    carries = [
        _mask(moves_with(c, below, rules.build, rules.runs) for c in CARDS) for below in CARDS
    ]
    return [*takes, _mask(fills_space(card, rules) for card in CARDS)], carries


def _mask(bits: Iterable[bool]) -> int:
    return sum(bit << face for face, bit in enumerate(bits))
