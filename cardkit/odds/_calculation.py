"""What `exact_odds` and `best_play` share: the limits, and the graph of positions."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any, TypeAlias, TypeVar

from cardkit._play.deals import check_is_game, given_order
from cardkit._primitives.error_text import counted, located, quoted, whole_number
from cardkit._primitives.errors import (
    ArgumentError,
    BotError,
    IllegalMoveError,
    RulesError,
    UnsupportedGameError,
)
from cardkit._primitives.rng import IS_WORKING_OUT_ODDS
from cardkit._protocol import AnyGame, AnyState, Outcome
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._protocol.options import title
from cardkit._state.blank_dealer import BlankDealer, Fork, Reached, StartAgainError, Step
from cardkit._state.codes import grouped
from cardkit._state.fields import fields_of
from cardkit._state.positions import Position
from cardkit._state.stand_ins import CannotMergeError, SplitError, attribute_of
from cardkit.odds._answers import hashable
from cardkit.odds._bytecode import identity_test
from cardkit.odds._outside import OutsideState

R = TypeVar("R")
# Where one choice leads: the chance of each node, by its number, and of each ending.
Edges: TypeAlias = dict[int | Outcome, Fraction]

MAX_POSITIONS = 500_000
MAX_SECONDS = 30.0
ROOT = 0  # the node before the deal

_RUNS_BETWEEN_CLOCKS = 32
_SECONDS_BETWEEN_REPORTS = 0.1
_WAYS_PER_POSITION = 4  # one step may end in this many times as many ways as the limit
_PROBES = 8


class TooLargeError(UnsupportedGameError):
    """The calculation has passed a limit. The command adds its own advice to ``reason``."""

    reason = ""


class Calculation:
    """One game being worked out, within limits."""

    def __init__(
        self,
        game: AnyGame,
        first_cards: Iterable[Hashable] | str | None,
        by: Callable[[Any], Hashable] | None,
        max_positions: int,
        max_seconds: float | None,
        progress: Callable[[int], object] | None,
    ) -> None:
        check_is_game(game)
        if by is not None and not callable(by):
            raise ArgumentError(f"by must be a function of a card, not {quoted(by)}")
        if max_seconds is not None and not (isinstance(max_seconds, Real) and max_seconds > 0):
            raise ArgumentError(f"max_seconds must be above 0, not {quoted(max_seconds)}")
        self.game, self.order = game, given_order(game, None, first_cards)
        self._max_positions = whole_number("max_positions", max_positions, 1)
        self._max_seconds, self._progress = max_seconds, progress
        self._started = self._reported = time.thread_time()
        self._runs, self._why_larger = 0, ""
        self._interruption: Exception | None = None
        self._deck = list(game.deck())
        self._by = by and (lambda card: hashable(by(card), "what by gives"))
        self.positions: list[Position] = []
        self._numbers: dict[Hashable, int] = {}

    def run(self, work: Callable[[], R], bots: Sequence[object] = ()) -> R:
        """Do the work, merging as many cards as can be, and blame any error on its cause."""
        roots = self.game, *bots, *self._deck
        self._outside = around = OutsideState(
            [(getattr(root, "__name__", type(root).__name__), root) for root in roots]
        )
        ways = [*filter(None, [id, fields_of, self._by])]  # to merge cards, with the boldest last
        while True:
            by = ways.pop()
            merged = [cards for cards in grouped(self._deck, by) if len({*map(id, cards)}) > 1]
            try:
                if test := identity_test(around.functions, {type(cards[0]) for cards in merged}):
                    raise CannotMergeError(test)
                constants = around.found.values()
                self.dealer = BlankDealer(
                    self._deck, self.order, by=by, constants=constants, on_run=self._on_run
                )
                return self._run(work)
            except SplitError as error:
                ways.append(partial(_finer, by, str(error)))
            except CannotMergeError as error:
                self._why_larger = f"its cards cannot be merged, since {error}"

    def _run(self, work: Callable[[], R]) -> R:
        while True:
            self.positions, self._numbers = [self.dealer.start], {}
            token = IS_WORKING_OUT_ODDS.set(True)
            try:
                result = work()
            except StartAgainError as error:
                self._why_larger = self._why_larger or str(error)  # not merging costs more
                continue
            except Exception as error:
                if isinstance(error, UnsupportedGameError) or error is self._interruption:
                    raise
                if self.dealer.codes.kinds:  # a stand-in makes some built-ins fail, such as join
                    raise CannotMergeError(f"that raises {located(error)}") from error
                if isinstance(error, BotError | IllegalMoveError):
                    raise
                reason = error if isinstance(error, RulesError) else located(error)
                raise RulesError(f"{self.game.name} failed: {reason}") from error
            finally:
                IS_WORKING_OUT_ODDS.reset(token)
            self._outside.check()
            return result

    def number(self, position: Position) -> int:
        """Return the index in ``positions`` of this position, or of one that is alike."""
        number = self._numbers.setdefault(self.dealer.positions.key(position), len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
            self.check_size(number)
        return number

    def check_size(self, size: int) -> None:
        """Refuse a game that has passed the limit on positions."""
        if size > self._max_positions:
            raise self._too_large(f"it has more than {counted(self._max_positions, 'position')}")

    def outcomes(self, number: int, step: Step) -> Iterator[tuple[Fraction, Reached]]:
        """Yield each way that a step from that position can end, with its chance."""
        position, is_probed = self.positions[number], False
        ways = _WAYS_PER_POSITION * self._max_positions
        for found in self.dealer.outcomes(position, step):
            # If nearly every deal ends in a way that is rarer than 1 in n, there are over n ways.
            if found[0].denominator > ways and not is_probed:
                rng, is_probed = random.Random(0), True
                if all(self._is_rare(position, step, rng, ways) for _ in range(_PROBES)):
                    raise self._too_large(
                        f"its cards can fall in more than {ways:,} ways at once. A card counts "
                        "as soon as the rules are handed it, but not while Deck.deal_to deals it"
                    )
            self._tick()
            yield found

    def _is_rare(self, position: Position, step: Step, rng: random.Random, ways: int) -> bool:
        """Follow a step at random, and say whether it goes a way rarer than 1 in ``ways``."""
        found = self.dealer.attempt(position, step)
        while isinstance(found, Fork):
            [branch] = rng.choices(found.branches, [float(b.chance) for b in found.branches])
            if branch.ways * ways < branch.out_of:
                return True
            found = self.dealer.attempt(position, step, branch)
        return False

    def _on_run(self) -> None:
        self._outside.check_nearest()
        self._tick()

    def _tick(self) -> None:
        self._runs += 1
        if self._runs % _RUNS_BETWEEN_CLOCKS:
            return
        now = time.thread_time()
        if self._max_seconds is not None and now > self._started + self._max_seconds:
            raise self._too_large(f"it was not worked out in {self._max_seconds:g} seconds")
        if self._progress and now > self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = now
            try:
                self._progress(len(self.positions) - 1)
            except Exception as error:
                self._interruption = error  # the caller's own, and no fault of the rules
                raise

    def _too_large(self, why: str) -> TooLargeError:
        reason = f"{title(self.game)} is too large for exact odds: {why}"
        if self._why_larger:
            reason += f". It might be smaller, but {self._why_larger}"
        error = TooLargeError(
            f"{reason}. Use simulate to estimate them; or make the question smaller, with by=, "
            "first_cards= or the game's options; or raise max_positions and max_seconds"
        )
        error.reason = reason
        return error

    def ending_of(self, state: AnyState) -> Outcome:
        """Return the outcome of a state that has no legal move."""
        outcome: Any = checked_outcome(state)
        if len(outcome.scores) != (seats := self.game.players):
            raise RulesError(f"it has {counted(seats, 'seat')} but scored {outcome.scores}")
        found: Outcome = outcome
        return found

    def explore(self, choices_at: Callable[[int], list[Edges]]) -> dict[int, list[Edges]]:
        """Return the choices at every node. Each node comes after all those that it leads to."""
        done: dict[int, list[Edges]] = {}
        path: dict[int, list[Edges]] = {}  # the nodes from the root to here: a depth-first search
        waiting = [ROOT]
        while waiting:
            node = waiting[-1]
            if node in done:
                waiting.pop()
            elif node in path:
                done[waiting.pop()] = path.pop(node)
            else:
                path[node] = choices = choices_at(node)
                ahead = [to for edges in choices for to in edges if isinstance(to, int)]
                if any(to in path for to in ahead):
                    raise UnsupportedGameError(
                        f"{title(self.game)} can come back to a position, and so go round for "
                        "ever. Use simulate, or give the rules a limit on their moves"
                    )
                waiting += [to for to in ahead if to not in done]
        return done


def _finer(by: Callable[[Any], Hashable], attribute: str, card: Hashable) -> Hashable:
    return by(card), fields_of(attribute_of(card, attribute))


def endings_of(graph: Mapping[int, Edges]) -> dict[Outcome, Fraction]:
    """Return the chance of each ending. The nodes must be in the order that `explore` gives."""
    reached: dict[Any, Fraction] = defaultdict(Fraction, {ROOT: Fraction(1)})
    for node in reversed(list(graph)):
        if chance := reached.pop(node, None):
            for to, share in graph[node].items():
                reached[to] += chance * share
    return reached


def add(chances: dict[Any, Fraction], key: Hashable, chance: Fraction) -> None:
    """Add to one of some chances."""
    chances[key] = chances[key] + chance if key in chances else chance
