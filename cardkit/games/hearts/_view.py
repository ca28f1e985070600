"""What a seat at Hearts sees."""

from cardkit import PlayingCard
from cardkit.games.hearts._cards import PLACES
from cardkit.script import HAND, STOCK, Fact
from cardkit.tricks import POINTS, Trick, TrickView

PASSING = Fact("Passing", 0, shown=False)


class HeartsView(TrickView[PlayingCard]):
    """All that one seat at Hearts may know."""

    @property
    def passing(self) -> int:
        """How many seats to the left passed cards go. With four players, 3 is to the right."""
        return self[PASSING]

    @property
    def is_passing(self) -> bool:
        """Whether cards are still being chosen to pass."""
        return (
            bool(self.passing) and not self.is_over and all(e.kind != "move" for e in self.events)
        )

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
        got = (
            e for e in self.events if e.target == (HAND, self.seat) and e.source != (STOCK, None)
        )
        return tuple(
            sorted((card for event in got for card in event.cards), key=PLACES.__getitem__)
        )

    @property
    def points(self) -> tuple[int, ...]:
        """The points that each seat has taken in this hand."""
        return tuple(self[POINTS, seat] for seat in range(len(self.totals)))

    @property
    def target(self) -> int:
        """The total that ends the match."""
        return int(self.game.target)

    @property
    def just_ended(self) -> tuple[Trick, ...]:
        """The tricks of the hand that the last move ended. At any other time it is empty."""
        is_new = not any(event.kind in ("move", "choice") for event in self.events)
        return self.last_hand if is_new else ()
