"""Whist for two partnerships, over several hands: the manual's example of tricks."""

import attrs

from cardkit import PlayingCard, Suit
from cardkit.script import Tabletop
from cardkit.tricks import TRICKS, TRUMPS, TrickGame

SUITS = Suit.HEARTS, Suit.SPADES, Suit.DIAMONDS, Suit.CLUBS  # trumps, for each hand in turn


@attrs.frozen
class Whist(TrickGame):
    """Take more tricks than the other partnership.

    Seats 0 and 2 play against seats 1 and 3, with 13 cards each. Aces are high. Trumps are hearts
    in the first hand, then spades, diamonds and clubs.

    Follow suit if you can. The highest trump takes the trick, or else the highest card of the suit
    led, and its player leads to the next. A side scores a point for each trick over six. The side
    with more points after the last hand wins.
    """

    hands: int = attrs.field(default=4, validator=attrs.validators.ge(1))
    """How many hands are played."""

    name = "whist"
    players = 4
    teams = (0, 2), (1, 3)
    aim = "lead"

    async def set_up(self, table: Tabletop) -> None:
        table.deal(13, to=table.players)
        table[TRUMPS] = SUITS[table.hands_played % 4]

    def score(self, table: Tabletop) -> None:
        for side in table.sides:
            if (tricks := side.sum(TRICKS)) > 6:
                side.score(tricks - 6, f"{tricks} tricks")

    def move(self, word: str, card: PlayingCard) -> PlayingCard:
        """Write a move as just its card."""
        return card
