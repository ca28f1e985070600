"""What a seat at a game of tricks sees."""

from functools import cached_property
from typing import Any

from cardkit import Scene
from cardkit.script import PLAYED, View
from cardkit.script._declarations import OUT, C
from cardkit.tricks._rules import LEADER, POINTS, TRICKS, TRUMPS, ranking_of
from cardkit.tricks._trick import Trick


class TrickView(View[C]):
    """A script's `~cardkit.script.View`, with this hand's tricks as `Trick` records.

    Each record knows the trumps, how the cards rank and who sits out, so ``trick.winner()`` needs
    no argument.
    """

    @cached_property
    def played(self) -> tuple[C, ...]:
        """Every card that has been played to a trick in this hand, in order."""
        cards: list[C] = []
        for event in reversed(self.events):
            if event.kind == "move" and event.target == (PLAYED, event.seat):
                cards += event.cards
            elif event.kind == "fact" and event.value[0] == LEADER:
                return tuple(reversed(cards))
        return ()

    @property
    def trick(self) -> Trick[C, Any]:
        """The trick being played. Until the tricks begin, it is empty."""
        return self._tricks[-1]

    @property
    def tricks(self) -> tuple[Trick[C, Any], ...]:
        """This hand's finished tricks."""
        return self._tricks[:-1]

    @property
    def last_trick(self) -> Trick[C, Any] | None:
        """This hand's latest finished trick."""
        return self._tricks[-2] if self._tricks[1:] else None

    @cached_property
    def _tricks(self) -> tuple[Trick[C, Any], ...]:
        facts, seats = dict(self._facts), range(len(self.totals))
        ranking = ranking_of(self.game, facts.get((TRUMPS, None)))
        out = tuple([seat for seat in seats if (OUT, seat) in facts])
        leader = int(facts.get((LEADER, None), (self.dealer + 1) % len(seats)))
        size, tricks = len(seats) - len(out) or 1, list[Trick[C, Any]]()
        for start in range(0, len(self.played) + 1, size):
            leader = tricks[-1].winner() if tricks else leader
            tricks.append(ranking.trick(leader, self.played[start : start + size], out))
        return tuple(tricks)

    def draw_facts(self, scene: Scene) -> None:
        """Write the facts, and then each player's tricks or, if cards have points, those."""
        super().draw_facts(scene)
        has_points = ranking_of(self.game, self[TRUMPS]).points
        for seat in range(len(self.totals)):
            if count := self[POINTS if has_points else TRICKS, seat]:
                scene.note(seat, counted(count, "point" if has_points else "trick"))


def counted(count: int, noun: str) -> str:
    """Return words such as "1 trick" or "2 tricks"."""
    return f"{count} {noun}{'s' * (count != 1)}"
