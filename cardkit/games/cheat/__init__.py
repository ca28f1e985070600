"""Cheat: get rid of your cards by saying what they are, truly or not."""

from cardkit.games.cheat._rules import Cheat
from cardkit.games.cheat._view import Challenge, CheatView

__all__ = ["Challenge", "Cheat", "CheatView"]
