"""Exact odds for a question about a deck, or for a small game; and estimates for any other."""

from cardkit.odds._answers import Chances, Estimates
from cardkit.odds._best_play import best_play
from cardkit.odds._chances import chances
from cardkit.odds._exact_odds import exact_odds
from cardkit.odds._hand import Hand
from cardkit.odds._results import BestPlay, ExactOdds
from cardkit.odds._sampling import MoveValues, measure, move_values
from cardkit.odds._shoe import Shoe

__all__ = [
    "BestPlay",
    "Chances",
    "Estimates",
    "ExactOdds",
    "Hand",
    "MoveValues",
    "Shoe",
    "best_play",
    "chances",
    "exact_odds",
    "measure",
    "move_values",
]
