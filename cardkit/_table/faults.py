"""Keeps a fault in a game's own code from passing for a player's mistake."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardkit._primitives.error_text import located
from cardkit._primitives.errors import CardkitError, RulesError


@contextmanager
def games_own_code() -> Iterator[None]:
    """Raise `RulesError` for any error of the block that an app would misread.

    A game that calls ``deal_cards(-1)`` gets an `ArgumentError`, which an app would show to the
    player as a refusal. ``SystemExit`` would pass the app's handlers by.
    """
    try:
        yield
    except RulesError:
        raise
    except (CardkitError, SystemExit) as error:
        raise RulesError(f"the game's own code raised {located(error)}") from error
