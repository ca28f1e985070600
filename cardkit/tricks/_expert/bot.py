"""Lists the plans that the expert could follow, and races them."""

import copy
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from cardkit import Group, Turn
from cardkit.script import HAND
from cardkit.script._kit import kit_of
from cardkit.tricks._expert.position import Position
from cardkit.tricks._expert.scoring import NotUnderstoodError, leads, merits
from cardkit.tricks._rules import LEADER

_BATCHES = 16  # how many would use up the effort, if no plan were dropped
_MOST_DEALS = 60  # in a batch
_SET_UP = 3_000  # the effort that one run of the script's set-up counts as
_OUT_OF_THE_RACE = 2.0  # how many standard errors behind the leader a plan is dropped
_DOUBT = 0.5  # by how many standard errors a plan must beat the usual move
_LONGEST_SET_UP, _MOST_BIDS = 500, 8


class Plan(NamedTuple):
    """A move, and what is meant by it."""

    move: Any
    for_moon: bool = False
    cards: frozenset[Any] = frozenset()  # all that are to be passed or discarded


# Tries some plans on new deals. It returns the average lead of each, and the effort spent.
Batch: TypeAlias = Callable[[Sequence[Plan]], tuple[list[float], int]]


def best_plan(turn: Turn[Any, Any], usual: Any, effort: int) -> Plan:
    """Return the plan that does best. ``usual`` is the game's usual bot, if it has one."""
    first = usual(turn) if usual else turn.moves[0]
    if turn.view[LEADER] is not None:
        return _race(*_plays(turn, first, effort), effort)
    return _race(
        *(_passes(turn, usual, first, effort) or _bids(turn, usual, first, effort)), effort
    )


def _deals(effort: int, plans: int, cards: int) -> int:
    return max(1, min(_MOST_DEALS, effort // (_BATCHES * plans * cards)))


def _plays(turn: Turn[Any, Any], first: Any, effort: int) -> tuple[list[Plan], Batch]:
    position, move_of = Position(turn.view, turn.rng), kit_of(turn.view.game).move("play")
    bits = {move_of(card): position.bit(card) for card in turn.view.hand}
    kinds: dict[object, Any] = {}
    for move in first, *turn.moves:
        kinds.setdefault(position.kind_of(bits[move]), move)
    aims = (False, True) if position.may_shoot and len(kinds) > 1 else (False,)

    def batch(plans: Sequence[Plan]) -> tuple[list[float], int]:
        deals = _deals(effort, len(plans), position.cards_left)
        paid, played = position.tried([(bits[p.move], 0, p.for_moon) for p in plans], deals)
        return paid, played + deals * position.cards_left

    return [Plan(move, for_moon) for for_moon in aims for move in kinds.values()], batch


def _passes(
    turn: Turn[Any, Any], usual: Any, first: Any, effort: int
) -> tuple[list[Plan], Batch] | None:
    """For a choice of cards to give away: the usual choice, with any one card changed."""
    view, asked = turn.view, turn.view._asked
    if asked.source != (HAND, turn.seat) or asked.target in (None, asked.source):
        return None
    move_of = kit_of(view.game).move(asked.word)

    def scenario() -> tuple[Position, frozenset[Any]]:
        then = _set_up(turn, turn.sample(), first, usual)
        own = (
            e for e in then.events[len(view.events) :] if (e.kind, e.seat) == ("move", turn.seat)
        )
        if then[LEADER] is None or not (cards := next(own).cards):
            raise NotUnderstoodError("it may end a hand as cards are given away")
        return Position(then, turn.rng), frozenset(cards)

    def plan(cards: frozenset[Any], card: Any, for_moon: bool = False) -> Plan:
        in_order = [card for card in view.hand if card in cards]
        is_group = isinstance(first, Group)
        return Plan(Group(asked.word, in_order) if is_group else move_of(card), for_moon, cards)

    if not isinstance(first, Group) and not {*turn.moves} <= {*map(move_of, view.hand)}:
        return None
    ready = [scenario()]
    position, given = ready[0]
    free, kept = ([card for card in view.hand if (card in given) == is_in] for is_in in (1, 0))
    plans = [Plan(first, False, given), *(plan(given - {a} | {b}, b) for a in free for b in kept)]
    if position.may_shoot:
        low = sorted(view.hand, key=position.use_for_moon)[: len(free)]
        plans.append(plan(given - {*free} | {*low}, low[0], for_moon=True))

    def batch(plans: Sequence[Plan]) -> tuple[list[float], int]:
        position, given = ready.pop() if ready else scenario()
        swaps = [(0, sum(map(position.bit, p.cards ^ given)), p.for_moon) for p in plans]
        paid, played = position.tried(swaps, _deals(2 * effort, len(plans), position.cards_left))
        return paid, played + _SET_UP

    return [plan for plan in plans if plan.move in turn.moves], batch


def _bids(turn: Turn[Any, Any], usual: Any, first: Any, effort: int) -> tuple[list[Plan], Batch]:
    """For any other question: each answer, followed by the rest of the script's set-up."""
    moves, kit = turn.moves, kit_of(turn.view.game)
    if len(moves) > 2 * _MOST_BIDS:
        moves = [moves[turn.rng.randrange(len(moves))] for _ in range(2 * _MOST_BIDS)]
    elif usual and len(moves) > _MOST_BIDS:  # of a run of bids, try the lowest and the nearest
        moves = [moves[0], *moves[max(0, (at := moves.index(first)) - 2) : at + 3]]

    def batch(plans: Sequence[Plan]) -> tuple[list[float], int]:
        sample, paid, spent = turn.sample(), [], 0
        for plan in plans:
            then, spent = _set_up(turn, copy.copy(sample), plan.move, usual), spent + _SET_UP
            if then[LEADER] is None:  # the hand was thrown in
                paid.append(leads(kit, merits(kit, then.totals))[turn.seat])
                continue
            position = Position(then, turn.rng)
            [lead], played = position.tried([(0, 0, False)], _deals(effort, 3, position.cards_left))
            paid.append(lead)
            spent += 2 * played
        return paid, spent

    return [*map(Plan, dict.fromkeys([first, *moves]))], batch


def _set_up(turn: Turn[Any, Any], state: Any, move: Any, usual: Any) -> Any:
    """Make a move in a sample, and go on until the tricks begin. Return the seat's view of that."""
    for _ in range(_LONGEST_SET_UP):
        state.apply(move, turn.rng)
        if (LEADER, None) in state._round.facts or len(state.start.sheet) > len(turn.view.sheet):
            return state.view(turn.seat)
        seat, moves = state.player, state.legal_moves()
        if usual:
            view = state.view(seat)
            move = usual(
                Turn(seat=seat, view=view, moves=moves, rng=turn.rng, sample=state.__copy__)
            )
        else:
            move = moves[turn.rng.randrange(len(moves))]
    raise NotUnderstoodError("too much comes before its tricks")


def _race(plans: list[Plan], batch: Batch, effort: int) -> Plan:
    """Try the plans batch by batch, dropping the worst as it goes (sequential halving).

    It stops early if one is clearly best. The first plan stands unless another does better.
    """
    paid: list[list[float]] = [[] for _ in plans]
    left, spent = list(range(len(plans))), 0
    while len({plans[at].move for at in left}) > 1 and spent < effort:
        averages, cost = batch([plans[at] for at in left])
        for at, average in zip(left, averages, strict=True):
            paid[at].append(average)
        left.sort(key=lambda at: (-math.fsum(paid[at]), at))
        best, spent = paid[left[0]], spent + cost
        room = 2 + (len(plans) - 1) * max(0, effort - spent) ** 3 // effort**3
        others = [at for n, at in enumerate(left) if n and (n < room or not at)]
        left[1:] = [at for at in others if not _is_beaten(paid[at], best)]
    is_doubtful = left[0] and 0 in left and _lead(paid[left[0]], paid[0]) < _DOUBT
    move = plans[0 if is_doubtful else left[0]].move
    return Plan(move, for_moon=all(plans[at].for_moon for at in left))


def _is_beaten(paid: list[float], best: list[float]) -> bool:
    if len(paid) < 3:
        return False
    # The spread of a few batches is itself in doubt, so it takes more to be dropped early.
    return paid == best or _lead(best, paid) > _OUT_OF_THE_RACE * (1 + 2 / (len(paid) - 1))


def _lead(ours: list[float], theirs: list[float]) -> float:
    """Return by how many standard errors one plan leads another on the same deals."""
    gains = [one - other for one, other in zip(ours, theirs, strict=True)]
    total = math.fsum(gains)
    spread = math.fsum([gain * gain for gain in gains]) - total * total / len(gains)
    return total / math.sqrt(spread) if spread > 0 else math.inf if total > 0 else 0
