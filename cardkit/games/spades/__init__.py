"""Spades: bid the tricks that you and your partner will take, with spades as trumps."""

from cardkit.games.spades._rules import Spades
from cardkit.games.spades._view import SpadesView

__all__ = ["Spades", "SpadesView"]
