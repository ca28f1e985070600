"""Write a card game's rules once; get play, simulation, bots, undo, saves, checks and solving."""

import sys as _sys
from functools import cache as _cache
from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from cardkit._notation.card_text import parse_card, parse_cards
from cardkit._notation.ms_deals import ms_deal
from cardkit._primitives.cards import Card, Joker, PlayingCard, Rank, Suit, ace_high
from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import (
    ArgumentError,
    BoardError,
    BotError,
    CardkitError,
    CardNotFoundError,
    CardTextError,
    DamagedSaveError,
    EditedSaveError,
    HistoryError,
    IllegalMoveError,
    MissingGameError,
    NewerSaveError,
    NoSampleError,
    NotEnoughCardsError,
    OptionError,
    PileFullError,
    PluginError,
    RulesChangedError,
    RulesError,
    SaveError,
    SaveFileError,
    UnknownGameError,
    UnsupportedGameError,
    WorkerError,
    WrongDeckError,
)
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import NumpyRng, Rng, SeededRng
from cardkit._protocol import Game, OpaqueCard, OpaqueMove, Outcome, State

# These load on first use, which keeps ``import cardkit`` and short scripts quick.
if TYPE_CHECKING:
    from cardkit._bots.monte_carlo import MonteCarlo
    from cardkit._bots.search import Search
    from cardkit._bots.turn import Bot, Turn
    from cardkit._drawing.scene import Scene
    from cardkit._drawing.scene_parts import SceneData, TitledCard
    from cardkit._measure.compare import compare
    from cardkit._measure.comparison import Comparison
    from cardkit._measure.intervals import Estimate
    from cardkit._measure.means import Mean
    from cardkit._measure.simulate import outcomes, simulate
    from cardkit._measure.simulation import Simulation
    from cardkit._measure.winnability import Winnability, winnability
    from cardkit._notation.boards import Board
    from cardkit._notation.deck_lists import parse_deck_list
    from cardkit._play.registry import game_names, load_game
    from cardkit._play.save_file import SaveFile
    from cardkit._play.session import Session
    from cardkit._protocol.amounts import Amount
    from cardkit._protocol.groups import Group
    from cardkit._solve.review import Review, review
    from cardkit._solve.solve import Solution, solve
    from cardkit._solve.winnable import winnable_deal
    from cardkit._state.copies import copy_state
    from cardkit._table.describe import describe
    from cardkit._table.hints import Hint
    from cardkit._table.seat import Seat
    from cardkit._table.seat_data import SeatData
    from cardkit._table.table import Table
else:
    _CODE = _sys._getframe().f_code

    @_cache
    def _modules() -> dict[str, str]:
        """Return the module of each name, as the import statements above give it."""
        from dis import get_instructions

        modules = {}
        for instruction in get_instructions(_CODE):
            if instruction.opname == "IMPORT_NAME":
                module = instruction.argval
            elif instruction.opname == "IMPORT_FROM":
                modules[instruction.argval] = module
        return modules

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'cardkit' has no attribute {name!r}")
        return getattr(_import_module(_modules()[name]), name)

    def __dir__() -> list[str]:
        return list(__all__)


__all__ = [
    "Amount",
    "ArgumentError",
    "Board",
    "BoardError",
    "Bot",
    "BotError",
    "Card",
    "CardNotFoundError",
    "CardTextError",
    "CardkitError",
    "Comparison",
    "DamagedSaveError",
    "Deck",
    "EditedSaveError",
    "Estimate",
    "Game",
    "Group",
    "Hint",
    "HistoryError",
    "IllegalMoveError",
    "Joker",
    "Mean",
    "MissingGameError",
    "MonteCarlo",
    "NewerSaveError",
    "NoSampleError",
    "NotEnoughCardsError",
    "NumpyRng",
    "OpaqueCard",
    "OpaqueMove",
    "OptionError",
    "Outcome",
    "Pile",
    "PileFullError",
    "PlayingCard",
    "PluginError",
    "Rank",
    "Review",
    "Rng",
    "RulesChangedError",
    "RulesError",
    "SaveError",
    "SaveFile",
    "SaveFileError",
    "Scene",
    "SceneData",
    "Search",
    "Seat",
    "SeatData",
    "SeededRng",
    "Session",
    "Simulation",
    "Solution",
    "State",
    "Suit",
    "Table",
    "TitledCard",
    "Turn",
    "UnknownGameError",
    "UnsupportedGameError",
    "Winnability",
    "WorkerError",
    "WrongDeckError",
    "ace_high",
    "compare",
    "copy_state",
    "describe",
    "game_names",
    "load_game",
    "ms_deal",
    "outcomes",
    "parse_card",
    "parse_cards",
    "parse_deck_list",
    "review",
    "simulate",
    "solve",
    "winnability",
    "winnable_deal",
]
