"""Tells a fault in a game's own code from a user's mistake, and finds its traceback."""

import sys
from traceback import format_exception
from types import TracebackType

from cardkit import (
    BoardError,
    BotError,
    OptionError,
    PluginError,
    RulesError,
    UnsupportedGameError,
    WrongDeckError,
)

REPORTS = RulesError, BotError, PluginError  # each blames a game or a bot, and may have a cause
# A game may raise these on purpose, to refuse what a user asked for.
_REFUSALS = BoardError, OptionError, UnsupportedGameError, WrongDeckError, BrokenPipeError
_NOT_A_GAME = {"cardkit", "attr", "rich", "uvicorn", *sys.stdlib_module_names}


def is_from_a_game(error: BaseException) -> bool:
    """Say whether an error came out of a game's code, other than as a refusal."""
    return not isinstance(error, _REFUSALS) and _from_the_game_on(error) is not None


def is_a_fault(error: BaseException) -> bool:
    """Say whether a game or a bot is to blame for an error, and not the user."""
    return isinstance(error, REPORTS) or is_from_a_game(error)


def traceback_of(error: BaseException) -> str:
    """Return the traceback that the game's author needs, or ``""`` if there is none to give."""
    while isinstance(error, REPORTS):
        if error.__cause__ is None:
            return ""
        error = error.__cause__
    # A syntax error names its own line, and none of the game's code has run.
    everything = None if isinstance(error, SyntaxError) else error.__traceback__
    return "".join(format_exception(type(error), error, _from_the_game_on(error) or everything))


def _from_the_game_on(error: BaseException) -> TracebackType | None:
    """Return the part of the traceback that starts where a game's code was called."""
    place = error.__traceback__
    while place:
        module = str(place.tb_frame.f_globals.get("__name__"))
        if module.startswith("cardkit.games.") or module.partition(".")[0] not in _NOT_A_GAME:
            return place
        place = place.tb_next
    return None
