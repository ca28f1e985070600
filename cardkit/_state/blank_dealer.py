"""Runs a game's rules on positions whose unseen cards are blank, and lists what chance can do.

This is how exact odds, and OpenSpiel, get a game's chance events from its ordinary rules.
"""

import functools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from cardkit._notation.first_cards import ANY_CARD
from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import Rng
from cardkit._state.blanks import ROLL, Attempt, Blank, Blanks, Settled, Stopped, decided
from cardkit._state.codes import Codes
from cardkit._state.fields import fields_of
from cardkit._state.positions import Position, Positions
from cardkit._state.shapes import Splitter, put_together
from cardkit._state.stand_ins import CannotMergeError

# A step is given a new copy of a position's state. It returns the state to keep, or None, and
# anything else that its caller needs. A blank in that second value is decided.
Step: TypeAlias = Callable[[Any, Rng], tuple[Any, Any]]

_WIDEST_ROLL = 200_000
_MOST_RUNS_KEPT = 20_000


class StartAgainError(UnsupportedGameError):
    """The dealer has become more careful, and nothing that it gave before can be used."""


class Branch(NamedTuple):
    """One way for chance to go at a fork."""

    value: int  # the card's code, or what randrange gives
    chance: Fraction  # at this fork
    settled: Settled = ()
    ways: int = 1  # the chance of all that is settled is ways / out_of
    out_of: int = 1


class Fork(NamedTuple):
    """A step needs a card or a random number. Attempt it again with each branch."""

    is_card: bool
    branches: list[Branch]


class Reached(NamedTuple):
    """A step has run to its end."""

    position: Position | None
    shown: Any


class _Stop(NamedTuple):
    number: int  # of the blank that was needed, or ROLL
    among: int  # the number of its pool, or how many values the roll has


class _End(NamedTuple):
    shown: Any
    stored: tuple[int, tuple[int, ...], list[int]] | None


_fraction = functools.lru_cache(maxsize=4096)(Fraction)
_AT_FIRST = Branch(0, Fraction(1))


class BlankDealer:
    """Deals one game with blank cards.

    ``start`` is the position whose state is the shuffled deck, with ``first_cards`` on top. ``by``
    says which cards count as one. A state may hold any of the ``constants``, which must not change.
    ``on_run`` is called whenever the rules have run.
    """

    def __init__(
        self,
        deck: Iterable[Hashable],
        first_cards: Sequence[Hashable] | None = None,
        *,
        by: Callable[[Any], Hashable] = id,
        constants: Iterable[object] = (),
        on_run: Callable[[], object] = lambda: None,
    ) -> None:
        cards, self._blanks = list(deck), Blanks()
        self.codes = codes = Codes(cards, by, constants, self._blanks.stops)
        self._split, self.positions = Splitter(cards, codes.by_id), Positions(codes)
        self._on_run, self._runs = on_run, dict[Hashable, _Stop | _End]()
        pool, left = codes.deck.copy(), cards.copy()
        order: list[Any] = [self._blanks[number] for number in range(len(cards))]
        for place, card in enumerate(first_cards or ()):
            if card is not ANY_CARD:
                if len({fields_of(other) for other in cards if other == card}) > 1:
                    raise UnsupportedGameError(f"first_cards cannot tell {card} from equal cards")
                kind = codes.kind_of_card[id(left.pop(left.index(card)))]
                order[place] = codes.values[codes.take(pool, kind)]
        shape, leaves, _ = self.positions.stored(*self._split(Deck(order)), [-1] * len(order))
        self.start = Position(shape, leaves, (tuple(pool),))

    def outcomes(self, position: Position, step: Step) -> Iterator[tuple[Fraction, Reached]]:
        """Yield each way that a step can end, with its chance."""
        waiting = [_AT_FIRST]
        while waiting:
            branch = waiting.pop()
            if isinstance(found := self.attempt(position, step, branch), Fork):
                waiting += reversed(found.branches)
            else:
                yield _fraction(branch.ways, branch.out_of), found

    def attempt(self, position: Position, step: Step, branch: Branch = _AT_FIRST) -> Fork | Reached:
        """Run a step until it ends, or until it needs chance that the branch has not settled."""
        leaves, pools = list(position.leaves), [*map(list, position.pools)]
        for number, kind in branch.settled:
            if 0 <= number < len(leaves):
                leaves[number] = self.codes.take(pools[~leaves[number] // 2], kind)
        # The rules cannot see a pool, so positions that differ only in theirs share their runs.
        key = step, position.shape, branch.settled, tuple(leaves)
        if (run := self._runs.get(key)) is None:
            attempt = Attempt(leaves, pools, branch.settled, self.codes, self._blanks)
            run = self._run(position, step, attempt)
            self._on_run()
            if not attempt.has_shuffled and len(self._runs) < _MOST_RUNS_KEPT:
                self._runs[key] = run
        if isinstance(run, _Stop):
            return self._fork(run, pools, branch)
        if run.stored is None:
            return Reached(None, run.shown)
        shape, codes, origins = run.stored
        left = tuple([tuple(pools[origin]) for origin in origins])
        return Reached(Position(shape, codes, left), run.shown)

    def _run(self, position: Position, step: Step, attempt: Attempt) -> _Stop | _End:
        (stops := self._blanks.stops).clear()
        try:
            shape = self.positions.shapes[position.shape]
            state, shown = step(put_together(shape, iter(attempt.cards())), attempt)
            for leaf in self._split(shown)[1]:
                decided(leaf)
            kept = None if state is None else self._split(state)
            end = _End(shown, kept and self.positions.stored(*kept, attempt.leaves))
        except (Stopped, Exception):
            if not stops:
                raise
        if not stops:
            if self.codes.kinds and end.stored and attempt.shuffled_pools & {*end.stored[2]}:
                raise CannotMergeError("the state keeps the order of the cards before a shuffle")
            return end
        if type(cause := stops[0]) is int:
            return _Stop(ROLL, cause)
        if type(cause) is not Blank:
            raise cause
        if (code := attempt.leaves[cause.number]) % 2:
            return _Stop(cause.number, ~code // 2)
        self.positions.remembered.add(field := self.positions.fields[~code // 2])
        raise StartAgainError(f"the rules or a view need the covered cards of {field}")

    def _fork(self, stop: _Stop, pools: list[list[int]], branch: Branch) -> Fork:
        if stop.number != ROLL:
            pool = pools[stop.among]
            counts, size = Counter(map(self.codes.kinds.get, pool, pool)), len(pool)
        elif stop.among > _WIDEST_ROLL:
            raise UnsupportedGameError(f"randrange({stop.among:,}) has too many values to try")
        else:
            counts, size = Counter(range(stop.among)), stop.among
        _, _, settled, ways, out_of = branch
        branches = [
            Branch(
                value, _fraction(n, size), (*settled, (stop.number, value)), ways * n, out_of * size
            )
            for value, n in counts.items()
        ]
        return Fork(stop.number != ROLL, branches)
