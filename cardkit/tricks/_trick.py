"""The record of one trick: following suit, its winner, and voids."""

import functools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import attrs

from cardkit import Pile, PlayingCard, RulesError, Suit, ace_high

if TYPE_CHECKING:  # so that a plain `Trick` is one of playing cards; `typing` has this from 3.13
    import typing_extensions

    C = typing_extensions.TypeVar("C", bound=Hashable, default=PlayingCard)
    S = typing_extensions.TypeVar("S", bound=Hashable, default=Suit)
else:
    C, S = TypeVar("C"), TypeVar("S")


@attrs.frozen
class Trick(Generic[C, S]):
    """One trick, finished or not: who led, and which cards have been played.

    It is an immutable record, which a view may hold. Move the cards themselves to a pile as well.

    >>> from cardkit import parse_cards
    >>> trick = Trick(leader=2, seats=3)
    >>> for card in parse_cards("9H 2S KH"):
    ...     trick = trick.adding(card)
    >>> trick.is_complete, trick.winner(), trick.winner(trumps=Suit.SPADES)
    (True, 1, 0)

    For other rules, write a subclass that overrides `suit_in_play`, `rank_in_play` or
    `seats_in_play`. Everything else, and `voids`, goes by those three. If your cards or suits are
    of your own types, subclass ``Trick[YourCard, YourSuit]``.
    """

    leader: int
    """The seat that plays first. The next higher seat follows, and seat 0 follows the last."""
    cards: tuple[C, ...] = ()
    """The cards, in the order they were played."""
    seats: int = 4
    """How many seats there are at the table."""

    def suit_in_play(self, card: C, /) -> S:
        """Return the suit that a card counts as. Unless overridden, that is its own suit."""
        return card.suit  # type: ignore[attr-defined, no-any-return]

    def rank_in_play(self, card: C, /) -> int:
        """Return a number that is larger for a better card of a suit. By default aces are high."""
        return ace_high(card)  # type: ignore[arg-type]

    def seats_in_play(self) -> Sequence[int]:
        """Return the seats that play to this trick, in order. By default, all from the leader."""
        return _round_from(self.leader, self.seats)

    @property
    def led(self) -> S | None:
        """The suit that was led, or ``None`` before the first card."""
        return self.suit_in_play(self.cards[0]) if self.cards else None

    @property
    def to_play(self) -> int:
        """The seat that plays next."""
        seats = self.seats_in_play()
        return seats[len(self.cards) % len(seats)]

    @property
    def is_complete(self) -> bool:
        """Whether every seat that is in play has played."""
        return len(self.cards) == len(self.seats_in_play())

    def plays(self) -> list[tuple[int, C]]:
        """Return each seat that has played, with its card."""
        return list(zip(self.seats_in_play(), self.cards, strict=False))

    def follow_suit(self, hand: Pile[C] | Sequence[C]) -> Sequence[C]:
        """Return the hand's cards of the suit that was led, or all of them if it has none."""
        led = self.led
        following = [card for card in hand if self.cards and self.suit_in_play(card) == led]
        return following or list(hand)

    def adding(self, card: C) -> Self:
        """Return a new trick, which is this one with the next seat's card added."""
        if self.is_complete:
            raise RulesError(f"cannot add {card} to a trick that is complete")
        return attrs.evolve(self, cards=(*self.cards, card))

    def winner(self, trumps: S | None = None, *, key: Callable[[C], int] | None = None) -> int:
        """Return the seat that played the highest trump, or else the highest card of the suit led.

        In an unfinished trick, that is the seat that is winning so far. Of equal cards, the first
        wins. ``key`` is a function to use in place of `rank_in_play`.
        """
        if not self.cards:
            raise RulesError("a trick with no cards has no winner")
        suits, rank_of = [*map(self.suit_in_play, self.cards)], key or self.rank_in_play
        best = trumps if trumps is not None and trumps in suits else suits[0]
        places = [place for place, suit in enumerate(suits) if suit == best]
        return self.seats_in_play()[max(places, key=lambda place: rank_of(self.cards[place]))]

    def __copy__(self) -> Self:
        return self  # nothing in it can change, so copies of a state may share it


@functools.cache
def _round_from(leader: int, seats: int) -> tuple[int, ...]:
    return tuple((leader + place) % seats for place in range(seats))


def voids(tricks: Iterable[Trick[Any, S]], seat: int) -> set[S]:
    """Return the suits that a seat has shown that it lacks, by failing to follow them."""
    return {
        trick.suit_in_play(trick.cards[0])
        for trick in tricks
        for player, card in trick.plays()
        if player == seat and trick.suit_in_play(card) != trick.led
    }
