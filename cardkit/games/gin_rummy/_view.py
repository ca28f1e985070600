"""What a seat at Gin Rummy sees, and its moves."""

from collections.abc import Sequence
from functools import cached_property
from itertools import repeat

import attrs

from cardkit import PlayingCard, Scene
from cardkit.games.gin_rummy._melds import PLACES, Cards, Melded, deadwood_without, lay_down, melded
from cardkit.script import DISCARDS, HAND, STOCK, Fact, View

LEFT_IN_STOCK = 2  # a discard that leaves this many cards in the stock makes the hand void
MOST_TURNS = 100  # and so does this many turns, since taking discards could go on for ever
MOST_TO_KNOCK = Fact("A knock needs {} deadwood or less", 10)
KNOCKED = Fact("{}", "")  # "knocked" or "gin"


@attrs.frozen
class Discard:
    """The move ``discard 7H``: put a card on the discards, which ends the turn."""

    card: PlayingCard
    """The card to give up."""

    def __str__(self) -> str:
        return f"discard {self.card}"


@attrs.frozen
class Knock:
    """The move ``knock 7H``: discard a card and end the hand."""

    card: PlayingCard
    """The card to give up."""

    def __str__(self) -> str:
        return f"knock {self.card}"


Move = Discard | Knock | str  # the others are "take", "draw" and "pass"


class GinRummyView(View[PlayingCard]):
    """All that one seat at Gin Rummy may know. Its ``hand`` is in order of rank."""

    @property
    def newest(self) -> PlayingCard | None:
        """The card that this seat has just taken or drawn, until it discards."""
        return self.events[-1].cards[0] if self.hand[10:] else None

    @cached_property
    def seen(self) -> tuple[Cards, ...]:
        """For each seat, the cards that it took from the discards and still holds."""
        takes = {e.cards[0]: e.target for e in self.events if e.source == (DISCARDS, None)}
        held = [card for card in takes if card not in self.discards]
        return tuple(tuple(c for c in held if takes[c] == (HAND, seat)) for seat in (0, 1))

    @property
    def other_holds(self) -> int:
        """How many cards the other seat holds: 10, or 11 before it discards."""
        return len(self[HAND, int(not self.seat)])

    @property
    def discards(self) -> Cards:
        """The discards, with the top one last."""
        return self[DISCARDS]

    @property
    def in_stock(self) -> int:
        """How many cards are in the stock."""
        return len(self[STOCK])

    @property
    def passes(self) -> int:
        """How many seats passed the first discard."""
        return sum(event.move == "pass" for event in self.events)

    @property
    def turns(self) -> int:
        """How many turns of this hand are over."""
        return sum(event.word == "discard" for event in self.events)

    @property
    def target(self) -> int:
        """The points that win the match."""
        return int(self.game.target)

    @property
    def _has_next_turn(self) -> bool:
        """Whether this seat will have another turn before the hand is void."""
        return self.in_stock > LEFT_IN_STOCK + 1 and self.turns < MOST_TURNS - 2

    def draw_places(self, scene: Scene, **_: object) -> None:
        """Group this seat's hand by its melds or, after a knock, both hands."""
        name = "discard" if self.newest else "take"
        scene.stack(0, 0, face_down=self.in_stock, label="Stock", name="draw")
        scene.stack(0, 1, self.discards, label="Discards", name=name)
        for seat in 0, 1:
            if any(self.of_each_seat(KNOCKED)):
                knocker = int(not self[KNOCKED, 0])
                ours, theirs = lay_down(self[HAND, knocker], self[HAND, 1 - knocker])
                hand, added = (ours, theirs.laid_off) if seat == knocker else (theirs, ())
                _draw_hand(scene, seat, hand, added)
            elif seat == self.seat:
                _draw_hand(scene, seat, melded(self.hand))
            else:
                seen = self.seen[seat]
                scene.hand(seat, seen, face_down=len(self[HAND, seat]) - len(seen))
        for card, deadwood in deadwood_without(self.hand).items():
            if self.newest and not deadwood:
                scene.call_move(Knock(card), f"Gin with {card}")


def _draw_hand(scene: Scene, seat: int, hand: Melded, laid_off: Sequence[Cards] = ()) -> None:
    """Draw each meld, with any cards that were laid off on it, and then the deadwood."""
    for meld, added in zip(hand.melds, laid_off or repeat(()), strict=False):
        label = ("Set" if meld[0].rank is meld[1].rank else "Run") + " + lay-off" * bool(added)
        scene.hand(seat, sorted([*meld, *added], key=PLACES.__getitem__), label=label)
        scene.mark(added)
    if hand.unmatched:
        scene.hand(seat, hand.unmatched, label=f"Deadwood {hand.deadwood}")
