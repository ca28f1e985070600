"""Guides cardkit's general search, which is plain Python, through a described patience.

That search is used where Numba is missing, or where no compiled search takes the position. It is
best-first, and works on real piles. This module gives it a key, the moves that are worth trying,
and an estimate of the distance to a win.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Self

import attrs

from cardkit import PlayingCard
from cardkit.patience._moves import CARDS, SUITS, AnyMove, Move, builds_on, goes_up_safely
from cardkit.patience._position import Position
from cardkit.patience._solvers.scope import is_classic

_LETTERS = {card: chr(number) for number, card in enumerate(CARDS, ord("A"))}


@attrs.define(kw_only=True)
class SearchedPosition(Position):
    """A patience with no stall limit, so that no verdict depends on that limit.

    Moves are pruned, and positions merged, only in the games that `is_classic` accepts. Any other
    game is searched in full, guided by the same estimate of the distance to a win.
    """

    is_classic: bool

    @classmethod
    def of(cls, state: Position) -> Self:
        """Return a stand-in that shares a state's piles."""
        fields = {field.name: getattr(state, field.name) for field in attrs.fields(Position)}
        fields["stall_limit"] = None
        return cls(**fields, is_classic=is_classic(state))

    def key(self) -> Hashable:
        """Identify the position. In a classic game, the order of columns and cells is ignored."""
        if not self.is_classic:
            piles = *self.columns, *self.foundations, *self.cells, self.reserve, self.waste
            return self.redeals, *[(p.face_down, p.face_up) for p in (*piles, self.stock)]
        columns = sorted(f"{c.number_of_face_down}{_text(c)}" for c in self.columns)
        cells = sorted(_text(chain(*self.cells)))
        loose = map(_text, (self.reserve, self.waste, self.stock))
        return " ".join([*columns, "".join(cells), *loose, str(self.redeals)])

    def promising_moves(self) -> Sequence[AnyMove]:
        """Return a safe move to a foundation if there is one, or else every move of any use."""
        moves = self.legal_moves()
        if not self.is_classic:
            return moves
        heights = [*map(len, self.foundations)]
        for move in moves:
            if not isinstance(move, Move) or move.to != "foundation":
                break
            # Taking a card from the waste changes which others can be reached.
            if move.card not in self.waste and goes_up_safely(move.card, heights, self.rules):
                return [move]
        return [
            move for move in moves if not (isinstance(move, Move) and self._is_idle(move, heights))
        ]

    def _is_idle(self, move: Move, heights: list[int]) -> bool:
        card, rules = move.card, self.rules
        if card.value <= heights[SUITS.index(card.suit)]:
            # It would be worried back, and a safe card would go straight up again.
            return goes_up_safely(card, heights, rules)
        if rules.runs != "whole" or self.cells or move.to == "foundation":
            return False
        # Where runs move whole and there are no cells, splitting a run helps only if the card that
        # it uncovers can go to its foundation.
        for column in self.columns:
            for below, above in pairwise(column.face_up):
                if above == card:
                    can_go_up = below.value == heights[SUITS.index(below.suit)] + 1
                    return builds_on(card, below, rules.build) and not can_go_up
        return False

    def distance_to_win(self) -> float:
        """Score each card on a foundation as -1, and add a penalty for each obstacle."""
        heights = {pile.top.suit: len(pile) for pile in self.foundations if pile.face_up}
        distance: float = sum(map(len, self.cells)) - sum(map(len, self.foundations))
        distance += (len(self.stock) + len(self.waste) + len(self.reserve)) / 2
        for column in filter(None, self.columns):
            distance += 1 + 1.5 * column.number_of_face_down
            lowest, below = 13, None
            for depth, card in enumerate(column, 1 - len(column)):
                value = card.value
                if below is not None:
                    is_built = builds_on(card, below, self.rules.build)
                    distance += (0.5 if is_built else 1) * ((value > lowest) + (not is_built) / 2)
                if value == heights.get(card.suit, 0) + 1:
                    distance -= depth / 4
                lowest, below = min(value, lowest), card
        return distance


def _text(cards: Iterable[PlayingCard]) -> str:
    return "".join(map(_LETTERS.__getitem__, cards))
