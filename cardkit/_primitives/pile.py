"""The pile: a face-down run and a face-up run, and who may see them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Self

from cardkit._primitives.cards import (
    NO_CARDS,
    C,
    in_order,
    picture,
    refuse_text_among_cards,
)
from cardkit._primitives.error_text import counted, quoted, shortened, whole_number
from cardkit._primitives.errors import (
    ArgumentError,
    CardNotFoundError,
    NotEnoughCardsError,
    PileFullError,
)
from cardkit._primitives.rng import Rng, shuffled

_NOBODY: frozenset[int] = frozenset()


def refuse_text_and_counts(cards: object) -> None:
    """Refuse a text or a mapping, whose characters or keys would be taken for the cards."""
    if isinstance(cards, (str, bytes)):
        raise ArgumentError(
            f"{quoted(cards)} is text, not cards: read it with parse_cards, or a deck list with "
            "Deck.from_counts(parse_deck_list(text)). For one card that is a text, give a list"
        )
    if hasattr(cards, "keys"):
        raise ArgumentError(
            f"{shortened(cards)} is a mapping, not cards: use Deck.from_counts(mapping) for so "
            "many of each card, or list(mapping) for one of each"
        )


class Pile(Generic[C]):
    """Cards on the table or in a hand: some face down, and some face up on top of them.

    Each of the two groups is listed from its bottom card to its top one.

    Face-up cards are public. Face-down cards are seen only by the seats in ``seen_by``, so a
    hand is ``Pile(cards, seen_by=[seat])``. An operation that fails changes nothing.

    >>> pile = Pile(["a", "b", "c"], capacity=5)
    >>> pile.turn_up()
    'c'
    >>> print(pile)
    face down: b a | face up: c
    """

    __slots__ = ("_capacity", "_down", "_seen_by", "_up")

    def __init__(
        self,
        face_down: Iterable[C] = NO_CARDS,
        face_up: Iterable[C] = NO_CARDS,
        *,
        capacity: int | None = None,
        seen_by: Iterable[int] = _NOBODY,
    ) -> None:
        if face_down is not NO_CARDS and type(face_down) is not list:
            refuse_text_and_counts(face_down)
        if face_up is not NO_CARDS and type(face_up) is not list:
            refuse_text_and_counts(face_up)
        self._down = down = [*face_down]
        self._up = up = [*face_up]
        self._capacity = capacity
        self._seen_by = _NOBODY if seen_by is _NOBODY else _seats(seen_by)
        if capacity is not None:
            held = len(down) + len(up)
            fits = type(capacity) is int and held <= capacity
            if not fits and held > whole_number("capacity", capacity):
                raise PileFullError(f"a pile of capacity {capacity} cannot hold {held}")

    @property
    def capacity(self) -> int | None:
        """The most cards that the pile may hold, if there is a limit."""
        return self._capacity

    @property
    def seen_by(self) -> frozenset[int]:
        """The seats that may look at the face-down cards."""
        return self._seen_by

    @property
    def face_down(self) -> tuple[C, ...]:
        """The face-down cards, with the top one last."""
        return tuple(self._down)

    @property
    def face_up(self) -> tuple[C, ...]:
        """The face-up cards, with the top one last."""
        return tuple(self._up)

    @property
    def number_of_face_down(self) -> int:
        """How many cards lie face down."""
        return len(self._down)

    @property
    def number_of_face_up(self) -> int:
        """How many cards lie face up."""
        return len(self._up)

    @property
    def top(self) -> C:
        """The top face-up card. If none is face up, this raises `NotEnoughCardsError`."""
        if not self._up:
            raise NotEnoughCardsError("cannot see the top card: none is face up")
        return self._up[-1]

    def add_card_face_down(self, card: C) -> None:
        """Add a card on top of the face-down cards."""
        if len(self._down) + len(self._up) == self._capacity:
            raise self._full(1)
        if type(card) is str:
            refuse_text_among_cards(card, self._up[-1:] or self._down[-1:])
        self._down.append(card)

    def add_card_face_up(self, card: C) -> None:
        """Add a card on top of the face-up cards."""
        if len(self._down) + len(self._up) == self._capacity:
            raise self._full(1)
        if type(card) is str:
            refuse_text_among_cards(card, self._up[-1:] or self._down[-1:])
        self._up.append(card)

    def remove_card(self) -> C | None:
        """Remove and return the top face-down card, or return ``None`` if there is none."""
        return self._down.pop() if self._down else None

    def take_top(self) -> C:
        """Remove and return the top face-up card."""
        if not self._up:
            raise NotEnoughCardsError("cannot take the top card: none is face up")
        return self._up.pop()

    def take(self, card: C) -> C:
        """Remove and return this card. If there are several, take the one nearest the top."""
        for run in self._up, self._down:
            if run:
                try:
                    return run.pop(~run[::-1].index(card))
                except ValueError:
                    continue
        refuse_text_among_cards(card, self)
        raise CardNotFoundError(f"cannot take {shortened(card)}: it is not in the pile")

    def take_all(self) -> list[C]:
        """Empty the pile, and return its face-down cards followed by its face-up ones."""
        cards, self._down, self._up = self._down + self._up, [], []
        return cards

    def turn_up(self) -> C:
        """Turn the top face-down card over, put it on the face-up cards, and return it."""
        if not self._down:
            raise NotEnoughCardsError("cannot turn a card up: none is face down")
        self._up.append(self._down.pop())
        return self._up[-1]

    def turn_down(self) -> C:
        """Turn the top face-up card over, put it on the face-down cards, and return it."""
        if not self._up:
            raise NotEnoughCardsError("cannot turn a card down: none is face up")
        self._down.append(self._up.pop())
        return self._down[-1]

    def move_run(self, count: int, onto: Pile[C]) -> None:
        """Move the top ``count`` face-up cards onto another pile, keeping their order."""
        start = len(self._up) - whole_number("the number of cards", count)
        if start < 0:
            raise NotEnoughCardsError(
                f"cannot move {counted(count, 'card')}: the pile has {len(self._up)} face up"
            )
        if onto is self:
            return
        if onto._capacity is not None and len(onto) + count > onto._capacity:
            raise onto._full(count)
        onto._up += self._up[start:]
        del self._up[start:]

    def shuffle(self, rng: Rng | None = None) -> None:
        """Shuffle the face-down cards. With no ``rng``, the operating system's is used."""
        self._down = shuffled(self._down, rng)

    def sort(self, *, key: Callable[[C], Any] | None = None, ace_high: bool = False) -> None:
        """Sort the face-down and the face-up cards separately, in the order of `Deck.sort`."""
        self._down, self._up = (
            in_order(self._down, key, ace_high),
            in_order(self._up, key, ace_high),
        )

    def _full(self, count: int) -> PileFullError:
        return PileFullError(
            f"cannot add {counted(count, 'card')}: the pile holds {len(self)} "
            f"of at most {self._capacity}"
        )

    def __len__(self) -> int:
        return len(self._down) + len(self._up)

    def __iter__(self) -> Iterator[C]:
        return iter(self._down + self._up)

    def __contains__(self, card: object) -> bool:
        if card in self._up or card in self._down:
            return True
        refuse_text_among_cards(card, self._down[-1:] + self._up[-1:])
        return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pile):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in Pile.__slots__)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin._down, twin._up = self._down.copy(), self._up.copy()
        twin._capacity, twin._seen_by = self._capacity, self._seen_by
        if type(self) is not Pile and hasattr(self, "__dict__"):  # a subclass's own attributes
            vars(twin).update(vars(self))
        return twin

    def __repr__(self) -> str:
        runs = {"face_down": self._down, "face_up": self._up}
        arguments = [f"{name}={run!r}" for name, run in runs.items() if run]
        if self._capacity is not None:
            arguments.append(f"capacity={self._capacity}")
        if self._seen_by:
            arguments.append(f"seen_by={sorted(self._seen_by)}")
        return f"Pile({', '.join(arguments)})"

    def __str__(self) -> str:
        down, up = (" ".join(map(str, run)) or "-" for run in (self._down[::-1], self._up))
        return f"face down: {down} | face up: {up}"

    def _repr_svg_(self) -> str:
        return picture(self._up, face_down=len(self._down))


def _seats(seats: Iterable[int]) -> frozenset[int]:
    return frozenset([whole_number("a seat", seat) for seat in seats])
