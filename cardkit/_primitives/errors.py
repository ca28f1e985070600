"""Every error that cardkit raises. Each also inherits from the built-in error that fits it."""


class CardkitError(Exception):
    """The base of all cardkit's errors."""


class ArgumentError(CardkitError, ValueError):
    """An argument is out of range or of the wrong kind."""


class NotEnoughCardsError(CardkitError, IndexError):
    """More cards were asked for than there are."""


class PileFullError(CardkitError, ValueError):
    """A pile has no room for the cards."""


class CardNotFoundError(CardkitError, ValueError):
    """The named card is not in the deck or pile."""


class CardTextError(CardkitError, ValueError):
    """A text cannot be read as cards."""


class BoardError(CardTextError):
    """A board is not a valid position of the game, or the game cannot read boards."""


class WrongDeckError(CardkitError, ValueError):
    """The cards given are not the ones that the game is played with."""


class UnknownGameError(CardkitError, LookupError):
    """No installed game has that name."""


class PluginError(CardkitError, ImportError):
    """A game is installed but cannot be loaded."""


class OptionError(CardkitError, ValueError):
    """A game has no such option, or refuses its value."""


class IllegalMoveError(CardkitError, ValueError):
    """The move is not one of the legal moves."""

    reason: str = ""
    """Why the move was refused, without the move itself, for an app to show beside a card."""


class HistoryError(CardkitError, IndexError):
    """There is no move to undo or redo."""


class RulesError(CardkitError, RuntimeError):
    """A game's own code raised an exception, or did something that the protocol forbids."""


class NoSampleError(RulesError):
    """No deal of a script's hidden cards was found that fits all that a seat has seen."""


class BotError(CardkitError, RuntimeError):
    """A bot raised an exception."""


class WorkerError(CardkitError, RuntimeError):
    """A job could not be sent to a worker process, or the worker died before finishing it."""


class UnsupportedGameError(CardkitError, ValueError):
    """The solver or an environment cannot be used with this game.

    The solver needs a game for one player, with no chance after the deal. An environment needs
    the game's ``all_possible_moves``.
    """


class SaveError(CardkitError, ValueError):
    """A game cannot be saved, or a saved game cannot be opened."""


class SaveFileError(SaveError, OSError):
    """A saved game's file cannot be read or written, or writing would replace other work."""


class DamagedSaveError(SaveError):
    """The file is cut short, or is not a saved game."""


class EditedSaveError(SaveError):
    """A saved game's file was edited after it was saved."""


class NewerSaveError(SaveError):
    """The game was saved in a newer format than this version of cardkit can read."""


class MissingGameError(SaveError):
    """The saved game's plugin is not installed."""


class RulesChangedError(SaveError):
    """The installed rules would not replay the game that was saved."""


def _name_publicly(error: type[Exception]) -> None:
    """Make tracebacks say ``cardkit.PileFullError``, which is the name to catch."""
    error.__module__ = "cardkit"
    for subclass in error.__subclasses__():
        _name_publicly(subclass)


_name_publicly(CardkitError)
