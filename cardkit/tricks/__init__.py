"""Games of tricks: a script that plays them, the record of one trick, and a strong bot."""

from cardkit.tricks._expert import Expert
from cardkit.tricks._game import TrickGame
from cardkit.tricks._rules import POINTS, TAKEN, TRICKS, TRUMPS, Rule
from cardkit.tricks._trick import Trick, voids
from cardkit.tricks._view import TrickView

__all__ = [
    "POINTS",
    "TAKEN",
    "TRICKS",
    "TRUMPS",
    "Expert",
    "Rule",
    "Trick",
    "TrickGame",
    "TrickView",
    "voids",
]
