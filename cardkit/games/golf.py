"""Golf."""

from collections.abc import Sequence

import attrs

from cardkit import Deck, OptionError, Pile, PlayingCard, Rng
from cardkit.patience._layouts.chains import GolfState, GolfView, read_columns
from cardkit.patience._layouts.layout import Draw, LayoutGame, Play

__all__ = ["Draw", "Golf", "GolfState", "GolfView", "Move", "Play"]

Move = Play | Draw
"""A move of Golf or Black Hole."""


@attrs.frozen(kw_only=True)
class Golf(LayoutGame):
    """Clear seven columns by playing one rank up or down.

    Seven columns of five cards are dealt face up. One more card starts the foundation, and the
    other 16 are the stock.

    You may play the uncovered card of any column to the foundation if it is one rank above or below
    the foundation's top card, in any suit. An ace and a king do not go on each other, unless the
    option wrap is set. At any time you may draw the stock's next card onto the foundation instead.
    There is no redeal.

    You win by clearing the columns. Your score is the number of cards left in them.
    """

    wrap: bool = attrs.field(default=False, metadata={"label": "Aces and kings join"})
    """Whether an ace and a king may be played on each other."""
    queens_on_kings: bool = True
    """Whether a queen may be played on a king."""

    name = "golf"

    def __attrs_post_init__(self) -> None:
        for option, value in attrs.asdict(self).items():
            if not isinstance(value, bool):
                raise OptionError(f"{option} must be true or false, not {value!r}")

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> GolfState:
        columns = [Pile(face_up=cards) for cards in deck.deal_hands(7, 5)]
        foundation = Pile(face_up=[deck.deal_card()])
        return GolfState(columns, foundation, deck, self.wrap, self.queens_on_kings)

    def all_possible_moves(self) -> Sequence[Move]:
        return [*map(Play, self.deck()), Draw()]

    def state_from_board(self, text: str, /) -> GolfState:
        return GolfState(*read_columns(text, 7, has_stock=True), self.wrap, self.queens_on_kings)
