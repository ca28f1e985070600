"""The bot ``monte-carlo``."""

from functools import reduce
from operator import add

import attrs

from cardkit._bots.playouts import Playouts, candidates
from cardkit._bots.simple import any_of
from cardkit._bots.turn import Turn
from cardkit._primitives.error_text import whole_number
from cardkit._protocol import M
from cardkit._protocol.many_moves import has_groups

_LONGEST_SAMPLE = 2_500  # moves, over all the playouts of one sample


@attrs.frozen(kw_only=True)
class MonteCarlo:
    """The bot ``monte-carlo``, as a class, so that you can set how many samples it takes.

    For each sample it re-deals the cards that it cannot see, tries each move, and plays on at
    random to the end. It picks the move with the best total payoff, and breaks a tie at random.
    A playout longer than 1,000 moves counts as worse than any that ends. If none ends, the bot
    warns and moves at random. In a match, it goes by the end of the hand instead if none ends, or
    if the first sample takes over 2,500 moves. Of a long run of amounts it tries only a few, and
    of many groups a sample and the usual bot's own.
    """

    samples: int = 20
    """How many re-deals to try each move on."""

    def __attrs_post_init__(self) -> None:
        whole_number("samples", self.samples, 1)

    def __call__(self, turn: Turn[M, object], /) -> M:
        """Choose a move."""
        if len(turn.moves) == 1:
            return turn.moves[0]
        moves, _ = candidates(turn, turn._usual if has_groups(turn.moves) else None)
        playouts, every, left = Playouts(turn, moves), range(len(moves)), self.samples - 1
        playouts.run(every)
        has_hands = any(paid != [None] for paid in playouts._paid_for_hand)
        if has_hands and playouts.spent > _LONGEST_SAMPLE:
            playouts, left = Playouts(turn, moves, one_hand=True), self.samples
        for _ in range(left):
            playouts.run(every)
        if (payoffs := playouts.payoffs()) is None:
            return any_of(moves, turn.rng)
        # Not sum(), whose rounding depends on Python's version.
        totals = [reduce(add, paid, 0.0) for paid in payoffs]
        best = max(totals)
        # Always taking the first of a tie could repeat a move that changes nothing, for ever.
        tied = [move for move, total in zip(moves, totals, strict=True) if not total < best]
        return any_of(tied, turn.rng)
