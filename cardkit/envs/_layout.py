"""Gives each part of a view its place in an array, going by many examples of that view.

Each kind of value has a class here, which knows its size and writes a value at an offset. Whatever
a class cannot write exactly, so that two views might give one array, it reports in ``lost``.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence, Set
from enum import Enum
from numbers import Integral, Real
from typing import Any, TypeAlias

import attrs

from cardkit._play.views import fields_of
from cardkit._primitives.errors import ArgumentError
from cardkit.envs._value_text import written

Out: TypeAlias = Any  # a memoryview of zeros, being filled; it is quicker to index than an array

_EXACT = 2**24  # a float32 holds every whole number up to here
_SPARE = 2  # places beyond the longest example of a sequence whose length varies
_MOST_CHOICES = 200  # a text with more values than this is left out

OLDER = object()  # in ``lost``, it stands for the entries of a `History` that are too old to fit


class History(list[Any]):
    """A record of play. It has no greatest length, so only its latest entries are sure of room."""


@attrs.frozen
class Number:
    """A number or a bool, as itself."""

    size = 1

    def write(self, value: float, out: Out, at: int, lost: list[object]) -> None:
        out[at] = value
        if abs(value) > _EXACT and isinstance(value, Integral) and out[at] != value:
            lost.append(value)


@attrs.frozen
class Choice:
    """A card, a member of an enum or a text, as a 1 among 0s."""

    places: Mapping[Hashable, int]

    @property
    def size(self) -> int:
        return len(self.places)

    def write(self, value: Hashable, out: Out, at: int, lost: list[object]) -> None:
        if (place := self.places.get(value)) is not None:
            out[at + place] = 1
        else:
            lost.append(value)


@attrs.frozen
class Cards:
    """A sequence of cards: its length, each card's count, and each copy's distance from the end.

    The last card's distance is 1. A ``None`` is a gap.
    """

    places: Mapping[Hashable, int]
    copies: int

    @property
    def size(self) -> int:
        return 1 + (1 + self.copies) * len(self.places)

    def write(self, value: Sequence[Hashable], out: Out, at: int, lost: list[object]) -> None:
        out[at], places = len(value), self.places
        for depth, card in enumerate(reversed(value), 1):
            if (place := places.get(card)) is not None:
                out[at + 1 + place] = count = int(out[at + 1 + place]) + 1
                if count <= self.copies:
                    out[at + 1 + count * len(places) + place] = depth
                else:
                    lost.append(OLDER if type(value) is History else card)
            elif card is not None:
                lost.append(card)


@attrs.frozen
class Items:
    """Any other sequence, as its length and then each item. A `History` has its latest first."""

    item: Layout
    room: int

    @property
    def size(self) -> int:
        return 1 + self.room * self.item.size

    def write(self, value: Sequence[object], out: Out, at: int, lost: list[object]) -> None:
        out[at], is_history = len(value), type(value) is History
        for place, item in enumerate(reversed(value) if is_history else value):
            if place == self.room:
                lost.append(OLDER if is_history else item)
                return
            self.item.write(item, out, at + 1 + place * self.item.size, lost)


@attrs.frozen
class Keyed:
    """A mapping or a set, with a 1 for each key that it has, followed by any value."""

    places: Mapping[Hashable, int]
    value: Layout

    @property
    def size(self) -> int:
        return len(self.places) * (1 + self.value.size)

    def write(self, value: Any, out: Out, at: int, lost: list[object]) -> None:
        for key in value:
            if (place := self.places.get(key)) is None:
                lost.append(key)
                continue
            out[start := at + place * (1 + self.value.size)] = 1
            if isinstance(value, Mapping):
                self.value.write(value[key], out, start + 1, lost)


@attrs.frozen
class Record:
    """An attrs class, a dataclass or a named tuple, field by field."""

    fields: tuple[tuple[str, int, Layout], ...]  # each with its offset
    size: int

    def write(self, value: object, out: Out, at: int, lost: list[object]) -> None:
        for name, offset, layout in self.fields:
            if (part := layout.plain.get(type(field := getattr(value, name)))) is None:
                layout.write(field, out, at + offset, lost)
            elif field:
                part.write(field, out, at + offset, lost)


Part: TypeAlias = Number | Choice | Cards | Items | Keyed | Record


class Layout:
    """The layout of one place in a view. If its kind varies, a 1 says which kind it holds now.

    ``deck`` counts the copies of each card.
    """

    def __init__(self, examples: Sequence[object], deck: Mapping[Hashable, int]) -> None:
        self._card_types = frozenset(type(card) for card in deck if not isinstance(card, Real))
        self._deck = deck
        groups = defaultdict[str, list[Any]](list)
        self._kinds: dict[type, str] = {}
        for example in examples:
            groups[self._kind(example)].append(example)
        self._is_flagged = len(groups) > 1
        self._takes_none = self._is_flagged or groups.keys() <= {"none", "choice"}  # as all 0s
        self._parts: dict[str, tuple[int, Part]] = {}
        self.size = 0
        for kind in sorted(groups.keys() - {"none"}):
            part = self._part(kind, groups[kind])
            self._parts[kind] = self.size, part
            self.size += self._is_flagged + part.size
        # The part for each of the commonest types, if it needs no flag. A record writes such a
        # field directly, and skips one that is 0 or empty, since the array starts as zeros.
        plain = () if self._is_flagged else self._kinds.keys() & {int, bool, tuple}
        self.plain = {each: self._parts[self._kinds[each]][1] for each in plain}

    def write(self, value: Any, out: Out, at: int, lost: list[object]) -> None:
        """Put a value in the array."""
        if found := self._parts.get(self._kinds.get(type(value)) or self._kind(value)):
            offset, part = found
            if self._is_flagged:
                out[at + offset] = 1
            part.write(value, out, at + offset + self._is_flagged, lost)
        elif value is not None or not self._takes_none:
            lost.append(value)

    def _kind(self, value: object) -> str:
        if (kind := self._kinds.get(type(value))) is None:
            kind = "choice" if self._is_card(value) else _kind_of(value)
            if type(value) not in self._card_types:  # cards may be tuples, and so may a hand
                self._kinds[type(value)] = kind
        return kind

    def _is_card(self, value: object) -> bool:
        try:
            return type(value) in self._card_types and value in self._deck
        except TypeError:  # it cannot be hashed
            return False

    def _part(self, kind: str, examples: list[Any]) -> Part:
        deck = self._deck
        if kind == "number":
            return Number()
        if kind == "choice":
            return Choice(self._places(examples))
        if kind == "keyed":
            values = [v for each in examples if isinstance(each, Mapping) for v in each.values()]
            keys = [key for each in examples for key in each]
            return Keyed(self._places(keys), Layout(values, deck))
        if kind == "sequence":
            items = [item for each in examples for item in each]
            # A sequence that is empty in every example is most likely for cards.
            if all(item is None or self._is_card(item) for item in items):
                places = {card: place for place, card in enumerate(deck)}
                return Cards(places, self._copies({*map(tuple, examples)}))
            longest, varies = max(map(len, examples)), len(set(map(len, examples))) > 1
            return Items(Layout(items, deck), longest + _SPARE * varies)
        fields, size, record = [], 0, type(examples[0])
        declared = attrs.fields(record) if attrs.has(record) else ()
        left_out = {field.name for field in declared if not field.metadata.get("observed", True)}
        for name in fields_of(examples[0]) or ():
            if name not in left_out:
                fields.append((name, size, Layout([getattr(e, name) for e in examples], deck)))
                size += fields[-1][2].size
        return Record(tuple(fields), size)

    def _copies(self, examples: Set[tuple[Hashable, ...]]) -> int:
        """Return how many equal cards need room. A record of play can repeat even a lone card."""
        in_deck = max(self._deck.values(), default=1)
        counts = (Counter(card for card in each if card is not None) for each in examples)
        seen = max(max(count.values(), default=0) for count in counts)
        return seen + _SPARE if seen > in_deck else in_deck

    def _places(self, examples: list[Any]) -> Mapping[Hashable, int]:
        """Number the values of a choice. One card implies all the cards, and so with an enum."""
        seen = set(examples)
        seen |= {member for value in seen if isinstance(value, Enum) for member in type(value)}
        cards = list(self._deck) if any(map(self._is_card, seen)) else []
        others = sorted(seen.difference(cards), key=written)
        choices = cards + others if len(others) <= _MOST_CHOICES else cards
        return {choice: place for place, choice in enumerate(choices)}


def _kind_of(value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, str | bytes | Enum):
        return "choice"
    if isinstance(value, Real):
        return "number"
    if fields_of(value) is not None:
        return f"record {type(value).__qualname__}"
    if isinstance(value, Mapping | Set):
        return "keyed"
    if isinstance(value, Sequence):
        return "sequence"
    raise ArgumentError(
        f"cannot make an array of a view that holds a {type(value).__name__}: "
        "pass observe=, a function from a view to numbers"
    )
