"""Pyramid."""

from collections.abc import Sequence
from types import MappingProxyType

import attrs

from cardkit import Board, Deck, OptionError, Pile, PlayingCard, Rng, Turn
from cardkit.patience._layouts.layout import LayoutGame
from cardkit.patience._layouts.pairs import (
    MOST_REDEALS,
    PYRAMID,
    PyramidState,
    PyramidView,
    Remove,
    removals,
)

__all__ = ["Pyramid", "PyramidState", "PyramidView", "Remove"]


def greedy(turn: Turn[Remove | str, PyramidView], /) -> Remove | str:
    """Remove a king, or the pair that takes most from the pyramid's foot; otherwise turn."""
    layout = turn.view.layout

    def worth(move: Remove | str) -> int:
        if not isinstance(move, Remove):
            return 1
        places = [layout.index(card) for card in move.cards if card in layout]
        return sum(2 + PYRAMID.places[place][0] for place in places) + 2 * (len(move.cards) == 1)

    return max(turn.moves, key=worth)


@attrs.frozen(kw_only=True)
class Pyramid(LayoutGame):
    """Clear a pyramid of 28 cards by removing pairs that add up to 13.

    The cards are dealt face up in rows of one to seven. A card is free once both of the cards that
    overlap it are gone. Remove two free cards that add up to 13, or a free king by itself. An ace
    counts 1, a jack 11, a queen 12 and a king 13. Name the higher card first, as in remove 8H 5C.

    The other 24 cards are the stock. Its next card is face up and free, and so is the top card of
    the waste. Draw to move the stock's card onto the waste. When the stock is empty, redeal to turn
    the waste over in the same order. You may do that twice (the option redeals).

    You win when the pyramid is gone, whatever is left in the stock and the waste. Your score is the
    number of cards left in the pyramid.
    """

    redeals: int = attrs.field(default=2, metadata={"labels": {0: "None", 1: "One", 2: "Two"}})
    """How many times the waste may be turned over, from 0 to 10."""

    name = "pyramid"
    bots = MappingProxyType({"greedy": greedy})
    usual_bot = "greedy"

    def __attrs_post_init__(self) -> None:
        if type(self.redeals) is not int or not 0 <= self.redeals <= MOST_REDEALS:
            raise OptionError(
                f"redeals must be a whole number from 0 to {MOST_REDEALS}, not {self.redeals!r}"
            )

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> PyramidState:
        layout = [Pile(face_up=[card]) for card in deck.deal_cards(28)]
        stock = Pile(deck.deal_cards(24)[::-1])
        stock.turn_up()
        return PyramidState(layout, Pile(), stock, Pile(), self.redeals)

    def all_possible_moves(self) -> Sequence[Remove | str]:
        return [*removals([*self.deck()]), "draw", "redeal"]

    def state_from_board(self, text: str, /) -> PyramidState:
        board = Board(text)
        layout, cards, waste = PYRAMID.read(board), board.cards("Talon"), board.cards("Waste")
        redeals = board.number("Redeals", self.redeals, self.redeals)
        if (seen := (board.text("Stock seen") or "no").lower()) not in ("yes", "no"):
            raise board.error("Stock seen", "write yes or no")
        stock = Pile(cards[:0:-1], cards[:1], seen_by=[0] if seen == "yes" else [])
        removed = Pile(face_up=board.finish(complete=False))
        return PyramidState(layout, Pile(face_up=waste), stock, removed, redeals)
