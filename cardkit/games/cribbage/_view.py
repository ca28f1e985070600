"""What a seat at Cribbage sees, and its moves."""

import attrs

from cardkit import Group, PlayingCard, Scene
from cardkit.games.cribbage._counting import pips
from cardkit.script import HAND, STOCK, Fact, Place, View

CRIB = Place("Crib", "owner", "away")  # each player's part of it, which they remember
STARTER, IN_PLAY = Place("Starter", "everyone"), Place("Count", "everyone", "spread")
SHOW = Place("Show", "everyone", "hand")  # the hand or the crib that is being counted
COUNTED = Fact("Counted", (0, ""), shown=False)  # whose that is, and which
GO, LACKS = Fact("go", False), Fact("Lacks", 0, shown=False)


@attrs.frozen
class Play:
    """The move ``play 7H``: add a card to the count."""

    card: PlayingCard
    """The card to play."""

    def __str__(self) -> str:
        return f"play {self.card}"


Move = Group[PlayingCard] | Play  # a group is the two cards for the crib


class CribbageView(View[PlayingCard]):
    """All that one seat at Cribbage may know. Its ``hand`` is in order of rank."""

    @property
    def laid_away(self) -> tuple[PlayingCard, ...]:
        """The cards that this seat put in the crib."""
        return () if self.seat is None else self.chosen or self[CRIB, self.seat]

    @property
    def other_holds(self) -> int:
        """How many cards the other seat still holds."""
        return len(self[HAND, int(not self.seat)])

    @property
    def starter(self) -> PlayingCard | None:
        """The starter, once both seats have laid away."""
        return next(iter(self[STARTER]), None)

    @property
    def played(self) -> tuple[tuple[PlayingCard, ...], ...]:
        """The cards that each seat has played in this hand."""
        plays = [event for event in self.events if event.word == "play"]
        return tuple(tuple(e.cards[0] for e in plays if e.seat == seat) for seat in (0, 1))

    @property
    def in_play(self) -> tuple[PlayingCard, ...]:
        """The cards played since the count was last 0, in order."""
        return self[IN_PLAY]

    @property
    def count(self) -> int:
        """What the cards in play add up to."""
        return sum(map(pips, self.in_play))

    @property
    def said_go(self) -> int | None:
        """The seat that holds cards but has just been passed over, if there is one."""
        return next((seat for seat in (0, 1) if self[GO, seat]), None)

    @property
    def lacks(self) -> tuple[int, ...]:
        """For each seat, the count up to which it has shown that it holds no card, or else 0."""
        return self.of_each_seat(LACKS)

    @property
    def target(self) -> int:
        """The points that win the game."""
        return int(self.game.target)

    def draw(self, scene: Scene) -> None:
        """Lay out the play, or the cards that are being counted, and the pegs."""
        scene.stack(0, 0, self[STARTER], face_down=len(self[STOCK]), label="Starter")
        scene.scores(self.totals, hands=self.sheet, target=self.target, pegged=True)
        if self[SHOW]:
            seat, what = self[COUNTED]
            whose = "Your" if seat == self.seat else f"Seat {seat}'s"
            return scene.fan(0, 1, self[SHOW], label=f"{whose} {what}")
        scene.stack(0, 1, face_down=4 if self.starter else len(self.chosen), label="Crib")
        if self.starter:
            scene.fan(0, 2, self.in_play, label=f"Count: {self.count}")
        for seat in 0, 1:
            cards = self.hand if seat == self.seat else self[HAND, seat]
            scene.hand(seat, cards, face_down=cards.count(None))
        scene.note(self.dealer, "has the crib")
        return self.draw_facts(scene)
