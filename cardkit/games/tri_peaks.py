"""TriPeaks."""

from collections.abc import Sequence
from types import MappingProxyType

import attrs

from cardkit import Board, Deck, Pile, PlayingCard, Rng, Turn
from cardkit.patience._layouts.chains import PEAKS, TriPeaksState, TriPeaksView, are_neighbours
from cardkit.patience._layouts.layout import LayoutGame, Play

__all__ = ["TriPeaks", "TriPeaksState", "TriPeaksView"]


def greedy(turn: Turn[Play | str, TriPeaksView], /) -> Play | str:
    """Play the card that starts the longest chain of face-up cards, and draw if there is none."""
    free = frozenset(filter(None, turn.view.layout))
    plays = [move for move in turn.moves if isinstance(move, Play)]
    return max(plays, key=lambda play: _chain(play.card, free)) if plays else "draw"


def _chain(card: PlayingCard, free: frozenset[PlayingCard]) -> int:
    rest = free - {card}
    by_rank = {other.rank: other for other in rest if are_neighbours(other, card)}
    return 1 + max((_chain(other, rest) for other in by_rank.values()), default=0)


@attrs.frozen(kw_only=True)
class TriPeaks(LayoutGame):
    """Clear three peaks of 28 cards by playing one rank up or down.

    The cards are dealt in rows of 3, 6, 9 and 10. A card lies face down until both of the cards
    that overlap it are gone. One more card starts the waste. Play any face-up card onto the waste
    if it is one rank above or below the top card there, in any suit. A king and an ace are next to
    each other.

    The other 23 cards are the stock. Draw whenever you like, to turn one onto the waste. There is
    no redeal.

    You win when the peaks are gone. Your score is the number of cards left in them.
    """

    name = "tri-peaks"
    proper_title = "TriPeaks"
    bots = MappingProxyType({"greedy": greedy})
    usual_bot = "greedy"

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> TriPeaksState:
        layout, waste = [Pile([card]) for card in deck.deal_cards(28)], [deck.deal_card()]
        return TriPeaksState(layout, Pile(face_up=waste), Deck(deck.deal_cards(23)))

    def all_possible_moves(self) -> Sequence[Play | str]:
        return [*map(Play, self.deck()), "draw"]

    def state_from_board(self, text: str, /) -> TriPeaksState:
        board = Board(text)
        layout, stock = [Pile(place) for place in PEAKS.read(board)], board.cards("Talon")
        if not (waste := board.cards("Waste")):
            raise board.error("Waste", "give at least the card to build on")
        gone = board.finish(complete=False)
        return TriPeaksState(layout, Pile(face_up=[*gone, *waste]), Deck(stock))
