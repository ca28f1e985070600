"""The compiled search for Pyramid and TriPeaks.

In both games, a *step* joins two cards whose ranks fit. Pyramid removes both. TriPeaks is a
*chain*: only the second card is removed, and the next step may start from it.

The cards are numbered: first the layout's, and then the *talon*, which is the waste from its bottom
card followed by the stock from its next one. A position is a bitmask of the cards that are left,
and a *time*: 64 for each redeal so far, plus the number of the card that the stock is turned to.

Draws and redeals are not searched. A player may always turn the stock further, so a position is at
least as good as the same one at a later time. Each step is therefore made at the earliest time that
allows it, and cards that have been reached before are searched again only at an earlier time.

Pyramid's kings are left out. A king pairs with nothing and only gets in the way, so it is removed
as soon as it is free.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardkit import Card, PlayingCard, Rank, SeededRng, Suit, copy_state
from cardkit.fast import jit

Verdict = Literal["solvable", "unsolvable", "unknown"]
Numbers = NDArray[np.int64]

_PASS = 64  # the time that one pass through the stock takes
_CARDS = 52
_SLICE = 30_000  # positions
_CARD_TIME = 4  # a node's priority is its time, plus this for each card left in the layout
# The columns of a node. Its key is the cards that are left and, in higher bits, the end of a chain.
_KEY, _TIME, _SOURCE, _STEP, _NEXT = range(5)
_PAUSED, _WON, _EXHAUSTED = range(3)
_VERDICTS: tuple[Verdict | None, ...] = None, "solvable", "unsolvable"


class _Deal(NamedTuple):
    partners: Numbers  # for each card, the cards that it can make a step with, and then -1
    covers: Numbers  # for each card of the layout, a bitmask of those that must go before it
    alike: Numbers  # in a chain, the first card of the same rank, which stands for it in a key
    end: int  # the time at which the last pass is over
    is_chain: bool


class OverlapSearch:
    """One search from one position.

    ``move`` makes the game's move from a step's cards, or from a king. ``redeals`` is ``None`` for
    a chain.
    """

    def __init__(
        self, state: Any, move: Callable[..., object], redeals: int | None, max_positions: int
    ) -> None:
        self._state, self._move, self._limit, self.positions = state, move, max_positions, 1
        self._is_chain = is_chain = redeals is None

        def searched(pile: Any) -> list[PlayingCard]:
            return [card for card in pile if is_chain or card.rank is not Rank.KING]

        layout = searched(card for place in state.layout for card in place)
        waste = [state.waste.top] if is_chain else searched(state.waste)
        self._cards = cards = [*layout, *waste, *searched(state.stock)[::-1]]
        values = [card.value for card in cards]
        partners, covers = np.full((len(cards), 9), -1, np.int64), np.zeros(len(layout), np.int64)
        for number, value in enumerate(values):
            fits = (value % 13 + 1, (value - 2) % 13 + 1) if is_chain else (13 - value,)
            found = [other for other in range(len(cards)) if values[other] in fits]
            partners[number, : len(found)] = found
        above = [0] * len(state.layout)  # for each place, its card and all that must go before it
        for place in reversed([at for at, pile in enumerate(state.layout) if pile]):
            for cover in state.shape.covers[place]:
                above[place] |= above[cover]
            for number in map(cards.index, searched(state.layout[place])):
                covers[number], above[place] = above[place], above[place] | 1 << number
        alike = np.array([values.index(value) * is_chain for value in values] + [0], np.int64)
        time, end = len(layout) + len(waste) - is_chain, _PASS * ((redeals or 0) + 1)
        self._deal = _Deal(partners, covers, alike, end, is_chain)
        key = (1 << len(cards)) - 1 | int(alike[len(layout)]) << _CARDS
        self._nodes = np.array([[key, time, -1, -1, -1]], np.int64)
        self._earliest = _first_table(key, time)
        self._queue = np.full(_CARD_TIME * len(layout) + end, -1, np.int64)
        self._queue[_CARD_TIME * len(layout) + time] = 0
        self._explore(0)  # compiles it now, before any time limit starts to run

    def _explore(self, pause: int) -> int:
        if len(self._nodes) < pause + 8 * _CARDS:  # no card has more than 8 partners
            self._nodes = np.resize(self._nodes, (2 * pause + 8 * _CARDS, 5))
        memory = self._nodes, self._queue, self._earliest
        status, self.positions = _explore(self._deal, *memory, self.positions, pause)
        return status

    def advance(self) -> Verdict | None:
        """Search for a moment, and return the verdict if there is one yet."""
        status = self._explore(min(self.positions + min(self.positions, _SLICE), self._limit + 1))
        if self.positions > self._limit:
            self.positions = self._limit
            return "unknown"
        return _VERDICTS[status]

    def moves(self) -> list[Any]:
        """Return the win that was found, with its kings, draws and redeals."""
        state, line, cards = copy_state(self._state), list[Any](), self._cards
        steps, node = list[Any](), self._nodes[self.positions - 1]
        while node[_SOURCE] >= 0:
            steps.insert(0, self._move(cards[node[_STEP] >> 8], cards[node[_STEP] & 255]))
            node = self._nodes[node[_SOURCE]]
        kings = [self._move(Card(Rank.KING, suit)) for suit in Suit] * (not self._is_chain)
        while legal := state.legal_moves():
            line.append(next(move for move in (*steps[:1], *kings, legal[-1]) if move in legal))
            steps = steps[line[-1] in steps[:1] :]
            state.apply(line[-1], SeededRng(0))
        return line


@jit
def _first_table(key: int, time: int) -> dict[int, int]:
    return {key: time}  # made here, so that it is a dict of Numba's kind


@jit
def _explore(
    deal: _Deal, nodes: Numbers, queue: Numbers, earliest: dict[int, int], known: int, pause: int
) -> tuple[int, int]:
    """Search best first until there are ``pause`` nodes. Return why it stopped and their number.

    ``queue`` holds the newest waiting node for each priority, or -1, and each node links to the
    next. ``earliest`` has the earliest time at which each key has been reached.
    """
    in_layout, steps, priority = len(deal.covers), [(0, 0, 0)], 0
    while nodes[known - 1, _KEY] & (1 << in_layout) - 1:
        while priority < len(queue) and queue[priority] < 0:
            priority += 1
        if priority == len(queue) or known >= pause:
            return _EXHAUSTED if priority == len(queue) else _PAUSED, known
        index, level = queue[priority], priority
        key, now, queue[level] = nodes[index, _KEY], nodes[index, _TIME], nodes[index, _NEXT]
        if earliest[key] < now:
            continue
        _list_steps(deal, key, now, steps)
        for first, second, time in steps:
            left = key & (1 << _CARDS) - 1 & ~(1 << second | (not deal.is_chain) << first)
            after = left | deal.alike[second] << _CARDS
            if time < earliest.get(after, deal.end):
                gone = (second < in_layout) + (first < in_layout and not deal.is_chain)
                at = level - _CARD_TIME * gone + time - now
                nodes[known] = after, time, index, first << 8 | second, queue[at]
                earliest[after], queue[at] = time, known
                known, priority = known + 1, min(priority, at)
                if not left & (1 << in_layout) - 1:
                    break
    return _WON, known


@jit
def _list_steps(deal: _Deal, key: int, now: int, steps: list[tuple[int, int, int]]) -> None:
    """Put in ``steps`` the two cards of each step, and the earliest time that it can be made."""
    steps.clear()
    left, turned, free = key & (1 << _CARDS) - 1, now % _PASS, 0
    talon = left & -1 << len(deal.covers)
    for card in range(len(deal.covers)):
        free |= (left & deal.covers[card] == 0) << card & left
    firsts = talon & -2 << turned | 1 << (key >> _CARDS) if deal.is_chain else talon | free
    for first in range(len(deal.partners)):
        if firsts >> first & 1:
            time, seconds, later = now, free, talon & -2 << first
            if deal.is_chain:
                time = max(time, first)
            elif talon >> first & 1:
                # It is free from when it is the stock's next card until the one after it is drawn.
                is_buried = later & (1 << turned) - 1 != 0
                time += _PASS + first - turned if is_buried else max(first - turned, 0)
                seconds |= later & -later
            for second in deal.partners[first]:
                if second < 0:
                    break
                if seconds >> second & 1:
                    steps.append((first, second, time))
