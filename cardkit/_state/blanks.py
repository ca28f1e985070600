"""Blank cards, and one attempt to run some of a game's rules with them.

A blank is a card that is not decided yet. It belongs to a *pool*: the cards that some blanks share
out among themselves, in an order that is wholly random. It lives only inside a deck or a pile.
When the rules are about to be handed one, the attempt stops. The caller then tries again, once for
each card that the blank could be. A call of ``randrange`` stops an attempt in the same way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NoReturn, TypeAlias

from cardkit._primitives.error_text import whole_number
from cardkit._primitives.rng import Shuffler
from cardkit._state.codes import Codes
from cardkit._state.stand_ins import give_up

ROLL = -1
# What chance has settled so far in one step: each item is a blank's number and the kind of card
# that it is, or else ROLL and the value that randrange gave.
Settled: TypeAlias = tuple[tuple[int, int], ...]


class Stopped(BaseException):
    """Ends an attempt. It is no ``Exception``, so that the rules are unlikely to catch it."""


class Blank:
    """A card that is not decided yet, or one that has been forgotten."""

    __slots__ = ("_stops", "number")

    def __init__(self, number: int, stops: list[Any]) -> None:
        self.number, self._stops = number, stops

    def decide(self, *_: object) -> NoReturn:
        """Stop the attempt. The cause is noted, in case the rules catch the exception."""
        self._stops.append(self)
        raise Stopped

    __eq__ = __hash__ = decide


class Blanks(dict[int, Blank]):
    """The blanks by their numbers, and what has stopped the present attempt."""

    def __init__(self) -> None:
        self.stops: list[Any] = []  # each is a blank, the argument of a randrange, or an error

    def __missing__(self, number: int) -> Blank:
        return self.setdefault(number, Blank(number, self.stops))


def decided(card: Any) -> Any:
    """Return a card, or stop the attempt if it is blank."""
    return card.decide() if type(card) is Blank else card


def _on_decided_cards(method: Callable[..., Any]) -> Any:
    def call(*lists: Any, **named: Any) -> Any:
        for cards in lists:
            if type(cards) is WatchedCards and Blank in map(type, list.__iter__(cards)):
                list(cards)
        return method(*lists, **named)

    return call


class WatchedCards(list[Any]):
    """The list inside a pile or a deck, which never hands out a blank.

    To move cards without deciding them, call the methods of ``list`` itself.
    """

    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        found = list.__getitem__(self, index)
        return [*map(decided, found)] if type(index) is slice else decided(found)

    def pop(self, index: Any = -1) -> Any:
        """Remove and return a card."""
        return decided(list.pop(self, index))

    def copy(self) -> WatchedCards:
        """Return another list of the same cards and blanks."""
        return WatchedCards(list.copy(self))

    def __iter__(self) -> Iterator[Any]:
        return map(decided, list.__iter__(self))

    def __reversed__(self) -> Iterator[Any]:
        return map(decided, list.__reversed__(self))

    def __contains__(self, card: object) -> bool:
        return card in iter(self)

    def __radd__(self, other: list[Any]) -> list[Any]:
        return [*other, *self]


_OPERATORS = "add", "mul", "rmul", "eq", "ne", "lt", "le", "gt", "ge", "repr"
for _name in "count", "index", "remove", "sort", *(f"__{name}__" for name in _OPERATORS):
    setattr(WatchedCards, _name, _on_decided_cards(getattr(list, _name)))


class Attempt(Shuffler):
    """One run of some rules, given what chance has settled. It is the generator that they get.

    ``leaves`` has the code of each leaf of the position, and a blank's number is its index there.
    A shuffle adds new blanks at the end, and a new pool.
    """

    def __init__(
        self,
        leaves: list[int],
        pools: list[list[int]],
        settled: Settled,
        codes: Codes,
        blanks: Blanks,
    ) -> None:
        self.leaves, self.pools, self.has_shuffled = leaves, pools, False
        self.shuffled_pools: set[int] = set()
        self._settled, self._codes, self._blanks = settled, codes, blanks
        self._rolls = (value for number, value in settled if number == ROLL)

    def cards(self, start: int = 0) -> list[Any]:
        """Return the leaves themselves, from that one on."""
        values, blanks, codes = self._codes.values, self._blanks, self.leaves[start:]
        return [values[code] if code >= 0 else blanks[at] for at, code in enumerate(codes, start)]

    def randrange(self, stop: int, /) -> int:
        """Return the next value that chance has settled."""
        stop = whole_number("stop", stop, 1)
        if (value := next(self._rolls, None) if stop > 1 else 0) is None:
            self._blanks.stops.append(stop)
            raise Stopped
        return value

    def _shuffled(self, items: list[Any]) -> list[Any]:
        """Return new blanks in place of the cards, which become their pool.

        The old blanks keep their own pool, since a state may hold the old order too.
        """
        if self._blanks.stops:
            raise Stopped
        items, leaves, start = list.copy(items), self.leaves, len(self.leaves)
        going = [item for item in items if type(item) is Blank]
        pool = [self._codes.of(item) for item in items if type(item) is not Blank]
        for code in filter(self._codes.kinds.__contains__, pool):
            give_up(self._codes.values[code], "a card that has been seen is shuffled")
        for blank in going:
            if not leaves[blank.number] % 2:
                blank.decide()
        decide_repeats(going)
        for source in dict.fromkeys([leaves[blank.number] for blank in going]):
            pool += self._all_of(source, going)
        pool.sort()
        leaves += [~(2 * len(self.pools))] * len(items)
        self.pools.append(pool)
        for number, kind in self._settled:
            if start <= number < len(leaves):
                leaves[number] = self._codes.take(pool, kind)
        self.has_shuffled = True
        return WatchedCards(self.cards(start))

    def _all_of(self, code: int, shuffled: list[Blank]) -> list[int]:
        """Return a pool, which can only be shuffled whole: decide what goes, or what stays."""
        going = {blank.number for blank in shuffled if self.leaves[blank.number] == code}
        if len(going) < len(pool := self.pools[~code // 2]):
            staying = {at for at, leaf in enumerate(self.leaves) if leaf == code} - going
            is_rest = len(staying) + len(going) == len(pool)  # unless some were thrown away
            self._blanks[min(staying if is_rest and len(staying) < len(going) else going)].decide()
        self.shuffled_pools.add(~code // 2)
        return pool


def decide_repeats(blanks: list[Blank]) -> None:
    """Decide any blank that is in two places, since a stored blank has no identity."""
    seen = set()
    for blank in blanks:
        if blank.number in seen:
            blank.decide()
        seen.add(blank.number)
