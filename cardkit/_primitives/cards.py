"""Ranks, suits, cards and jokers, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeAlias, TypeVar

import attrs

from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError

C = TypeVar("C", bound=Hashable)
R_co = TypeVar("R_co", bound=Hashable, covariant=True)
S_co = TypeVar("S_co", bound=Hashable, covariant=True)

_STYLES = ("symbol", "glyph", "name")
# Narrower than what the parser reads, so that letters such as "ca" can still be two cards.
_CARD_TEXT = (
    r"(?:(?i:(?:10|[02-9TJQKA])[CDHS♠-♧]\ufe0f?|\w{1,5} of (?:club|diamond|heart|spade)s)"
    r"|[CDHS♠-♧](?:10|[2-9TJQKA]))"
)
_CARDS_TEXT = rf"(?:(?:{_CARD_TEXT}|RJ|BJ)[\s;]*)+"


class Rank(Enum):
    """The thirteen ranks. To compare one with a number, use its ``value``: ace 1 to king 13."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    __hash__ = object.__hash__  # many times quicker than an Enum's own

    def __repr__(self) -> str:
        return f"Rank.{self.name}"

    def __str__(self) -> str:
        return "A23456789TJQK"[self._value_ - 1]


class Suit(Enum):
    """The four suits, in the order that bridge ranks them."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"Suit.{self.name}"

    def __str__(self) -> str:
        return self._value_

    @property
    def symbol(self) -> str:
        """The suit's sign, such as ``♠``."""
        return "♣♦♥♠"["CDHS".index(self._value_)]

    @property
    def is_red(self) -> bool:
        """Whether this is diamonds or hearts."""
        return self._value_ in "DH"


@attrs.frozen(repr=False, eq=False)
class Card(Generic[R_co, S_co]):
    """An immutable card, with a rank and a suit of any hashable types.

    Cards cannot be compared with ``<``, since games disagree on their order. Sort them by `value`
    or `ace_high`, or with `Deck.sort`.

    >>> card = Card(Rank.TEN, Suit.HEARTS)
    >>> f"{card} {card:symbol} {card:glyph} {card:name}"
    'TH T♥ 🂺 ten of hearts'
    >>> print(Card(3, None))
    3
    >>> from enum import Enum
    >>> print(Card(Enum("Tarot", "KNAVE KNIGHT").KNIGHT, Suit.CLUBS))
    knight of clubs
    """

    rank: R_co
    """The card's rank, which for a standard card is a `Rank`."""
    suit: S_co
    """The card's suit, which for a standard card is a `Suit`. Use ``None`` for no suit."""

    if not TYPE_CHECKING:

        def __new__(cls, rank=None, suit=None, *_, **__):
            """Make each standard card only once, so that it can hash and compare by identity.

            That is many times quicker. Every other card is of a class that compares its fields.
            """
            if cls is Card:
                if type(rank) is Rank and type(suit) is Suit:
                    return _STANDARD.get((rank, suit)) or object.__new__(cls)
                cls = _OwnCard
            elif cls.__eq__ is object.__eq__:
                cls.__eq__, cls.__hash__ = _OwnCard.__eq__, lambda c: hash((c.rank, c.suit))
            return object.__new__(cls)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        is_plain = type(self) in (Card, _OwnCard)
        return (Card, (self.rank, self.suit)) if is_plain else object.__reduce_ex__(self, protocol)

    @property
    def value(self: Card[Rank | int, Hashable]) -> int:
        """The rank as a number, from ace 1 to king 13, or the rank itself if it is a number."""
        rank = self.rank
        if type(rank) is Rank:
            return rank._value_
        if isinstance(rank, int):
            return rank
        raise ArgumentError(f"{self!r} has no value: its rank is neither a Rank nor a number")

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})"

    def __str__(self) -> str:
        if type(self) is Card:  # a standard card
            return _TEXTS[self]
        if self.suit is None:
            return _name(self.rank) or str(self.rank)
        if isinstance(self.suit, Suit):
            name = _name(self.rank)
            return f"{name} of {_word(self.suit)}" if name else f"{self.rank!s}{self.suit!s}"
        return f"{_word(self.rank)} of {_word(self.suit)}"

    def __format__(self, spec: str) -> str:
        if type(self) is Card:
            return _standard_formatted(self, spec) if spec else _TEXTS[self]
        return _formatted(self, spec) if spec else str(self)

    def _in_style(self, style: str) -> str:
        rank, suit = self.rank, self.suit
        if not isinstance(rank, Enum) or not isinstance(suit, Suit):
            return str(self)
        if style == "name":
            return f"{_word(rank)} of {_word(suit)}".replace("_", " ")
        if style == "symbol" or not isinstance(rank, Rank):
            return face(self)[0]
        # Unicode gives each suit a row of 16, with a knight between the jack and the queen.
        return chr(0x1F0A0 + 16 * "SHDC".index(suit.value) + rank.value + (rank.value > 11))

    def _repr_svg_(self) -> str:
        return picture([self])


@attrs.frozen(repr=False, cache_hash=True)
class _OwnCard(Card[R_co, S_co]):
    """A card whose rank or suit is not a standard one."""

    rank: R_co
    suit: S_co


_STANDARD: dict[tuple[Rank, Suit], PlayingCard] = {}
_STANDARD.update({(rank, suit): Card(rank, suit) for suit in Suit for rank in Rank})

PlayingCard: TypeAlias = Card[Rank, Suit]
"""The type of the standard 52 cards: ``Card[Rank, Suit]``."""


class Joker(Enum):
    """The two jokers. A joker is not a `Card`, so every `Card` has a real rank and suit."""

    RED = "RJ"
    BLACK = "BJ"

    def __repr__(self) -> str:
        return f"Joker.{self.name}"

    def __str__(self) -> str:
        return self._value_

    def __format__(self, spec: str) -> str:
        return _formatted(self, spec)

    def _in_style(self, style: str) -> str:
        if style == "glyph":
            return "\U0001f0bf" if self is Joker.RED else "\U0001f0cf"
        return f"{_word(self)} joker" if style == "name" else str(self)


def picture(cards: Iterable[object], face_down: int = 0) -> str:
    """Return a row of cards as SVG, which is how a notebook shows a card, a deck or a pile."""
    from cardkit._primitives.card_faces import draw_row  # here, to keep importing cardkit quick

    return draw_row([None] * face_down + [face(card) for card in cards])


# Before Python 3.13, an Enum's body may not hold a name of this form.
Joker._repr_svg_ = lambda joker: picture([joker])  # type: ignore[attr-defined]

NO_CARDS: tuple[Any, ...] = ()  # as a default, a bare () makes pyright infer a Pile[Never]
_ACE = Rank.ACE  # looking a member up on its class is slow
STANDARD_CARDS = tuple(_STANDARD.values())
_TEXTS: dict[object, str] = {card: f"{card.rank}{card.suit}" for card in STANDARD_CARDS}
_ACE_HIGH = {card: (card.value - 2) % 13 + 2 for card in STANDARD_CARDS}


def _word(part: object) -> str:
    return part.name.lower() if isinstance(part, Enum) else str(part)


def _name(rank: object) -> str:
    """Return the name of a rank whose `Enum` has no ``str`` of its own, or else ``""``."""
    return _word(rank).replace("_", " ") if type(rank).__str__ is Enum.__str__ else ""


def _formatted(card: Card[Hashable, Hashable] | Joker, spec: str) -> str:
    """Apply a format spec, in which a style may follow the usual alignment: ``>20name``."""
    style = next((style for style in _STYLES if spec.endswith(style)), "")
    try:
        return format(card._in_style(style) if style else str(card), spec.removesuffix(style))
    except ValueError:
        raise ArgumentError(
            f"{spec!r} is not a format for a card: use symbol, glyph or name, after any alignment"
        ) from None


_standard_formatted = lru_cache(maxsize=512)(_formatted)


def ace_high(card: PlayingCard) -> int:
    """Return a card's value, counting an ace as 14. Use it as a key for sorting.

    >>> from cardkit import parse_cards
    >>> print(max(parse_cards("KD AC 7S"), key=ace_high))
    AC
    """
    return _ACE_HIGH.get(card) or (14 if card.rank is _ACE else card.value)


def refuse_card_text(*runs: object) -> None:
    """Refuse a text such as "AS KD", which would otherwise be taken as a list of characters."""
    for run in runs:
        if isinstance(run, str) and (" " in run or "," in run or re.fullmatch(_CARDS_TEXT, run)):
            raise _text_error(run)


def refuse_text_among_cards(card: object, held: Iterable[object]) -> None:
    """Refuse a text such as "AS" where the cards that are held are `Card` objects."""
    is_text = isinstance(card, str) and re.fullmatch(_CARD_TEXT, card)
    if is_text and any(isinstance(other, Card) for other in held):
        raise _text_error(card)


def _text_error(text: object) -> ArgumentError:
    return ArgumentError(f"{quoted(text)} is text, not cards: read it with parse_cards")


def face(card: object) -> tuple[str, bool]:
    """Return what is printed on any kind of card, and whether it is printed in red."""
    if isinstance(card, Card) and isinstance(card.suit, Suit):
        text = f"{name} " if (name := _name(card.rank)) else str(card.rank)
        return text + card.suit.symbol, card.suit.is_red
    return str(card), card is Joker.RED


def in_order(cards: Iterable[C], key: Callable[[C], Any] | None, ace_high: bool) -> list[C]:
    """Sort by the key if there is one, and otherwise by rank, then suit, with jokers last."""
    if key is not None:
        if ace_high:
            raise ArgumentError("cannot sort by both a key and ace_high: give one of them")
        return sorted(cards, key=key)

    def place(part: object) -> object:
        if part is Rank.ACE and ace_high:
            return 14
        return part.value if isinstance(part, Enum) else part

    def usual(card: object) -> tuple[object, ...]:
        rank, suit = (card.rank, card.suit) if isinstance(card, Card) else (card, None)
        if isinstance(place(rank), str) and not isinstance(rank, Joker | Suit):
            raise TypeError(f"text such as {quoted(place(rank))} has no known order")
        return isinstance(card, Joker), place(rank), place(suit)

    try:
        return sorted(cards, key=usual)
    except TypeError as error:
        raise ArgumentError(f"cannot sort these cards without a key: {error}") from None
