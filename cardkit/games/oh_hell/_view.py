"""What a seat at Oh Hell sees."""

from cardkit import PlayingCard, Scene
from cardkit.games._words import counted
from cardkit.script import Fact
from cardkit.tricks import TRICKS, TrickView

BID, SIZE = Fact("bid {}", -1), Fact("Size", 0, shown=False)


class OhHellView(TrickView[PlayingCard]):
    """All that one seat at Oh Hell may know."""

    @property
    def bids(self) -> tuple[int | None, ...]:
        """Each seat's bid, or ``None`` until it is made."""
        return tuple(None if bid < 0 else bid for bid in self.of_each_seat(BID))

    @property
    def taken(self) -> tuple[int, ...]:
        """How many tricks each seat has taken in this hand."""
        return self.of_each_seat(TRICKS)

    def draw_facts(self, scene: Scene) -> None:
        """Write the facts, and how the bids compare with the tricks that there are to take."""
        super().draw_facts(scene)
        if bids := [bid for bid in self.bids if bid is not None]:
            scene.caption(f"The bids come to {sum(bids)}, for {counted(self[SIZE], 'trick')}.")
