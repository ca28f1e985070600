"""Finds a deal that can be won."""

import time
from collections.abc import Iterable

from cardkit._play.deals import numbers_from
from cardkit._play.session import Session
from cardkit._primitives.cards import C
from cardkit._primitives.rng import choose_seed
from cardkit._protocol import Game, M, V
from cardkit._solve.solve import solve
from cardkit._solve.verdicts import compiled_search

# These limits count positions and not time, so that a seed finds the same deal on every machine.
_DEALS_TO_TRY, _POSITIONS_EACH, _POSITIONS_IN_ALL = 1_000, 50_000, 1_000_000
_SECONDS_IN_ALL = 30  # this one only ever ends the whole search, so it never changes the deal


def winnable_deal(
    game: Game[C, M, V],
    seed: int | None = None,
    first_game: int = 1,
    *,
    first_cards: Iterable[C] | str | None = None,
) -> Session[C, M, V] | None:
    """Return a new session with a deal that is proved winnable, or ``None`` if none was found.

    It tries the seed's games in order from ``first_game``, and passes over any that the solver
    cannot win within 50,000 positions. It gives up after 1,000 deals, 1,000,000 positions
    or 30 seconds, not counting the time to compile a search. ``first_cards`` are put on top of each
    deck, as in a `Session`. A game that `solve` refuses raises `UnsupportedGameError`.

    >>> from cardkit import load_game
    >>> solve(winnable_deal(load_game("golf"), seed=1)).verdict
    'solvable'
    """
    seed, positions = choose_seed(seed), 0
    cards = first_cards if isinstance(first_cards, str | None) else tuple(first_cards)
    deadline = 0.0
    for number in numbers_from(first_game)[:_DEALS_TO_TRY]:
        session = Session(game, seed=seed, game_number=number, first_cards=cards)
        if not deadline:
            compiled_search(session.state, _POSITIONS_EACH)  # compiles it, before the clock starts
            deadline = time.monotonic() + _SECONDS_IN_ALL
        if (seconds := deadline - time.monotonic()) <= 0:
            break
        if solution := solve(session, max_positions=_POSITIONS_EACH, max_seconds=seconds):
            return session
        if (
            solution.limit == "time"
            or (positions := positions + solution.positions) >= _POSITIONS_IN_ALL
        ):
            break
    return None
