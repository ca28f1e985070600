"""Plays a numbered game again, for a bot that needs the history of its seat."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardkit._play.deals import deal
from cardkit._protocol import AnyGame, AnyState


def played_again(
    game: AnyGame, seed: int, number: int, order: Sequence[Any] | None, moves: Sequence[object]
) -> Iterator[tuple[AnyState, object]]:
    """Yield each position with the move that led to it, which for the deal is ``None``."""
    state, chance = deal(game, seed, number, order)
    yield state, None
    for move in moves:
        state.apply(move, chance)
        yield state, move
