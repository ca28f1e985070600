"""Blank cards, and one attempt to run some of a game's rules with them.

A blank stands for a card that nobody has looked at yet. It belongs to a *pool*: the cards that
some blanks share out among themselves, in an order that is wholly random. Rules may move a blank
about, but any look at one stops the attempt. The caller then tries again, once for each card
that the blank could be. A call of ``randrange`` stops an attempt in the same way.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NoReturn, TypeAlias

from cardkit._primitives.error_text import whole_number
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import Shuffler
from cardkit._state.codes import Codes

ROLL = -1
# What chance has settled so far in one step: each item is a blank's number and the kind of card
# that it is, or else ROLL and the value that randrange gave.
Settled: TypeAlias = tuple[tuple[int, int], ...]


class Stopped(BaseException):
    """Ends an attempt. It is no ``Exception``, so that the rules are unlikely to catch it."""


class Blank:
    """A card that is not decided yet, or one that has been forgotten. It cannot be looked at."""

    __slots__ = ("_attempt", "_number", "_pool")

    def __init__(self, attempt: Attempt, number: int, pool: Any) -> None:
        self._attempt, self._number = attempt, number
        # The codes of the cards that it may be. A forgotten card has the name of the field that
        # held it instead, and a blank that has been shuffled away has None.
        self._pool: list[int] | str | None = pool

    def _look(self, *_: object) -> NoReturn:
        self._attempt.stop(self)

    __getattr__ = _look
    __class__: Any = property(_look)  # which isinstance and a match statement ask for


_OPERATORS = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor matmul"
_LOOKS = (
    "eq ne lt le gt ge hash bool str repr format bytes int index float complex round trunc floor "
    "ceil neg pos abs invert len iter reversed getitem contains call reduce_ex dir"
)
for _name in *_LOOKS.split(), *(side + name for name in _OPERATORS.split() for side in ("", "r")):
    setattr(Blank, f"__{_name}__", Blank._look)


class WatchedCards(list[Any]):
    """The list inside a pile or a deck, which notes each blank that it hands out.

    ``card is Joker.RED`` and ``type(card)`` are looks that a blank cannot notice. But they can only
    happen to a blank that has been handed out, so the others need no checking.
    """

    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        found = list.__getitem__(self, index)
        if type(found) is Blank:
            found._attempt.hand_out(found)
        return _handed_out(found) if type(index) is slice else found

    def pop(self, index: Any = -1) -> Any:
        """Remove and return a card."""
        if type(card := list.pop(self, index)) is Blank:
            card._attempt.hand_out(card)
        return card

    def copy(self) -> list[Any]:
        """Return the cards in a plain list."""
        return _handed_out(list.copy(self))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.copy())

    def __reversed__(self) -> Iterator[Any]:
        return iter(self.copy()[::-1])

    def __add__(self, other: list[Any]) -> list[Any]:
        return self.copy() + other.copy()

    def __radd__(self, other: list[Any]) -> list[Any]:
        return other.copy() + self.copy()


def _handed_out(cards: list[Any]) -> list[Any]:
    for card in cards:
        if type(card) is Blank:
            card._attempt.hand_out(card)
    return cards


class Attempt(Shuffler):
    """One run of some rules, given what chance has settled. It is the generator that they get."""

    def __init__(self, settled: Settled, codes: Codes, is_strict: bool) -> None:
        self._codes = codes
        self._is_strict = is_strict  # whether handing a blank out counts as looking at it
        self._fills = dict(settled)
        self._rolls = [value for number, value in reversed(settled) if number == ROLL]
        self._made = 0
        self._blanks: list[Blank] = []
        self.is_over = self.has_shuffled = False
        self.stopped_by: Blank | int | None = None  # the first look, or the first new randrange
        self.could_be: list[int] = []  # for a look, the pool as it then was
        self.handed_out: dict[int, Blank] = {}
        self.reshuffled: set[int] = set()  # known cards that share a kind, and were shuffled
        self.has_redrawn = False  # whether a card was filled in after that
        self.ways = self.out_of = 1  # the chance of all that was settled
        # Each request for chance, with its answer, so that the run can be repeated.
        self.requests: list[tuple[Any, Any]] = []

    def stop(self, cause: Blank | int) -> NoReturn:
        """End the attempt. The cause is kept, in case the rules catch the exception."""
        if self.is_over:
            raise UnsupportedGameError(
                "a card was kept outside the state, and used in a later move: the rules must keep "
                "all that they need in the state, and a bot must choose by its turn alone"
            )
        if self.stopped_by is None:
            self.stopped_by = cause
            if type(cause) is Blank and isinstance(pool := cause._pool, list):
                self.could_be = pool.copy()
        raise Stopped

    def look_at_one(self) -> None:
        """Count a blank that was handed out as looked at, unless the attempt has stopped."""
        with suppress(Stopped):
            self.stop(next(iter(self.handed_out.values())))

    def close(self) -> None:
        """Refuse any later look at one of this attempt's blanks."""
        self.is_over, self._blanks, self.handed_out, self.requests = True, [], {}, []
        self.stopped_by = None

    def hand_out(self, blank: Blank) -> None:
        """Note that the rules have this blank in their hands."""
        if self._is_strict:
            self.stop(blank)
        self.handed_out[blank._number] = blank

    def card_from(self, pool: list[int] | str) -> Any:
        """Return the next blank, or the real card in its place if chance has settled which."""
        number, self._made = self._made, self._made + 1
        if number not in self._fills or isinstance(pool, str):
            self._blanks.append(blank := Blank(self, number, pool))
            return blank
        self.out_of *= len(pool)
        self.has_redrawn |= bool(self.reshuffled)
        code, ways = self._codes.take(pool, self._fills[number])
        self.ways *= ways  # with none, the rules went another way this time, as the 0 will show
        return self._codes.values[code]

    def randrange(self, stop: int, /) -> int:
        """Return the next value that chance has settled."""
        stop = whole_number("stop", stop, 1)
        if stop > 1 and not self._rolls:
            self.stop(stop)
        value = self._rolls.pop() if stop > 1 else 0
        self.ways, self.out_of = self.ways * (value < stop), self.out_of * stop
        self.requests.append((stop, value))
        return value

    def _shuffled(self, items: list[Any]) -> list[Any]:
        """Return new blanks in place of the cards, which become their pool."""
        items, self.has_shuffled = list.copy(items), True
        blanks = [item for item in items if type(item) is Blank]
        look_at_repeats(blanks)
        pools: dict[int, Any] = {id(blank._pool): blank._pool for blank in blanks}
        for blank in blanks:
            if not isinstance(blank._pool, list):
                self.stop(blank)
        if len(pools) == 1 and len(blanks) == len(items):
            [pool] = pools.values()  # they are in random order already
        else:
            for old in pools.values():
                self._need_all_of(old, blanks)
            known = [self._codes.of_card(item) for item in items if type(item) is not Blank]
            self.reshuffled.update(self._codes.alike.intersection(known))
            pool = sorted([*known, *(code for old in pools.values() for code in old)])
        for blank in blanks:
            blank._pool = None
        new = [self.card_from(pool) for _ in items]
        self.requests.append((items, new))
        return WatchedCards(new)

    def _need_all_of(self, pool: list[int], shuffled: list[Blank]) -> None:
        """A pool can only join another whole. So look at the blanks that go, or those that stay."""
        going = {blank._number: blank for blank in shuffled if blank._pool is pool}
        staying = [b for b in self._blanks if b._pool is pool and b._number not in going]
        if staying:
            self.stop(min(staying, [*going.values()], key=len)[0])


def look_at_repeats(blanks: Iterable[Blank]) -> None:
    """Look at any blank that is in two places, since a stored blank has no identity."""
    seen = set()
    for blank in blanks:
        if blank._number in seen:
            blank._look()
        seen.add(blank._number)
