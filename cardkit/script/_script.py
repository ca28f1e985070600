"""The base class of a game that is written as a script."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from types import GenericAlias
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from cardkit._primitives.cards import Card, Rank, ace_high
from cardkit._primitives.deck import Deck
from cardkit._primitives.rng import Rng
from cardkit._protocol import Outcome, State
from cardkit.script._actions import moves_found_in_play
from cardkit.script._declarations import C, Move
from cardkit.script._kit import kit_of
from cardkit.script._player import Player
from cardkit.script._state import ScriptState
from cardkit.script._tabletop import Tabletop
from cardkit.script._view import View

if TYPE_CHECKING:
    import typing_extensions

    M = typing_extensions.TypeVar("M", default=Any)
    V = typing_extensions.TypeVar("V", default=View[Any])
else:
    M, V = TypeVar("M"), TypeVar("V")


class Script(Generic[C, M, V]):
    """A game whose rules are an ``async def``. It is an ordinary `~cardkit.Game`.

    Subclass it as a frozen attrs class, whose fields are the options. Give it a ``name``, a number
    of ``players`` and the method `play`. For cards of your own, subclass ``Script[YourCard]`` and
    write `deck` too.
    """

    hands: int = 0
    """If set, the game ends after this many hands. With no `target` either, it has one hand."""
    target: int = 0
    """If set, the game ends after the hand in which a total reaches this."""
    lowest_wins: ClassVar[bool] = False
    """Whether points are penalties."""
    aim: ClassVar[Literal["score", "lead", "win"]] = "score"
    """What bots play for: their ``"score"``, their ``"lead"`` over the others, or to ``"win"``."""
    view_class: ClassVar[type[View[Any]]] = View
    """A subclass of `View`, to give bots more or to draw the table in another way."""

    if not TYPE_CHECKING:  # so that the types with defaults can be left out
        __class_getitem__ = classmethod(GenericAlias)

    async def play(self, table: Tabletop[C], /) -> Player[C] | None:
        """Play one hand. All the cards start in the stock, shuffled.

        In a game with `turn`, this only sets the hand up. It may return the player who starts, who
        is otherwise the one on the dealer's left.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method: async def play")

    async def turn(self, table: Tabletop[C], me: Player[C], /) -> Player[C] | None:
        """Play one player's turn. Write this if a hand can go on for a long time.

        It is called for each player in turn, until it calls ``table.end_hand()`` or
        ``table.end()``. It may return the player who goes next. Only places, facts and scores last
        from one call to the next.
        """

    def deck(self) -> Deck[C]:
        """Return all the game's cards, which by default are the standard 52."""
        standard: Deck[Any] = Deck.standard()
        return standard

    def order(self, card: C, /) -> Any:
        """Return the key by which hands are sorted.

        By default, standard cards go by suit with aces high, and others keep the deck's order.
        """
        standard: Any = card
        is_standard = isinstance(card, Card) and isinstance(card.rank, Rank)
        return (0, str(standard.suit), ace_high(standard)) if is_standard else (1,)

    def move(self, word: str, card: C, /) -> Hashable:
        """Return the move that does this with one card. Its ``str`` is what players type."""
        return Move(word, card)

    def prospects(self, table: Tabletop[C], hand_is_over: bool, /) -> Sequence[float] | None:
        """Return each seat's payoff so far, if bots should think no further than this.

        It is asked after each turn and each hand. By default bots stop at the end of a hand,
        unless their `aim` is to win.
        """
        return self._payoffs([player.total for player in table.players]) if hand_is_over else None

    def deal(self, deck: Deck[C], rng: Rng, /) -> State[M, V]:
        """Start a game. A script has no need to override this."""
        state: Any = ScriptState.dealt(self, deck, rng)
        dealt: State[M, V] = state
        return dealt

    def all_possible_moves(self) -> Sequence[M]:
        """Return the moves of every question that comes up in some seeded random games.

        Only an environment needs them. Override this if a rare move is missed.
        """
        return moves_found_in_play(self)

    def is_over(self, totals: Sequence[int], hands_played: int, /) -> bool:
        """Say whether the game ends after a hand. By default that goes by `target` and `hands`."""
        if self.target and max(totals) >= self.target:
            return True
        return hands_played >= self.hands if self.hands else not self.target

    def _payoffs(self, totals: Sequence[int]) -> list[int] | None:
        merits = [-total for total in totals] if self.lowest_wins else list(totals)
        if self.aim != "lead":
            return merits if self.aim == "score" else None
        rivals = kit_of(self).rivals
        return [merit - max(map(merits.__getitem__, rivals[s])) for s, merit in enumerate(merits)]

    def _outcome(self, totals: Sequence[int], named: Sequence[int] | None) -> Outcome:
        """Return the result. If no winners are named and all the totals are level, it is a draw."""
        best = (min if self.lowest_wins else max)(totals)
        level = [seat for seat, total in enumerate(totals) if total == best]
        side_of = kit_of(self).side_of
        winners = [partner for seat in named or level for partner in side_of[seat]]
        is_drawn = not named and len(level) == len(totals) > 1
        if not named and (is_drawn or len(totals) == 1):  # a lone player wins only if named
            winners = []
        return Outcome(
            scores=totals, winners=winners, payoffs=self._payoffs(totals), drawn=is_drawn
        )
