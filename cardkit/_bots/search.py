"""The bot ``search``."""

import math

import attrs

from cardkit._bots.playouts import Playouts, candidates
from cardkit._bots.simple import any_of
from cardkit._bots.turn import Turn
from cardkit._primitives.error_text import whole_number
from cardkit._protocol import M
from cardkit._protocol.amounts import SHORT_RUN
from cardkit._protocol.many_moves import has_groups

_DOUBT = 0.5  # by how many standard errors a move must beat the usual bot's choice


@attrs.frozen(kw_only=True)
class Search:
    """The bot ``search``, as a class, so that you can set its effort.

    It re-deals the cards that it cannot see, tries its moves on each such deal, and lets the game's
    usual bot play on to the end of the game or the hand. It works in rounds, and after each it
    drops the worse half of the moves (sequential halving), so most of its effort goes on the best
    ones. It makes the move that the usual bot would make unless another does clearly better.
    Where there are many moves, it tries only a sample of them and the usual bot's own.
    """

    effort: int = 6_000
    """About how many moves to play out for one decision.

    However low it is, two moves get a playout each. So does every move if there are at most 16,
    none of which is a `Group`.
    """

    def __attrs_post_init__(self) -> None:
        whole_number("effort", self.effort, 1)

    def __call__(self, turn: Turn[M, object], /) -> M:
        """Choose a move."""
        if len(turn.moves) == 1:
            return turn.moves[0]
        usual = turn._usual
        moves, default = candidates(turn, usual)
        race, left = Playouts(turn, moves, usual, one_hand=True), list(range(len(moves)))
        if len(moves) > SHORT_RUN or has_groups(moves):
            left = race.run_within(self.effort, default)
        rounds = max(1, math.ceil(math.log2(len(left))))
        for number in range(1, rounds + 1):
            entrants = left if default is None or default in left else [*left, default]
            while race.spent < self.effort * number / rounds:
                race.run(entrants)
            if (payoffs := race.payoffs()) is None:
                return moves[default] if default is not None else any_of(moves, turn.rng)
            # Of moves that pay the same, prefer the quicker, which cannot be going round a loop.
            left.sort(key=lambda at: (-math.fsum(payoffs[at]), race.lengths[at]))
            del left[(len(left) + 1) // 2 :]
        if default is not None and payoffs and not _is_better(payoffs[left[0]], payoffs[default]):
            return moves[default]
        return moves[left[0]]


def _is_better(payoffs: list[float], default: list[float]) -> bool:
    gains = [ours - theirs for ours, theirs in zip(payoffs, default, strict=True)]
    mean = math.fsum(gains) / len(gains)
    spread = math.sqrt(math.fsum((gain - mean) * (gain - mean) for gain in gains))
    return mean > _DOUBT * spread / len(gains)
