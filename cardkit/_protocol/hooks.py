"""Every optional member of a game, a state or a view, as a protocol for type checkers."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

from cardkit._primitives.deck import Deck
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import Rng
from cardkit._protocol.game import M, M_co, M_contra, State, V_co

if TYPE_CHECKING:
    from cardkit._bots.turn import Bot
    from cardkit._drawing.scene import Scene
    from cardkit.fast import Kernel

C_contra = TypeVar("C_contra", contravariant=True)
V_contra = TypeVar("V_contra", contravariant=True)


class HasRulesVersion(Protocol):
    """A game that numbers the versions of its rules, so that old saves are not misread."""

    @property
    def rules_version(self) -> int:
        """The version of the rules, which is 1 by default.

        Increase it when the rules change. A save from any other version is refused.
        """
        ...


class HasTitle(Protocol):
    """A game whose title cannot be made from its name."""

    @property
    def proper_title(self) -> str:
        """What players call the game, such as ``"Baker's Game"``.

        The default is made from the name, so ``forty-thieves`` is "Forty Thieves". A subclass
        with a name of its own does not inherit the title.
        """
        ...


class HasPatience(Protocol):
    """A game that says whether it is a patience: a puzzle for one, which is won or lost."""

    @property
    def counts_as_patience(self) -> bool:
        """``True`` if a table should offer the solver's help. The default is ``False``."""
        ...


class HasPublicMoves(Protocol):
    """A game in which every seat may be told every move."""

    @property
    def public_moves(self) -> bool:
        """``True`` if no move gives away a secret, so that each is announced by its own text."""
        ...


class HasBots(Protocol[M, V_contra]):
    """A game with bots of its own."""

    @property
    def bots(self) -> Mapping[str, Bot[M, V_contra]]:
        """Maps each name, as used in ``bots=`` and ``--seat``, to its bot."""
        ...


class HasUsualBot(Protocol):
    """A game with a quick bot that plays sensibly."""

    @property
    def usual_bot(self) -> str:
        """The name of the bot that plays opponents, gives hints and finishes a search's games.

        The default is ``random``.
        """
        ...


class HasTeams(Protocol):
    """A game that is played in partnerships."""

    @property
    def teams(self) -> Sequence[Collection[int]]:
        """The seats of each side, such as ``((0, 2), (1, 3))``. Every seat must be in one."""
        ...


class HasKnowledge(Protocol):
    """A state in which a seat can work out that certain cards are not in a hidden pile."""

    def ruled_out_for_seat(
        self, seat: int, /
    ) -> Iterable[tuple[Pile[Any] | Deck[Any], Iterable[Any]]]:
        """Yield ``(pile, cards)`` for each pile or deck that the seat knows to lack those cards.

        For example, a player who failed to follow suit holds none of that suit. Bots respect this
        when they guess at the hidden cards.
        """
        ...


class HasSecrets(Protocol):
    """A state with a secret that is not a hidden card, such as a sealed bid."""

    def redealt_for_seat(self, seat: int, rng: Rng, /) -> None:
        """Replace each secret that the seat does not know with a random guess.

        This is called on a copy of the state, just after the cards that the seat cannot see have
        been shuffled among their places. It keeps a bot that thinks ahead from cheating.
        """
        ...


class HasHands(Protocol):
    """A state of a match of several hands. Bots then think ahead only to the end of a hand."""

    def payoffs_between_hands(self) -> Sequence[float] | None:
        """Return each seat's payoff so far if the last move ended a hand, or else ``None``."""
        ...


class HasEarlyMoves(Protocol[M_co]):
    """A state in which several seats choose at the same time, as with sealed bids."""

    def early_moves_for_seat(self, seat: int, /) -> Sequence[M_co]:
        """Return the moves that this seat may choose now, without waiting for its turn.

        A table keeps the choice secret, and makes it when the seat's turn comes. The seat to move
        is asked too. The moves must depend only on what the seat may know.
        """
        ...


class HasAnnouncements(Protocol[M_contra]):
    """A state that tells each seat about a move in its own words, leaving out any secret."""

    def announcement_for_seat(self, move: M_contra, mover: int, seat: int | None, /) -> str:
        """Return what ``seat`` is told about the move that ``mover`` has just made.

        It is called after the move is applied. A ``seat`` of ``None`` is an onlooker.
        """
        ...


class HasRefusals(Protocol):
    """A state that can say why a move is not legal."""

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        """Return why the words that a player typed are not a legal move, or ``None`` if unsure.

        There is at least one word. Cards are spelt as their ``str``, and other words are in lower
        case: "10h to Cell" arrives as ``["TH", "to", "cell"]``.
        """
        ...


class HasAllMoves(Protocol[M_co]):
    """A game that lists all its moves in advance. An environment numbers them as its actions."""

    def all_possible_moves(self) -> Sequence[M_co]:
        """Return every move that can ever be legal, once each, in an order that will not change."""
        ...


class HasBoards(Protocol[M, V_co]):
    """A game that can start from a board, which is any position written as text.

    Its state should have `~HasBoardText.as_board` too.
    """

    def state_from_board(self, text: str, /) -> State[M, V_co]:
        """Return the position that a board describes, or raise `cardkit.BoardError`."""
        ...


class HasBoardText(Protocol):
    """A state that can be written as a board."""

    def as_board(self) -> str:
        """Return text that the game reads back as this same position."""
        ...


class HasScene(Protocol):
    """A view that can be drawn."""

    def as_scene(self) -> Scene:
        """Return a `cardkit.Scene` that says where each pile lies on the table."""
        ...


class HasKernel(Protocol[C_contra]):
    """A game with a kernel: compiled code that simulates it quickly for certain named bots."""

    def kernel(self, bots: tuple[str, ...], /) -> Kernel[C_contra] | None:
        """Return a kernel that plays as these bots would, or ``None`` if there is none.

        ``bots`` has the name of each seat's bot.
        """
        ...


class HasKernelForBots(Protocol[C_contra]):
    """A game whose kernel needs data from the bots themselves, such as a strategy chart."""

    def kernel_for_bots(self, bots: tuple[Bot[Any, Any], ...], /) -> Kernel[C_contra] | None:
        """Return a kernel that plays as these bots would, or ``None`` if there is none.

        ``bots`` has each seat's bot itself.
        """
        ...


class HasKey(Protocol):
    """A state that tells the solver which positions are the same, so that it searches each once."""

    def key(self) -> Hashable:
        """Return a small key for the solver's transposition table.

        Two positions of one deal may share a key only if both can be won, or neither can.
        """
        ...


class HasUndo(Protocol[M_contra]):
    """A state that can take back a move, which saves the solver from copying it."""

    def undo(self, move: M_contra, /) -> None:
        """Restore the state to exactly what it was before ``move``, the last one applied."""
        ...


class HasPromisingMoves(Protocol[M_co]):
    """A state that tells the solver which moves to try, and in what order."""

    def promising_moves(self) -> Sequence[M_co]:
        """Return the legal moves that are worth trying, best first.

        The solver tries no others, so if the position can be won, a win must start with one.
        """
        ...


class HasDominance(Protocol):
    """A state that tells the solver when one position is at least as good as another."""

    def dominance(self) -> tuple[Hashable, int]:
        """Return ``(group, merit)``. Within a group, a higher merit is at least as good.

        So once a position is proved lost, the solver skips those of its group that have an equal
        or lower merit.
        """
        ...


class HasDeadEnds(Protocol):
    """A state that can sometimes tell the solver that it is lost before the moves run out."""

    def is_dead_end(self) -> bool:
        """Return ``True`` only if no win is possible from here. ``False`` is always safe."""
        ...


class HasDistance(Protocol):
    """A state that estimates how far it is from a win. The solver then uses best-first search."""

    def distance_to_win(self) -> float:
        """Return roughly how many moves a win needs. A poor guess costs only time."""
        ...


class HasStandIn(Protocol):
    """A state that gives the solver a lighter object to search."""

    def stand_in(self) -> Any:
        """Return an object whose ``legal_moves``, ``apply`` and ``outcome`` match this state's.

        The solver looks for the other search hooks on that object. Return ``self`` for a position
        that it cannot represent.
        """
        ...


class SlicedSearch(Protocol[M_co]):
    """A search for a win that runs in short steps, so that it can show progress and be stopped."""

    @property
    def positions(self) -> int:
        """How many different positions the search has reached so far."""
        ...

    def advance(self) -> Literal["solvable", "unsolvable", "unknown"] | None:
        """Search a little further, and return the verdict, or ``None`` if there is none yet.

        ``"unknown"`` means that the search has reached its limit on positions.
        """
        ...

    def moves(self) -> Sequence[M_co]:
        """Return the winning moves, in order. It is called only after ``"solvable"``."""
        ...


class HasCompiledSearch(Protocol[M_co]):
    """A state that brings its own compiled search, in place of the solver's general one.

    It is used only if Numba is installed. It should release the GIL, so that threads can solve
    several deals at once. Every win that it finds is replayed under the state's own rules.

    This search and the state's stand-in may both ignore a rule that only limits how long play goes
    on. If such a rule cuts short a line that wins on the stand-in, the verdict is unknown. Any
    other illegal line raises `cardkit.RulesError`.
    """

    def compiled_search(self, max_positions: int, /) -> SlicedSearch[M_co] | None:
        """Return a search from this position, or ``None`` to let the general solver take it."""
        ...


SEARCH_HOOKS = (
    HasKey,
    HasUndo,
    HasPromisingMoves,
    HasDominance,
    HasDeadEnds,
    HasStandIn,
    HasDistance,
)
# These restate the rules, so each counts only on the class that names it.
FAST_PATHS = (HasKernel, HasKernelForBots, HasCompiledSearch, *SEARCH_HOOKS)
