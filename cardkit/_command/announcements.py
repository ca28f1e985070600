"""What each seat is told of a move."""

from typing import Any

from cardkit._play.session import Session
from cardkit._protocol.hooks import HasAnnouncements, HasPublicMoves
from cardkit._protocol.offers import offers


def in_the_games_words(
    session: Session[Any, Any, Any], move: object, mover: int, seat: int | None
) -> str | None:
    """Return how the game words the move just made, if it does."""
    if offers(state := session._timeline.state, HasAnnouncements[Any]):
        return str(state.announcement_for_seat(move, mover, seat))
    return None


def in_plain_words(
    session: Session[Any, Any, Any],
    move: object,
    mover: int,
    seat: int | None,
    name: str,
) -> str:
    """Name a move, unless it is another seat's: it may hold a secret, if the game does not say."""
    is_public = offers(game := session.game, HasPublicMoves) and game.public_moves
    return f"{name}: {move if is_public or seat in (None, mover) else 'moved'}"
