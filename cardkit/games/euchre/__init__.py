"""Euchre: choose trumps, and take three tricks of five with your partner."""

from cardkit.games.euchre._cards import Call, Discard, EuchreTrick, Play
from cardkit.games.euchre._rules import Euchre
from cardkit.games.euchre._view import EuchreView

__all__ = ["Call", "Discard", "Euchre", "EuchreTrick", "EuchreView", "Play"]
