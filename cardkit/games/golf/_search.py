"""Gives a Golf or Black Hole position to the compiled search, or to the one in plain Python."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from cardkit import Deck, Outcome, Rank, Rng
from cardkit.games.golf import Draw, GolfState, Move, Play
from cardkit.hooks import SlicedSearch
from cardkit.patience._solvers.layouts.bounds import can_match, census, last_ranks

_DRAW = Draw()
_STANDARD = frozenset(Deck.standard())
# A search this small is done in Python, in less time than compiling would take. `winnable_deal`
# makes such searches, so a seed finds the same deal with the extra ``fast`` and without it.
_SMALL_SEARCH = 50_000
_can_match, _last_ranks = lru_cache(1 << 16)(can_match), lru_cache(1 << 16)(last_ranks)


def can_stand_in(state: GolfState) -> bool:
    """Say whether `GolfSearch` can hold a position: no repeated cards, and no face-down ones."""
    cards = [*state.stock, *(card for column in state.columns for card in column)]
    is_one_deck = len(_STANDARD.intersection(cards)) == len(cards)
    return is_one_deck and not any(column.number_of_face_down for column in state.columns)


def compiled_search(state: GolfState, max_positions: int) -> SlicedSearch[Move] | None:
    """Return the compiled search, unless it cannot hold the position or is not worth compiling."""
    places, top = [card for column in state.columns for card in column], state.foundation.top
    if max_positions <= _SMALL_SEARCH or not can_stand_in(state) or top in [*places, *state.stock]:
        return None
    from cardkit.patience._solvers.layouts.search import Layout, LayoutSearch

    free = {column.top for column in state.columns if column}
    covers = [[] if card in free else [place + 1] for place, card in enumerate(places)]
    stock = [*state.stock][::-1]
    layout = Layout(places, covers, [top], stock, state.goes_on, has_many_dead_ends=True)
    return LayoutSearch(layout, state, lambda *cards: Play(cards[-1]), max_positions)


class GolfSearch:
    """A stand-in for `GolfState`, in which a card is its rank from 0 to 12."""

    def __init__(self, state: GolfState) -> None:
        self.columns = [[card.value - 1 for card in column] for column in state.columns]
        self.plays = [[Play(card) for card in column] for column in state.columns]
        self.column_of = {card: at for at, column in enumerate(state.columns) for card in column}
        self.stock = [card.value - 1 for card in state.stock][::-1]
        self.foundation = [state.foundation.top.value - 1]
        # For each rank, the ranks that may be played on it.
        self.follow = [{r.value - 1 for r in Rank if state.goes_on(r, top)} for top in Rank]
        self.wrap, self.dead_kings = state.wrap, not self.follow[-1]
        # `layout` packs how many cards have left each column, with `bits` bits for each column.
        self.bits = max(map(len, self.columns), default=0).bit_length()
        self.layout = 0
        self.left = census(rank for column in self.columns for rank in column)
        # in_stock[n] is the census of the stock when n cards are left in it.
        self.in_stock = [0, *accumulate(census([rank]) for rank in self.stock)]

    def legal_moves(self) -> Sequence[Move]:
        return self._moves(self._playable())

    def apply(self, move: Move, rng: Rng, /) -> None:
        if isinstance(move, Play):
            at = self.column_of[move.card]
            rank = self.columns[at].pop()
            self.layout += 1 << self.bits * at
            self.left -= 1 << 4 * rank
        else:
            rank = self.stock.pop()
        self.foundation.append(rank)

    def undo(self, move: Move, /) -> None:
        rank = self.foundation.pop()
        if isinstance(move, Play):
            at = self.column_of[move.card]
            self.columns[at].append(rank)
            self.layout -= 1 << self.bits * at
            self.left += 1 << 4 * rank
        else:
            self.stock.append(rank)

    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        left = sum(map(len, self.columns))
        return Outcome(scores=[left], winners=[] if left else [0], payoffs=[-left])

    def key(self) -> int:
        return (self.layout << 4 | self.foundation[-1]) << 6 | len(self.stock)

    def dominance(self) -> tuple[int, int]:
        # Of two positions that differ only in the stock, the one with more stock is at least as
        # good: it can play the same cards, and draw its extra ones when the other first draws.
        return self.layout << 4 | self.foundation[-1], len(self.stock)

    def promising_moves(self) -> Sequence[Move]:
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
        top = self.foundation[-1]
        if not self.left:
            return False
        if self.stock or not self.wrap:
            spare = self.in_stock[len(self.stock)] + (1 << 4 * top)
            return not _can_match(self.left, spare, self.wrap, self.dead_kings)
        # With no stock, all the cards must be played in one unbroken run, and the last of them
        # must be the bottom card of a column.
        ends = _last_ranks(self.left, top)
        return not any(column and ends >> column[0] & 1 for column in self.columns)

    def _playable(self) -> list[int]:
        ranks = self.follow[self.foundation[-1]]
        return [at for at, column in enumerate(self.columns) if column and column[-1] in ranks]

    def _moves(self, playable: list[int]) -> list[Move]:
        moves: list[Move] = [self.plays[at][len(self.columns[at]) - 1] for at in playable]
        if self.stock and self.left:
            moves.append(_DRAW)
        return moves
