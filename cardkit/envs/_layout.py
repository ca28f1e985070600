"""Gives each part of a view its place in an array, going by many examples of that view.

Each kind of value has a class here, which knows its size and writes a value at an offset.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence, Set
from enum import Enum
from numbers import Real
from typing import Any, Protocol

import attrs

from cardkit._play.views import fields_of
from cardkit._primitives.errors import ArgumentError

_SPARE = 2  # places beyond the longest example of a sequence whose length varies
_MOST_CHOICES = 200  # a text with more values than this is left out, as a message would be


class Out(Protocol):
    """An array of zeros, being filled."""

    def __setitem__(self, index: int, value: float, /) -> None: ...
    def __getitem__(self, index: int, /) -> Any: ...


class Part(Protocol):
    """The layout of one kind of value."""

    @property
    def size(self) -> int:
        """How many numbers it takes."""

    def write(self, value: Any, out: Out, at: int, lost: list[object]) -> None:
        """Put a value in the array, and whatever has no room in ``lost``."""


@attrs.frozen
class Number:
    """A number, or a truth, as itself."""

    size = 1

    def write(self, value: float, out: Out, at: int, lost: list[object]) -> None:
        out[at] = value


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
        elif self.places:
            lost.append(value)


@attrs.frozen
class Cards:
    """Cards, as how many there are of each, and then how near the end each lies, counted from 1."""

    places: Mapping[Hashable, int]

    @property
    def size(self) -> int:
        return 2 * len(self.places)

    def write(self, value: Sequence[Hashable], out: Out, at: int, lost: list[object]) -> None:
        places, depth = self.places, len(value)
        for card in value:
            if (place := places.get(card)) is not None:
                out[at + place] += 1
                out[at + len(places) + place] = depth
            elif card is not None:
                lost.append(card)
            depth -= 1


@attrs.frozen
class Items:
    """Any other sequence, as its length and then each item."""

    item: Layout
    room: int

    @property
    def size(self) -> int:
        return 1 + self.room * self.item.size

    def write(self, value: Sequence[object], out: Out, at: int, lost: list[object]) -> None:
        out[at] = len(value)
        for place, item in zip(range(self.room), value, strict=False):
            self.item.write(item, out, at + 1 + place * self.item.size, lost)
        if len(value) > self.room:
            lost.append(value[self.room])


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
        for name, offset, part in self.fields:
            part.write(getattr(value, name), out, at + offset, lost)


class Layout:
    """Whatever the examples of one place hold. If that varies, a 1 says which kind it is now."""

    def __init__(self, examples: Sequence[object], cards: Mapping[Hashable, int]) -> None:
        self._card_types = frozenset(type(card) for card in cards if not isinstance(card, Real))
        self._cards = cards
        groups = defaultdict[str, list[Any]](list)
        self._kinds: dict[type, str] = {}
        for example in examples:
            groups[self._kind(example)].append(example)
        self._is_flagged = len(groups) > 1
        self._parts: dict[str, tuple[int, Part]] = {}
        self.size = 0
        for kind in sorted(groups.keys() - {"none"}):
            part = self._part(kind, groups[kind])
            self._parts[kind] = self.size, part
            self.size += self._is_flagged + part.size

    def write(self, value: object, out: Out, at: int, lost: list[object]) -> None:
        """Put a value in the array, and whatever has no room in ``lost``."""
        if found := self._parts.get(self._kind(value)):
            offset, part = found
            if self._is_flagged:
                out[at + offset] = 1
            part.write(value, out, at + offset + self._is_flagged, lost)
        elif value is not None:
            lost.append(value)

    def _kind(self, value: object) -> str:
        if (kind := self._kinds.get(type(value))) is None:
            kind = "choice" if self._is_card(value) else _kind_of(value)
            if type(value) not in self._card_types:  # cards may be tuples, and so may a hand
                self._kinds[type(value)] = kind
        return kind

    def _is_card(self, value: object) -> bool:
        try:
            return type(value) in self._card_types and value in self._cards
        except TypeError:  # it cannot be hashed
            return False

    def _part(self, kind: str, examples: list[Any]) -> Part:
        cards = self._cards
        if kind == "number":
            return Number()
        if kind == "choice":
            return Choice(self._places(examples))
        if kind == "keyed":
            values = [v for each in examples if isinstance(each, Mapping) for v in each.values()]
            return Keyed(
                self._places([k for each in examples for k in each]), Layout(values, cards)
            )
        if kind == "sequence":
            items = [item for each in examples for item in each]
            held = [item for item in items if item is not None]
            if held and all(map(self._is_card, held)):
                return Cards(cards)
            lengths = set(map(len, examples))
            return Items(Layout(items, cards), max(lengths) + _SPARE * (len(lengths) > 1))
        fields, size = [], 0
        for name in fields_of(examples[0]) or ():
            fields.append((name, size, Layout([getattr(each, name) for each in examples], cards)))
            size += fields[-1][2].size
        return Record(tuple(fields), size)

    def _places(self, examples: list[Any]) -> Mapping[Hashable, int]:
        """Number the values that a choice may have: with any card, all the cards, and so on."""
        seen = set(examples)
        members = {member for value in seen if isinstance(value, Enum) for member in type(value)}
        has_cards = any(map(self._is_card, seen))
        others = sorted((seen | members) - (self._cards.keys() if has_cards else set()), key=repr)
        choices = [*self._cards] * has_cards + others * (len(others) <= _MOST_CHOICES)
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
