"""Estimates how far a position is from a win. This affects speed, never a verdict.

A position's cost is a sum over its cards, so a move changes only the terms of the cards that it
moves. The weights were tuned with CMA-ES, on deals numbered from 1,000, for three kinds of game.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cardkit import SeededRng
from cardkit.patience._solvers.linked.encoding import (
    COLUMN,
    EMPTY,
    FOUNDATION,
    HIDDEN,
    KINDS,
    MOST_PILES,
    WASTE,
    Game,
)
from cardkit.patience._solvers.shared.compiling import record

RELATIONS = 4  # a card beneath another may be: lower, lower in its suit, its parent, or its twin

Costs: TypeAlias = Any  # a record of this type. Most fields have a row for each kind of pile.
_COSTS = record(
    ("links", "i2", (len(KINDS), 128, 64)),  # for the face beneath, and the face directly on it
    ("cards", "i8", (len(KINDS), 64)),  # for each face
    ("related", "i8", (RELATIONS, 64)),  # for each face, a bitmask of the faces so related to it
    ("each", "i8", (len(KINDS), RELATIONS)),  # for each related face anywhere beneath a card
    ("first", "i8", (len(KINDS), RELATIONS)),  # more for the first of those
    ("looks_beneath", "u1", len(KINDS)),
    ("spaces", "i8", MOST_PILES),  # for each number of empty columns
    *[(name, "i8") for name in ("hidden", "move")],
)


class Weights(NamedTuple):
    """What each feature of a position adds to its cost."""

    move: int  # each move made so far, which keeps wins short
    card: int  # each card that is not on a foundation
    gap: int  # a card that is not built on the one that it lies on
    on_hidden: int  # more, if that one is face down
    bottom: int  # the bottom card of a column
    king: int  # instead, if it is a king
    space: int  # the first empty column
    second_space: int = 0
    suit: int = 0  # each whole suit that has gone up
    off_suit: int = 0  # a card that is built on another, but does not move with it
    on_lower: int = 0  # more for a gap, if the card beneath is the lower
    distance: int = 0  # more for a gap, for each rank between the cards
    rank: int = 0  # more for a card, for each rank above 7
    bottom_rank: int = 0  # likewise for a bottom card
    hidden: int = 0  # a card, for each face-down one beneath it
    waste: int = 0  # more for a card in the waste
    waste_parent: int = 0  # more, if the card beneath it there could be built on it
    each: tuple[int, ...] = (0,) * RELATIONS  # in a column: see `_COSTS`
    first: tuple[int, ...] = (0,) * RELATIONS
    each_in_waste: tuple[int, ...] = (0,) * RELATIONS
    first_in_waste: tuple[int, ...] = (0,) * RELATIONS


_LIKE_SPIDER = Weights(
    move=3, card=0, gap=113, on_hidden=56, bottom=43, king=23, space=-164, second_space=-72,
    suit=-110, off_suit=145, distance=-3, bottom_rank=1, each=(2, 4, 0, 0), first=(4, 0, 11, 0),
)  # fmt: skip
_LIKE_YUKON = Weights(
    move=4, card=149, gap=30, on_hidden=219, bottom=41, king=-48, space=-72, on_lower=-12, rank=2,
    hidden=7, each=(3, 27, 41, 0), first=(-8, 4, 38, 0),
)  # fmt: skip
_LIKE_FORTY_THIEVES = Weights(
    move=2, card=145, gap=12, on_hidden=100, bottom=-16, king=17, space=-143, second_space=-181,
    on_lower=29, waste=101, waste_parent=-66, each=(-2, 0, 0, 0), first=(-22, 40, -99, 0),
    each_in_waste=(-1, -10, 0, 0), first_in_waste=(0, 27, -27, 231),
)  # fmt: skip


def new_costs(game: Game, variant: int) -> Costs:
    """Return the costs for a game. In any variant but 0, the weights are changed at random."""
    rng, weights = SeededRng(variant), _LIKE_FORTY_THIEVES if game.talon else _LIKE_YUKON
    weights = _LIKE_SPIDER if game.whole_suits else weights
    spread = 30 if variant else 0  # per cent
    scales = [100 - spread + rng.randrange(2 * spread + 1) for _ in weights]
    pairs = zip(weights, scales, strict=True)
    changed: list[Any] = [np.array(weight, np.int64) * scale // 100 for weight, scale in pairs]
    return _tabulated(game, Weights(*changed))


def _tabulated(game: Game, weights: Weights) -> Costs:
    costs, faces = np.zeros(1, _COSTS)[0], np.arange(EMPTY, dtype=np.int64)
    below, card = faces[:, None], faces[None, :]
    builds = game.takes[0, :EMPTY, None] >> card & 1
    is_apart = 1 - (game.carries[:EMPTY, None] >> card & 1)
    rise, above_seven = card // 4 - below // 4, card[0] // 4 - 6
    gap = weights.gap + weights.on_lower * (rise > 0) + weights.distance * abs(rise)
    links = costs.links[COLUMN, :, :EMPTY]
    # Lying directly on a parent does not bury it.
    links[:EMPTY] = np.where(builds, weights.off_suit * is_apart - weights.each[2], gap)
    links[HIDDEN : HIDDEN + EMPTY] = gap + weights.on_hidden
    bottom = weights.bottom + weights.bottom_rank * above_seven
    links[EMPTY] = np.where(above_seven == 6, weights.king, bottom)
    costs.links[FOUNDATION, EMPTY] = weights.suit
    costs.links[WASTE, :EMPTY, :EMPTY] = weights.waste_parent * builds.T
    costs.cards[:, :EMPTY] = weights.card + weights.rank * above_seven
    costs.cards[WASTE], costs.cards[FOUNDATION] = weights.card + weights.waste, 0
    relations = rise > 0, (rise > 0) & (card % 4 == below % 4), builds, card == below
    costs.related[:, :EMPTY] = (np.array(relations, np.int64) << below).sum(1)
    costs.each[COLUMN], costs.each[WASTE] = weights.each, weights.each_in_waste
    costs.first[COLUMN], costs.first[WASTE] = weights.first, weights.first_in_waste
    costs.looks_beneath = costs.each.any(1) | costs.first.any(1)
    costs.spaces[1], costs.spaces[2:] = weights.space, weights.space + weights.second_space
    costs.hidden, costs.move = weights.hidden, weights.move
    return costs
