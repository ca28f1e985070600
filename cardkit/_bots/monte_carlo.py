"""The bot ``monte-carlo``."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

import attrs

from cardkit._bots.simple import any_of
from cardkit._bots.turn import Turn
from cardkit._primitives.error_text import whole_number
from cardkit._primitives.rng import Rng, SeededRng
from cardkit._protocol import M, State
from cardkit._state.copies import copy_state

PLAYOUT_LIMIT = 1_000


@attrs.frozen(kw_only=True)
class MonteCarlo:
    """The bot ``monte-carlo``, for when you want to set how hard it thinks.

    It re-deals the cards it cannot see, plays each move out at random on every such deal,
    and picks the best total payoff. A playout that passes 1,000 moves counts as worse than any
    that ends. If none ends, it warns and moves at random.
    """

    samples: int = 20
    """How many re-deals to try each move on."""

    def __attrs_post_init__(self) -> None:
        whole_number("samples", self.samples, 1)

    def __call__(self, turn: Turn[M, object], /) -> M:
        """Choose a move."""
        if len(turn.moves) == 1:
            return turn.moves[0]
        payoffs: list[list[float | None]] = [[] for _ in turn.moves]
        for _ in range(self.samples):
            # Every move meets the same cards and the same luck, which sharpens the comparison.
            world, luck = turn.sample(), turn.rng.randrange(2**32)
            for move, paid in zip(turn.moves, payoffs, strict=True):
                paid.append(_play_out(copy_state(world), move, turn.seat, SeededRng(luck)))
        if (penalty := unfinished_payoff(payoffs)) is None:
            return any_of(turn.moves, turn.rng)
        totals = [0.0] * len(turn.moves)
        for index, paid in enumerate(payoffs):
            for payoff in paid:  # not sum(), whose rounding depends on Python's version
                totals[index] += penalty if payoff is None else payoff
        return turn.moves[totals.index(max(totals))]


def unfinished_payoff(payoffs: Iterable[Iterable[float | None]]) -> float | None:
    """Return a payoff below that of every finished playout, or warn that none finished."""
    if finished := [payoff for paid in payoffs for payoff in paid if payoff is not None]:
        return min(finished) - max(1.0, (max(finished) - min(finished)) / 10)
    warnings.warn(
        f"no playout ended within {PLAYOUT_LIMIT:,} moves, so they cannot guide the bot",
        RuntimeWarning,
        stacklevel=2,
    )
    return None


def _play_out(state: State[M, object], move: M, seat: int, rng: Rng) -> float | None:
    for _ in range(PLAYOUT_LIMIT):
        state.apply(move, rng)
        if not (moves := state.legal_moves()):
            break
        move = any_of(moves, rng)
    outcome = state.outcome()
    return outcome.payoffs[seat] if outcome else None
