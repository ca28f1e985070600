"""What a game must provide."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NewType, Protocol, TypeAlias, TypeVar

import attrs

from cardkit._primitives.cards import C
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError, RulesError
from cardkit._primitives.rng import Rng

M = TypeVar("M")
M_co = TypeVar("M_co", covariant=True)
M_contra = TypeVar("M_contra", contravariant=True)
V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)

OpaqueCard = NewType("OpaqueCard", object)
"""The type of a card in a game from `load_game`, whose real types a checker cannot know."""
OpaqueMove = NewType("OpaqueMove", object)
"""The type of a move in a game from `load_game`, whose real types a checker cannot know."""

MOVE_LIMIT = 10_000


@attrs.frozen(init=False, repr=False)
class Outcome:
    """How a game ended: each seat's score and payoff, and who won.

    >>> Outcome(scores=[0, 25], winners=[0])
    Outcome(scores=(0, 25), winners=frozenset({0}), payoffs=(1.0, 0.0))
    """

    scores: tuple[int, ...]
    """A score for each seat, in the game's own units; lower may be better."""
    winners: frozenset[int]
    """The seats that won, if any. They are never inferred from the scores."""
    payoffs: tuple[float, ...]
    """What each seat's bot tries to maximise. The default is 1 for a winner and 0 for others."""
    drawn: bool
    """Whether the game was a draw. A drawn game has no winners."""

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
    """The protocol for a game in play: where the cards are, and what can happen next.

    Write it as an attrs class whose fields are piles, decks, lists of those, and immutable values.
    It needs no base class. It must not keep an `Rng`, or hold the same pile in two fields.
    ``M`` is the type of its moves, and ``V_co`` the type of its views.
    """

    @property
    def player(self) -> int:
        """The seat to move, counted from 0. Turns need not alternate."""
        ...

    def legal_moves(self) -> Sequence[M]:
        """Return the moves that the seat to move may make, always in the same order.

        There must be at least one until the game is over, and none after. A move's ``str`` is
        what players type and saves store, so keep it ASCII and different from the others'.
        """
        ...

    def apply(self, move: M, rng: Rng, /) -> None:
        """Make a move, changing the state in place. Take any chance from ``rng``.

        You may assume that the move is legal, since `Session.play` checks it first.
        """
        ...

    def view(self, player: int, /) -> V_co:
        """Return everything that this seat may know, and nothing more, as a frozen value."""
        ...

    def outcome(self) -> Outcome | None:
        """Return how the game ended, or ``None`` while it goes on."""
        ...


class Game(Protocol[C, M, V_co]):
    """The protocol for a game: its name, its cards and how they are dealt.

    Write it as a frozen attrs class, whose fields are the game's options. It needs no base class.
    ``C`` is the type of its cards, ``M`` of its moves and ``V_co`` of its views.
    """

    @property
    def name(self) -> str:
        """The name by which commands and saves find the game, which is its entry point's too.

        Write ``name = "clock"`` with no annotation, or it would become an option.
        """
        ...

    @property
    def players(self) -> int:
        """How many seats there are."""
        ...

    def deck(self) -> Deck[C]:
        """Return a new, unshuffled deck of all the game's cards."""
        ...

    def deal(self, deck: Deck[C], rng: Rng, /) -> State[M, V_co]:
        """Return the starting position. The deck is already shuffled, so deal it as it lies."""
        ...


AnyGame: TypeAlias = Game[Any, Any, Any]
AnyState: TypeAlias = State[Any, Any]


def teams_of(game: AnyGame) -> tuple[tuple[int, ...], ...] | None:
    """Return the seats of each of a game's ``teams``, or ``None`` if it has none."""
    if (teams := optional_member(game, "teams")) is None:
        return None
    with suppress(TypeError):  # it is not a collection of collections of numbers
        sides = tuple([tuple(sorted(map(operator.index, team))) for team in teams])
        if all(sides) and sorted(chain(*sides)) == list(range(game.players)):
            return sides
    raise RulesError(
        f"the teams of {game.name} must hold each of its seats once, from 0 to {game.players - 1}, "
        f"as in ((0, 2), (1, 3)) for four players, not {quoted(teams, 80)}"
    )


def optional_member(thing: object, name: str) -> Any:
    """Return a member, or ``None`` if there is none. An error inside a property is not hidden."""
    return getattr(thing, name) if hasattr(type(thing), name) else getattr(thing, name, None)
