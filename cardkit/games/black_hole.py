"""Black Hole: Golf's play with seventeen columns, wrapping ranks and no stock."""

from collections.abc import Sequence

import attrs

from cardkit import Card, Deck, Pile, PlayingCard, Rank, Rng, Suit
from cardkit.patience._layouts.chains import GolfState, read_columns
from cardkit.patience._layouts.layout import LayoutGame, Play

__all__ = ["BlackHole"]


@attrs.frozen
class BlackHole(LayoutGame):
    """Feed all 51 cards to the ace of spades, one rank up or down.

    The ace of spades starts the foundation, which is the black hole. The other cards are dealt face
    up into 17 columns of three.

    You may play the uncovered card of any column to the foundation if it is one rank above or below
    the foundation's top card, in any suit. An ace and a king go on each other. There is no stock.

    You win by clearing the columns. Your score is the number of cards left in them.
    """

    name = "black-hole"

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> GolfState:
        hole = Pile(face_up=[deck.take(Card(Rank.ACE, Suit.SPADES))])
        columns = [Pile(face_up=cards) for cards in deck.deal_hands(17, 3)]
        return GolfState(columns, hole, stock=deck, wrap=True)

    def all_possible_moves(self) -> Sequence[Play]:
        return [Play(card) for card in self.deck()]

    def state_from_board(self, text: str, /) -> GolfState:
        return GolfState(*read_columns(text, 17, has_stock=False), wrap=True)
