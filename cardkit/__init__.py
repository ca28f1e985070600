"""Write a card game's rules once; get play, simulation, bots, undo, saves, checks and solving."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from cardkit._primitives.cards import Card, Joker, PlayingCard, Rank, Suit
from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import (
    ArgumentError,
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
from cardkit._primitives.numbered import ms_deal
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import NumpyRng, Rng, SeededRng
from cardkit._primitives.text import parse_card, parse_cards
from cardkit._protocol import Game, OpaqueCard, OpaqueMove, Outcome, State

# The tools load on first use, which keeps ``import cardkit`` and short scripts quick.
_TOOLS = {
    "Bot": "bots",
    "Comparison": "comparison",
    "Estimate": "estimates",
    "MonteCarlo": "bots",
    "Session": "session",
    "Simulation": "results",
    "Solution": "solver",
    "Turn": "bots",
    "Winnability": "survey",
    "compare": "comparison",
    "game_names": "registry",
    "load_game": "registry",
    "outcomes": "simulation",
    "simulate": "simulation",
    "solve": "solver",
    "winnability": "survey",
}

if TYPE_CHECKING:
    from cardkit._tools.bots import Bot, MonteCarlo, Turn
    from cardkit._tools.comparison import Comparison, compare
    from cardkit._tools.estimates import Estimate
    from cardkit._tools.registry import game_names, load_game
    from cardkit._tools.results import Simulation
    from cardkit._tools.session import Session
    from cardkit._tools.simulation import outcomes, simulate
    from cardkit._tools.solver import Solution, solve
    from cardkit._tools.survey import Winnability, winnability
else:

    def __getattr__(name: str) -> object:
        if name not in _TOOLS:
            raise AttributeError(f"module 'cardkit' has no attribute {name!r}")
        return getattr(_import_module(f"cardkit._tools.{_TOOLS[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)


__all__ = [
    "ArgumentError",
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
    "HistoryError",
    "IllegalMoveError",
    "Joker",
    "MissingGameError",
    "MonteCarlo",
    "NewerSaveError",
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
    "Rng",
    "RulesChangedError",
    "RulesError",
    "SaveError",
    "SaveFileError",
    "SeededRng",
    "Session",
    "Simulation",
    "Solution",
    "State",
    "Suit",
    "Turn",
    "UnknownGameError",
    "UnsupportedGameError",
    "Winnability",
    "WorkerError",
    "WrongDeckError",
    "compare",
    "game_names",
    "load_game",
    "ms_deal",
    "outcomes",
    "parse_card",
    "parse_cards",
    "simulate",
    "solve",
    "winnability",
]
