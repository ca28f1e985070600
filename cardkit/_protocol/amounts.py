"""Moves that differ only in a number, such as bets, and how long runs of them are shortened."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import final

import attrs

from cardkit._primitives.error_text import whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol.game import M

MOST_AMOUNTS = 100_000
_BLOCK = 256  # amounts are made and cached this many at a time, so that ranges share them
SHORT_RUN = 16  # bots try all of a run this short, such as the bids from 0 to 13 tricks


@final
@attrs.frozen(cache_hash=True)
class Amount:
    """A move that is a word and a whole number, such as ``raise 20``.

    Consecutive amounts among a game's legal moves are shown to players once, as ``raise 4 to
    200``. The bots that think ahead try only a few sizes from a long run.

    >>> moves = ["fold", "call", *Amount.range("raise", 4, 200)]
    >>> print(len(moves), moves[2], moves[2].value)
    199 raise 4 4
    """

    word: str
    """What the move does, such as ``"raise"`` or ``"bid"``."""
    value: int
    """How much."""

    @staticmethod
    def range(word: str, least: int, most: int) -> tuple[Amount, ...]:
        """Return the moves from ``least`` to ``most``, both included, for ``legal_moves``.

        There are none if ``most`` is less than ``least``. More than 100,000 are refused.
        """
        least, most = whole_number("least", least), whole_number("most", most)
        if most - least >= MOST_AMOUNTS:
            raise ArgumentError(
                f"{word} {least} to {most} is more than {MOST_AMOUNTS:,} moves: use larger units"
            )
        amounts: list[Amount] = []
        for start in range(least - least % _BLOCK, most + 1, _BLOCK):
            amounts += _block(word, start)[max(least - start, 0) : most - start + 1]
        return tuple(amounts)

    def __str__(self) -> str:
        return f"{self.word} {self.value}"


@attrs.frozen
class AmountRange:
    """Two or more consecutive amounts, as a list of moves shows them."""

    word: str
    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.word} {self.least} to {self.most}"


def grouped(moves: Sequence[M]) -> list[M | AmountRange]:
    """Return the moves, with each run of consecutive amounts replaced by one range."""
    return [
        AmountRange(first.word, first.value, first.value + len(rest))
        if rest and isinstance(first, Amount)
        else first
        for first, *rest in _runs(moves)
    ]


def thinned(moves: Sequence[M]) -> Sequence[M]:
    """Return the moves, keeping five sizes from each long run of amounts, mostly small ones."""
    if len(moves) <= SHORT_RUN or Amount not in map(type, moves):
        return moves
    kept: list[M] = []
    for run in _runs(moves):
        size = len(run)
        places = 0, size // 16, size // 6, size // 2, -1
        kept += run if size <= SHORT_RUN else [run[place] for place in places]
    return kept


def _runs(moves: Sequence[M]) -> Iterator[Sequence[M]]:
    """Split the moves into runs of consecutive amounts. Any other move is a run by itself."""
    # Along a run, an amount's value and its place in the list rise together.
    keys = [(m.word, m.value - n) if isinstance(m, Amount) else n for n, m in enumerate(moves)]
    end = 0
    for _, run in groupby(keys):
        start, end = end, end + len(list(run))
        yield moves[start:end]


@functools.lru_cache(maxsize=1024)
def _block(word: str, start: int) -> tuple[Amount, ...]:
    return tuple(Amount(word, value) for value in range(start, start + _BLOCK))
