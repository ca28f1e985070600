"""Gin Rummy: make sets and runs, and knock when little else is left."""

from cardkit.games.gin_rummy._melds import least_deadwood
from cardkit.games.gin_rummy._rules import GinRummy
from cardkit.games.gin_rummy._view import Discard, GinRummyView, Knock

__all__ = ["Discard", "GinRummy", "GinRummyView", "Knock", "least_deadwood"]
