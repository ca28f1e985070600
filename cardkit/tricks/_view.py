"""What a seat at a game of tricks sees."""

from functools import cached_property
from typing import Any

from cardkit import Scene
from cardkit.script import PLAYED, View
from cardkit.script._declarations import OUT, C
from cardkit.script._words import in_words
from cardkit.tricks._rules import LAST_HAND, LEADER, POINTS, TRICKS, TRUMPS, ranking_of
from cardkit.tricks._trick import Trick


class TrickView(View[C]):
    """A script's `~cardkit.script.View`, with this hand's tricks as `Trick` records.

    Each record knows the trumps, how the cards rank and who sits out, so ``trick.winner()`` needs
    no argument.
    """

    _unobserved = (LAST_HAND,)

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
        """The latest finished trick, even if it ended the previous hand."""
        return next(reversed(self._tricks[:-1] or self.last_hand), None)

    @property
    def last_hand(self) -> tuple[Trick[C, Any], ...]:
        """The tricks of the latest hand that was played out."""
        return self._in_tricks(*self[LAST_HAND])[:-1] if self[LAST_HAND] else ()

    @cached_property
    def _tricks(self) -> tuple[Trick[C, Any], ...]:
        facts, seats = dict(self._facts), range(len(self.totals))
        out = tuple([seat for seat in seats if (OUT, seat) in facts])
        leader = int(facts.get((LEADER, None), (self.dealer + 1) % len(seats)))
        return self._in_tricks(leader, facts.get((TRUMPS, None)), out, self.played)

    def _in_tricks(
        self, leader: int, trumps: Any, out: tuple[int, ...], played: tuple[C, ...]
    ) -> tuple[Trick[C, Any], ...]:
        """Return the tricks that some cards make. The last is unfinished, and may be empty."""
        ranking, tricks = ranking_of(self.game, trumps), list[Trick[C, Any]]()
        size = len(self.totals) - len(out) or 1
        for start in range(0, len(played) + 1, size):
            leader = tricks[-1].winner() if tricks else leader
            tricks.append(ranking.trick(leader, played[start : start + size], out))
        return tuple(tricks)

    def as_scene(self) -> Scene:
        """Return the table. A player who cannot follow suit is told so."""
        scene, trick = super().as_scene(), self.trick
        if self._asked and trick.cards and trick.led not in map(trick.suit_in_play, self.hand):
            scene.prompt(f"You have no {in_words(trick.led)}. {self._asked.prompt}")
        return scene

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
