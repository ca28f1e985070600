"""The cards of Hearts, with their order, and its two moves."""

import attrs

from cardkit import Card, Deck, PlayingCard, Rank, Suit, ace_high

QUEEN_OF_SPADES, JACK_OF_DIAMONDS = Card(Rank.QUEEN, Suit.SPADES), Card(Rank.JACK, Suit.DIAMONDS)
# Each card's place in a sorted hand, from 0.
PLACES = {card: 13 * "CDSH".index(card.suit.value) + ace_high(card) - 2 for card in Deck.standard()}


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


Move = Pass | Play
