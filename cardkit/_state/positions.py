"""Stores states that hold blank cards as small immutable positions, and opens them again."""

from collections.abc import Callable, Hashable, Sequence
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

from cardkit._state.blank_checks import Swaps, swapped
from cardkit._state.blanks import Attempt, Blank, look_at_repeats
from cardkit._state.codes import Codes
from cardkit._state.shapes import Shape, places

Sight: TypeAlias = tuple[int, tuple[int | None, ...]]  # a shape's number, and each leaf's kind
FORGOTTEN = -2  # in a sight, a card that was forgotten


class Position(NamedTuple):
    """A state with blank cards. Equal positions have the same future."""

    shape: int  # its number among the shapes that have been met
    # Each leaf's code. For a blank of pool n it is -1 - 2n, and for a forgotten card it is even.
    leaves: tuple[int, ...]
    pools: tuple[tuple[int, ...], ...]


class Opened(NamedTuple):
    """A position, ready to be put together for one attempt."""

    shape: Shape
    leaves: list[Any]
    pools: list[list[int]]
    forgotten: list[Blank]
    loose: list[Blank]  # those in no pile or deck, which the rules have in hand from the start


class _Layout(NamedTuple):
    number: int
    shape: Shape
    loose: list[int]  # the indexes of the leaves that are in no pile or deck
    covered: list[tuple[int, str]]  # the index and field of each covered face-up card


class Positions:
    """The positions of one game."""

    def __init__(self, codes: Codes) -> None:
        self._codes = codes
        self._layouts: list[_Layout] = []
        self._layout_of: dict[Shape, _Layout] = {}
        self._fields: list[str] = []  # a card forgotten from field n has the code -2 - 2n
        self.remembered: set[str] = set()  # the fields whose covered cards the rules need

    def _layout(self, shape: Shape) -> _Layout:
        if (layout := self._layout_of.get(shape)) is None:
            found = list(enumerate(places(shape)))
            loose = [at for at, place in found if not place.is_in_pile]
            covered = [(at, place.field) for at, place in found if place.is_covered]
            self._fields += {field for _, field in covered}.difference(self._fields)
            layout = self._layout_of[shape] = _Layout(len(self._layouts), shape, loose, covered)
            self._layouts.append(layout)
        return layout

    def _coded(self, shape: Shape, leaves: list[Any]) -> tuple[list[Any], list[int]]:
        """Return the code of each leaf but the blanks, and the indexes of those."""
        table = self._codes
        codes, blanks = list(map(table.by_id.get, map(id, leaves))), []
        for at, code in enumerate(codes):
            if code is None:
                if type(leaves[at]) is Blank:
                    blanks.append(at)
                else:
                    codes[at] = table.of_value(leaves[at])
        for at in self._layout(shape).loose if table.has_numbers else ():
            if codes[at] is not None:
                codes[at] = table.of_loose(leaves[at])
        return codes, blanks

    def stored(
        self, shape: Shape, leaves: list[Any], forgotten: Sequence[Any]
    ) -> tuple[Position, list[list[int]]]:
        """Return a state's position, and its pools themselves.

        A forgotten card that has moved past another, or left the state, counts as looked at.
        """
        codes, blanks = self._coded(shape, leaves)
        pools: dict[int, tuple[int, list[int]]] = {}
        look_at_repeats([leaves[at] for at in blanks])
        expected = [*reversed(forgotten)]
        for at in blanks:
            pool = (blank := leaves[at])._pool
            if type(pool) is list:
                codes[at] = pools.setdefault(id(pool), (-1 - 2 * len(pools), pool))[0]
            elif pool is not None and expected[-1] is blank:
                codes[at] = -2 - 2 * self._fields.index(expected.pop()._pool)
            else:
                (blank if pool is None else expected[-1])._look()
        if expected:
            expected[-1]._look()
        live = [pool for _, pool in pools.values()]
        return Position(self._layout(shape).number, tuple(codes), tuple(map(tuple, live))), live

    def opened(self, position: Position, attempt: Attempt) -> Opened:
        """Give a position new blanks, or the real cards that chance has settled."""
        values, card_from = self._codes.values, attempt.card_from
        pools, leaves, forgotten = [*map(list, position.pools)], [], []
        for code in position.leaves:
            if code >= 0:
                leaves.append(values[code])
            elif code % 2:
                leaves.append(card_from(pools[~code // 2]))
            else:
                forgotten.append(card_from(self._fields[~code // 2]))
                leaves.append(forgotten[-1])
        for number, pool in enumerate(position.pools):
            for _ in range(len(pool) - position.leaves.count(-1 - 2 * number)):
                card_from(pools[number])  # one that the rules threw away unseen
        layout = self._layouts[position.shape]
        loose = [leaves[at] for at in layout.loose if type(leaves[at]) is Blank]
        return Opened(layout.shape, leaves, pools, forgotten, loose)

    def key(self, position: Position) -> Hashable:
        """Return a value that is the same for positions that differ only in alike cards."""
        if not self._codes.kinds:
            return position
        (shape, leaves, pools), kind = position, self._codes.kinds.get
        alike = [tuple(sorted(map(kind, pool, pool))) for pool in pools]
        return shape, tuple(map(kind, leaves, leaves)), self.repeats(position), *alike

    def repeats(self, position: Position) -> Hashable:
        """Return which cards are the very same, as when a field names a card that is in a pile."""
        cards = [*filter(self._codes.unique.__contains__, position.leaves)]
        return tuple(map(cards.index, cards)) if len(cards) > len({*cards}) else ()

    def forgetting(self, position: Position) -> Position:
        """Forget the covered cards of face-up piles, apart from the fields that are remembered."""
        codes = list(position.leaves)
        for at, field in self._layouts[position.shape].covered:
            if codes[at] >= 0 and field not in self.remembered:
                codes[at] = -2 - 2 * self._fields.index(field)
        return Position(position.shape, tuple(codes), position.pools)

    def covered(self, position: Position) -> Hashable:
        """Return where the forgotten cards will lie, with the kind of each that is still known."""
        pairs = enumerate(zip(position.leaves, self.forgetting(position).leaves, strict=True))
        kind = self._codes.kinds.get
        return tuple((at, kind(now, now)) for at, (now, then) in pairs if _is_forgotten(then))

    def sight(self, shape: Shape, leaves: list[Any]) -> Sight:
        """Return a short form of something that is shown. Any blank but a forgotten one is seen."""
        code_of, codes = self._codes.of_value, []
        for leaf in leaves:
            is_forgotten = type(leaf) is Blank and isinstance(leaf._pool, str)
            codes.append(FORGOTTEN if is_forgotten else code_of(leaf))  # hashing it is a look
        return self._layout(shape).number, tuple(map(self._codes.kinds.get, codes, codes))

    def shape(self, number: int) -> Shape:
        """Return the shape with this number."""
        return self._layouts[number].shape

    def tokens(self, shape: Shape, leaves: list[Any]) -> list[int]:
        """Return each leaf's kind, or for a blank a negative number of its own."""
        codes, blanks = self._coded(shape, leaves)
        for at in blanks:
            codes[at] = ~leaves[at]._number
        return list(map(self._codes.kinds.get, codes, codes))

    def with_swaps(self, shape: Shape, leaves: list[Any], swaps: Swaps) -> list[Any]:
        """Return the leaves with those changes, but none to a number that is not a card."""
        changed = swapped(leaves, swaps)
        for at in self._layout(shape).loose if self._codes.has_numbers else ():
            if issubclass(type(leaves[at]), Number):
                changed[at] = leaves[at]
        return changed

    def could_be(self, shape: Shape, leaves: list[Any]) -> Callable[[Position], bool]:
        """Return a test for whether a position could be this state, which has no blanks."""
        number, real = self._layout(shape).number, self.tokens(shape, leaves)
        kind = self._codes.kinds.get

        def fits(position: Position) -> bool:
            pairs = zip(position.leaves, real, strict=True)
            return position.shape == number and all(a < 0 or kind(a, a) == b for a, b in pairs)

        return fits


def _is_forgotten(code: int) -> bool:
    return code < 0 and not code % 2
