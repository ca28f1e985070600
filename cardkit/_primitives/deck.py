"""The deck: cards in dealing order, which no seat can see."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Generic, Literal, Self, SupportsIndex, TypeVar, overload

from cardkit._primitives.cards import (
    NO_CARDS,
    STANDARD_CARDS,
    C,
    Card,
    Joker,
    PlayingCard,
    in_order,
    picture,
    refuse_text_among_cards,
)
from cardkit._primitives.error_text import counted, shortened, whole_number
from cardkit._primitives.errors import ArgumentError, CardNotFoundError, NotEnoughCardsError
from cardkit._primitives.pile import Pile, refuse_text_and_counts
from cardkit._primitives.rng import Rng, shuffled

R = TypeVar("R", bound=Hashable)
S = TypeVar("S", bound=Hashable)

_MOST_CARDS = 1_000_000


class Deck(Generic[C]):
    """Cards to be dealt, which no seat can see. They are listed from the top down.

    The cards may be of any hashable type. A deck can be indexed and sliced like a list. An
    operation that fails changes nothing.

    >>> deck = Deck(["fox", "goose", "beans"])
    >>> deck.deal_card()
    'fox'
    >>> deck
    Deck(['goose', 'beans'])
    """

    __slots__ = ("_cards",)

    def __init__(self, cards: Iterable[C] = NO_CARDS) -> None:
        if type(cards) is not list and type(cards) is not tuple:
            refuse_text_and_counts(cards)
        # The top card is last, where a list is quick to pop. Exact odds put a subclass of list
        # here and in a pile, which decides each unseen card when it is read.
        self._cards = list(cards)
        self._cards.reverse()

    @overload
    @staticmethod
    def standard(*, copies: int = 1, jokers: Literal[0] = 0) -> Deck[PlayingCard]: ...

    @overload
    @staticmethod
    def standard(*, copies: int = 1, jokers: int) -> Deck[PlayingCard | Joker]: ...

    @staticmethod
    def standard(*, copies: int = 1, jokers: int = 0) -> Deck[Any]:
        """Return the 52 cards, ace to king in each suit from clubs to spades.

        ``copies`` joins several decks. Each ends with ``jokers`` jokers, red and black in turn.

        >>> len(Deck.standard(copies=6, jokers=2))
        324
        """
        if type(copies) is type(jokers) is int and copies > 0 and not jokers:
            return Deck(STANDARD_CARDS * copies)
        extra = [Joker.BLACK if n % 2 else Joker.RED for n in range(whole_number("jokers", jokers))]
        return Deck([*STANDARD_CARDS, *extra] * whole_number("copies", copies, 1))

    @staticmethod
    def of(ranks: Iterable[R], suits: Iterable[S], *, copies: int = 1) -> Deck[Card[R, S]]:
        """Return a deck with a card of every rank in every suit, repeated ``copies`` times.

        >>> print(Deck.of(range(4), [None], copies=2))
        0 1 2 3 0 1 2 3
        """
        ranks = list(ranks)
        cards = [Card(rank, suit) for suit in suits for rank in ranks]
        return Deck(cards * whole_number("copies", copies, 1))

    @staticmethod
    def from_counts(counts: Mapping[R, int]) -> Deck[R]:
        """Return a deck with so many of each card, up to a million in all.

        >>> Deck.from_counts({"land": 3, "key": 1})
        Deck(['land', 'land', 'land', 'key'])
        """
        if not isinstance(counts, Mapping):
            raise ArgumentError(f"counts map each card to a number, unlike {shortened(counts)}")
        runs = [(c, whole_number(f"the count of {shortened(c)}", n)) for c, n in counts.items()]
        whole_number("the number of cards", sum(count for _, count in runs), 0, _MOST_CARDS)
        return Deck(card for card, count in runs for _ in range(count))

    @property
    def cards_left(self) -> int:
        """How many cards are not yet dealt."""
        return len(self._cards)

    def shuffle(self, rng: Rng | None = None) -> None:
        """Shuffle the cards that are left. With no ``rng``, the operating system's is used."""
        self._cards = shuffled(self._cards, rng)

    def deal_card(self, bottom: bool = False) -> C:  # keyword-only would slow every call
        """Remove and return the top card, or the bottom one."""
        try:
            return self._cards.pop(0) if bottom else self._cards.pop()
        except IndexError:
            raise NotEnoughCardsError("cannot deal a card: none is left") from None

    def deal_cards(self, count: int) -> list[C]:
        """Remove and return the top cards, in the order dealt."""
        cards = self._top("deal", count)
        del self._cards[len(self._cards) - len(cards) :]
        return cards

    def deal_hands(self, hands: int, cards_each: int) -> list[list[C]]:
        """Deal one card at a time to each hand in turn, and return the hands.

        >>> Deck(range(10)).deal_hands(2, 3)
        [[0, 2, 4], [1, 3, 5]]
        """
        hands = whole_number("hands", hands, 1)
        cards = self.deal_cards(hands * whole_number("cards_each", cards_each))
        return [cards[seat::hands] for seat in range(hands)]

    def deal_to(self, *piles: Pile[C], each: int = 1) -> None:
        """Deal face down, one card at a time to each pile in turn.

        The caller never holds these cards, so `~cardkit.odds.exact_odds` need not go through what
        they might be until they are looked at.

        >>> north, south = Pile(), Pile()
        >>> Deck(range(10)).deal_to(north, south, each=3)
        >>> north.face_down, south.face_down
        ((0, 2, 4), (1, 3, 5))
        """
        cards, hands = self._cards, len(piles)
        start = self._under("deal", hands * whole_number("each", each))
        for pile in piles:
            if not isinstance(pile, Pile):
                raise ArgumentError(f"deal to piles, as in deal_to(*hands), not {shortened(pile)}")
            most = pile._capacity
            if most is not None and len(pile._down) + len(pile._up) + each > most:
                raise pile._full(each)
        if hands > 1 and len({*map(id, piles)}) < hands:
            raise ArgumentError("cannot deal to the same pile twice in a round: use each=")
        if type(cards) is list:
            dealt = cards[start:]
        else:
            dealt = list.copy(cards)[start:]
            for pile in piles:
                pile._down = type(cards)(list.copy(pile._down))
        del cards[start:]
        for turn, pile in enumerate(piles):
            pile._down += dealt[~turn::-hands]

    @overload
    def peek(self) -> C: ...

    @overload
    def peek(self, count: int) -> list[C]: ...

    def peek(self, count: int | None = None) -> C | list[C]:
        """Return the top card, or a list of the top cards, without dealing."""
        return self._top("peek at", 1)[0] if count is None else self._top("peek at", count)

    def take(self, card: C) -> C:
        """Remove and return this card. If there are several, take the one nearest the top."""
        for index in reversed(range(len(self._cards))):
            if self._cards[index] == card:
                return self._cards.pop(index)
        refuse_text_among_cards(card, self._cards)
        raise CardNotFoundError(f"cannot take {shortened(card)}: it is not in the deck")

    def cut(self, count: int) -> None:
        """Move the top ``count`` cards to the bottom."""
        start, cards = self._under("cut", count), list.copy(self._cards)
        self._cards[:] = cards[start:] + cards[:start]

    def put_back(self, cards: Iterable[C], *, bottom: bool = False) -> None:
        """Put cards on the top, or the bottom, to be dealt again in the order given."""
        returned = Deck(cards)._cards
        for card in returned:
            if type(card) is str:
                refuse_text_among_cards(card, islice(reversed(self._cards), 1))
        place = 0 if bottom else len(self._cards)
        self._cards[place:place] = returned

    def sort(self, *, key: Callable[[C], Any] | None = None, ace_high: bool = False) -> None:
        """Sort by rank and then suit, or by a key, so that the lowest card is dealt first.

        Jokers come last. Text has no known order, so it needs a key.
        """
        self._cards = in_order(self, key, ace_high)[::-1]

    def _top(self, verb: str, count: int) -> list[C]:
        return self._cards[self._under(verb, count) :][::-1]

    def _under(self, verb: str, count: int) -> int:
        """Return how many cards lie under the top ``count``."""
        left = len(self._cards)
        if whole_number("the number of cards", count) > left:
            raise NotEnoughCardsError(
                f"cannot {verb} {counted(count, 'card')}: "
                f"{left or 'none'} {'are' if left > 1 else 'is'} left"
            )
        return left - count

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[C]:
        return reversed(self._cards.copy())

    def __reversed__(self) -> Iterator[C]:
        return iter(self._cards.copy())

    @overload
    def __getitem__(self, index: SupportsIndex) -> C: ...

    @overload
    def __getitem__(self, index: slice) -> list[C]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> C | list[C]:
        if isinstance(index, slice):
            return [self._cards[~place] for place in range(len(self._cards))[index]]
        try:
            return self._cards[~operator.index(index)]
        except IndexError:
            held = counted(len(self._cards), "card")
            raise NotEnoughCardsError(f"there is no card {index} in a deck of {held}") from None

    def __contains__(self, card: object) -> bool:
        if card in self._cards:
            return True
        refuse_text_among_cards(card, self._cards[-1:])
        return False

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Deck) else NotImplemented

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin._cards = self._cards.copy()
        if hasattr(self, "__dict__"):  # a subclass's own attributes
            vars(twin).update(vars(self))
        return twin

    def __repr__(self) -> str:
        return f"Deck({list(self)!r})"

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def _repr_svg_(self) -> str:
        return picture(self)
