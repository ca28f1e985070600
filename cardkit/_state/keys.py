"""Hashable keys that stand for whole states, and the memory that they take."""

import pickle
import sys
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from typing import Any

from cardkit._primitives.cards import Card
from cardkit._primitives.deck import Deck
from cardkit._primitives.pile import Pile
from cardkit._state.walk import COMMON_ATOMS, parts_of, walk

# The marks for the end of a container, the end of some face-down cards, and the place of a value.
_END, _TURN, _VALUE = object(), object(), object()


class Snapshots:
    """Freezes states into compact values, which are equal exactly when the states are."""

    def __init__(self) -> None:
        self._letter: Callable[[Any], str] = _Letters().__getitem__

    def __call__(self, state: object) -> tuple[Hashable, ...]:
        """Return the state's cards and shape as one string, followed by its other values."""
        marks: list[Hashable] = []
        values: list[Hashable] = []
        _flatten([state], marks, values)
        return "".join(map(self._letter, marks)), *values


def _flatten(parts: Iterable[Any], marks: list[Any], values: list[Hashable]) -> None:
    """Add the containers and the cards in them to ``marks``, and all else to ``values``."""
    for part in parts:
        kind = type(part)
        if kind in COMMON_ATOMS or (kind is tuple and COMMON_ATOMS.issuperset(map(type, part))):
            marks.append(_VALUE)
            values.append(part)
        elif isinstance(part, Pile):
            is_usual = not part._seen_by and part._capacity is None
            marks.append(Pile if is_usual else (Pile, part._seen_by, part._capacity))
            if part._down:
                marks += *part._down, _TURN
            marks += part._up
        elif isinstance(part, Deck):
            marks += Deck, *part._cards
        elif (inner := parts_of(part)) is not None:
            marks.append(kind)
            _flatten(inner, marks, values)
            marks.append(_END)
        else:
            marks.append(_VALUE)
            value = frozenset(part) if isinstance(part, set) else part
            values.append(pickle.dumps(value) if type(value).__hash__ is None else value)


class _Letters(dict[Hashable, str]):
    """Gives each different mark one character."""

    def __missing__(self, mark: Hashable) -> str:
        self[mark] = letter = chr(len(self))
        return letter


def footprint(value: object) -> int:
    """Estimate the bytes that a value keeps alive, apart from cards and other shared things."""
    size = 0
    for part in walk(value):
        if isinstance(part, Pile | Deck):
            size += 240 + 8 * len(part)
        elif not (isinstance(part, Card | Enum | None) or (type(part) is int and part < 257)):
            size += sys.getsizeof(part) + sys.getsizeof(getattr(part, "__dict__", None))
    return size
