"""Write a game as its rule sheet reads: as an ``async def`` that asks the players questions."""

from cardkit.script._cards import Cards
from cardkit.script._declarations import DISCARDS, HAND, OUT, PLAYED, STOCK, Fact, Move, Must, Place
from cardkit.script._events import Event
from cardkit.script._player import Player, Side
from cardkit.script._questions import Question
from cardkit.script._script import Script
from cardkit.script._tabletop import Tabletop
from cardkit.script._view import View

__all__ = [
    "DISCARDS",
    "HAND",
    "OUT",
    "PLAYED",
    "STOCK",
    "Cards",
    "Event",
    "Fact",
    "Move",
    "Must",
    "Place",
    "Player",
    "Question",
    "Script",
    "Side",
    "Tabletop",
    "View",
]
