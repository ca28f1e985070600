"""Keeps a fault in a game's own code from passing for a player's mistake."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardkit._primitives.error_text import located
from cardkit._primitives.errors import BotError, CardkitError, RulesError


@contextmanager
def games_own_code(*expected: type[Exception]) -> Iterator[None]:
    """Raise `RulesError` for any error of the block that an app would misread.

    A game that calls ``deal_cards(-1)`` gets an `ArgumentError`, which an app would show to the
    player as a refusal. ``SystemExit`` would pass the app's handlers by. The ``expected`` errors
    are left as they are.
    """
    try:
        yield
    except (CardkitError, SystemExit) as error:
        if isinstance(error, (RulesError, BotError, *expected)):
            raise
        raise RulesError(f"the game's own code raised {located(error)}") from error
