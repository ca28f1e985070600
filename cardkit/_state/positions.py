"""Stores states that hold blank cards as small immutable positions."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from cardkit._state.blanks import Blank, decide_repeats
from cardkit._state.codes import Codes
from cardkit._state.shapes import Shape, covered_in


class Position(NamedTuple):
    """A state with blank cards. Equal positions have the same future."""

    shape: int  # its number among the shapes that have been met
    # Each leaf's code. It is -1 - 2n for a blank of pool n, and -2 - 2n for a card that was
    # forgotten from field n.
    leaves: tuple[int, ...]
    pools: tuple[tuple[int, ...], ...]


class Positions:
    """The positions of one game."""

    def __init__(self, codes: Codes) -> None:
        self._codes = codes
        self.shapes: list[Shape] = []
        self._numbers: dict[Shape, int] = {}
        self._covered: dict[int, list[tuple[int, str]]] = {}  # by the shape's number
        self.fields: list[str] = []  # those from which cards have been forgotten
        self.remembered: set[str] = set()  # the fields whose forgotten cards the rules need

    def stored(
        self, shape: Shape, leaves: list[Any], blank_codes: list[int]
    ) -> tuple[int, tuple[int, ...], list[int]]:
        """Return a state's shape and leaves as numbers, and the old number of each of its pools."""
        codes: list[Any] = list(map(self._codes.by_id.get, map(id, leaves)))
        pools: dict[int, int] = {}
        undecided = []
        for at in [at for at, code in enumerate(codes) if code is None]:
            if type(leaf := leaves[at]) is not Blank:
                codes[at] = self._codes.of(leaf)
            elif (code := blank_codes[leaf.number]) % 2:
                codes[at] = pools.get(code) or pools.setdefault(code, ~(2 * len(pools)))
                undecided.append(leaf)
            else:
                codes[at] = code
        decide_repeats(undecided)
        if (number := self._numbers.setdefault(shape, len(self.shapes))) == len(self.shapes):
            self.shapes.append(shape)
        return number, tuple(codes), [~code // 2 for code in pools]

    def key(self, position: Position) -> Hashable:
        """Return a value that is the same for positions that differ only in alike cards."""
        if not (kinds := self._codes.kinds):
            return position
        shape, leaves, pools = position
        held = [*filter(kinds.__contains__, leaves)]
        # Which are the very same card, as when a field names a card that is in a pile.
        repeats = tuple(map(held.index, held)) if len(held) > len({*held}) else ()
        return shape, repeats, *[tuple(map(kinds.get, codes, codes)) for codes in (leaves, *pools)]

    def forgetting(self, position: Position) -> Position:
        """Forget the covered cards of face-up piles, apart from the fields that are remembered."""
        if (covered := self._covered.get(position.shape)) is None:
            fields = enumerate(covered_in(self.shapes[position.shape]))
            covered = self._covered[position.shape] = [(at, field) for at, field in fields if field]
            self.fields += {field for _, field in covered}.difference(self.fields)
        codes = list(position.leaves)
        for at, field in covered:
            if codes[at] >= 0 and field not in self.remembered:
                codes[at] = -2 - 2 * self.fields.index(field)
        return Position(position.shape, tuple(codes), position.pools)
