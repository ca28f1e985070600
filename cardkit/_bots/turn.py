"""What a bot is, and what it is told."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeAlias, TypeVar

import attrs

from cardkit._primitives.rng import Rng
from cardkit._protocol import M, State, V, V_co

V_contra = TypeVar("V_contra", contravariant=True)


@attrs.frozen(kw_only=True, eq=False)
class Turn(Generic[M, V_co]):
    """All that a bot is given to choose one move. The library builds it."""

    seat: int
    """The seat that the bot plays."""
    view: V_co
    """What that seat may know."""
    moves: Sequence[M]
    """The legal moves, of which the bot returns one."""
    rng: Rng
    """The bot's own generator, which the deal and the other seats never touch."""
    _sample: Callable[[], State[M, V_co]] = attrs.field(repr=False)

    def sample(self) -> State[M, V_co]:
        """Return a copy of the game with the cards that this seat cannot see dealt afresh.

        The copy fits the current view, not the history: a card that was shown and then
        hidden again may turn up in any hidden place.
        """
        return self._sample()


class Bot(Protocol[M, V_contra]):
    """Any function from a `Turn` to one of its moves.

    For results to be reproducible, it takes all its chance from ``turn.rng`` and remembers
    nothing from one game to the next.
    """

    def __call__(self, turn: Turn[M, V_contra], /) -> M:
        """Choose a move."""
        ...


Bots: TypeAlias = str | Bot[M, V] | Sequence[str | Bot[M, V]]
