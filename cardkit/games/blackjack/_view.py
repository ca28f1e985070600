"""What the player of blackjack sees."""

from collections.abc import Sequence

import attrs

from cardkit import PlayingCard, Scene
from cardkit.games._words import counted
from cardkit.games.blackjack._totals import count, gains, total


@attrs.frozen
class BlackjackView:
    """All that the player of blackjack may know."""

    hand: tuple[PlayingCard, ...]
    """The hand being played; empty once the round is over."""
    total: int
    """The best total of the hand being played."""
    is_soft: bool
    """Whether the hand being played is soft, with an ace counted as 11."""
    dealer: tuple[PlayingCard, ...]
    """The dealer's face-up cards, starting with the up card."""
    hands: tuple[tuple[PlayingCard, ...], ...]
    """All the player's hands in this round. There is one until a split."""
    bets: tuple[int, ...]
    """The chips bet on each hand."""
    current: int | None
    """The index in ``hands`` of the hand being played, or ``None`` between rounds."""
    discards: tuple[PlayingCard, ...]
    """The cards of earlier rounds, since the last shuffle."""
    in_shoe: int
    """How many cards are in the shoe."""
    rounds_left: int
    """How many rounds are still to start."""
    chips: int
    """The chips won in the rounds that are over; negative for a loss."""
    won: int
    """The chips won in the latest finished round; negative for a loss."""
    sheet: tuple[int, ...] = attrs.field(default=(), metadata={"observed": False})
    """The chips won in each finished round, in a game of 2 to 1,000 rounds."""

    @property
    def is_shuffle_due(self) -> bool:
        """Whether the round is over, and the shoe will be shuffled before the next is dealt."""
        used = len(self.discards) + len(self.dealer) + sum(map(len, self.hands))
        return not self.hand and self.rounds_left > 0 and used >= 3 * self.in_shoe

    def as_scene(self) -> Scene:
        """Lay out the dealer's cards and the player's hands. The dealer draws a card at a time."""
        scene, is_settled = Scene(seat=0), self.current is None and bool(self.hands)
        for shown in range(2, len(self.dealer) + 1) if len(self.dealer) > 2 else ():
            text = f"The dealer {'turns up' if shown == 2 else 'draws'} {self.dealer[shown - 1]}."
            self._draw(scene.moment(text), self.dealer[:shown], is_settled=False)
        self._draw(scene, self.dealer, is_settled=is_settled)
        if self.current is not None:
            which = f"Hand {self.current + 1} is" if len(self.hands) > 1 else "You have"
            scene.prompt(f"{which} {total_in_words(self.hand)}. Hit or stand?")
        elif self.rounds_left:
            scene.prompt(round_in_words(self) if self.hands else "Place your bet.")
        else:
            in_all = "" if self.won == self.chips else f" In all, you {_in_words(self.chips)}."
            scene.ending(round_in_words(self) + in_all)
        if self.rounds_left:
            scene.caption(f"{counted(self.rounds_left, 'more round')} to play.")
        if self.is_shuffle_due:
            scene.caption("The shoe will be shuffled before the next round.")
        return scene

    def _draw(self, scene: Scene, dealer: Sequence[PlayingCard], *, is_settled: bool) -> None:
        label = f"Dealer: {total_in_words(dealer)}" if dealer else "Dealer"
        scene.stack(0, 0, face_down=self.in_shoe + len(self.dealer) - len(dealer), label="Shoe")
        scene.fan(0, 1, dealer, face_down=1 if self.hand else 0, label=label)
        for index, hand in enumerate(self.hands):
            chips = _in_words(self._gains()[index]) if is_settled else f"bet {self.bets[index]}"
            is_current = index == self.current and len(self.hands) > 1
            scene.hand(0, hand, label=f"{total_in_words(hand)}, {chips}", marked=is_current)
        is_paid = is_settled or self.hand  # or else the dealer is still drawing
        chips_won = self.chips if is_paid else self.chips - self.won
        sheet = self.sheet if is_paid else self.sheet[:-1]
        scene.scores([chips_won], hands=[[won] for won in sheet], label="Chips won")

    def _gains(self) -> list[int]:
        """Return what each hand of a finished round has won."""
        if len(self.hands) == 1:  # a natural pays by the game's options
            return [self.won]
        return gains(map(total, self.hands), self.bets, total(self.dealer))

    def __str__(self) -> str:
        return str(self.as_scene())


def round_in_words(view: BlackjackView) -> str:
    """Say how each hand of a finished round did."""
    if not view.hands:
        return ""
    is_dealt = len(view.hands) == 1 and len(view.hands[0]) == 2
    ours = [total_in_words(hand, is_dealt=is_dealt) for hand in view.hands]
    dealers = total_in_words(view.dealer, is_dealt=len(view.dealer) == 2)
    if len(ours) == 1:
        return f"You have {ours[0]}, and the dealer {dealers}: you {_in_words(view._gains()[0])}."
    each = [
        f"{_in_words(gain)} with {hand}" for gain, hand in zip(view._gains(), ours, strict=True)
    ]
    return f"The dealer has {dealers}. You {', '.join(each[:-1])} and {each[-1]}."


def _in_words(chips: int) -> str:
    return f"win {chips}" if chips > 0 else f"lose {-chips}" if chips else "break even"


def total_in_words(cards: Sequence[PlayingCard], *, is_dealt: bool = False) -> str:
    """Write a hand's total as a player would say it, such as ``soft 18`` or ``23 (bust)``.

    ``is_dealt`` says that these are the two cards first dealt, which may be a natural.
    """
    points, is_soft = count(cards)
    if points == 21 and is_dealt:
        return "a natural"
    if points > 21:
        return f"{points} (bust)"
    return f"soft {points}" if is_soft and len(cards) > 1 and points < 21 else str(points)
