"""Feeds a kernel batches of decks that fit the processor's cache, and counts what it scores."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from cardkit._primitives.cards import C
from cardkit.fast._kernel import Kernel
from cardkit.fast._shuffle import shuffled_decks

_BATCH_CARDS = 800_000
_DENSE_SCORES = 10_000  # a range of scores up to this wide is counted without sorting


def play_batches(
    kernel: Kernel[C], deck: Iterable[C], seats: int, seed: int, numbers: range
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.bool_]]]:
    """Yield the scores and wins of those games, a row for each."""
    codes = [kernel.encode(card) for card in deck]
    size = max(1, _BATCH_CARDS // len(codes))
    for first in numbers[::size]:
        games = min(size, numbers.stop - first)
        scores, won = np.zeros((games, seats), np.int64), np.zeros((games, seats), np.bool_)
        kernel.play(shuffled_decks(codes, games, seed=seed, first_game=first), scores, won)
        yield scores, won


def count_games(
    kernel: Kernel[C],
    deck: Iterable[C],
    seed: int,
    numbers: range,
    wins: list[int],
    histograms: list[Counter[int]],
) -> None:
    """Add those games to each seat's wins and histogram."""
    for scores, won in play_batches(kernel, deck, len(wins), seed, numbers):
        for seat, histogram in enumerate(histograms):
            wins[seat] += int(np.count_nonzero(won[:, seat]))
            histogram.update(_histogram(scores[:, seat]))


def _histogram(scores: NDArray[np.int64]) -> dict[int, int]:
    lowest = int(scores.min())
    if int(scores.max()) - lowest > _DENSE_SCORES:
        values, counts = np.unique(scores, return_counts=True)
        return dict(zip(values.tolist(), counts.tolist(), strict=True))
    dense = np.bincount(scores - lowest).tolist()
    return {score: count for score, count in enumerate(dense, lowest) if count}
