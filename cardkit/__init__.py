"""Write a card game's rules once; get play, simulation, bots, undo, saves, checks and solving."""

# ruff: noqa: I001 - sorting would give each exported name a statement of its own
import sys as _sys
from functools import cache as _cache
from importlib import import_module as _import_module
from typing import TYPE_CHECKING

# The imports below are the one list of public names. ``Deck as Deck`` tells a type checker that
# the name is exported.
from cardkit._notation.card_text import parse_card as parse_card, parse_cards as parse_cards
from cardkit._notation.ms_deals import ms_deal as ms_deal
from cardkit._primitives.cards import (
    Card as Card,
    Joker as Joker,
    PlayingCard as PlayingCard,
    Rank as Rank,
    Suit as Suit,
    ace_high as ace_high,
)
from cardkit._primitives.deck import Deck as Deck
from cardkit._primitives.errors import (
    ArgumentError as ArgumentError,
    BoardError as BoardError,
    BotError as BotError,
    CardkitError as CardkitError,
    CardNotFoundError as CardNotFoundError,
    CardTextError as CardTextError,
    DamagedSaveError as DamagedSaveError,
    EditedSaveError as EditedSaveError,
    HistoryError as HistoryError,
    IllegalMoveError as IllegalMoveError,
    MissingGameError as MissingGameError,
    NewerSaveError as NewerSaveError,
    NoSampleError as NoSampleError,
    NotEnoughCardsError as NotEnoughCardsError,
    OptionError as OptionError,
    PileFullError as PileFullError,
    PluginError as PluginError,
    RulesChangedError as RulesChangedError,
    RulesError as RulesError,
    SaveError as SaveError,
    SaveFileError as SaveFileError,
    UnknownGameError as UnknownGameError,
    UnsupportedGameError as UnsupportedGameError,
    WorkerError as WorkerError,
    WrongDeckError as WrongDeckError,
)
from cardkit._primitives.pile import Pile as Pile
from cardkit._primitives.rng import NumpyRng as NumpyRng, Rng as Rng, SeededRng as SeededRng
from cardkit._protocol import (
    Game as Game,
    OpaqueCard as OpaqueCard,
    OpaqueMove as OpaqueMove,
    Outcome as Outcome,
    State as State,
)

# These load on first use, which keeps ``import cardkit`` and short scripts quick.
if TYPE_CHECKING:
    from cardkit._bots.monte_carlo import MonteCarlo as MonteCarlo
    from cardkit._bots.search import Search as Search
    from cardkit._bots.turn import Bot as Bot, Turn as Turn
    from cardkit._drawing.scene import Scene as Scene
    from cardkit._drawing.scene_parts import SceneData as SceneData, TitledCard as TitledCard
    from cardkit._measure.compare import compare as compare
    from cardkit._measure.comparison import Comparison as Comparison
    from cardkit._measure.intervals import Estimate as Estimate
    from cardkit._measure.means import Mean as Mean
    from cardkit._measure.simulate import outcomes as outcomes, simulate as simulate
    from cardkit._measure.simulation import Simulation as Simulation
    from cardkit._measure.winnability import Winnability as Winnability, winnability as winnability
    from cardkit._notation.boards import Board as Board
    from cardkit._notation.deck_lists import parse_deck_list as parse_deck_list
    from cardkit._play.registry import game_names as game_names, load_game as load_game
    from cardkit._play.save_file import SaveFile as SaveFile
    from cardkit._play.session import Session as Session
    from cardkit._protocol.amounts import Amount as Amount
    from cardkit._protocol.groups import Group as Group
    from cardkit._solve.review import Review as Review, review as review
    from cardkit._solve.solve import Solution as Solution, solve as solve
    from cardkit._solve.winnable import winnable_deal as winnable_deal
    from cardkit._state.copies import copy_state as copy_state
    from cardkit._table.describe import describe as describe
    from cardkit._table.hints import Hint as Hint
    from cardkit._table.seat import Seat as Seat
    from cardkit._table.seat_data import SeatData as SeatData
    from cardkit._table.table import Table as Table
else:
    _CODE = _sys._getframe().f_code

    @_cache
    def _modules() -> dict[str, str]:
        """Return the module of each public name, as the import statements above give it."""
        from dis import get_instructions

        modules = {}
        for instruction in get_instructions(_CODE):
            if instruction.opname == "IMPORT_NAME":
                module = instruction.argval
            elif instruction.opname == "IMPORT_FROM" and module.startswith("cardkit."):
                modules[instruction.argval] = module
        return modules

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        if name not in _modules():
            raise AttributeError(f"module 'cardkit' has no attribute {name!r}")
        return getattr(_import_module(_modules()[name]), name)

    def __dir__() -> list[str]:
        return sorted(_modules())
