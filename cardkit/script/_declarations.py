"""What a script declares: its places for cards, its facts, and its rules about what to play."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

import attrs

from cardkit._primitives.cards import PlayingCard

if TYPE_CHECKING:  # so that a plain `Tabletop` has playing cards; `typing` has this from 3.13
    import typing_extensions

    C = typing_extensions.TypeVar("C", bound=Hashable, default=PlayingCard)
    T_contra = typing_extensions.TypeVar("T_contra", contravariant=True, default=PlayingCard)
else:
    C, T_contra = TypeVar("C"), TypeVar("T_contra", contravariant=True)
T = TypeVar("T")

SeenBy: TypeAlias = Literal["nobody", "owner", "others", "everyone"]
Look: TypeAlias = Literal["stack", "spread", "hand", "piles", "away"]

# A set of seats is a bitmask. An onlooker counts as the seat after the last.
EVERYONE = -1
UNSET: Any = ...


class Place(NamedTuple):
    """A place for cards. Use ``table[place]`` for the shared one, or ``me[place]`` for a player's.

    >>> CRIB = Place("Crib")
    >>> MELDS = Place("Melds", seen_by="everyone", look="spread")
    """

    label: str
    """What players call it. No two places may share one."""
    seen_by: SeenBy = "nobody"
    """Who may look at its cards: ``"nobody"``, its ``"owner"``, the ``"others"`` or ``"everyone"``.

    Everyone can always count them.
    """
    look: Look = "stack"
    """How it is drawn.

    A ``"stack"`` shows its top card, and a ``"spread"`` all of them. A ``"hand"`` is spread and
    keeps itself sorted. ``"piles"`` has a stack for each different card. A place that is
    ``"away"`` is not drawn.
    """


STOCK = Place("Stock")
"""Where all the cards are at the start of a hand. This is ``table.stock``."""
DISCARDS = Place("Discards", "everyone")
"""A face-up stack. This is ``table.discards``."""
HAND = Place("Hand", "owner", "hand")
"""The cards that a player holds. This is ``me.hand``."""
PLAYED = Place("Played", "everyone", "spread")
"""The face-up cards in front of a player. This is ``me.played``."""

Where: TypeAlias = tuple[Place, int | None]  # a place and its owner's seat


class Fact(NamedTuple, Generic[T]):
    """Something that everyone knows. Read and set it as ``table[fact]`` or ``me[fact]``.

    Its value must be immutable, or a `Player`. It is shown under the table or beside its player's
    name, except while it has its default, or is ``False`` or ``None``.

    >>> COINS = Fact("Coins", 0)
    >>> BAGS = Fact("{} bags", 0, lasts=True)
    """

    label: str
    """What players call it. No two facts may share one. Any ``{}`` stands for the value."""
    default: T = UNSET
    """Its value until it is set. With none, give the type, as in ``Fact[Suit]("Trumps")``."""
    lasts: bool = False
    """Whether it is kept from one hand to the next."""
    shown: bool = True
    """Whether it is drawn. Bots can read it either way."""


OUT = Fact("{} ", "")  # with a space, so that it is not the same as any fact of a game
"""The note of a player who has dropped out of the hand."""
DEALER = Fact("dealer", False)


@attrs.frozen(eq=False)
class Must(Generic[T_contra]):
    """A rule about what a player may choose, which binds whoever can obey it.

    It gives the legal moves, the prompt and the reason for a refusal. A player who is seen to
    break it has shown that they could not obey, and bots remember that. So a rule that can
    be broken must not depend on hidden cards.

    For cards of your own, give their type: ``Must[YourCard](...)``.

    >>> from cardkit import Suit
    >>> follow = Must("follow hearts", lambda card: card.suit is Suit.HEARTS)
    """

    words: str
    """What follows "You must"."""
    allows: Callable[[T_contra], object]
    """Says whether a card, or another option, obeys the rule."""


class Move(NamedTuple, Generic[C]):
    """A script's move of one card, such as ``play 7H``."""

    word: str
    """What is done with the card."""
    card: C
    """The card."""

    def __str__(self) -> str:
        return f"{self.word} {self.card}"


class Who(int):
    """A player as the value of a fact. It is the seat's number."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"Seat {self:d}"
