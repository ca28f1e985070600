"""Hearts: take no hearts and not the queen of spades, or else take them all."""

from cardkit.games.hearts._cards import Pass, Play
from cardkit.games.hearts._rules import Hearts
from cardkit.games.hearts._view import HeartsView

__all__ = ["Hearts", "HeartsView", "Pass", "Play"]
