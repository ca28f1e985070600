"""Hold'em's places and facts, and how a seat and its bot see them."""

from cardkit import PlayingCard, Scene
from cardkit.script import HAND, OUT, Fact, Place, View
from texas_holdem.hands import best_five, in_words

BOARD = Place("Board", seen_by="everyone", look="spread")
CHIPS = Fact("Chips", 0, shown=False)  # not counting what is in the pot
PAID = Fact("Paid", 0, shown=False)  # in the whole hand
BET = Fact("bet {}", 0)  # in this round of betting


class HoldemView(View):
    """All that one seat may know."""

    @property
    def board(self) -> tuple[PlayingCard, ...]:
        """The shared cards."""
        return self[BOARD]

    @property
    def chips(self) -> tuple[int, ...]:
        """Each seat's chips, apart from those in the pot."""
        return self.of_each_seat(CHIPS)

    @property
    def bets(self) -> tuple[int, ...]:
        """Each seat's bet in this round."""
        return self.of_each_seat(BET)

    @property
    def pot(self) -> int:
        """All that has been paid in this hand, including this round's bets."""
        return sum(self.of_each_seat(PAID))

    @property
    def to_call(self) -> int:
        """What it costs this seat to stay in."""
        seat = self.seat or 0
        return min(max(self.bets) - self.bets[seat], self.chips[seat])

    def draw(self, scene: Scene) -> None:
        is_betting = bool(self.events) and not self.is_over
        scene.fan(0, 0, self.board, label=f"Pot: {self.pot}" if is_betting else "")
        for seat, chips in enumerate(self.chips):
            cards = self[HAND, seat] if seat == self.seat or not self[OUT, seat] else ()
            scene.hand(seat, cards, face_down=cards.count(None))
            scene.note(seat, "dealer" if seat == self.dealer and is_betting else "")
            scene.note(seat, "all in" if cards and not chips and is_betting else "")
        self.draw_facts(scene)
        hands = {seat: self[HAND, seat] for seat in range(len(self.chips)) if not self[OUT, seat]}
        if len(hands) > 1 and not any(None in cards for cards in hands.values()):  # a showdown
            fives = {seat: best_five(cards + self.board) for seat, cards in hands.items()}
            for seat, five in fives.items():
                scene.note(seat, in_words(five, fives.values()))
        scene.scores(self.chips, hands=self.sheet, label="Chips")
        if is_betting and self.game.hands - len(self.sheet) > 1:
            scene.caption(f"Hands left: {self.game.hands - len(self.sheet)}")
        if is_betting and self.seat is not None:
            scene.amount("Pot", max(self.bets) + self.pot + self.to_call)
            scene.amount("All in", self.bets[self.seat] + self.chips[self.seat])
