"""A player at a script's table, and a side of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from cardkit._primitives.error_text import quoted
from cardkit.script._asking import Asked
from cardkit.script._cards import Cards
from cardkit.script._declarations import HAND, OUT, PLAYED, STOCK, C, Fact
from cardkit.script._events import Event
from cardkit.script._mistakes import mistake

if TYPE_CHECKING:
    from cardkit.script._round import Round
    from cardkit.script._tabletop import Tabletop


class Player(Asked[C]):
    """One player. In any text, ``f"{player}"`` becomes their name, or "you"."""

    def __init__(self, round_: Round, table: Tabletop[C], seat: int) -> None:
        hand = round_.place(HAND, seat)
        vars(self).update(_round=round_, _owner=seat, table=table, seat=seat, hand=hand)

    seat: int
    """The player's seat, counted from 0."""
    hand: Cards[C]
    """The cards that only this player sees."""
    table: Tabletop[C]
    """The table that the player sits at."""

    @cached_property
    def played(self) -> Cards[C]:
        """The face-up cards in front of this player."""
        return self._round.place(PLAYED, self.seat)

    @property
    def total(self) -> int:
        """The player's score so far, which partners share."""
        return self._round.totals[self.seat]

    @property
    def side(self) -> Side[C]:
        """The player and any partners."""
        return Side(map(self.table.players.__getitem__, self._round.kit.side_of[self.seat]))

    @property
    def others(self) -> list[Player[C]]:
        """The other players who are still in the hand, starting from this one's left."""
        players, seat, facts = self.table.players, self.seat, self._round.facts
        return [p for p in players[seat + 1 :] + players[:seat] if (OUT, p.seat) not in facts]

    @property
    def left(self) -> Player[C]:
        """The next player who is still in the hand. If there is none, it is this one."""
        following = self.table.players[self.seat + 1 - self._round.kit.seats]
        is_out = (OUT, following.seat) in self._round.facts
        return (self.others or [self])[0] if is_out else following

    @property
    def is_out(self) -> bool:
        """Whether the player has dropped out of this hand."""
        return (OUT, self.seat) in self._round.facts

    def drop_out(self, note: str = "out") -> None:
        """Take no more turns in this hand. The note goes beside the player's name."""
        self[OUT] = note

    def draw(self, count: int = 1, *, source: Cards[C] | None = None) -> Sequence[C]:
        """Take cards from the stock or another place, or as many as it has, and return them."""
        source = self._round.place(STOCK, None) if source is None else source
        return source.move(min(max(count, 0), len(source)), to=self.hand)

    def score(
        self,
        points: int,
        reason: str = "",
        *,
        cards: Iterable[C] = (),
        parts: Iterable[tuple[str, Iterable[C]]] = (),
        say: str | Callable[[int], str] | None = None,
        wait: bool = False,
    ) -> None:
        """Add to the score of this player and any partners, and show the cards that made it.

        Players hear "Ada scores 2 for a pair", where the reason is ``"a pair"``. ``say`` replaces
        what follows the name, and may be a function of the points. ``wait`` is as for `announce`.
        Each of the ``parts`` is some words and their cards. They are lit in turn before the score,
        and are left out of the log.
        """
        if not isinstance(points, int):
            raise mistake(f"points are a whole number, unlike {quoted(points)}")
        round_, seat = self._round, self.seat
        if is_watched := round_.step():
            for words, lit in parts:
                round_.record(Event("part", cards=(*lit,), text=words))
                round_.pause()
        for partner in round_.kit.side_of[seat]:
            round_.totals[partner] += points
        if is_watched:
            say = say(points) if callable(say) else say
            event = Event("score", seat, cards=(*cards,), word=reason, text=say, value=+points)
            round_.record(event)
            round_.pause(wait=wait)

    def __index__(self) -> int:
        return self.seat

    def __repr__(self) -> str:
        return f"Seat {self.seat}"


class Side(tuple[Player[C], ...]):
    """The players who score together."""

    __slots__ = ()

    @property
    def total(self) -> int:
        """The side's score so far."""
        return self[0].total

    def sum(self, fact: Fact[int]) -> int:
        """Add up a fact over the side's players."""
        return sum(player[fact] for player in self)

    def score(self, points: int, reason: str = "", *, cards: Iterable[C] = ()) -> None:
        """Add to the side's score, as `Player.score` does."""
        self[0].score(points, reason, cards=cards)
