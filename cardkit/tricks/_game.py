"""The base class of a game of tricks, which plays the tricks between the deal and the scoring."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from cardkit import ace_high
from cardkit.script import Must, Player, Script, Tabletop, View
from cardkit.script._declarations import C
from cardkit.script._mistakes import first_line, mistake
from cardkit.script._script import M
from cardkit.tricks._expert import Expert
from cardkit.tricks._rules import (
    LAST_HAND,
    LEADER,
    POINTS,
    SPENT,
    TAKEN,
    TRICKS,
    TRUMPS,
    Ranking,
    Rule,
    ranking_of,
)
from cardkit.tricks._trick import Trick
from cardkit.tricks._view import TrickView, counted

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

    def hints(self, view: V, /) -> Iterable[tuple[int, Callable[[C], float], float, float]]:
        """Tell the bot ``expert`` what the bidding suggests about the hands. By default, nothing.

        Each hint is a seat, a function that says about how many tricks a card is worth, and the
        least and the most that the seat's cards were probably worth when the tricks began.
        """
        return ()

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
        rules, first, played = list(ranking.rules), leader.seat, list[C]()
        for number in range(sizes[0]):
            leader = await self._play_trick(leader, ranking, rules, played, is_first=not number)
        out = tuple(player.seat for player in table.players if player.is_out)
        table[LAST_HAND] = first, ranking.trumps, out, tuple(played)
        self.score(table)

    async def _play_trick(
        self,
        leader: Player[C],
        ranking: Ranking,
        rules: list[Rule[C]],
        played: list[C],
        *,
        is_first: bool,
    ) -> Player[C]:
        """Play a trick, add it to ``played`` and return who takes it. Remove any rules it ends."""
        players, cards, table = [leader, *leader.others], list[C](), leader.table
        musts: list[Must[C]] = [r for r in rules if r.applies(is_lead=True, is_first=is_first)]
        has_more, best = type(self).musts is not TrickGame.musts, 0
        for at, player in enumerate(players):
            more: Iterable[Must[C]] = ()
            if has_more:
                out = tuple(each.seat for each in table.players if each.is_out)
                more = self.musts(ranking.trick(leader.seat, cards, out))
            prompt = "" if at else "Lead a card."
            cards.append(card := await player.play(*musts, *more, to=player.played, prompt=prompt))
            if not at:
                musts = [ranking.follow[ranking.suits[card]]]
                musts += [r for r in rules if r.applies(is_lead=False, is_first=is_first)]
            elif ranking.beats(card, cards[best]):
                best = at
        played += cards
        rules[:] = [rule for rule in rules if not (rule.until and any(map(rule.until, cards)))]
        taker, points = players[best], sum([ranking.points.get(card, 0) for card in cards])
        cost = f", with {counted(points, 'point')}" if points else ""
        taker.announce(f"take the trick{cost}", cards=[cards[best]])
        taker[TRICKS] += 1
        if points:
            taker[POINTS] += points
        spent = table[SPENT]
        for player, card in zip(players, cards, strict=True):
            player.played.move(to=taker[TAKEN] if card in ranking.points else spent, say="")
        return taker
