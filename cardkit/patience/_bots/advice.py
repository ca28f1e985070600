"""How the bot ``expert`` chooses a move, by the method called hindsight optimisation.

A *commitment* is a move that cannot be taken back, such as one that turns a card up. The bot lists
every commitment that it can reach by moves that can be taken back. It deals the unknown cards
afresh many times, runs a short search after each commitment in each of these *samples*, and heads
for the commitment that wins most often.

It keeps no plan between moves, and yet does not go round in circles. On the way to a commitment it
finds the same commitments and draws the same samples, so it chooses the same one, which is now a
move nearer. The caches only save it from working that out again.
"""

import functools
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardkit import UnsupportedGameError
from cardkit.patience._bots.samples import search_samples, successors
from cardkit.patience._moves import AnyMove
from cardkit.patience._seen import Seen, guessed_position
from cardkit.patience._solvers.bitmask.encoding import (
    LAYOUT,
    NUMBERS,
    UNLIMITED,
    Places,
    can_encode,
    encode,
    unmoved,
)
from cardkit.patience._solvers.bitmask.moves import FOUNDATION
from cardkit.patience._solvers.bitmask.pruning import safe
from cardkit.patience._solvers.bitmask.search import decoded

# These were tuned on Klondike's games with seed 1.
_POSITIONS = 200  # for each sample's search
_FIRST_SAMPLES = 16  # that every commitment gets; those that are still in the race get more
_DOUBT = 1.5  # how many standard errors behind the leader a commitment may be, and stay in the race
_TURNING_UP = 1.15  # favours turning a card up, since hindsight sees no use in learning what it is
_SLOWNESS = 0.2  # what a win loses of its worth if it takes all of the search's positions

_MOST_REACHED = 500  # positions; beyond this, only the nearest commitments are considered
_TURN = -1  # stands for drawing, among encoded moves


class _Known(NamedTuple):
    layout: bytes  # with the unknown cards in their standard order
    unknown: int  # a bitmask of the cards that the player has not seen
    whole_runs: bool


class _Plan(NamedTuple):
    after: Places
    first: int  # the first move towards it
    steps: int


@functools.lru_cache(64)
def advise(view: Seen, moves: tuple[AnyMove, ...], effort: int) -> tuple[AnyMove, str]:
    """Return the move to make, and a remark on the chance of winning."""
    state = guessed_position(view)
    if not can_encode(state) or tuple(state.legal_moves()) != moves:
        raise UnsupportedGameError("the bot expert cannot play these rules or this position")
    unseen = [] if state.stock.seen_by else [state.stock]
    unknown = sum(1 << NUMBERS[c] for pile in state.columns + unseen for c in pile.face_down)
    layout, position = encode(state)
    known = _Known(layout.tobytes(), unknown, bool(layout.whole_runs))
    plans = [*_commitments(known, position)]
    if unseen and position.waste % layout.draw == 0 and position.redeals == UNLIMITED:
        plans = [_Plan(position, _TURN, 0)]  # a look through the stock costs nothing
    elif unseen:
        waste = len(state.waste) + min(state.rules.draw, len(state.stock))
        plans.append(_Plan(position._replace(waste=waste), _TURN, 0))
    if not plans:
        return moves[-1], "no move can make progress"
    plan, chance = _best(known, plans, effort)
    # The stock's move is listed last. A card of the talon that is not yet on top is drawn to.
    move = moves[-1] if plan.first == _TURN else decoded(plan.first)
    return move if move in moves else moves[-1], f"about {round(20 * chance) * 5}% to win"


@functools.lru_cache(1024)
def _commitments(known: _Known, start: Places) -> list[_Plan]:
    """Return a plan for each commitment: the one that gets most cards up, by the shortest way."""
    layout = np.frombuffer(known.layout, LAYOUT).copy()[0]
    found: list[tuple[tuple[int, int], _Plan]] = []
    reached, seen = [_Plan(start, _TURN, 0)], {_key(known, start)}
    for position, first, steps in reached:
        if len(reached) > _MOST_REACHED and found:
            found = [(name, plan) for name, plan in found if plan.steps == found[0][1].steps]
            break
        fixed = unmoved(position) | position.bottom & ~int(layout.fill_spaces)
        stays_up = safe(layout, position.up) if layout.worry_back else -1
        for move, lead, after in successors(layout, position, known.unknown):
            card, target = move & 63, move >> 6
            plan = _Plan(after, first if steps else lead, steps + 1)
            if (fixed | stays_up * (target == FOUNDATION)) >> card & 1:
                found.append(((card, max(target, FOUNDATION - 1)), plan))  # any parent will do
            elif len(reached) <= _MOST_REACHED and (key := _key(known, after)) not in seen:
                seen.add(key)
                reached.append(plan)
    found.sort(key=lambda item: (_merit(item[1].after), _key(known, item[1].after), -item[1].steps))
    return [*dict(found).values()]


def _merit(position: Places) -> int:
    return position.up.bit_count() - position.cells.bit_count() - position.tops.bit_count()


def _key(known: _Known, position: Places) -> Places:
    """Identify a position, but for which rival each run lies on where that does not matter."""
    if known.whole_runs:
        return position._replace(low=0, high=0, tops=position.tops & known.unknown)
    return position


def _best(known: _Known, plans: list[_Plan], effort: int) -> tuple[_Plan, float]:
    """Race the plans on more and more samples. Return the winner, and how often it wins."""
    plans = sorted(plans, key=lambda plan: _key(known, plan.after))
    # When the unknown cards can lie in only a few ways, the effort goes into longer searches.
    samples = min(effort, 4 * factorial(min(known.unknown.bit_count(), 12)))
    limit = _POSITIONS * min(effort // samples, 100)
    # For each plan and sample, the positions that it took to win, or -1.
    taken = np.empty((len(plans), 0), np.float64)
    while True:
        done = taken.shape[1]
        stop = min(samples, max(_FIRST_SAMPLES, 2 * done))
        taken = np.hstack([taken, [_searched(known, p.after, done, stop, limit) for p in plans]])
        favour = [[_TURNING_UP if plan.after.tops & known.unknown else 1] for plan in plans]
        scores = (taken >= 0) * (1 - _SLOWNESS * taken / limit) * favour
        lead = scores.sum(1).argmax()
        best, chance, behind = plans[lead], (taken[lead] >= 0).mean(), scores[lead] - scores
        stays = behind.sum(1) <= _DOUBT * np.sqrt((behind**2).sum(1) + 0.5)
        plans, taken = [plans[at] for at in np.flatnonzero(stays)], taken[stays]
        if stop == samples or len({plan.first for plan in plans}) == 1:
            return best, chance


@functools.lru_cache(1024)
def _searched(
    known: _Known, position: Places, first: int, stop: int, limit: int
) -> NDArray[np.int64]:
    layouts = np.frombuffer(known.layout * 2, LAYOUT).copy()
    return search_samples(layouts, position, known.unknown, first, stop, limit)
