"""The bot ``search``."""

import math
from collections.abc import Sequence
from typing import Any

import attrs

from cardkit._bots.monte_carlo import PLAYOUT_LIMIT, MonteCarlo, unfinished_payoff
from cardkit._bots.simple import any_of, random_bot
from cardkit._bots.turn import Bot, Samples, Turn
from cardkit._primitives.error_text import whole_number
from cardkit._primitives.rng import Rng, SeededRng
from cardkit._protocol import AnyState, M
from cardkit._protocol.hooks import HasHands
from cardkit._protocol.offers import offers
from cardkit._state.copies import copy_state

_SETTING_UP = 5  # what a playout costs before its first move, in moves
_DOUBT = 0.5  # by how many standard errors a move must beat the usual bot's choice


@attrs.frozen(kw_only=True)
class Search:
    """The bot ``search``, for when you want to set how hard it thinks.

    It re-deals the cards that it cannot see, tries its moves on each such deal, and lets the game's
    usual bot play on to the end of the game or the hand. In each of a few rounds it drops the worse
    half of the moves, so that most of its effort goes on the close ones. It keeps to the usual
    bot's own choice unless another does clearly better.
    """

    effort: int = 6_000
    """About how many moves to play out for one decision. Every move gets at least one playout."""

    def __attrs_post_init__(self) -> None:
        whole_number("effort", self.effort, 1)

    def __call__(self, turn: Turn[M, object], /) -> M:
        """Choose a move."""
        if len(turn.moves) == 1:
            return turn.moves[0]
        usual = turn._usual
        if usual is random_bot or isinstance(usual, Search | MonteCarlo):
            usual = None  # too weak to defer to, or too slow to play out with
        race = _Race(turn, usual)
        default = turn.moves.index(usual(turn)) if usual else None
        left, rounds = list(range(len(turn.moves))), math.ceil(math.log2(len(turn.moves)))
        for number in range(1, rounds + 1):
            entrants = left if default is None or default in left else [*left, default]
            while race.spent < self.effort * number / rounds:
                race.run(entrants)
            if (payoffs := race.payoffs()) is None:
                return turn.moves[default] if default is not None else any_of(turn.moves, turn.rng)
            left.sort(key=lambda at: (-math.fsum(payoffs[at]), race.lengths[at]))
            del left[(len(left) + 1) // 2 :]
        if default is not None and payoffs and not _is_better(payoffs[left[0]], payoffs[default]):
            return turn.moves[default]
        return turn.moves[left[0]]


class _Race:
    """The playouts of one decision."""

    def __init__(self, turn: Turn[Any, object], usual: Bot[Any, Any] | None) -> None:
        self.turn, self.usual, self.spent = turn, usual, 0
        self.paid: list[list[float | None]] = [[] for _ in turn.moves]
        self.lengths = [0] * len(turn.moves)  # of equal moves, the quicker cannot be a loop

    def run(self, entrants: Sequence[int]) -> None:
        """Try each move on the same cards with the same luck, which sharpens the comparison."""
        world, luck = self.turn.sample(), self.turn.rng.randrange(2**32)
        for at in entrants:
            state = world if at == entrants[-1] else copy_state(world)
            payoff, length = self._play_out(state, self.turn.moves[at], SeededRng(luck))
            self.paid[at].append(payoff)
            self.lengths[at] += length
            self.spent += _SETTING_UP + length

    def payoffs(self) -> list[list[float]] | None:
        """Return each move's payoffs, or ``None`` if no playout has ended."""
        if (penalty := unfinished_payoff(self.paid)) is None:
            return None
        return [[penalty if payoff is None else payoff for payoff in paid] for paid in self.paid]

    def _play_out(self, state: AnyState, move: object, rng: Rng) -> tuple[float | None, int]:
        usual, seat = self.usual, self.turn.seat
        between_hands = state.payoffs_between_hands if offers(state, HasHands) else None
        for length in range(1, PLAYOUT_LIMIT + 1):
            state.apply(move, rng)
            if not (moves := state.legal_moves()):
                outcome = state.outcome()
                return outcome.payoffs[seat] if outcome else None, length
            if between_hands and (so_far := between_hands()) is not None:
                return so_far[seat], length
            if usual is None or len(moves) == 1:
                move = any_of(moves, rng)
            else:
                mover = state.player
                samples = Samples(state, mover, rng)
                move = usual(
                    Turn(seat=mover, view=state.view(mover), moves=moves, rng=rng, sample=samples)
                )
        return None, PLAYOUT_LIMIT


def _is_better(payoffs: list[float], default: list[float]) -> bool:
    gains = [ours - theirs for ours, theirs in zip(payoffs, default, strict=True)]
    mean = math.fsum(gains) / len(gains)
    spread = math.sqrt(math.fsum((gain - mean) * (gain - mean) for gain in gains))
    return mean > _DOUBT * spread / len(gains)
