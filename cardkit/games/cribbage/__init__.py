"""Cribbage: make fifteens, pairs and runs, and be first to peg out."""

from cardkit.games.cribbage._counting import count_hand
from cardkit.games.cribbage._rules import Cribbage
from cardkit.games.cribbage._view import CribbageView, Play

__all__ = ["Cribbage", "CribbageView", "Play", "count_hand"]
