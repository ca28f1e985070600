"""Hashable keys that stand for whole states, and the memory that they take."""

import pickle
import sys
from collections.abc import Callable, Hashable
from enum import Enum
from typing import Any

from cardkit._primitives.cards import Card
from cardkit._primitives.deck import Deck
from cardkit._primitives.pile import Pile
from cardkit._state.walk import parts_of, walk

_COMMONEST = frozenset({Card, int, bool, str, type(None)})


class Snapshots:
    """Freezes states into compact values, which are equal exactly when the states are."""

    def __init__(self) -> None:
        self._letter: Callable[[Any], str] = _Letters().__getitem__

    def __call__(self, state: object) -> Hashable:
        """Return the state's cards and shape as one string, followed by its other values."""
        text: list[str] = []
        values: list[Hashable] = []
        self._add(state, text, values)
        return "".join(text), *values

    def _add(self, value: object, text: list[str], values: list[Hashable]) -> None:
        letter = self._letter
        if isinstance(value, Pile):
            text.append(letter((Pile, value._seen_by, value._capacity)))
            for run in value._down, value._up:
                if run:
                    text += map(letter, run)
                text.append("\0")
        elif isinstance(value, Deck):
            text += letter(Deck), *map(letter, value._cards), "\0"
        elif (parts := parts_of(value)) is not None:
            text.append(letter(type(value)))
            for part in parts:
                if type(part) in _COMMONEST:
                    text.append("\1")
                    values.append(part)
                else:
                    self._add(part, text, values)
            text.append("\0")
        else:
            text.append("\1")
            if isinstance(value, set):
                value = frozenset(value)
            values.append(pickle.dumps(value) if type(value).__hash__ is None else value)


class _Letters(dict[Hashable, str]):
    """Gives each different card, or kind of container, one character."""

    def __missing__(self, card: Hashable) -> str:
        self[card] = letter = chr(len(self) + 2)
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
