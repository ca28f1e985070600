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
        bids = (0 if self[BLIND, seat] else self[BID, seat] for seat in range(4))
        return tuple(None if bid < 0 else bid for bid in bids)

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each seat's side has from earlier hands, and has not yet paid for."""
        return self.of_each_seat(BAGS)[:2] * 2

    def needed(self, seat: int) -> int:
        """Return how many more tricks a seat's side needs for its bid. Below 0, it has extra."""
        bids, taken = self.bids, self.of_each_seat(TRICKS)
        return sum((bids[each] or 0) - taken[each] for each in (seat, seat ^ 2) if bids[each])

    def draw_facts(self, scene: Scene) -> None:
        """Write each bid beside its player, and how each side stands under the table."""
        for seat, bid in enumerate(self.bids):
            if bid is not None:
                scene.note(seat, f"bid {'blind ' * self[BLIND, seat]}{bid or 'nil'}")
        super().draw_facts(scene)
        for seat in range(2):
            who = "Your side" if self.seat in (seat, seat + 2) else f"Seat {seat}'s side"
            needs = f"{counted(n, 'trick')} to go, " if (n := self.needed(seat)) > 0 else ""
            scene.caption(f"{who}: {needs}{counted(self.bags[seat], 'bag')}.")
