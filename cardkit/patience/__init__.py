"""Klondike, FreeCell and their family: describe a patience, and it is a whole game."""

from cardkit.patience._game import Patience
from cardkit.patience._moves import Move
from cardkit.patience._rules import Rules
from cardkit.patience._state import PatienceState
from cardkit.patience._view import PatienceView

__all__ = ["Move", "Patience", "PatienceState", "PatienceView", "Rules"]
