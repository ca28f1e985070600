"""Reads what a browser sends, and words the refusals that it is sent."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.responses import Response

import cardkit

T = TypeVar("T")

log = logging.getLogger("cardkit.web")

# These errors are about the request itself, so their own words are passed on.
_GAMES_REFUSALS = cardkit.OptionError, cardkit.UnsupportedGameError, cardkit.WrongDeckError
_MISTAKES = (
    *_GAMES_REFUSALS,
    cardkit.ArgumentError,
    cardkit.HistoryError,
    cardkit.IllegalMoveError,
    cardkit.UnknownGameError,
)
# The words of these may give away a card, the seed or a path, so only the log gets them.
_SAVE_FAULTS = {
    cardkit.DamagedSaveError: "its save is cut short or damaged",
    cardkit.EditedSaveError: "its save has been edited",
    cardkit.NewerSaveError: "its save is from a newer cardkit",
    cardkit.MissingGameError: (
        "its game is not installed. If it came from a file, give the server that file again, "
        "as in: cardkit serve my_game.py"
    ),
    cardkit.RulesChangedError: "the rules of its game have changed since it was saved",
}


class FolderInUseError(cardkit.SaveFileError):
    """Another server has the folder of saves."""


class Message:
    """A JSON object from a browser, whose fields are checked as they are read."""

    def __init__(self, data: str | bytes) -> None:
        try:
            self._fields = json.loads(data)
        except (ValueError, RecursionError):
            self._fields = None
        if not isinstance(self._fields, dict):
            raise HTTPException(400, "the request is not a JSON object")

    def has(self, name: str) -> bool:
        """Say whether a field is there, and is not null."""
        return self._fields.get(name) is not None

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        """Return a field of that type. A list or a dict must hold only text."""
        value = self._fields.get(name, default)
        if type(value) is not kind:
            raise HTTPException(400, f"the request needs {name!r}, of type {kind.__name__}")
        items = list(value.values()) if isinstance(value, dict) else value
        if isinstance(items, list) and not all(isinstance(item, str) for item in items):
            raise HTTPException(400, f"{name!r} must hold only text")
        return value


def json_response(content: object, status: int = 200) -> Response:
    """Return JSON in ASCII, which can carry any text, even half of a surrogate pair."""
    return Response(json.dumps(content), status, media_type="application/json")


@contextmanager
def games_own_code() -> Iterator[None]:
    """Blame the game for an error in its code that `refusal` would put down to the player.

    A table does this for itself. It is for dealing, describing and reviewing, where the game may
    only refuse its options, its cards or the solver.
    """
    try:
        yield
    except (*_GAMES_REFUSALS, cardkit.PluginError, cardkit.RulesError):
        raise
    except (Exception, SystemExit) as error:
        raise cardkit.RulesError(f"the game's own code raised {error!r}") from error


def refusal(error: Exception) -> HTTPException:
    """Return what a browser may be told about an error."""
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, _MISTAKES) and not isinstance(error, cardkit.SaveError):
        return HTTPException(400, getattr(error, "reason", None) or str(error))
    return fault(error)


def fault(error: Exception) -> HTTPException:
    """Log an error that is not the player's doing, and return words that give nothing away."""
    # A save's own words say all, unless it is the game's code that refuses it.
    is_plain = isinstance(error, cardkit.SaveError) and type(error) is not cardkit.RulesChangedError
    log.error("%s", error, exc_info=None if is_plain else error)
    if isinstance(error, FolderInUseError):
        return HTTPException(503, "another server is using this one's folder of saved games")
    if isinstance(error, cardkit.SaveFileError):
        reason = getattr(error.__cause__, "strerror", None) or "see the server's log"
        return HTTPException(507, f"the table's file cannot be used ({reason}): nothing changed")
    for kind, reason in _SAVE_FAULTS.items():
        if isinstance(error, kind):
            return HTTPException(410, f"this table cannot be opened: {reason}")
    return HTTPException(500, "the game or one of its bots failed: the server's log says why")
