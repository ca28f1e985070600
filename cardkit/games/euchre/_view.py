"""What a seat at Euchre sees."""

from functools import cached_property
from typing import Any

from cardkit import PlayingCard, Scene
from cardkit.games.euchre._cards import EuchreTrick
from cardkit.script import HAND, STOCK, Fact, Place
from cardkit.tricks import TRUMPS, TrickView

TURNED, PASSES = Fact[PlayingCard]("Turned", shown=False), Fact("Passes", 0, shown=False)
CALLED, LAST_CALLER = Fact("called {}", ""), Fact("Last caller", 0, lasts=True, shown=False)
DISCARD = Place("Discard", "owner", "away")


class EuchreView(TrickView[PlayingCard]):
    """All that one seat at Euchre may know. A seat's side is ``seat % 2``."""

    @property
    def turned(self) -> PlayingCard:
        """The card that was turned up for this hand, even if it has been taken or turned down."""
        return self[TURNED]

    @property
    def passes(self) -> int:
        """How many times a seat has passed in this hand. The fourth pass turns the card down."""
        return self[PASSES]

    @property
    def caller(self) -> int | None:
        """The seat that called trumps, or ``None`` during the bidding."""
        return (self.dealer + 1 + self.passes) % 4 if self[TRUMPS] else None

    @property
    def discard(self) -> tuple[PlayingCard, ...]:
        """The card that this seat discarded as dealer, if it did."""
        return self[DISCARD, self.dealer] if self.seat == self.dealer else ()

    @cached_property
    def trick(self) -> EuchreTrick:
        """The trick being played. It also holds the trumps, and any seat that sits out."""
        return _as_euchre(super().trick)

    @property
    def tricks(self) -> tuple[EuchreTrick, ...]:
        """This hand's finished tricks."""
        return tuple(map(_as_euchre, super().tricks))

    @property
    def last_trick(self) -> EuchreTrick | None:
        """The latest finished trick, even if it ended the previous hand."""
        return _as_euchre(trick) if (trick := super().last_trick) else None

    @property
    def points(self) -> tuple[int, ...]:
        """Each side's points."""
        return self.totals[:2]

    @property
    def target(self) -> int:
        """The points that win the match."""
        return int(self.game.target)

    @property
    def just_ended(self) -> tuple[int, tuple[EuchreTrick, ...]] | None:
        """The caller and the tricks of the hand that the last move ended, if it was played out."""
        is_new = self.is_over or (self.caller is None and not self.passes)
        tricks = self.last_hand if is_new and self.sheet and any(self.sheet[-1]) else ()
        return (self[LAST_CALLER], tuple(map(_as_euchre, tricks))) if tricks else None

    def draw_places(self, scene: Scene, *, without: tuple[Place, ...] = ()) -> None:
        """Draw the cards, with the turned one until the first lead, and mark this seat's trumps."""
        super().draw_places(scene, without=(*without, STOCK))
        if sum(len(self[HAND, seat]) for seat in range(4)) == 20:
            fate = "Dealer takes" if self[TRUMPS] else "Turned up"
            scene.stack(0, 0, [self.turned], label="Turned down" if self.passes >= 4 else fate)
        if self.events:  # which a moment lacks, so that only the card that wins a trick is marked
            scene.mark(c for c in self.hand if self.trick.suit_in_play(c) is self[TRUMPS])


def _as_euchre(trick: Any) -> EuchreTrick:
    sits_out = trick.out[0] if trick.out else None
    return EuchreTrick(trick.leader, trick.cards, trumps=trick.trumps, sits_out=sits_out)
