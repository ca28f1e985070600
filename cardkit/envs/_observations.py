"""Turns a view into an array of a fixed shape."""

import functools
import math
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from cardkit._play.deals import deal
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import bot_rng
from cardkit._protocol import AnyGame, AnyState
from cardkit._protocol.amounts import thinned
from cardkit._protocol.many_moves import has_groups
from cardkit.envs._layout import OLDER, Layout
from cardkit.envs._script_views import observed, rare_examples
from cardkit.envs._value_text import written
from cardkit.script import Script, View

Array: TypeAlias = NDArray[np.float32]
Observe: TypeAlias = Callable[[Any], ArrayLike]

# The example games. These fix every layout, so a change to one belongs in the changelog.
_SEED, _GAMES, _MOVES_EACH, _VIEWS = 0, 400, 1_000, 3_000
_FAR_BELOW = -1000.0  # the payoff that is taken for the worst, in a game where a seat can lose


class Observer:
    """Turns views into arrays of one shape, with the caller's function or a learned layout.

    ``cards`` are those that can be picked for a group. If there are any, the array is flat, and
    ends with how many of each have been picked.
    """

    def __init__(
        self, game: AnyGame, observe: Observe | None, cards: Sequence[Hashable] = ()
    ) -> None:
        self._observe, self._has_warned = observe, False
        self._places = {card: place for place, card in enumerate(cards)}
        if observe is None:
            self._layout = (
                _layout(game) if isinstance(game, Hashable) else _layout.__wrapped__(game)
            )
            self._shape: tuple[int, ...] = (self._layout.size + 1,)
        else:
            self._shape = _as_array(observe(next(_examples(game)).view(0))).shape

    def space(self) -> spaces.Space[Any]:
        """Return a space that holds every observation. A game states no tighter bounds."""
        most = float(np.finfo(np.float32).max)
        shape = (math.prod(self._shape) + len(self._places),) if self._places else self._shape
        return spaces.Box(-most, most, shape, np.float32)

    def __call__(self, view: object, picked: Sequence[Hashable] = ()) -> Array:
        if not self._places:
            return self._of_view(view)
        counts = np.zeros(len(self._places), np.float32)
        for card in picked:
            counts[self._places[card]] += 1
        return np.append(self._of_view(view), counts)

    def _of_view(self, view: object) -> Array:
        if self._observe is not None:
            if (array := _as_array(self._observe(view))).shape != self._shape:
                raise ArgumentError(
                    f"observe must always give one shape, but gave {self._shape} and {array.shape}"
                )
            return array
        array = np.zeros(self._shape, np.float32)
        lost: list[object] = []
        self._layout.write(view := _observed(view), array.data, 0, lost)
        if lost:  # the last number is a checksum, which keeps such views apart
            array[-1] = (zlib.crc32(written(view).encode()) % 2**24 + 1) / 2**24
            lost = [value for value in lost if value is not OLDER]
            if lost and not self._has_warned:
                self._has_warned = True
                warnings.warn(
                    f"the observation has no place for {quoted(lost[0], 80)}, so it holds that "
                    "only as a checksum. For features that are easier to learn from, pass observe=",
                    RuntimeWarning,
                    stacklevel=2,
                )
        return array


def _observed(view: object) -> object:
    """Return what is turned into numbers. A script's view has a simpler form for this."""
    return observed(view) if isinstance(view, View) else view


def _as_array(numbers: ArrayLike) -> Array:
    try:
        array = np.array(numbers, np.float32, ndmin=1)
    except (TypeError, ValueError):
        array = np.array([], np.float32)
    if not array.size or not np.isfinite(array).all():
        raise ArgumentError(f"observe must give finite numbers, not {quoted(numbers, 80)}")
    return array


@functools.lru_cache(maxsize=64, typed=True)
def _layout(game: AnyGame) -> Layout:
    views: list[Any] = [
        _observed(state.view(seat)) for state in _examples(game) for seat in range(game.players)
    ]
    if isinstance(game, Script):
        views += list(rare_examples(game, views))
    return Layout(views, Counter(game.deck()))


def worst_payoff(game: AnyGame) -> float:
    """Return 0 if example games end and pay no seat less than that, or else a very low payoff."""
    paid = [payoff for s in _examples(game) if (end := s.outcome()) for payoff in end.payoffs]
    return 0.0 if paid and min(paid) >= 0 else min([_FAR_BELOW, *paid])


def _examples(game: AnyGame) -> Iterator[AnyState]:
    """Yield the live state at each position of some games of random play."""
    count = 0
    for number in range(1, _GAMES + 1):
        state, chance = deal(game, _SEED, number)
        for made in range(_MOVES_EACH):
            yield state
            count += game.players
            if not (moves := state.legal_moves()):
                break
            moves = moves if has_groups(moves) else thinned(moves)
            state.apply(moves[bot_rng(_SEED, number, 0, made).randrange(len(moves))], chance)
        if count >= _VIEWS:
            return
