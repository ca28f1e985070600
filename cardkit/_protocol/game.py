"""What a game must provide."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NewType, Protocol, TypeAlias, TypeVar

import attrs

from cardkit._primitives.cards import C
from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import Rng

M = TypeVar("M")
M_co = TypeVar("M_co", covariant=True)
M_contra = TypeVar("M_contra", contravariant=True)
V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)

OpaqueCard = NewType("OpaqueCard", object)
OpaqueMove = NewType("OpaqueMove", object)

MOVE_LIMIT = 10_000


@attrs.frozen(init=False, repr=False)
class Outcome:
    """How a game ended.

    >>> Outcome(scores=[0, 25], winners=[0])
    Outcome(scores=(0, 25), winners=frozenset({0}), payoffs=(1.0, 0.0))
    """

    scores: tuple[int, ...]
    """A score for each seat, in the game's own units; lower may be better."""
    winners: frozenset[int]
    """The seats that won, if any. They are never inferred from the scores."""
    payoffs: tuple[float, ...]
    """What bots maximise for each seat; by default 1 for winners and 0 for others."""
    drawn: bool
    """Whether the game ended level, neither won nor lost."""

    def __init__(
        self,
        *,
        scores: Iterable[int],
        winners: Iterable[int],
        payoffs: Iterable[float] | None = None,
        drawn: bool = False,
    ) -> None:
        scores, winners = tuple(scores), frozenset(winners)
        if bool in map(type, winners):
            raise ArgumentError("winners lists the seats that won, not True or False for each")
        seats = range(len(scores))
        payoffs = tuple([float(seat in winners) for seat in seats] if payoffs is None else payoffs)
        if not winners.issubset(seats):
            raise ArgumentError(f"the winners {set(winners)} are not all among seats {list(seats)}")
        if len(payoffs) != len(scores):
            raise ArgumentError(f"the payoffs {payoffs} are not one for each score of {scores}")
        if drawn and winners:
            raise ArgumentError(f"a drawn game has no winners, but these are {set(winners)}")
        self.__attrs_init__(scores, winners, payoffs, bool(drawn))

    def __repr__(self) -> str:
        fields = f"scores={self.scores}, winners={self.winners}, payoffs={self.payoffs}"
        return f"{type(self).__name__}({fields}{', drawn=True' * self.drawn})"


class State(Protocol[M, V_co]):
    """A game in play: an attrs class of piles, decks, lists of those, and immutable values.

    ``M`` is the type of its moves and ``V_co`` of its views. It never holds an `Rng`, nor
    one pile under two names.
    """

    @property
    def player(self) -> int:
        """The seat to move, counted from 0. Turns need not alternate."""
        ...

    def legal_moves(self) -> Sequence[M]:
        """Return the moves in a stable order; there are none exactly when the game is over.

        Each move's ``str`` is stored in saved games: keep it ASCII, and unique among these.
        """
        ...

    def apply(self, move: M, rng: Rng, /) -> None:
        """Make a move, which is assumed legal. The call that checks is `Session.play`."""
        ...

    def view(self, player: int, /) -> V_co:
        """Return all that a seat may know, as a frozen value."""
        ...

    def outcome(self) -> Outcome | None:
        """Return how the game ended, or ``None`` while it goes on."""
        ...


class Game(Protocol[C, M, V_co]):
    """A game's rules: a frozen attrs class, whose fields are the game's options.

    ``C`` is the type of its cards, ``M`` of its moves and ``V_co`` of its views.
    """

    @property
    def name(self) -> str:
        """The name of the game's entry point. Write ``name = "clock"``, with no annotation."""
        ...

    @property
    def players(self) -> int:
        """How many seats there are."""
        ...

    def deck(self) -> Deck[C]:
        """Return a new, unshuffled deck of all the game's cards."""
        ...

    def deal(self, deck: Deck[C], rng: Rng, /) -> State[M, V_co]:
        """Lay out a game, dealing the deck in the order given."""
        ...


AnyGame: TypeAlias = Game[Any, Any, Any]
AnyState: TypeAlias = State[Any, Any]
