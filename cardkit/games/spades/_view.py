"""What a seat at Spades sees."""

from cardkit import PlayingCard, Scene
from cardkit.games._words import counted
from cardkit.script import Fact
from cardkit.tricks import TRICKS, TrickView

BID, BAGS = Fact("Bid", -1, shown=False), Fact("Bags", 0, lasts=True, shown=False)
BLIND = Fact("Blind", False, shown=False)


class SpadesView(TrickView[PlayingCard]):
    """All that one seat at Spades may know."""

    @property
    def bids(self) -> tuple[int | None, ...]:
        """Each seat's bid, which is 0 for nil, and ``None`` until it is made."""
        return tuple(None if (bid := self[BID, seat]) < 0 else bid for seat in range(4))

    @property
    def taken(self) -> tuple[int, ...]:
        """How many tricks each seat has taken in this hand."""
        return tuple(self[TRICKS, seat] for seat in range(4))

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each seat's side has from earlier hands, and has not yet paid for."""
        return tuple(self[BAGS, seat % 2] for seat in range(4))

    def needed(self, seat: int) -> int:
        """Return how many more tricks a seat's side needs for its bid. Below 0, it has extra."""
        bids, taken = self.bids, self.taken
        return sum((bids[each] or 0) - taken[each] for each in (seat, seat ^ 2) if bids[each])

    def draw_facts(self, scene: Scene) -> None:
        """Write each bid beside its player, and how each side stands under the table."""
        for seat, bid in enumerate(self.bids):
            if bid is not None:
                scene.note(seat, f"bid {'blind ' * self[BLIND, seat]}{bid or 'nil'}")
        super().draw_facts(scene)
        for seat in range(2):
            needs = f"need {counted(self.needed(seat), 'trick')}, and " * (self.needed(seat) > 0)
            bags = counted(self.bags[seat], "bag")
            who = "You and your partner" if self.seat in (seat, seat + 2) else "Your opponents"
            who = f"Seat {seat} and Seat {seat + 2}" if self.seat is None else who
            scene.caption(f"{who} {needs}have {bags}.")
