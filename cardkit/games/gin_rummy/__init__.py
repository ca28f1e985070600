"""Gin Rummy: make sets and runs, and knock when little else is left."""

from cardkit.games.gin_rummy._moves import Discard, Knock
from cardkit.games.gin_rummy._rules import GinRummy
from cardkit.games.gin_rummy._view import GinRummyView

__all__ = ["Discard", "GinRummy", "GinRummyView", "Knock"]
