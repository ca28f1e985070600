"""How long a table pauses before a move that no person makes."""

import random
from collections import defaultdict, deque
from typing import Any

# These are shares of the app's pace.
_SAFE_MOVE = 0.15  # or a choice that a person made early
_SAME_TIME = 0.3  # a bot's move, where everyone chooses at once
_SECOND_MOVE = 0.5  # of a bot in a row, and a forced move that is made for a person
_MOMENT, _END_OF_HAND = 1.5, 4  # extra, for each moment that the last move passed through

_THOUGHTS_KEPT = 5


class Pacer:
    """Times one table's moves so that people can follow them, and learn nothing from the timing."""

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._last_mover: int | None = None
        self._thoughts = defaultdict[str, deque[float]](lambda: deque(maxlen=_THOUGHTS_KEPT))

    def pause(self, views: dict[int | None, dict[str, Any]], *, is_early: bool) -> float:
        """Return the seconds from the last move to the next, given what each person is shown."""
        view = next(iter(views.values()))
        mover, last_mover = view["to_move"], self._last_mover
        self._last_mover = mover
        if view["seats"][mover] == "human" or mover in view["ready"]:
            share = _SECOND_MOVE if view["forced_moves"] else _SAFE_MOVE
        else:
            share = _SAME_TIME if is_early else _SECOND_MOVE if mover == last_mover else 1
        # One seat's view may hold more moments than another's, so only the fewest are public.
        share += min(
            sum(_END_OF_HAND if moment["wait"] else _MOMENT for moment in each["moments"])
            for each in views.values()
        )
        return self._pace * share

    def seeming_thought(self, bot: str, seconds: float, *, is_forced: bool) -> float:
        """Return how long a bot should seem to think, given how long it really did.

        A quick answer would show that it had one legal move, such as the last card of a suit. So a
        forced move borrows the time of one of the bot's latest real decisions.
        """
        recent = self._thoughts[bot]
        if not is_forced:
            recent.append(seconds)
        return random.choice(recent) if is_forced and recent else seconds
