"""What a seat at Hearts sees."""

from cardkit import PlayingCard, Scene
from cardkit.games.hearts._cards import PLACES
from cardkit.script import HAND, PLAYED, STOCK, Fact, Place
from cardkit.tricks import POINTS, TAKEN, Trick, TrickView

PASSING = Fact("Passing", 0, shown=False)
_DEAL = STOCK, None


class HeartsView(TrickView[PlayingCard]):
    """All that one seat at Hearts may know."""

    @property
    def passing(self) -> int:
        """How many seats to the left passed cards go. With four players, 3 is to the right."""
        return self[PASSING]

    @property
    def is_passing(self) -> bool:
        """Whether cards are still being chosen to pass."""
        return bool(self.passing and self.events) and all(e.kind != "move" for e in self.events)

    @property
    def put_aside(self) -> int:
        """How many cards all the seats have chosen to pass. It is 0 after the passing."""
        return sum(event.kind == "choice" for event in self.events) * self.is_passing

    @property
    def passed(self) -> tuple[PlayingCard, ...]:
        """The cards that this seat has chosen to pass."""
        return tuple(e.move.card for e in self.events if e.kind == "choice" and e.seat == self.seat)

    @property
    def received(self) -> tuple[PlayingCard, ...]:
        """The cards that were passed to this seat, sorted."""
        got = (e.cards for e in self.events if e.target == (HAND, self.seat) and e.source != _DEAL)
        return tuple(sorted(sum(got, ()), key=PLACES.__getitem__))

    @property
    def points(self) -> tuple[int, ...]:
        """The points that each seat has taken in this hand."""
        return self.of_each_seat(POINTS)

    @property
    def target(self) -> int:
        """The total that ends the match."""
        return int(self.game.target)

    @property
    def just_ended(self) -> tuple[Trick, ...]:
        """The tricks of the hand that the last move ended. At any other time it is empty."""
        return () if any(e.kind in ("move", "choice") for e in self.events) else self.last_hand

    def draw_places(self, scene: Scene, *, without: tuple[Place, ...] = ()) -> None:
        """Draw the cards in play or, once they are all played, those that each seat took."""
        seats = range(len(self.totals))
        if any(self[HAND, seat] or self[PLAYED, seat] for seat in seats):
            super().draw_places(scene, without=without)
            return
        for seat in seats:
            taken = sorted(self[TAKEN, seat], key=PLACES.__getitem__)
            scene.hand(seat, taken, label="Took" if taken else "")
