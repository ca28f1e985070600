"""Takes a state apart into its shape and its leaves, and puts one together from them.

The leaves are the cards, numbers, texts and other simple values that a state holds, in one flat
list. The shape is all the rest: which classes and containers hold them, and how many each holds.
It can be hashed. So a state can be stored, compared, or rebuilt with its blank cards decided.
"""

import functools
import io
import pickle
from collections import defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from types import EllipsisType, FunctionType, SimpleNamespace
from typing import Any, TypeAlias

import attrs

from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.pile import Pile
from cardkit._protocol import Outcome
from cardkit._state.blanks import Blank, WatchedCards
from cardkit._state.set_layouts import Layout, layout_of, set_with
from cardkit._state.stand_ins import StandIn
from cardkit._state.walk import ATOMS, CACHED_HASH, field_names, is_record

# None for a leaf. Otherwise the function that builds the value, what else that function needs to
# know, and the shapes of the value's parts.
Shape: TypeAlias = tuple[Callable[..., Any], Any, tuple["Shape", ...]] | None
_Leaves: TypeAlias = Iterator[Any]
_Parts: TypeAlias = tuple[Shape, ...]


class Splitter:
    """Takes apart the states and views of a game that is played with these cards.

    For a state, give ``known``: the ids of the values that are leaves, whatever they hold. A tuple
    or a frozen record is then a leaf too, unless it holds a stand-in or something that can change.
    """

    def __init__(self, cards: Sequence[Hashable], known: Container[int] | None = None) -> None:
        self._known, self._keeps_frozen = known or (), known is not None
        self._leaf_kinds = {Blank, Outcome, EllipsisType, *map(type, cards)} - {tuple}
        if known is None:  # a view is never put together again
            self._leaf_kinds.add(set)
        self._tuples = [card for card in cards if type(card) is tuple]
        self._holder_kinds: set[type] = {Pile, Deck, list} | (set() if self._tuples else {tuple})

    def __call__(self, value: object) -> tuple[Shape, list[Any]]:
        """Return a value's shape and leaves. It looks at no blank card."""
        leaves: list[Any] = []
        return self._split(value, leaves, set()), leaves

    def _split(self, value: Any, leaves: list[Any], mutables: set[int]) -> Shape:
        kind: Any = type(value)
        if (kind is frozenset or kind is set) and id(value) not in self._known:
            self._split(tuple(value), [], changeable_members := set[int]())
            if changeable_members:
                raise _cannot_hold("a set of objects that can change")
        is_leaf = kind in self._leaf_kinds or id(value) in self._known
        if is_leaf or (kind not in self._holder_kinds and self._is_leaf(value)):
            leaves.append(value)
            return None
        if kind.__hash__ in (None, object.__hash__):
            is_slice = kind.__name__ == "ndarray" and type(value.base) is kind
            if (owner := id(value.base if is_slice else value)) in mutables:
                raise _cannot_hold(f"the same {kind.__name__} in two places")
            mutables.add(owner)
        if kind is Pile:  # the commonest case, made quick
            down, up = list.copy(value._down), list.copy(value._up)
            leaves += down + up
            return _pile, (Pile, (), len(down), len(up), value._capacity, value._seen_by), ()
        start, changeable = len(leaves), len(mutables)
        build, detail, parts = _opened(value, leaves)
        shape = build, detail, tuple([self._split(part, leaves, mutables) for part in parts])
        is_frozen = len(mutables) == changeable and id(value) not in mutables
        is_kept = self._keeps_frozen and is_frozen and build in (_record, _sequence)
        if is_kept and not _has_stand_in(leaves[start:]):
            leaves[start:] = [value]
            return None
        return shape

    def _is_leaf(self, value: Any) -> bool:
        kind: Any = type(value)
        if kind is tuple:
            return not _has_stand_in(value) and value in self._tuples
        if issubclass(kind, (*ATOMS, StandIn)):
            self._leaf_kinds.add(kind)
            return True
        if kind.__hash__ is None or is_record(kind) or issubclass(kind, tuple):
            self._holder_kinds.add(kind)
            return False
        if kind is FunctionType and not value.__closure__:
            return True
        is_plain = kind is object or (_is_plain(kind) and not hasattr(kind, "randrange"))
        if callable(value) or not (is_plain or kind.__hash__ is not object.__hash__):
            raise _cannot_hold(f"a {kind.__name__}")
        return kind.__hash__ is not object.__hash__ or not field_names(value)


def _opened(value: Any, leaves: list[Any]) -> tuple[Callable[..., Any], Any, Iterable[Any]]:
    """Return how to build a value, and its parts. A pile's cards go straight into the leaves."""
    kind: Any = type(value)
    if kind is list or kind is tuple:
        return _sequence, kind, value
    if kind is set:
        return _set, layout_of(value), value
    if kind is SimpleNamespace:
        return _namespace, None, [vars(value)]
    if issubclass(kind, set):
        raise _cannot_hold(f"a {kind.__name__}")
    if issubclass(kind, Pile):
        leaves += list.copy(value._down) + list.copy(value._up)
        names = _own_fields(value, Pile)
        detail = kind, names, len(value._down), len(value._up), value._capacity, value._seen_by
        return _pile, detail, [getattr(value, name) for name in names]
    if issubclass(kind, Deck):
        leaves += list.copy(value._cards)
        names = () if kind is Deck else _own_fields(value, Deck)
        return _deck, (kind, names, len(value._cards)), [getattr(value, name) for name in names]
    if _is_plain(kind):
        names, caches = tuple(field_names(value)), _caches(kind)
        names += tuple(caches.difference(names))
        return _record, (kind, names), [None if n in caches else getattr(value, n) for n in names]
    if not getattr(value, "__dict__", None):
        if issubclass(kind, list | tuple):
            return _sequence, getattr(kind, "_make", kind), value
        if kind is deque:
            return _deque, value.maxlen, value
        if issubclass(kind, dict):
            arguments = (value.default_factory,) if issubclass(kind, defaultdict) else ()
            return _dict, (kind, arguments), [part for item in value.items() for part in item]
    try:
        _Pickler(data := io.BytesIO()).dump(value)
        return _unpickled, data.getvalue(), ()
    except (pickle.PicklingError, TypeError, AttributeError):
        raise _cannot_hold(f"a {kind.__name__}") from None


class _Pickler(pickle.Pickler):
    """Stores an object that cannot be opened, unless that would lose the order of a set."""

    def persistent_id(self, obj: object) -> None:
        if isinstance(obj, set | frozenset) and len(obj) > 1:
            raise pickle.PicklingError


@functools.lru_cache(maxsize=1024)
def _caches(kind: Any) -> frozenset[str]:
    """Return the fields that a state can work out again, if they are set to ``None``."""
    fields = attrs.fields(kind) if attrs.has(kind) else ()
    return frozenset(field.name for field in fields if field.metadata.get("cache"))


def _has_stand_in(values: Iterable[object]) -> bool:
    return any(issubclass(type(value), StandIn) for value in values)


def _is_plain(kind: Any) -> bool:
    """Say whether all that an object of this class holds is in its attributes."""
    return kind.__new__ is object.__new__ and kind.__module__ != "builtins"


def _own_fields(holder: object, base: Any) -> tuple[str, ...]:
    return tuple(name for name in field_names(holder) if name not in base.__slots__)


def _cannot_hold(what: str) -> UnsupportedGameError:
    return UnsupportedGameError(
        f"a state or view that holds {what} cannot be followed card by card: make it of piles, "
        "decks, lists and immutable values, each in one place"
    )


def put_together(shape: Shape, leaves: _Leaves) -> Any:
    """Build a value of this shape from those leaves."""
    return next(leaves) if shape is None else shape[0](shape[1], shape[2], leaves)


def _sequence(build: Any, parts: _Parts, leaves: _Leaves) -> Any:
    return build([put_together(part, leaves) for part in parts])


def _deque(maxlen: int | None, parts: _Parts, leaves: _Leaves) -> Any:
    return deque(_sequence(list, parts, leaves), maxlen)


def _set(layout: Layout, parts: _Parts, leaves: _Leaves) -> Any:
    return set_with(layout, _sequence(list, parts, leaves))


def _dict(detail: Any, parts: _Parts, leaves: _Leaves) -> Any:
    (kind, arguments), items = detail, _sequence(iter, parts, leaves)
    mapping = kind(*arguments)
    for key in items:
        mapping[key] = next(items)
    return mapping


def _namespace(_: None, parts: _Parts, leaves: _Leaves) -> Any:
    return SimpleNamespace(**put_together(parts[0], leaves))


def _record(detail: Any, parts: _Parts, leaves: _Leaves) -> Any:
    record = object.__new__(detail[0])
    if parts:
        for name, part in zip(detail[1], parts, strict=True):
            object.__setattr__(record, name, put_together(part, leaves))
    if hasattr(detail[0], CACHED_HASH):
        object.__setattr__(record, CACHED_HASH, None)
    return record


def _pile(detail: Any, parts: _Parts, leaves: _Leaves) -> Any:
    kind, _, down, up, capacity, seen_by = detail
    runs = WatchedCards(islice(leaves, down)), WatchedCards(islice(leaves, up))
    pile = object.__new__(kind) if kind is Pile else _record(detail, parts, leaves)
    (pile._down, pile._up), pile._capacity, pile._seen_by = runs, capacity, seen_by
    return pile


def _deck(detail: Any, parts: _Parts, leaves: _Leaves) -> Any:
    kind, _, size = detail
    cards = WatchedCards(islice(leaves, size))
    deck = object.__new__(kind) if kind is Deck else _record(detail, parts, leaves)
    deck._cards = cards
    return deck


def _unpickled(data: bytes, parts: _Parts, leaves: _Leaves) -> Any:
    return pickle.loads(data)


def covered_in(shape: Shape, field: str = "the state") -> Iterator[str]:
    """Yield for each leaf its pile's field, if it lies face up under another card, or else ""."""
    if shape is None:
        yield ""
        return
    build, detail, parts = shape
    if build is _deck:
        yield from [""] * detail[2]
    if build is _pile:
        down, up = detail[2:4]
        yield from (field * (down <= n < down + up - 1) for n in range(down + up))
    for index, part in enumerate(parts):
        yield from covered_in(part, detail[1][index] if build is _record else field)
