"""Feeds a kernel batches of decks that fit the processor's cache, and counts what it scores."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardkit._notation.first_cards import ANY_CARD
from cardkit._primitives.cards import C
from cardkit.fast._kernel import Kernel
from cardkit.fast._shuffle import shuffled_decks

Batch: TypeAlias = tuple[NDArray[np.int64], NDArray[np.bool_]]  # scores and wins, a row a game

_BATCH_CARDS = 800_000
_DENSE_SCORES = 10_000  # a range of scores up to this wide is counted without sorting


def play_batches(
    kernel: Kernel[C],
    deck: Iterable[C],
    seats: int,
    seed: int,
    numbers: range,
    first_cards: Iterable[C] = (),
) -> Iterator[Batch]:
    """Play those games, with the first cards in their places and the shuffled deck round them."""
    codes = [kernel.encode(card) for card in deck]
    given = [(place, card) for place, card in enumerate(first_cards) if card is not ANY_CARD]
    stacked = [kernel.encode(card) for _, card in given]
    # How many shuffled cards come before each given one.
    after = [place - index for index, (place, _) in enumerate(given)]
    top = None
    if kernel.cards is not None:
        top = min(len(codes), max(kernel.cards - len(stacked), *after, 0))
    size = max(1, _BATCH_CARDS // (len(codes) + len(stacked)))
    for first in numbers[::size]:
        games = min(size, numbers.stop - first)
        decks = shuffled_decks(codes, games, seed=seed, first_game=first, top=top)
        if stacked:
            wide_enough = np.result_type(decks, np.min_scalar_type(max(stacked)))
            decks = np.insert(decks.astype(wide_enough, copy=False), after, [stacked], axis=1)
        scores, won = np.zeros((games, seats), np.int64), np.zeros((games, seats), np.bool_)
        kernel.play(decks, scores, won)
        yield scores, won


def endings(batch: Batch) -> Iterator[tuple[tuple[int, ...], frozenset[int], int]]:
    """Yield each different row of scores and winners, with how many games had it."""
    scores, won = batch
    if scores.shape[1] == 1 and -(2**62) < scores.min() <= scores.max() < 2**62:
        for key, games in _histogram(scores[:, 0] * 2 + won[:, 0]).items():
            yield (key >> 1,), frozenset(range(key & 1)), games
        return
    seats = range(scores.shape[1])
    rows, counts = np.unique(np.hstack([scores, won]), axis=0, return_counts=True)
    for row, games in zip(rows.tolist(), counts.tolist(), strict=True):
        yield tuple(row[: len(seats)]), frozenset(s for s in seats if row[len(seats) + s]), games


def _histogram(scores: NDArray[np.int64]) -> dict[int, int]:
    lowest = int(scores.min())
    if int(scores.max()) - lowest > _DENSE_SCORES:
        values, counts = np.unique(scores, return_counts=True)
        return dict(zip(values.tolist(), counts.tolist(), strict=True))
    dense = np.bincount(scores - lowest)
    found = np.flatnonzero(dense)
    return dict(zip((found + lowest).tolist(), dense[found].tolist(), strict=True))
