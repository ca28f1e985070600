"""Moves of several cards, and lists of them that are too long to build."""

from __future__ import annotations

import functools
import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar, final, overload

import attrs

from cardkit._primitives.cards import STANDARD_CARDS, C, Card, Rank, Suit, refuse_card_text
from cardkit._primitives.error_text import counted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol.game import M, M_co

C_co = TypeVar("C_co", bound=Hashable, covariant=True)


@final
@attrs.frozen(init=False)
class Group(Generic[C_co]):
    """A move that is a word and some cards, whose order does not matter, such as ``lay 3C 5S``.

    Among a game's legal moves, list each group that its rules allow, or use `any_of`. Players
    are shown all the groups of one word as one choice, and may name the cards in any order.

    >>> from cardkit import parse_cards
    >>> print(Group("lay", parse_cards("5S 3C")))
    lay 3C 5S
    >>> moves = Group.any_of("lay", parse_cards("3C 5S KH"), 1, 2) + ["pass"]
    >>> print(*moves, sep=", ")
    lay 3C, lay 5S, lay KH, lay 3C 5S, lay 3C KH, lay 5S KH, pass
    """

    word: str
    """What the move does, such as ``"lay"`` or ``"discard"``."""
    cards: tuple[C_co, ...]
    """The cards, in a fixed order: standard cards go by rank, with aces last."""

    def __init__(self, word: str, cards: Iterable[C_co]) -> None:
        self.__attrs_init__(word, _in_order(cards))

    @staticmethod
    def any_of(word: str, cards: Iterable[C], least: int, most: int) -> Moves[Group[C]]:
        """Return a move for each way to choose from ``least`` to ``most`` of the cards.

        Like a ``range``, the sequence makes a move only when it is asked for one, so it may be
        very long. Join it to other moves with ``+``, which keeps it so. Equal cards give each
        group once. More groups than ``len`` can count, about 9 * 10**18, are refused.
        """
        held = _in_order(cards)
        least, most = whole_number("least", least), min(whole_number("most", most), len(held))
        return Moves((Groups(word, held, least, most),) if least <= most else ())

    def __str__(self) -> str:
        return " ".join([self.word, *map(str, self.cards)])


def _in_order(cards: Iterable[C]) -> tuple[C, ...]:
    refuse_card_text(cards)
    return tuple(sorted(cards, key=_PLACES.__getitem__))


class _Places(dict[Hashable, tuple[bool, int, str]]):
    """Orders any cards, in the same way in every process. Shorter texts go first: 9 before 10."""

    def __missing__(self, card: Any) -> tuple[bool, int, str]:
        if isinstance(card, Card) and type(card.rank) is Rank and type(card.suit) is Suit:
            return False, (card.rank._value_ - 2) % 13, card.suit._value_
        return True, len(text := str(card)), text


_PLACES = _Places()
_PLACES.update({card: _PLACES[card] for card in STANDARD_CARDS})  # these are sorted most often


@attrs.frozen
class Groups:
    """All the groups of one word that may be chosen, which a list of moves shows as one line."""

    word: str
    cards: tuple[Any, ...]  # those that a group may hold, in order, with their copies
    least: int
    most: int
    listed: tuple[Group[Any], ...] | None = None  # None if any of the cards go together
    _copies: dict[Hashable, int] = attrs.field(init=False, eq=False, repr=False)  # of each card

    @staticmethod
    def of(groups: Sequence[Group[Any]]) -> Groups:
        """Sum up the groups of one word that a game has listed."""
        copies = dict[Hashable, int]()
        for group in groups:
            for card in group.cards:
                copies[card] = max(copies.get(card, 0), group.cards.count(card))
        sizes = [len(group.cards) for group in groups]
        every = Groups(
            groups[0].word, _in_order(Counter(copies).elements()), min(sizes), max(sizes)
        )
        is_every = sum(every._ways[0][every.least :]) == len(groups)
        return every if is_every else attrs.evolve(every, listed=tuple(groups))

    def __len__(self) -> int:
        count = len(self.listed) if self.listed else sum(self._ways[0][self.least :])
        if count > sys.maxsize:
            raise ArgumentError(f"{self} of {len(self.cards)} is too many moves to count")
        return count

    def __getitem__(self, index: int) -> Group[Any]:
        """Return a group. Unless they are listed, the smaller come first, each size in order."""
        if self.listed:
            return self.listed[index]
        ways, size = self._ways, self.least
        while index >= ways[0][size]:  # past the last size, this raises IndexError
            index, size = index - ways[0][size], size + 1
        cards: list[Hashable] = []
        for place, (card, copies) in enumerate(self._copies.items(), 1):
            if not size:
                break
            # The groups with the most copies of this card come first.
            taken = min(copies, size)
            while index >= (skipped := ways[place][size - taken]):
                index, taken = index - skipped, taken - 1
            cards += [card] * taken
            size -= taken
        return Group(self.word, cards)

    def __iter__(self) -> Iterator[Group[Any]]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, move: object) -> bool:
        if self.listed:
            return move in self.listed
        return (
            isinstance(move, Group)
            and move.word == self.word
            and self.least <= len(move.cards) <= self.most
            and all(move.cards.count(card) <= self.cards.count(card) for card in move.cards)
        )

    def by_size(self) -> list[Sequence[int]]:
        """Return the indexes of the groups of each size that there is."""
        if self.listed:
            sizes = [len(group.cards) for group in self.listed]
            return [[n for n, s in enumerate(sizes) if s == size] for size in sorted(set(sizes))]
        end = 0
        return [range(end, end := end + count) for count in self._ways[0][self.least :]]

    def joining(self, chosen: Sequence[Hashable]) -> list[Hashable]:
        """Return the cards, once each, that can join those chosen on the way to a group."""
        have = Counter(chosen)
        pools = [g.cards for g in self.listed] if self.listed else [self.cards]
        spare = [copies - have for copies in map(Counter, pools) if have <= copies]
        return list(dict.fromkeys(chain(*spare))) if len(chosen) < self.most else []

    @property
    def how_many(self) -> str:
        """The sizes in words, such as "1 to 4 cards"."""
        most = counted(self.most, "card")
        if self.least == self.most:
            return most
        return f"{self.least} {'or' if self.least + 1 == self.most else 'to'} {most}"

    def __str__(self) -> str:
        return f"{self.word} {self.how_many}"

    @_copies.default
    def _count_copies(self) -> dict[Hashable, int]:
        copies = dict.fromkeys(self.cards, 1)
        return copies if len(copies) == len(self.cards) else Counter(self.cards)

    @property
    def _ways(self) -> list[list[int]]:
        return _count_ways(tuple(self._copies.values()), self.most)


@functools.lru_cache(maxsize=1024)
def _count_ways(copies: tuple[int, ...], most: int) -> list[list[int]]:
    """Count the groups of each size, given how many copies there are of each different card.

    In the result, ``[n][size]`` counts the groups of that size that lack the first n cards.
    """
    table = [[1] + [0] * most]
    for count in reversed(copies):
        table.append([sum(table[-1][max(0, size - count) : size + 1]) for size in range(most + 1)])
    return table[::-1]


@final
@attrs.frozen
class Moves(Sequence[M_co]):
    """A sequence of moves, in which the groups from `Group.any_of` are made only when needed."""

    parts: tuple[Groups | tuple[Any, ...], ...]  # none is empty

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def __bool__(self) -> bool:
        return bool(self.parts)

    @overload
    def __getitem__(self, index: int) -> M_co: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[M_co]: ...
    def __getitem__(self, index: int | slice) -> object:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        index += len(self) if index < 0 else 0
        for part in self.parts:
            if 0 <= index < len(part):
                return part[index]
            index -= len(part)
        raise IndexError("there is no move at that index")

    def __iter__(self) -> Iterator[Any]:
        return chain(*self.parts)

    def __contains__(self, move: object) -> bool:
        return any(move in part for part in self.parts)

    def __add__(self, others: Sequence[M]) -> Moves[M_co | M]:
        return Moves(self.parts + parts_of(others))

    def __radd__(self, others: Sequence[M]) -> Moves[M_co | M]:
        return Moves(parts_of(others) + self.parts)


def parts_of(moves: Sequence[object]) -> tuple[Groups | tuple[Any, ...], ...]:
    """Return any sequence of moves as the parts of a `Moves`."""
    if isinstance(moves, str):
        raise ArgumentError(f"moves are joined to a list, such as [{moves!r}], and not to a text")
    return moves.parts if isinstance(moves, Moves) else (tuple(moves),) if moves else ()
