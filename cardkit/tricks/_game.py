"""The base class of a game of tricks, which plays the tricks between the deal and the scoring."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from cardkit import ace_high
from cardkit.script import Must, Player, Script, Tabletop, View
from cardkit.script._declarations import C
from cardkit.script._mistakes import first_line, mistake
from cardkit.script._script import M
from cardkit.tricks._expert import Expert
from cardkit.tricks._playing import Tricks
from cardkit.tricks._rules import LAST_HAND, LEADER, TRUMPS, Rule, ranking_of
from cardkit.tricks._trick import Trick
from cardkit.tricks._view import TrickView

if TYPE_CHECKING:
    import typing_extensions

    V = typing_extensions.TypeVar("V", default=TrickView[Any])
else:
    V = TypeVar("V")


class TrickGame(Script[C, M, V]):
    """A script in which each hand is set up, played out in tricks, and scored.

    Write `set_up` and `score` in place of ``play``. Players follow suit if they can. The highest
    trump takes a trick, or else the highest card of the suit led, and its player leads to the next.
    Of equal cards, the first wins. A player who has dropped out plays no cards.
    """

    view_class: ClassVar[type[View[Any]]] = TrickView
    bots: ClassVar[Mapping[str, Any]] = MappingProxyType({"expert": Expert()})

    async def set_up(self, table: Tabletop[C], /) -> Player[C] | None:
        """Deal, and do all else that comes before the tricks, such as bidding and setting `TRUMPS`.

        It may return the player who leads, who is otherwise the one on the dealer's left.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method: async def set_up")

    def score(self, table: Tabletop[C], /) -> None:
        """Score a finished hand, from the facts and each player's `TRICKS`, `POINTS` or `TAKEN`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method: def score")

    def rules(self, trumps: Any, /) -> Iterable[Rule[C]]:
        """Return the rules of play that come after following suit, most important first."""
        return ()

    def musts(self, trick: Trick[C, Any], /) -> Iterable[Must[C]]:
        """Return any further rules that depend on the trick so far, such as having to beat it."""
        return ()

    def points(self, card: C, /) -> int:
        """Return what a card adds to the `POINTS` of the player who takes it. By default, 0."""
        return 0

    def suit_in_play(self, card: C, trumps: Any, /) -> Any:
        """Return the suit that a card counts as. By default, that is its own suit."""
        return card.suit  # type: ignore[attr-defined]

    def rank_in_play(self, card: C, trumps: Any, /) -> int:
        """Return a number that is larger for a better card of a suit. By default aces are high."""
        return ace_high(card)  # type: ignore[arg-type]

    @property
    def _has_plain_tricks(self) -> bool:
        """Whether the tricks go by nothing but the rules that the expert can read."""
        kind, own = type(self), ("play", "turn", "deal", "musts")
        is_plain = all(getattr(kind, name) is getattr(TrickGame, name) for name in own)
        return is_plain and issubclass(self.view_class, TrickView)

    async def play(self, table: Tabletop[C], /) -> None:
        """Play one hand. A game of tricks has no need to override this."""
        leader = await self.set_up(table) or table.dealer.left
        sizes = [len(player.hand) for player in table.playing]
        if len(set(sizes)) != 1 or leader.is_out:
            problem = "the leader has dropped out" if leader.is_out else f"the hands hold {sizes}"
            needs = "tricks need a leader who is playing, and hands of one size"
            raise mistake(f"{needs}, but {problem}", first_line(self.set_up))
        table[LEADER], ranking = leader, ranking_of(self, table[TRUMPS])
        more = None if type(self).musts is TrickGame.musts else self.musts
        await (tricks := Tricks(leader, ranking, more)).play()
        if not table._round.is_unwatched:  # only views read this
            table[LAST_HAND] = leader.seat, ranking.trumps, tricks.out, tuple(tricks.played)
        self.score(table)
