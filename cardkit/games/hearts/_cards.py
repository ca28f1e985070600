"""What Hearts' cards are worth, and the moves that they make."""

from typing import TypeAlias

import attrs

from cardkit import Card, Deck, PlayingCard, Rank, Suit, ace_high

SEATS = range(4)
HEARTS, SPADES = Suit.HEARTS, Suit.SPADES
TWO_OF_CLUBS, QUEEN_OF_SPADES = Card(Rank.TWO, Suit.CLUBS), Card(Rank.QUEEN, SPADES)
CARDS = sorted(Deck.standard(), key=lambda card: ("CDSH".index(card.suit.value), ace_high(card)))
PLACES = {card: place for place, card in enumerate(CARDS)}  # the order of a sorted hand
POINTS = {card: 13 if card == QUEEN_OF_SPADES else int(card.suit is HEARTS) for card in CARDS}


@attrs.frozen
class Pass:
    """The move ``pass QS``: choose one of the three cards to give away."""

    card: PlayingCard
    """The card to pass."""

    def __str__(self) -> str:
        return f"pass {self.card}"


@attrs.frozen
class Play:
    """The move ``play QS``: play a card to the trick."""

    card: PlayingCard
    """The card to play."""

    def __str__(self) -> str:
        return f"play {self.card}"


Move: TypeAlias = Pass | Play
PASSES, PLAYS = {card: Pass(card) for card in CARDS}, {card: Play(card) for card in CARDS}
