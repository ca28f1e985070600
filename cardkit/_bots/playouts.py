"""The playouts by which the bots ``monte-carlo`` and ``search`` judge their moves."""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import attrs

from cardkit._bots.simple import playout_move
from cardkit._bots.turn import Bot, Turn
from cardkit._primitives.rng import Rng, SeededRng, shuffled
from cardkit._protocol import AnyState, M
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.hooks import HasHands
from cardkit._protocol.many_moves import a_few
from cardkit._protocol.offers import offers
from cardkit._state.audience import Nobody, play_for
from cardkit._state.copies import copy_state
from cardkit._state.hidden_cards import Samples

_LIMIT = 1_000  # moves in one playout
_SETTING_UP = 5  # what a playout costs before its first move, in moves
_FIRST_SHARE = 1 / 6  # of the effort, for the first run, if not every move can be tried


def candidates(turn: Turn[M, object], usual: Bot[M, Any] | None) -> tuple[list[M], int | None]:
    """Return the moves that are worth a playout, and the index of the usual bot's choice."""
    moves = list(a_few(turn.moves, turn.rng))
    if usual is None:
        return moves, None
    # It gets a copy of the turn, so that its remarks are not taken for the caller's.
    choice = checked(usual(attrs.evolve(turn)), turn.moves)
    moves += [] if choice in moves else [choice]
    return moves, moves.index(choice)


class Playouts:
    """The playouts of one decision. Each move is known by its index in ``moves``.

    ``bot`` plays every seat, or else play is random. With ``one_hand``, a playout of a match stops
    at the end of the hand.
    """

    def __init__(
        self,
        turn: Turn[Any, object],
        moves: Sequence[object],
        bot: Bot[Any, Any] | None = None,
        *,
        one_hand: bool = False,
    ) -> None:
        self._turn, self._moves, self._bot, self._one_hand = turn, moves, bot, one_hand
        self._paid: list[list[float | None]] = [[] for _ in moves]
        self._paid_for_hand: list[list[float | None]] = [[] for _ in moves]
        self.lengths = [0] * len(moves)  # how many moves each one's playouts took in all
        self.spent = 0

    def run(self, entrants: Sequence[int]) -> None:
        """Try each move on the same cards with the same luck, which sharpens the comparison."""
        world, luck = self._turn.sample(), self._turn.rng.randrange(2**32)
        for at in entrants:
            self._try(at, world if at == entrants[-1] else copy_state(world), luck)

    def run_within(self, effort: int, first: int | None) -> list[int]:
        """Make the first run with as many moves as the effort allows, and return those.

        If it is clear that they will not all fit, this stops early, so that most of the effort is
        left for comparing a few. Those are ``first`` and a random sample of the rest.
        """
        world, luck = self._turn.sample(), self._turn.rng.randrange(2**32)
        waiting = shuffled(list(range(len(self._moves))), SeededRng(luck, stream=1))
        waiting.sort(key=lambda at: at == first)
        tried, cheapest = list[int](), math.inf
        while waiting:
            tried.append(waiting.pop())
            self._try(tried[-1], copy_state(world), luck)
            cheapest = min(cheapest, _SETTING_UP + self.lengths[tried[-1]])
            is_too_many = self.spent + cheapest * len(waiting) > effort
            if is_too_many and len(tried) > 1 and self.spent >= effort * _FIRST_SHARE:
                break
        return sorted(tried)

    def payoffs(self) -> list[list[float]] | None:
        """Return each move's payoffs, or warn and return ``None`` if no playout has ended.

        A playout that did not end is paid less than any that did. In a match so long that none
        did, each is paid as things stood at the end of the hand.
        """
        for table in self._paid, self._paid_for_hand:
            if ended := [payoff for paid in table for payoff in paid if payoff is not None]:
                penalty = min(ended) - max(1.0, (max(ended) - min(ended)) / 10)
                return [[penalty if each is None else each for each in paid] for paid in table]
        problem = f"no playout ended within {_LIMIT:,} moves, so they cannot guide the bot"
        warnings.warn(problem, RuntimeWarning, stacklevel=2)
        return None

    def _try(self, at: int, state: AnyState, luck: int) -> None:
        try:
            payoff, for_hand, length = self._play_out(state, self._moves[at], SeededRng(luck))
        except Exception:
            if not getattr(state, "_may_be_unreachable", False):
                raise
            payoff, for_hand, length = None, None, 1
        self._paid[at].append(payoff)
        self._paid_for_hand[at].append(for_hand)
        self.lengths[at] += length
        self.spent += _SETTING_UP + length

    def _play_out(
        self, state: AnyState, move: object, rng: Rng
    ) -> tuple[float | None, float | None, int]:
        """Return the payoff, the payoff at the end of the hand, and how many moves were made."""
        bot, seat, for_hand = self._bot, self._turn.seat, None
        turns = iter(range(1, _LIMIT + 1))
        if bot is None:
            play_for(state, Nobody(turns, lambda _seat, _made, count: rng.randrange(count)))
        so_far = state.payoffs_between_hands if offers(state, HasHands) else None
        state.apply(move, rng)
        for length in turns:
            if not (moves := state.legal_moves()):
                outcome = state.outcome()
                return outcome.payoffs[seat] if outcome else None, for_hand, length
            if so_far and (payoffs := so_far()) is not None:
                for_hand, so_far = payoffs[seat], None
                if self._one_hand:
                    return for_hand, for_hand, length
            if bot is None or len(moves) == 1:
                move = playout_move(moves, rng)
            else:
                mover = state.player
                view, samples = state.view(mover), Samples(state, mover, rng)
                move = bot(Turn(seat=mover, view=view, moves=moves, rng=rng, sample=samples))
            state.apply(move, rng)
        return None, for_hand, _LIMIT
