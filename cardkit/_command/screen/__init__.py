"""Standard output as a card table: redrawn in place where it can be, and scrolling elsewhere."""

from typing import Any

from cardkit import Table
from cardkit._command.screen.in_place import InPlaceScreen
from cardkit._command.screen.scrolling import Screen, has_own_scene

__all__ = ["Screen", "screen_for"]


def screen_for(table: Table[Any, Any, Any], *, will_ask: bool) -> Screen:
    """Return the best screen for that table. Only one that waits for answers is redrawn."""
    game = table.session.game
    screen = Screen(game)
    screen.waits = will_ask and screen.is_interactive
    if screen.waits and screen.window and screen.draws_cards and has_own_scene(table.seat(0)):
        return InPlaceScreen(game, screen.window)
    return screen
