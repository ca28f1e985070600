"""Runs a game's rules on positions whose unseen cards are blank, and lists what chance can do.

This is how exact odds, and OpenSpiel, get a game's chance events from its ordinary rules.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from cardkit._notation.first_cards import ANY_CARD
from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import Rng
from cardkit._state.blank_checks import Repeat, Substitutes, Swaps, swapped
from cardkit._state.blanks import ROLL, Attempt, Blank, Settled, Stopped
from cardkit._state.codes import Codes
from cardkit._state.positions import Opened, Position, Positions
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
_NOT_REPEATABLE = (
    "the rules or a bot did not do the same thing twice: they must take all their chance from the "
    "rng that they are given, and remember nothing outside the state"
)
TOO_COARSE = "cards that count as alike are told apart by the rules, a view or a bot"


class StartAgainError(UnsupportedGameError):
    """The dealer has become more careful, and nothing that it gave before can be trusted."""


class Branch(NamedTuple):
    """One way for chance to go at a fork."""

    value: int  # the card's code, or what randrange gives
    chance: Fraction  # at this fork
    settled: Settled = ()
    total: Fraction = Fraction(1)  # the chance of all that is settled


class Fork(NamedTuple):
    """A step needs a card or a random number. Attempt it again with each branch."""

    is_card: bool
    branches: list[Branch]


class Reached(NamedTuple):
    """A step has run to its end."""

    position: Position | None
    shown: Any
    parts: _Parts  # those of ``shown``


class _Run(NamedTuple):
    reached: Reached
    origins: list[int]  # which of the starting pools each of its pools was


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
        self.positions, self._substitutes = Positions(self.codes), Substitutes(cards, self.codes)
        self._on_run, self._runs = on_run, dict[Hashable, _Run]()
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
                yield branch.total, found

    def attempt(self, position: Position, step: Step, branch: Branch = _AT_FIRST) -> Fork | Reached:
        """Run a step until it ends, or until it needs chance that the branch has not settled.

        An exception from the step passes through, once no blank can be the cause of it.
        """
        self._on_run()
        attempt = Attempt(branch.settled, self.codes, self.is_strict)
        try:
            start = self.positions.opened(position, attempt)
            # The rules cannot see a pool, so positions that differ only in theirs share a run.
            key = step, position.shape, position.leaves, branch.settled, *attempt.filled
            if (run := self._runs.get(key)) is None:
                if (run := self._run(start, step, attempt, branch)) is None:
                    return self._fork(attempt, branch)
                if attempt.has_shuffled:
                    return run.reached
                if len(self._runs) < _MOST_RUNS_KEPT:
                    self._runs[key] = run
            (stored, shown, parts), origins = run
            pools = tuple([tuple(start.pools[origin]) for origin in origins])
            return Reached(stored and Position(stored.shape, stored.leaves, pools), shown, parts)
        finally:
            attempt.close()

    def _run(self, start: Opened, step: Step, attempt: Attempt, branch: Branch) -> _Run | None:
        """Run a step and check it. Return ``None`` if it stopped for want of chance."""
        try:
            for blank in start.loose:
                attempt.hand_out(blank)
            state, shown = step(put_together(start.shape, iter(start.leaves)), attempt)
            kept, told = self.split(state), self.split(shown)
            for leaf in told[1]:
                if type(leaf) is not Blank or not isinstance(leaf._pool, str):
                    hash(leaf)  # a look, which also finds a blank in an outcome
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
        if attempt.ways * branch.total.denominator != attempt.out_of * branch.total.numerator:
            raise self._misled()  # with a card filled in, the rules went another way before it
        self._check(start, step, attempt, kept, told)
        origins = [at for pool in pools for at, old in enumerate(start.pools) if old is pool]
        return _Run(Reached(stored, shown, told), origins)

    def _fork(self, attempt: Attempt, branch: Branch) -> Fork:
        cause: Any = attempt.stopped_by
        if type(cause) is int:
            if cause > _WIDEST_ROLL:
                raise UnsupportedGameError(f"randrange({cause:,}) has too many values to try")
            number, counts = ROLL, dict.fromkeys(range(cause), 1)
        elif attempt.could_be:
            number, counts = cause._number, dict(attempt.could_be)
        elif isinstance(cause._pool, str):
            self.positions.remembered.add(cause._pool)
            raise StartAgainError(f"the rules look at the covered cards of {cause._pool}")
        else:
            raise self._misled()
        size = sum(counts.values())
        chances = [(value, Fraction(count, size)) for value, count in counts.items()]
        return Fork(
            number != ROLL,
            [Branch(v, p, (*branch.settled, (number, v)), branch.total * p) for v, p in chances],
        )

    def _check(self, start: Opened, step: Step, attempt: Attempt, *results: _Parts) -> None:
        """Run the step again with other cards that should make no difference, and compare."""

        def gives(swaps: Swaps, expected: Iterable[tuple[Shape, list[int]]]) -> bool:
            self._on_run()
            rng, attempt.stopped_by = Repeat(attempt.requests, swaps), None
            try:
                leaves = self.positions.with_swaps(start.shape, start.leaves, swaps)
                again = map(self.split, step(put_together(start.shape, iter(leaves)), rng))
                is_same = [(shape, tokens(shape, found)) for shape, found in again] == expected
            except (Stopped, Exception):
                return False
            return is_same and not rng.left and attempt.stopped_by is None

        def results_with(swaps: Swaps) -> list[tuple[Shape, list[int]]]:
            return [(shape, tokens(shape, swapped(leaves, swaps))) for shape, leaves in results]

        tokens = self.positions.tokens
        for swaps in self._substitutes.for_blanks([*attempt.handed_out.values()]):
            if not gives(swaps, results_with(swaps)):
                raise self._misled()
        same = results_with({}) if self.codes.kinds else []
        for swaps in self._substitutes.for_alike_cards():
            if not gives(swaps, same):
                raise UnsupportedGameError(TOO_COARSE if gives({}, same) else _NOT_REPEATABLE)

    def _misled(self) -> UnsupportedGameError:
        if self.is_strict:
            return UnsupportedGameError(_NOT_REPEATABLE)
        self.is_strict, self._runs = True, {}
        return StartAgainError(_UNNOTICED_LOOK)
