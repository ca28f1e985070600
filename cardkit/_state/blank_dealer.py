"""Runs a game's rules on positions whose unseen cards are blank, and lists what chance can do.

This is how exact odds, and OpenSpiel, get a game's chance events from its ordinary rules.
"""

import functools
import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from cardkit._notation.first_cards import ANY_CARD
from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import Rng
from cardkit._state.blank_checks import Repeat, Substitutes, Swaps
from cardkit._state.blanks import ROLL, Attempt, Blank, Settled, Stopped
from cardkit._state.codes import Codes
from cardkit._state.positions import Opened, Position, Positions, Sight
from cardkit._state.shapes import Shape, Splitter, put_together

# A step is given a new copy of a position's state. It returns the state to keep, or None, and
# anything else that its caller needs. A blank in that second value counts as looked at.
Step: TypeAlias = Callable[[Any, Rng], tuple[Any, Any]]
_Parts: TypeAlias = tuple[Shape, list[Any]]

_WIDEST_ROLL = 200_000
_MOST_RUNS_KEPT = 20_000
_UNNOTICED_LOOK = (
    "the rules depend on a card in a way that a blank card cannot notice. Compare cards with == "
    "and isinstance, not with 'is' or type(), and keep no card in hand across a shuffle of it"
)
NOT_REPEATABLE = (
    "the rules or a bot did not do the same thing twice: they must take all their chance from the "
    "rng that they are given, and remember nothing outside the state"
)
BY_IS_TOO_COARSE = "by is too coarse"
_TOO_COARSE = f"{BY_IS_TOO_COARSE}: the rules, a view or a bot tell apart cards that count as one"
_EQUAL_CARDS = "the rules tell equal cards apart. Compare cards with ==, not with 'is'"


class StartAgainError(UnsupportedGameError):
    """The dealer has become more careful, and nothing that it gave before can be trusted."""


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
    sight: Sight | None  # of ``shown``, if there is any
    # For each forgotten card that is shown: its index in the sight, its index among the
    # position's forgotten cards, and its field.
    recalled: tuple[tuple[int, int, Any], ...]


class _Stop(NamedTuple):
    number: int  # of the blank that was looked at, or ROLL
    stop: int = 0  # for a roll


class _End(NamedTuple):
    reached: Reached
    origins: list[int]  # which of the starting pools each of its pools was


_fraction = functools.lru_cache(maxsize=4096)(Fraction)
_AT_FIRST = Branch(0, Fraction(1))


class BlankDealer:
    """Deals one game with blank cards.

    ``start`` is the position whose state is the shuffled deck, with ``first_cards`` on top. ``by``
    says which cards count as alike. If ``is_strict``, a card counts as looked at as soon as it
    leaves its pile. That makes more forks, but suits rules that test cards with ``is``.
    """

    def __init__(
        self,
        deck: Deck[Any],
        first_cards: Sequence[Hashable] | None = None,
        *,
        by: Callable[[Any], Hashable] | None = None,
        is_strict: bool = False,
        on_run: Callable[[], object] = lambda: None,
    ) -> None:
        cards = list(deck)
        self.codes, self.split, self.is_strict = Codes(cards, by), Splitter(cards), is_strict
        self.positions, self._substitutes = Positions(self.codes), Substitutes(self.codes)
        self.has_by = by is not None
        self._on_run, self._runs = on_run, dict[Hashable, _Stop | _End]()
        order = [c if c is ANY_CARD else cards.pop(cards.index(c)) for c in first_cards or ()]
        order += [ANY_CARD] * (len(deck) - len(order))
        pool, attempt = sorted(map(self.codes.of_card, cards)), Attempt((), self.codes, False)
        blanks = Deck(attempt.card_from(pool) if card is ANY_CARD else card for card in order)
        self.start = self.positions.stored(*self.split(blanks), [])[0]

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
        """Run a step until it ends, or until it needs chance that the branch has not settled.

        An exception from the step passes through, once no blank can be the cause of it.
        """
        self._on_run()
        # The rules cannot see a pool, so positions that differ only in theirs share their runs.
        blanks = [~code // 2 for code in position.leaves if code < 0]
        pools, take = [*map(list, position.pools)], self.codes.take
        filled = [
            take(pools[blanks[number]], kind)[0]
            for number, kind in sorted(branch.settled)
            if 0 <= number < len(blanks)
        ]
        key = step, position.shape, position.leaves, branch.settled, *filled
        if (run := self._runs.get(key)) is None:
            attempt = Attempt(branch.settled, self.codes, self.is_strict)
            try:
                end = self._run(self.positions.opened(position, attempt), step, attempt, branch)
                run = end or self._stop(attempt)
                if attempt.has_shuffled:
                    return end.reached if end else self._fork(run, attempt.could_be, branch)
            finally:
                attempt.close()
            if len(self._runs) < _MOST_RUNS_KEPT:
                self._runs[key] = run
        if isinstance(run, _Stop):
            return self._fork(run, [] if run.number == ROLL else pools[blanks[run.number]], branch)
        stored, shown, sight, recalled = run.reached
        left = tuple([tuple(pools[origin]) for origin in run.origins])
        stored = stored and Position(stored.shape, stored.leaves, left)
        return Reached(stored, shown, sight, recalled)

    def _run(self, start: Opened, step: Step, attempt: Attempt, branch: Branch) -> _End | None:
        """Run a step and check it. Return ``None`` if it stopped for want of chance."""
        try:
            for blank in start.loose:
                attempt.hand_out(blank)
            state, shown = step(put_together(start.shape, iter(start.leaves)), attempt)
            kept, told = self.split(state), self.split(shown)
            sight = None if shown is None else self.positions.sight(*told)
            stored, pools = (
                (None, []) if state is None else self.positions.stored(*kept, start.forgotten)
            )
        except Stopped:
            return None
        except Exception:
            if attempt.handed_out:  # a blank can make a built-in fail, as in " ".join(cards)
                attempt.look_at_one()
            if attempt.stopped_by is None:
                raise
        if attempt.stopped_by is not None:
            return None
        if attempt.ways * branch.out_of != attempt.out_of * branch.ways:
            raise self._misled()  # with a card filled in, the rules went another way before it
        # If the rules may still hold a card that they shuffled away, it matters whether that very
        # card comes again, and not just one like it.
        is_held = attempt.reshuffled.intersection(stored.leaves if stored else ())
        if self.has_by and (attempt.has_redrawn or is_held):
            raise self.tell_cards_apart()
        self._check(start, step, attempt, kept, told)
        origins = [at for pool in pools for at, old in enumerate(start.pools) if old is pool]
        ranks = {blank._number: rank for rank, blank in enumerate(start.forgotten if sight else ())}
        blanks = [(at, leaf) for at, leaf in enumerate(told[1]) if type(leaf) is Blank]
        recalled = tuple([(at, ranks[blank._number], blank._pool) for at, blank in blanks])
        return _End(Reached(stored, shown, sight, recalled), origins)

    def _stop(self, attempt: Attempt) -> _Stop:
        cause: Any = attempt.stopped_by
        if type(cause) is int:
            if cause > _WIDEST_ROLL:
                raise UnsupportedGameError(f"randrange({cause:,}) has too many values to try")
            return _Stop(ROLL, cause)
        if attempt.could_be:
            return _Stop(cause._number)
        raise self.remember(cause._pool) if isinstance(cause._pool, str) else self._misled()

    def _fork(self, stop: Any, pool: list[int], branch: Branch) -> Fork:
        counts, size = dict.fromkeys(range(stop.stop), 1), stop.stop or len(pool)
        for kind in map(self.codes.kinds.get, pool, pool) if stop.number != ROLL else ():
            counts[kind] = counts.get(kind, 0) + 1
        _, _, settled, ways, out_of = branch
        branches = [
            Branch(
                value, _fraction(n, size), (*settled, (stop.number, value)), ways * n, out_of * size
            )
            for value, n in counts.items()
        ]
        return Fork(stop.number != ROLL, branches)

    def _check(self, start: Opened, step: Step, attempt: Attempt, *results: _Parts) -> None:
        """Run the step again with other cards that should make no difference, and compare."""
        with_swaps, tokens = self.positions.with_swaps, self.positions.tokens

        def is_alike(swaps: Swaps, result: _Parts, again: _Parts) -> bool:
            shape, expected, found = result[0], with_swaps(*result, swaps), again[1]
            return again[0] == shape and (
                all(map(operator.is_, expected, found))
                or tokens(shape, expected) == tokens(shape, found)
            )

        def is_unchanged_by(swaps: Swaps) -> bool:
            self._on_run()
            rng = Repeat(attempt.requests, swaps)
            attempt.stopped_by, attempt.handed_out = None, held.copy()
            try:
                state = put_together(
                    start.shape, iter(with_swaps(start.shape, start.leaves, swaps))
                )
                pairs = zip(results, map(self.split, step(state, rng)), strict=True)
                is_same = all(is_alike(swaps, *pair) for pair in pairs)
            except (Stopped, Exception):
                return False
            wants_more = attempt.stopped_by is not None or len(attempt.handed_out) > len(held)
            return is_same and not rng.left and not wants_more

        held = attempt.handed_out
        if not all(map(is_unchanged_by, self._substitutes.for_blanks([*held.values()]))):
            raise self._misled()
        if not all(map(is_unchanged_by, self._substitutes.for_alike_cards())):
            told_apart = _TOO_COARSE if self.has_by else _EQUAL_CARDS
            raise UnsupportedGameError(told_apart if is_unchanged_by({}) else NOT_REPEATABLE)

    def remember(self, field: str) -> StartAgainError:
        """Stop forgetting that field's covered cards, and return the error to raise."""
        self.positions.remembered.add(field)
        return StartAgainError(f"the rules need the covered cards of {field}")

    def tell_cards_apart(self) -> StartAgainError:
        """Stop using ``by``, and return the error to raise."""
        self.codes.group(None)
        self.has_by, self._substitutes, self._runs = False, Substitutes(self.codes), {}
        return StartAgainError("by cannot be used, since it matters whether a card is the same one")

    def _misled(self) -> UnsupportedGameError:
        if self.is_strict:
            return UnsupportedGameError(NOT_REPEATABLE)
        self.is_strict, self._runs = True, {}
        return StartAgainError(_UNNOTICED_LOOK)
