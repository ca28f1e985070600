"""Forty Thieves."""

from cardkit.patience import Patience, Rules

__all__ = ["FortyThieves"]


class FortyThieves(Patience):
    """Build down by suit with two decks, and one pass through the stock.

    Move every card to the eight foundations, which go up by suit from ace to king. You lose when no
    move is left, or after 300 moves in a row without progress.

    Ten columns of four are dealt face up. Build them down by suit: the 7 of hearts goes only on the
    8 of hearts. Any card may fill an empty column. Cards move one at a time, but a built run may
    move at once if it could be moved card by card through the empty columns.

    The other 64 cards are the stock. Draw them one at a time onto the waste, whose top card may be
    played. There is no redeal. Moves name their columns by number, as in 7S from 3 to 5.
    """

    name = "forty-thieves"
    rules = Rules(decks=2, columns=[4] * 10, build="same-suit", stock=64, draw=1, redeals=0)
