"""Lists the plans that the expert could follow, and says how to try them."""

import copy
from collections.abc import Sequence
from typing import Any

from cardkit import Group, Turn
from cardkit.script import HAND
from cardkit.script._kit import kit_of
from cardkit.tricks._expert.position import Position
from cardkit.tricks._expert.race import Batch, Plan, race
from cardkit.tricks._expert.scoring import NotUnderstoodError, leads
from cardkit.tricks._rules import LEADER

_BATCHES = 12  # how many would use up the effort, if no plan were dropped
_MOST_DEALS = 100  # in a batch
_SET_UP = 3_000  # the effort that one run of the script's set-up counts as
_LONGEST_SET_UP, _MOST_BIDS = 500, 8
_DOUBTS = 0.3, 1.0  # for a play, and for an earlier move, which is tried on fewer deals


class Planner:
    """Makes one decision. The first plan is always the usual bot's move, if there is such a bot."""

    def __init__(self, turn: Turn[Any, Any], usual: Any, advice: Any, effort: int) -> None:
        self._turn, self._usual, self._advice, self._effort = turn, usual, advice, effort
        self._kit, self._first = kit_of(turn.view.game), usual(turn) if usual else turn.moves[0]

    def best(self) -> Plan:
        """Return the plan that does best."""
        if self._turn.view[LEADER] is not None:
            return race(*self._plays(), self._effort, _DOUBTS[0])
        return race(*(self._passes() or self._bids()), self._effort, _DOUBTS[1] * bool(self._usual))

    def _deals(self, position: Position, plans: float, most: int = _MOST_DEALS) -> int:
        return min(most, 1 + int(self._effort / (_BATCHES * plans * position.cards_left)))

    def _plays(self) -> tuple[list[Plan], Batch]:
        """For a trick: each card that is unlike the others, with and without a try for the moon."""
        position = Position(self._turn.view, self._turn.rng, self._advice)
        bits = {self._kit.move("play")(card): position.bit(card) for card in self._turn.view.hand}
        kinds = {position.kind_of(bits[move]): move for move in [*self._turn.moves, self._first]}
        moves = dict.fromkeys([self._first, *kinds.values()])

        def batch(plans: Sequence[Plan]) -> tuple[list[float], int]:
            plays = [(bits[plan.move], 0, plan.for_moon) for plan in plans]
            return position.tried(plays, self._deals(position, len(plans)))

        aims = (False, True) if position.may_shoot else (False,)
        return [Plan(move, for_moon) for for_moon in aims for move in moves], batch

    def _passes(self) -> tuple[list[Plan], Batch] | None:
        """For cards to give away: the usual ones with any one changed, or those for the moon."""
        turn, view, asked, first = self._turn, self._turn.view, self._turn.view._asked, self._first
        if asked.source != (HAND, turn.seat) or asked.target in (None, asked.source):
            return None
        move_of, is_group = self._kit.move(asked.word), isinstance(first, Group)
        if not (first.cards if is_group else {*turn.moves} <= {*map(move_of, view.hand)}):
            return None

        def scenario() -> tuple[Position, frozenset[Any]]:
            then = self._set_up(turn.sample(), first)
            if then[LEADER] is None:
                raise NotUnderstoodError("it may end a hand after cards are given away")
            own = (e for e in then.events[len(view.events) :] if e[:2] == ("move", turn.seat))
            return Position(then, turn.rng, self._advice), frozenset(next(own).cards)

        def plan(cards: frozenset[Any], card: Any, for_moon: bool = False) -> Plan:
            group = Group(asked.word, [card for card in view.hand if card in cards])
            return Plan(group if is_group else move_of(card), for_moon, cards)

        def batch(plans: Sequence[Plan]) -> tuple[list[float], int]:
            position, given = ready.pop() if ready else scenario()
            swaps = [(0, sum(map(position.bit, p.cards ^ given)), p.for_moon) for p in plans]
            paid, spent = position.tried(swaps, self._deals(position, len(plans) / 1.5))
            return paid, spent + _SET_UP

        [(position, given)] = ready = [scenario()]
        free, kept = ([card for card in view.hand if (card in given) == is_in] for is_in in (1, 0))
        plans = [plan(given - {out} | {card}, card) for out in free for card in kept]
        if position.may_shoot:
            low = sorted(view.hand, key=position.use_for_moon)[: len(free)]
            plans.append(plan(given - {*free} | {*low}, low[0], for_moon=True))
        return [Plan(first, False, given), *(p for p in plans if p.move in turn.moves)], batch

    def _bids(self) -> tuple[list[Plan], Batch]:
        """For any other question: each answer, followed by the rest of the script's set-up."""
        turn, moves, positions = self._turn, self._turn.moves, dict[Any, Position]()
        if len(moves) > 2 * _MOST_BIDS:
            moves = [moves[turn.rng.randrange(len(moves))] for _ in range(2 * _MOST_BIDS)]
        elif self._usual and len(moves) > _MOST_BIDS:  # try the lowest bid, and the nearest
            moves = [moves[0], *moves[max(0, (at := moves.index(self._first)) - 2) : at + 3]]

        def tried(then: Any) -> tuple[list[float], int]:
            if then[LEADER] is None:  # the hand was thrown in
                return [
                    leads(self._kit, then.totals, self._kit.game._payoffs(then.totals))[turn.seat]
                ], 0
            position = positions.get(then.events) or Position(then, turn.rng, self._advice)
            positions[then.events] = position
            return position.tried([(0, 0, False)], self._deals(position, 4, _MOST_DEALS // 2))

        def batch(plans: Sequence[Plan]) -> tuple[list[float], int]:
            sample = turn.sample()
            found = [tried(self._set_up(copy.copy(sample), plan.move)) for plan in plans]
            return [lead for [lead], _ in found], sum(spent + _SET_UP for _, spent in found)

        return [*map(Plan, dict.fromkeys([self._first, *moves]))], batch

    def _set_up(self, state: Any, move: Any) -> Any:
        """Make a move in a sample, go on until the tricks begin, and return this seat's view."""
        rng, hands = self._turn.rng, len(self._turn.view.sheet)
        for _ in range(_LONGEST_SET_UP):
            state.apply(move, rng)
            if (LEADER, None) in state._round.facts or len(state.start.sheet) > hands:
                return state.view(self._turn.seat)
            seat, moves, view = state.player, state.legal_moves(), state.view(state.player)
            turn = Turn(seat=seat, view=view, moves=moves, rng=rng, sample=state.__copy__)
            move = self._usual(turn) if self._usual else moves[rng.randrange(len(moves))]
        raise NotUnderstoodError("too much comes before its tricks")
