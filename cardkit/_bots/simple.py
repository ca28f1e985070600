"""The bots ``first`` and ``random``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from cardkit._bots.turn import Turn
from cardkit._primitives.rng import Rng
from cardkit._protocol import M
from cardkit._protocol.amounts import SHORT_RUN, Amount, AmountRange, thinned
from cardkit._protocol.groups import Groups
from cardkit._protocol.many_moves import any_group, entries, split


def first_bot(turn: Turn[M, object], /) -> M:
    """Choose the first legal move."""
    return turn.moves[0]


def random_bot(turn: Turn[M, object], /) -> M:
    """Choose any legal move, each as likely as the others."""
    return any_of(turn.moves, turn.rng)


def any_of(moves: Sequence[M], rng: Rng) -> M:
    """Pick a move at random. A forced move uses no randomness."""
    return moves[rng.randrange(len(moves))] if len(moves) > 1 else moves[0]


def playout_move(moves: Sequence[M], rng: Rng) -> M:
    """Pick a move at random, counting a long run of amounts, or a word's many groups, as one."""
    if len(moves) <= SHORT_RUN:
        return any_of(moves, rng)
    others, words = split(moves)
    if len(few := thinned(others)) == len(others) and not words:
        return any_of(moves, rng)
    kind: Any = any_of(entries(moves), rng)
    if isinstance(kind, AmountRange):
        kind = any_of([m for m in few if isinstance(m, Amount) and m.word == kind.word], rng)
    return cast("M", any_group(kind, rng) if isinstance(kind, Groups) else kind)
