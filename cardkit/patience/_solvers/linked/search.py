"""Shares the time among the attempts, and turns a win back into moves.

The exact attempt runs throughout, and takes turns with a series of hasty ones. Those alternate
between best-first and beam search. Each is larger than the last, and weighs positions a little
differently, so as not to fail in the same way.
"""

import functools
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

import numpy as np

from cardkit.hooks import SlicedSearch
from cardkit.patience._moves import DEAL, DRAW, REDEAL, AnyMove, Move, NumberedMove, is_numbered
from cardkit.patience._position import Position
from cardkit.patience._rules import Rules
from cardkit.patience._solvers.linked.attempt import explore
from cardkit.patience._solvers.linked.costs import new_costs
from cardkit.patience._solvers.linked.encoding import (
    CARDS,
    FLOOR,
    NODE,
    Game,
    Node,
    can_encode,
    encode,
)
from cardkit.patience._solvers.linked.moves import MOST_MOVES, unpack
from cardkit.patience._solvers.linked.turns import ENTRY, new_turns
from cardkit.patience._solvers.scope import any_position
from cardkit.patience._solvers.shared.slices import Slices, Verdict, compiling, grown

_PLACES = None, "cell", "reserve", "foundation", "waste"  # the name of each kind of pile
_FIRST_BUDGET = 4_000  # nodes in the first hasty attempt; it doubles from there
_LARGEST_BUDGET = 1_000_000  # which bounds the memory of one
_SMALL = 32_000  # nodes; an attempt this small says little about how rare spaces are
_FEW = 0.01  # of an attempt's nodes; one with a space in fewer than this is cramped
_TURN = 50  # nodes in a queue's turn, in a best-first search


def search_from(state: Position, max_positions: int) -> SlicedSearch[AnyMove] | None:
    """Return a search from a position, or ``None`` if it is not understood."""
    return LinkedSearch(state, max_positions) if can_encode(state) else None


class Attempt(Slices):
    """One search with one set of costs. It is a beam search if ``width`` is not 0."""

    def __init__(
        self, state: Position, variant: int, limit: int, *, is_exact: bool = False, width: int = 0
    ) -> None:
        super().__init__(NODE, 2, limit)
        self._rules, self._is_exact, self.width = state.rules, is_exact, width
        self._game, self.nodes[0] = encode(state)
        self.costs = new_costs(self._game, variant)
        self.costs.looks_beneath &= not is_exact  # that saves time, and a proof needs no order
        self._turns, self._queues = new_turns(self._game.talon, width or _TURN, bool(width))
        self._entries = np.empty(4 * MOST_MOVES, ENTRY)

    def explore(self, pause: int) -> tuple[int, int]:
        """Run one slice of the search."""
        if self._turns.used + MOST_MOVES >= len(self._entries):
            self._entries = grown(self._entries)
        plan = self._game, self.costs, self._is_exact
        memory = self._turns, self._queues, self._entries, self.nodes, self.slots
        return explore(*plan, *memory, self.positions, pause, self.limit)

    def is_cramped(self) -> bool:
        """Say whether the game needs a space, and this attempt has seldom had one."""
        if not self._game.needs_a_space or self.positions <= _SMALL:
            return False
        sample = self.nodes["tops"][: self.positions : 16, : self._game.columns]
        return bool((sample == FLOOR).any(axis=1).mean() < _FEW)

    def moves(self) -> list[AnyMove]:
        """Return the win that was found."""
        steps = pairwise(self.path())
        return [decoded(self._game, self._rules, node, int(after.move)) for node, after in steps]


class LinkedSearch:
    """All the attempts from one position. Its count of positions is the sum of theirs."""

    finds_shortest = False

    def __init__(self, state: Position, max_positions: int) -> None:
        self._state, self._limit, self.positions = state, max_positions, 0
        self._attempts = _hasty_attempts(state)
        self._due = 0.0  # the nodes that the exact attempt is owed, for the hasty ones that failed
        self._hasty = self._last = next(self._attempts)
        self._budget = self._hasty.limit

    @functools.cached_property
    def _exact(self) -> Attempt:
        return Attempt(self._state, 0, self._limit, is_exact=True)

    def advance(self) -> Verdict | None:
        """Search for a moment, and return the verdict if there is one yet."""
        is_exact = self._due > 0 and self._exact.positions < self._due
        attempt = self._last = self._exact if is_exact else self._hasty
        others = self.positions - attempt.positions
        attempt.limit = min(self._limit - others, self._limit if is_exact else self._budget)
        verdict = attempt.advance()
        self.positions = others + attempt.positions
        if verdict in (None, "solvable") or is_exact:
            return verdict
        if self.positions == self._limit:
            return "unknown"
        share = _exact_share(self._state.rules)
        if attempt.is_cramped():  # most lines soon reach a dead end, so a proof may be in reach
            share = 40
        elif verdict == "unsolvable" and not attempt.width:  # no move is left: it is probably lost
            share *= 10
        self._due += share * self._budget
        self._hasty = next(self._attempts)
        self._budget = self._hasty.limit
        return None

    def moves(self) -> list[AnyMove]:
        """Return the win that was found."""
        return self._last.moves()

    def search_again(self, attempt: int, moves: int, max_positions: int, /) -> Attempt:
        """Return a hasty attempt that counts each move as costing more, to find a shorter win."""
        width = _beam_width(self._state, max_positions // 2) * (attempt % 2)
        again = Attempt(self._state, attempt, max_positions, width=width)
        again.costs.move *= 2 + attempt // 2 % 8
        return again


def _hasty_attempts(state: Position) -> Iterator[Attempt]:
    for number in count():
        budget = min(_FIRST_BUDGET << number, _LARGEST_BUDGET)
        yield Attempt(state, number, budget)
        if width := _beam_width(state, budget):
            yield Attempt(state, number, 2 * budget, width=width)


def _beam_width(state: Position, budget: int) -> int:
    """Return the width of a beam that takes about that many nodes, or 0 where a beam does badly."""
    if state.rules.deal_onto == "waste" and (state.stock or state.waste):
        return 0
    return 1 + budget // (50 * (1 + len(state.stock) // len(state.columns)))


def _exact_share(rules: Rules) -> float:
    """Return how many nodes the exact attempt gets for each that the hasty ones have."""
    if rules.decks > 1:  # a proof is seldom in reach, least of all with a long waste
        return 0.025 if rules.deal_onto == "waste" and rules.stock else 0.1
    # If each card has only one parent, a hasty attempt has nothing to merge, and gains little.
    return 4 if rules.build == "same-suit" and rules.suits == 4 else 0.5


def decoded(game: Game, rules: Rules, node: Node, move: int) -> AnyMove:
    """Return the move that a number stands for, when it is made from a node."""
    source, target, card = unpack(move)
    if card == FLOOR:
        return REDEAL if target == game.stock else DEAL if game.deals_rows else DRAW
    start: Any = _PLACES[game.kinds[source]] or source + 1
    end: Any = _PLACES[game.kinds[target]] or target + 1
    if is_numbered(rules):
        return NumberedMove(CARDS[game.faces[card]], start, end)
    if target < game.columns:
        end = CARDS[game.faces[node.tops[target]]] if node.tops[target] < FLOOR else "space"
    return Move(CARDS[game.faces[card]], end)


def _load_or_compile() -> None:
    with compiling("the solver of Spider's family"):
        LinkedSearch(any_position(), 1).advance()


_load_or_compile()
