"""One reflective walk over a state, and what it gives: copies, keys, a census and re-deals."""

import copy
import dataclasses
import functools
import pickle
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from enum import Enum
from types import ModuleType
from typing import Any, TypeAlias, TypeVar

import attrs

from cardkit._primitives.cards import Card
from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import RulesError
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import Rng, shuffled
from cardkit._protocol import State

T = TypeVar("T")
AnyState: TypeAlias = State[Any, Any]

_ATOMS = (int, float, str, bytes, type(None), Enum, Card, frozenset, range, type, ModuleType)


def copy_state(state: T) -> T:
    """Return a copy that shares nothing mutable, or whatever the state's ``__copy__`` makes."""
    own: Callable[[], T] | None = getattr(state, "__copy__", None)
    return own() if own else _copy_record(state)


def walk(value: object) -> Iterator[object]:
    """Yield a value and all that it holds, down to its piles and decks but not into them."""
    yield value
    for part in _parts(value) or ():
        yield from walk(part)


def holders(state: object) -> list[Pile[Any] | Deck[Any]]:
    """Return every pile and deck in a state."""
    return [part for part in walk(state) if isinstance(part, Pile | Deck)]


def redeal(state: T, seat: int, rng: Rng) -> T:
    """Return a copy with the cards that the seat cannot see shuffled among their places."""
    twin = copy_state(state)
    runs = [
        holder._cards if isinstance(holder, Deck) else holder._down
        for holder in holders(twin)
        if isinstance(holder, Deck) or seat not in holder.seen_by
    ]
    # Sorting first forgets where the cards truly were, so the result cannot depend on it.
    cards = iter(shuffled(sorted((card for run in runs for card in run), key=str), rng))
    for run in runs:
        run[:] = [next(cards) for _ in run]
    return twin


class Snapshots:
    """Freezes states into compact values, which are equal exactly when the states are."""

    def __init__(self) -> None:
        self._letters = _Letters()

    def __call__(self, state: object) -> Hashable:
        """Return the state's cards and shape as one string, followed by its other values."""
        text: list[str] = []
        values: list[Hashable] = []
        self._add(state, text, values)
        return "".join(text), *values

    def _add(self, value: object, text: list[str], values: list[Hashable]) -> None:
        letter: Callable[[Any], str] = self._letters.__getitem__
        if isinstance(value, Pile):
            text += letter((Pile, value._seen_by, value._capacity))
            text += *map(letter, value._down), "\0", *map(letter, value._up), "\0"
        elif isinstance(value, Deck):
            text += letter(Deck), *map(letter, value._cards), "\0"
        elif (parts := _parts(value)) is not None:
            text += letter(type(value))
            for part in parts:
                self._add(part, text, values)
            text += "\0"
        else:
            text += "\1"
            if isinstance(value, set):
                value = frozenset(value)
            values.append(value if isinstance(value, Hashable) else pickle.dumps(value))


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


def _parts(value: object) -> list[object] | None:
    """Return what a container or a record holds, or ``None`` for anything else."""
    if isinstance(value, (*_ATOMS, Pile, Deck)):
        return None
    if isinstance(value, list | tuple | deque):
        return list(value)
    if isinstance(value, dict):
        return [part for item in value.items() for part in item]
    kind: type = type(value)
    if _is_record(kind) or (_is_plain(kind) and not callable(value)):
        return [getattr(value, name) for name in _field_names(value)] or None
    return None


@functools.lru_cache(maxsize=1024)
def _is_record(kind: type) -> bool:
    return attrs.has(kind) or dataclasses.is_dataclass(kind)


def _is_plain(kind: type) -> bool:
    """Say whether a class has no equality of its own, and so is compared by its attributes."""
    return not any("__eq__" in vars(base) for base in kind.__mro__[:-1])


@functools.lru_cache(maxsize=1024)
def _slots(kind: type) -> tuple[str, ...]:
    names = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
    return tuple(name for name in names if not name.startswith(("__", "_attrs_")))


def _field_names(record: object) -> list[str]:
    kind: type = type(record)
    slots = [name for name in _slots(kind) if hasattr(record, name)]
    return [*slots, *getattr(record, "__dict__", ())]


def _copy(value: Any) -> Any:
    kind: type = type(value)
    return _copier(kind)(value)


def _copy_record(record: T) -> T:
    twin = object.__new__(type(record))
    for name in _field_names(record):
        object.__setattr__(twin, name, _copy(getattr(record, name)))
    return twin


def _copy_frozen_record(record: object) -> object:
    """Keep a frozen value's identity, unless it holds something that had to be copied."""
    twin = _copy_record(record)
    same = all(getattr(twin, name) is getattr(record, name) for name in _field_names(record))
    return record if same else twin


def _copy_dict(mapping: dict[object, object]) -> object:
    twin = mapping.copy()
    for key, value in mapping.items():
        twin[key] = _copy(value)
    return twin


@functools.lru_cache(maxsize=1024)
def _copier(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, _ATOMS):
        return lambda value: value
    if issubclass(kind, list | tuple):
        build = getattr(kind, "_make", kind)  # a named tuple has a constructor of its own
        return lambda items: build([_copy(item) for item in items])
    if issubclass(kind, deque):
        return lambda items: deque(map(_copy, items), items.maxlen)
    if issubclass(kind, dict):
        return _copy_dict
    if issubclass(kind, set | bytearray):
        return lambda items: items.copy()
    if hasattr(kind, "__copy__"):
        return lambda value: value.__copy__()
    if _is_record(kind):
        is_value = kind.__hash__ not in (None, object.__hash__)
        return _copy_frozen_record if is_value else _copy_record
    return copy.deepcopy if kind.__hash__ is None else _share


def _share(value: object) -> object:
    """Pass on an immutable value, but refuse an object that might change under both copies."""
    if _parts(value) is not None:
        name = type(value).__name__
        raise RulesError(
            f"a state that holds a {name} cannot be copied: make {name} an attrs class, "
            "or give it or the state a __copy__"
        )
    return value
