"""``cardkit play --winnable``: finds a deal that can be won."""

from typing import Any

from cardkit._play.session import Session
from cardkit._primitives.error_text import counted
from cardkit._protocol import AnyGame
from cardkit._solve.solve import solve

# Limits on positions, not time, so that a seed finds the same deal on every machine.
_DEALS_TO_TRY = 1_000
_POSITIONS_EACH = 50_000
_POSITIONS_IN_ALL = 1_000_000


def why_not_winnable(session: Session[Any, Any, Any]) -> str | None:
    """Say what is wrong with a deal that was asked for as winnable, if anything is."""
    solution = solve(session)
    return None if solution.verdict == "solvable" else f"this deal is {solution}"


def first_winnable(
    game: AnyGame, seed: int, first_game: int, **start: Any
) -> Session[Any, Any, Any] | str:
    """Return the run's first deal that is quickly proved winnable, or say what was tried."""
    tried = positions = 0
    while tried < _DEALS_TO_TRY and positions < _POSITIONS_IN_ALL:
        session = Session(game, seed=seed, game_number=first_game + tried, **start)
        solution = solve(session, max_positions=_POSITIONS_EACH)
        if solution.verdict == "solvable":
            return session
        tried, positions = tried + 1, positions + solution.positions
    return f"gave up after {counted(tried, 'deal')}, none of which was proved winnable"
