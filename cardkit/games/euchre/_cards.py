"""The cards of Euchre, its moves, and how its tricks are won."""

from collections.abc import Callable, Sequence

import attrs

from cardkit import Deck, PlayingCard, Rank, Suit, ace_high
from cardkit.tricks import Trick

CARDS = [card for card in Deck.standard() if ace_high(card) >= 9]


@attrs.frozen
class Call:
    """The move ``call hearts``, or ``call hearts alone``: make a suit trumps."""

    suit: Suit
    """The suit that becomes trumps."""
    alone: bool = False
    """Whether the caller plays without a partner."""

    def __str__(self) -> str:
        return f"call {self.suit.name.lower()}{' alone' if self.alone else ''}"


@attrs.frozen
class Discard:
    """The move ``discard 9C``: as dealer, give up a card in exchange for the turned one."""

    card: PlayingCard
    """The card to give up."""

    def __str__(self) -> str:
        return f"discard {self.card}"


@attrs.frozen
class Play:
    """The move ``play AS``: play a card to the trick."""

    card: PlayingCard
    """The card to play."""

    def __str__(self) -> str:
        return f"play {self.card}"


Move = Call | Discard | Play | str  # the other move is "pass"


@attrs.frozen(kw_only=True)
class EuchreTrick(Trick):
    """A trick of Euchre, with the call that it is played under."""

    trumps: Suit | None = None
    """The suit that was called, or ``None`` during the bidding."""
    sits_out: int | None = None
    """The seat whose partner is going alone, if there is one."""

    def suit_in_play(self, card: PlayingCard, /) -> Suit:
        """Count both jacks of the trumps' colour, the bowers, as trumps."""
        if self.trumps and card.rank is Rank.JACK and card.suit.is_red == self.trumps.is_red:
            return self.trumps
        return card.suit

    def rank_in_play(self, card: PlayingCard, /) -> int:
        """Put the jack of trumps highest, then the other bower, and then the ace."""
        if card.rank is Rank.JACK and self.suit_in_play(card) is self.trumps:
            return 16 if card.suit is self.trumps else 15
        return ace_high(card)

    def seats_in_play(self) -> Sequence[int]:
        """Leave out the seat whose partner is going alone."""
        return [seat for seat in super().seats_in_play() if seat != self.sits_out]

    def winner(
        self, trumps: Suit | None = None, *, key: Callable[[PlayingCard], int] | None = None
    ) -> int:
        """Return the seat that is winning, under this trick's trumps unless others are given."""
        trick = self if trumps is None else attrs.evolve(self, trumps=trumps)
        return Trick.winner(trick, trick.trumps, key=key)
