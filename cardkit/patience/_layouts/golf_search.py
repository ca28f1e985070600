"""A Golf or Black Hole position as the general search, which is plain Python, works on it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from cardkit import Outcome, PlayingCard, Rank, Rng
from cardkit.patience._layouts.layout import Cards, Draw, Play
from cardkit.patience._solvers.layouts.bounds import can_match, census, last_ranks

Move = Play | Draw
GoesOn = Callable[[Rank, Rank], bool]

_DRAW = Draw()
_can_match, _last_ranks = lru_cache(1 << 16)(can_match), lru_cache(1 << 16)(last_ranks)


class _Deal:
    """What never changes in a search. Every copy of a position shares it."""

    def __init__(self, columns: list[Cards], stock: list[int], goes_on: GoesOn) -> None:
        self.plays = [[Play(card) for card in column] for column in columns]
        self.column_of = {card: at for at, column in enumerate(columns) for card in column}
        # For each rank, the ranks that may be played on it.
        self.follow = [{r.value - 1 for r in Rank if goes_on(r, base)} for base in Rank]
        self.wrap, self.dead_kings = goes_on(Rank.KING, Rank.ACE), not self.follow[-1]
        self.bits = max(map(len, columns), default=0).bit_length()
        # in_stock[n] is the census of the stock when n cards are left in it.
        self.in_stock = [0, *accumulate(census([rank]) for rank in stock)]

    # With an equality of its own, it counts as a value, which copies and keys do not look into.
    __eq__, __hash__ = object.__eq__, object.__hash__


class GolfSearch:
    """A stand-in for a position of face-up cards that all differ. A card is its rank, from 0."""

    def __init__(
        self, columns: list[Cards], top: PlayingCard, stock: Iterable[PlayingCard], goes_on: GoesOn
    ) -> None:
        self.columns = [[card.value - 1 for card in column] for column in columns]
        self.stock = [card.value - 1 for card in stock][::-1]
        self.foundation = [top.value - 1]
        self.deal = _Deal(columns, self.stock, goes_on)
        self.layout = 0  # how many cards have left each column, in `deal.bits` bits for each
        self.left = census(rank for column in self.columns for rank in column)

    def legal_moves(self) -> Sequence[Move]:
        """Return the plays, and then any draw."""
        return self._moves(self._playable())

    def apply(self, move: Move, rng: Rng, /) -> None:
        """Make a legal move."""
        if isinstance(move, Play):
            at = self.deal.column_of[move.card]
            rank = self.columns[at].pop()
            self.layout += 1 << self.deal.bits * at
            self.left -= 1 << 4 * rank
        else:
            rank = self.stock.pop()
        self.foundation.append(rank)

    def undo(self, move: Move, /) -> None:
        """Take back the last move."""
        rank = self.foundation.pop()
        if isinstance(move, Play):
            at = self.deal.column_of[move.card]
            self.columns[at].append(rank)
            self.layout -= 1 << self.deal.bits * at
            self.left += 1 << 4 * rank
        else:
            self.stock.append(rank)

    def outcome(self) -> Outcome | None:
        """Return the result once no move is left."""
        if self.legal_moves():
            return None
        left = sum(map(len, self.columns))
        return Outcome(scores=[left], winners=[] if left else [0], payoffs=[-left])

    def key(self) -> int:
        """Identify the position by its columns' heights, its top rank and its stock's size."""
        return (self.layout << 4 | self.foundation[-1]) << 6 | len(self.stock)

    def dominance(self) -> tuple[int, int]:
        """Rank the positions that differ only in how much of the stock is left."""
        # Of two positions that differ only in the stock, the one with more stock is at least as
        # good: it can play the same cards, and draw its extra ones when the other first draws.
        return self.layout << 4 | self.foundation[-1], len(self.stock)

    def promising_moves(self) -> Sequence[Move]:
        """Return the moves that are worth trying, best first."""
        columns, left, playable = self.columns, self.left, self._playable()
        if len(playable) < 2:
            return self._moves(playable)
        # Try the commonest rank first, since scarce ranks are needed as links. Break ties by
        # taking from the longest column.
        playable.sort(key=lambda at: (-(left >> 4 * columns[at][-1] & 15), -len(columns[at])))
        # Skip a card that is alone in its column if another of its rank can be played. It uncovers
        # nothing, so any win that plays it first also works with the two cards swapped.
        covered = {columns[at][-1] for at in playable if len(columns[at]) > 1}
        worthwhile = []
        for at in playable:
            if len(columns[at]) > 1 or columns[at][-1] not in covered:
                worthwhile.append(at)
                covered.add(columns[at][-1])
        return self._moves(worthwhile)

    def is_dead_end(self) -> bool:
        """Say whether counting the ranks proves the position lost."""
        top = self.foundation[-1]
        if not self.left:
            return False
        if self.stock or not self.deal.wrap:
            spare = self.deal.in_stock[len(self.stock)] + (1 << 4 * top)
            return not _can_match(self.left, spare, self.deal.wrap, self.deal.dead_kings)
        # With no stock, all the cards must be played in one unbroken run, and the last of them
        # must be the bottom card of a column.
        ends = _last_ranks(self.left, top)
        return not any(column and ends >> column[0] & 1 for column in self.columns)

    def _playable(self) -> list[int]:
        ranks = self.deal.follow[self.foundation[-1]]
        return [at for at, column in enumerate(self.columns) if column and column[-1] in ranks]

    def _moves(self, playable: list[int]) -> list[Move]:
        moves: list[Move] = [self.deal.plays[at][len(self.columns[at]) - 1] for at in playable]
        if self.stock and self.left:
            moves.append(_DRAW)
        return moves
