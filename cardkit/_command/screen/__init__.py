"""Standard output as a card table: redrawn in place where it can be, and scrolling elsewhere."""

from collections.abc import Sequence

from cardkit._command.screen.in_place import InPlaceScreen
from cardkit._command.screen.scrolling import Screen
from cardkit._play.views import scene_of
from cardkit._protocol import AnyGame

__all__ = ["Screen", "screen_for", "seat_names"]


def screen_for(game: AnyGame, view: object, *, will_ask: bool) -> Screen:
    """Return the best screen for a game whose views are like this one."""
    screen = Screen(game)
    is_redrawn = will_ask and screen.is_interactive and screen.draws_cards and scene_of(view)
    return InPlaceScreen(game) if is_redrawn else screen


def seat_names(seats: Sequence[str]) -> list[str]:
    """Name each seat with whoever is in it, where that is known."""
    return [f"Seat {seat} ({who})" if who else f"Seat {seat}" for seat, who in enumerate(seats)]
