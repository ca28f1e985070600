"""Every error that cardkit raises. Each is also the builtin that fits it."""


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
    """The text does not name cards."""


class BoardError(CardTextError):
    """The text is not a position of the game, or the game has no boards."""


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


class HistoryError(CardkitError, IndexError):
    """There is no move to undo or redo."""


class RulesError(CardkitError, RuntimeError):
    """A game's own code failed, or broke the protocol."""


class BotError(CardkitError, RuntimeError):
    """A bot raised an exception."""


class WorkerError(CardkitError, RuntimeError):
    """Work could not be sent to a worker, or never came back."""


class UnsupportedGameError(CardkitError, ValueError):
    """A tool cannot take this game.

    The solver takes none with several players or with chance during play, and an environment
    none that does not list its moves.
    """


class SaveError(CardkitError, ValueError):
    """A game cannot be saved, or a saved game cannot be opened."""


class SaveFileError(SaveError, OSError):
    """The system would not read or write the file."""


class DamagedSaveError(SaveError):
    """The file is cut short, or is no saved game at all."""


class EditedSaveError(SaveError):
    """The file was changed after it was saved."""


class NewerSaveError(SaveError):
    """The file is in a later format than this cardkit reads."""


class MissingGameError(SaveError):
    """The saved game's plugin is not installed."""


class RulesChangedError(SaveError):
    """The game was saved under another version of its rules."""


def _name_publicly(error: type[Exception]) -> None:
    """Make tracebacks say ``cardkit.PileFullError``, which is the name to catch."""
    error.__module__ = "cardkit"
    for subclass in error.__subclasses__():
        _name_publicly(subclass)


_name_publicly(CardkitError)
