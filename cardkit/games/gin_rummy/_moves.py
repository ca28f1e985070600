"""The moves of Gin Rummy, and the limits on them."""

import attrs

from cardkit import PlayingCard

MOST_TO_KNOCK = 10  # in deadwood
LEFT_IN_STOCK = 2  # a discard that leaves this many cards in the stock makes the hand void
MOST_TURNS = 100  # and so does this many turns, since taking discards could go on for ever


@attrs.frozen
class Discard:
    """The move ``discard 7H``: put a card on the discards, which ends the turn."""

    card: PlayingCard
    """The card to give up."""

    def __str__(self) -> str:
        return f"discard {self.card}"


@attrs.frozen
class Knock:
    """The move ``knock 7H``: discard a card and end the hand."""

    card: PlayingCard
    """The card to give up."""

    def __str__(self) -> str:
        return f"knock {self.card}"


Move = Discard | Knock | str  # the others are "take", "draw" and "pass"
