"""What a seat at Hearts sees."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from cardkit import PlayingCard, Scene
from cardkit.games.hearts._cards import SEATS
from cardkit.tricks import Trick

if TYPE_CHECKING:
    from cardkit.games.hearts._rules import HeartsState


@attrs.frozen
class HeartsView:
    """All that one seat may know."""

    seat: int
    """Whose view this is."""
    hand: tuple[PlayingCard, ...]
    """Its cards."""
    is_passing: bool
    """Whether cards are still being chosen to pass."""
    passing: int
    """How many seats on this hand's passes go, which is 1 for left and 3 for right."""
    passed: tuple[PlayingCard, ...]
    """The cards that this seat has chosen to pass."""
    received: tuple[PlayingCard, ...]
    """The cards that it was passed."""
    trick: Trick
    """The trick being played."""
    tricks: tuple[Trick, ...]
    """This hand's finished tricks."""
    last_trick: Trick | None
    """The latest finished trick, even if it ended the hand before."""
    played: tuple[PlayingCard, ...]
    """Every card played in this hand."""
    points: tuple[int, ...]
    """What each seat has taken in this hand."""
    totals: tuple[int, ...]
    """Each seat's score from the hands that are over."""

    def as_scene(self) -> Scene:
        """Lay out each seat's card to the trick, from this seat's left, and then its hand."""
        scene, on_table = Scene(), dict(self.trick.plays())
        for place in SEATS:
            seat = (self.seat + place + 1) % len(SEATS)
            who = "You" if seat == self.seat else f"Seat {seat}"
            taken = f" +{self.points[seat]}" if self.points[seat] else ""
            label = f"{who}: {self.totals[seat]}{taken}".ljust(14)
            scene.stack(0, place, [on_table.get(seat)], label=label)
        if self.is_passing:
            where = ("left", "across", "right")[self.passing - 1]
            scene.fan(0, 4, self.passed, label=f"Pass 3 {where}")
        elif self.last_trick and (self.tricks or not self.hand):
            scene.fan(0, 4, self.last_trick.cards, label="Last trick")
        scene.fan(1, 0, self.hand, label="Your hand")
        return scene

    def __str__(self) -> str:
        return str(self.as_scene())


def view_for_seat(state: HeartsState, seat: int, /) -> HeartsView:
    """Return all that a seat may know."""
    passed, tricks = state.passed, state.tricks or state.last_hand
    return HeartsView(
        seat,
        state.hands[seat].face_down,
        state.is_passing,
        state.passing,
        passed[seat] if passed else state.chosen[seat].face_down,
        passed[seat - state.passing] if passed else (),
        state.trick,
        state.tricks,
        tricks[-1] if tricks else None,
        state.played.face_up,
        tuple(state.points),
        state.totals,
    )
