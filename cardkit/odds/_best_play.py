"""The best way to play a one-player game without seeing its hidden cards.

The player chooses once for all the positions that fit what they have seen and done. Those
positions, each with its chance, are a *belief*. Two histories that give the same belief have the
same future, so they share a node. This is the usual way to solve a partly observable game (POMDP).
"""

import functools
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyState, Game, M, Outcome, V
from cardkit._state.blank_dealer import Step
from cardkit._state.positions import Position
from cardkit._state.stand_ins import CannotMergeError
from cardkit._state.walk import holders
from cardkit.odds._answers import as_fraction
from cardkit.odds._calculation import (
    MAX_POSITIONS,
    MAX_SECONDS,
    ROOT,
    Calculation,
    Edges,
    add,
    endings_of,
)
from cardkit.odds._plan import Plan, Sights
from cardkit.odds._results import BestPlay, figures_of

_Belief: TypeAlias = tuple[tuple[int, Fraction], ...]  # each position's number, and its chance
_CERTAIN = Fraction(1)


def best_play(
    game: Game[Any, M, V],
    *,
    first_cards: Iterable[Hashable] | str | None = None,
    by: Callable[[Any], Hashable] | None = None,
    max_positions: int = MAX_POSITIONS,
    max_seconds: float | None = MAX_SECONDS,
    progress: Callable[[int], object] | None = None,
) -> BestPlay[M, V]:
    """Return the exact odds of a small one-player game, played for the highest mean payoff.

    The player remembers every view and move. It knows the ``first_cards``, even those that lie face
    down, but no other hidden card. Of equally good moves, it makes the first. The keywords, and the
    reasons for a refusal, are those of `exact_odds`.

    >>> from cardkit import load_game, simulate
    >>> game = load_game("one-pile", copies=2, pile_size=3)
    >>> best = best_play(game)
    >>> best.win_rates[0]
    Fraction(34, 35)
    >>> simulate(game, 100, seed=1, bots=best.bot).wins
    (96,)
    """
    work = Calculation(game, first_cards, by, max_positions, max_seconds, progress)
    if game.players != 1:
        raise UnsupportedGameError(
            f"best play is for one player, but {game.name} has {game.players}: what is best there "
            "depends on how the others play"
        )
    return work.run(lambda: _best(work))


def _best(work: Calculation) -> BestPlay[Any, Any]:
    """Find the best play, unless it depends on whether a player can read the order of a set."""
    sights = Sights(work.dealer.codes, any_order=True)
    best = _Beliefs(work, sights).best()
    if sights.has_hidden_an_order:
        reading = _Beliefs(work, Sights(work.dealer.codes, any_order=False)).best()
        if reading.mean_payoffs != best.mean_payoffs:
            raise UnsupportedGameError(
                "the view holds a set whose order gives away something hidden: show a sorted tuple"
            )
    return best


def _view_of(state: AnyState) -> object:
    """Return the player's view, unless it would give hidden cards away."""
    for holder in holders(view := state.view(0)):
        if isinstance(holder, Deck) or (holder.number_of_face_down and 0 not in holder.seen_by):
            raise UnsupportedGameError(
                f"the view holds a {type(holder).__name__} whose cards the player may not see, and "
                "best play would read them. Show how many it holds instead"
            )
    return view


def _mean(edges: Edges, values: dict[int | Outcome, Fraction]) -> Fraction:
    """Return the mean value of where a move leads. Reducing the fraction only once is quicker."""
    above, below = 0, 1
    for to, chance in edges.items():
        value = values[to]
        common = lcm(below, part := chance.denominator * value.denominator)
        above = above * (common // below) + chance.numerator * value.numerator * (common // part)
        below = common
    return Fraction(above, below)


class _Beliefs:
    """The graph of everything that the player can come to believe."""

    def __init__(self, work: Calculation, sights: Sights) -> None:
        self._work, self._codes = work, work.dealer.codes
        self._sights, self._steps = sights, functools.cache(self._step)
        self._beliefs: list[_Belief] = [((ROOT, _CERTAIN),)]
        self._numbers: dict[_Belief | int, int] = {}
        self._moves: list[int] = [0]  # how many legal moves there are at each node
        self._next: dict[tuple[int, int], dict[int, int]] = {}  # by node, move and sight

    def best(self) -> BestPlay[Any, Any]:
        """Value each node from those that follow it, and keep the best move at each."""
        work, graph, chosen = self._work, dict[int, Edges](), dict[int, int]()
        values: dict[int | Outcome, Fraction] = {}
        for node, choices in work.explore(self._choices_at).items():
            for ending in {to for edges in choices for to in edges if to not in values}:
                values[ending] = as_fraction(ending.payoffs[0])  # type: ignore[union-attr]
            means = [_mean(edges, values) for edges in choices]
            values[node] = best = max(means)
            chosen[node] = means.index(best)
            graph[node] = choices[chosen[node]]
        bot = Plan(self._sights, chosen, self._next)
        figures = figures_of(work.game, work.order, endings_of(graph))
        return BestPlay(bots=("best play",), positions=len(work.positions) - 1, bot=bot, **figures)

    def _choices_at(self, node: int) -> list[Edges]:
        if node == ROOT:
            return [self._after(node, 0, self._steps(None))]
        return [self._after(node, move, self._steps(move)) for move in range(self._moves[node])]

    def _step(self, move: int | None) -> Step:
        """Return the step that deals, or makes the move of that index, and then shows the table."""

        def step(state: Any, rng: Rng) -> tuple[AnyState | None, object]:
            if move is None:
                state = self._work.game.deal(state, rng)
            else:
                state.apply(state.legal_moves()[move], rng)
            if not (moves := state.legal_moves()):
                return None, self._work.ending_of(state)
            return state, (len(moves), *self._sights.add(_view_of(state), moves, self._codes))

        return step

    def _after(self, node: int, move: int, step: Step) -> Edges:
        """Return where a move leads. The positions that look the same make one belief."""
        edges: Edges = {}
        groups: dict[int, dict[Position, Fraction]] = defaultdict(dict)
        moves: dict[int, int] = {}
        trails: dict[int, object] = {}
        for number, belief in self._beliefs[node]:
            for share, (position, shown) in self._work.outcomes(number, step):
                chance = share if belief is _CERTAIN else share * belief
                if position is None:
                    add(edges, shown, chance)
                    continue
                count, sight, seen = shown
                add(groups[sight], position, chance)
                moves[sight] = count
                trail = self._trail(self._work.positions[number].leaves, position.leaves, seen)
                if trails.setdefault(sight, trail) != trail:
                    raise CannotMergeError("the player might learn from seeing a card again")
        following = self._next[node, move] = {}
        for sight, group in groups.items():
            total = functools.reduce(operator.add, group.values())
            following[sight] = self._node(group, total, moves[sight])
            add(edges, following[sight], total)
        return edges

    def _trail(self, *stages: Sequence[int]) -> object:
        """Say where each stand-in came from, if it is met again in these lists of leaves.

        A sight has only a card's kind, but a real player can recognise the card itself. That tells
        them nothing so long as all the positions of a belief have the same trail.
        """
        firsts, kinds = dict[int, tuple[int, int]](), self._codes.kinds
        return [
            (stage, at, first)
            for stage, codes in enumerate(stages if kinds else ())
            for at, code in enumerate(codes)
            if code in kinds and (first := firsts.setdefault(code, (stage, at))) != (stage, at)
        ]

    def _node(self, group: dict[Position, Fraction], total: Fraction, moves: int) -> int:
        """Return the number of the belief in these positions."""
        work, shares = self._work, dict[int, Fraction]()
        for position, chance in group.items():
            share = chance / total if len(group) > 1 else _CERTAIN
            add(shares, work.number(work.dealer.positions.forgetting(position)), share)
        belief = tuple(sorted(shares.items()))
        key = belief if len(belief) > 1 else belief[0][0]  # a Fraction is slow to hash
        number = self._numbers.setdefault(key, len(self._beliefs))
        if number == len(self._beliefs):
            self._beliefs.append(belief)
            self._moves.append(moves)
            work.check_size(number)
        return number
