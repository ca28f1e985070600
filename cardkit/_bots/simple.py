"""The bots ``first`` and ``random``."""

from __future__ import annotations

from collections.abc import Sequence

from cardkit._bots.turn import Turn
from cardkit._primitives.rng import Rng
from cardkit._protocol import M


def first_bot(turn: Turn[M, object], /) -> M:
    """Choose the first legal move."""
    return turn.moves[0]


def random_bot(turn: Turn[M, object], /) -> M:
    """Choose any legal move, each as likely as the others."""
    return any_of(turn.moves, turn.rng)


def any_of(moves: Sequence[M], rng: Rng) -> M:
    """Pick a move at random; a forced one draws nothing."""
    return moves[rng.randrange(len(moves))] if len(moves) > 1 else moves[0]
