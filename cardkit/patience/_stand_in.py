"""The family's key and move order for the general search, which serves where Numba is missing."""

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from itertools import pairwise
from typing import Any, Self

import attrs

from cardkit import PlayingCard, Suit
from cardkit.patience._moves import CARDS, SUITS, AnyMove, Move, builds_on, goes_up_safely
from cardkit.patience._state import PatienceState

_LETTERS = {card: chr(number) for number, card in enumerate(CARDS, ord("A"))}


@attrs.define(kw_only=True)
class StandIn(PatienceState):
    """A patience with no limit on moves without progress, so that no verdict rests on that."""

    @classmethod
    def of(cls, state: PatienceState) -> Self:
        """Take over a state's piles."""
        fields = {field.name: getattr(state, field.name) for field in attrs.fields(PatienceState)}
        fields["stall_limit"] = None
        return cls(**fields)

    def key(self) -> Hashable:
        """Leave out the order of the columns and of the cells, which no rule looks at."""
        columns = sorted(f"{c.number_of_face_down}{_text(c)}" for c in self.columns)
        cells = sorted(map(_text, self.cells))
        loose = map(_text, (self.reserve, self.waste, self.stock))
        return " ".join([*columns, "".join(cells), *loose, str(self.redeals)])

    def promising_moves(self) -> Sequence[AnyMove]:
        """Put a safe card up and try nothing else; failing that, all but the idle moves."""
        moves = self.legal_moves()
        heights = dict(zip(SUITS, map(len, self.foundations), strict=True))
        for move in moves:
            if not isinstance(move, Move) or move.to != "foundation":
                break
            # Taking a card from the waste changes which others can be reached.
            if move.card not in self.waste and goes_up_safely(move.card, heights, self.rules):
                return [move]
        return [
            move for move in moves if not (isinstance(move, Move) and self._is_idle(move, heights))
        ]

    def _is_idle(self, move: Move, heights: dict[Suit, int]) -> bool:
        card, rules = move.card, self.rules
        if card.value <= heights[card.suit]:  # a safe card would go straight up again
            return goes_up_safely(card, heights, rules)
        if rules.runs != "whole" or self.cells or move.to == "foundation":
            return False
        # Where any run moves whole and there are no cells, splitting one gains nothing, unless
        # the card that is uncovered goes up next.
        for column in self.columns:
            for below, above in pairwise(column.face_up):
                if above == card:
                    return (
                        builds_on(card, below, rules.build)
                        and below.value != heights[below.suit] + 1
                    )
        return False

    def distance_to_win(self) -> float:
        """Count the cards left, and again for each thing that holds one up."""
        heights = dict(zip(SUITS, map(len, self.foundations), strict=True))
        distance = 52.0 - sum(heights.values()) + sum(map(len, self.cells))
        distance += (len(self.stock) + len(self.waste) + len(self.reserve)) / 2
        for column in filter(None, self.columns):
            distance += 1 + 1.5 * column.number_of_face_down
            lowest, below = 13, None
            for depth, card in enumerate(column, 1 - len(column)):
                value = card.value
                if below is not None:
                    is_built = builds_on(card, below, self.rules.build)
                    distance += (0.5 if is_built else 1) * ((value > lowest) + (not is_built) / 2)
                if value == heights[card.suit] + 1:
                    distance -= depth / 4
                lowest, below = min(value, lowest), card
        return distance

    def __copy__(self) -> Self:
        rows: dict[str, Any] = {
            name: [*map(copy, getattr(self, name))] for name in ("columns", "foundations", "cells")
        }
        piles: dict[str, Any] = {
            name: copy(getattr(self, name)) for name in ("reserve", "stock", "waste")
        }
        return attrs.evolve(self, **rows, **piles)


def _text(cards: Iterable[PlayingCard]) -> str:
    return "".join([_LETTERS[card] for card in cards])
