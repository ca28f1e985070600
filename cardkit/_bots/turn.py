"""What a bot is, and what it is told."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import attrs

from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyState, M, State, V, V_co

V_contra = TypeVar("V_contra", contravariant=True)
# Plays a game again, and yields each position with the move that led to it, or None for the deal.
Past: TypeAlias = Callable[[], Iterator[tuple[AnyState, Any]]]


@attrs.frozen(kw_only=True, eq=False)
class Turn(Generic[M, V_co]):
    """What a bot is given to choose one move. cardkit builds it; you only read it."""

    seat: int
    """The seat that the bot plays."""
    view: V_co
    """The seat's view of the game, which holds all that it may know."""
    moves: Sequence[M]
    """The legal moves, of which the bot returns one."""
    rng: Rng
    """The bot's own random generator. Using it affects neither the deal nor the other seats."""
    _sample: Callable[[], State[M, V_co]] = attrs.field(repr=False)
    _usual: Any = attrs.field(default=None, repr=False)  # the game's usual bot, for playouts
    _past: Past | None = attrs.field(default=None, repr=False)  # for a seat's information state
    _remarks: list[str] = attrs.field(factory=list, init=False, repr=False)

    def sample(self) -> State[M, V_co]:
        """Return a copy of the game with the cards that this seat cannot see dealt afresh.

        The hidden cards are dealt uniformly at random, among the deals that fit the game's
        ``ruled_out_for_seat``. Without that method, a card that was shown and then hidden again
        may turn up in any hidden place. Calling this after the bot has returned raises `BotError`.
        """
        return self._sample()

    def remark(self, text: str, /) -> None:
        """Say something about the move being chosen, such as "wins about 45% of the time".

        A hint shows the remark beside the move, and everything else ignores it. If a bot makes
        several remarks in one turn, the last counts.
        """
        self._remarks.append(str(text))


class Bot(Protocol[M, V_contra]):
    """A bot: any function that takes a `Turn` and returns one of ``turn.moves``.

    For results to be reproducible, a bot must take all its randomness from ``turn.rng``, and its
    choices must not depend on earlier games.
    """

    def __call__(self, turn: Turn[M, V_contra], /) -> M:
        """Choose a move."""
        ...


Bots: TypeAlias = str | Bot[M, V] | Sequence[str | Bot[M, V]]
