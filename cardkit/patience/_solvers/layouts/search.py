"""Turns a position into numbers for the compiled loop, and its win back into moves."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardkit import Card, PlayingCard, Rank, SeededRng, Suit, copy_state
from cardkit.patience._solvers.layouts.bounds import census
from cardkit.patience._solvers.layouts.loop import CARD_TIME, DEAL, NODE, PASS, explore
from cardkit.patience._solvers.shared.queues import new_queues
from cardkit.patience._solvers.shared.slices import Slices, compiling

_MOST_STEPS = 8 * 52  # no card has more than 8 partners


class Layout(NamedTuple):
    """A position whose cards all differ. Each pile lists its top card last."""

    # Each card of the layout, with the later ones that lie directly on it.
    covers: Mapping[PlayingCard, Sequence[PlayingCard]]
    waste: Sequence[PlayingCard]  # in a chain, just the card to build on
    stock: Sequence[PlayingCard]
    goes_on: Callable[[Rank, Rank], bool] | None  # a chain's rule; ``None`` for pairs that make 13
    redeals: int = 0
    has_many_dead_ends: bool = False  # whether it pays to test each position for being one


class LayoutSearch(Slices):
    """One search from one position.

    ``state`` is the game's own, and ``move`` makes its move from a step's cards, or from a king.
    If ``fewer_than`` is given, it looks for the shortest win with fewer moves than that.
    """

    finds_shortest = True

    def __init__(
        self,
        layout: Layout,
        state: Any,
        move: Callable[..., object],
        max_positions: int,
        fewer_than: int | None = None,
    ) -> None:
        super().__init__(NODE, _MOST_STEPS, max_positions)
        self._layout, self._state, self._move = layout, state, move
        is_chain = layout.goes_on is not None
        # Pyramid's kings pair with nothing, so each is removed as soon as it is free, and they are
        # left out of the search. The stock's are kept where every move must be counted.
        self._kings = [] if is_chain else [Card(Rank.KING, suit) for suit in Suit]
        placed = [card for card in layout.covers if card not in self._kings]
        stock = [card for card in layout.stock[::-1] if fewer_than or card not in self._kings]
        self._cards = cards = [*placed, *layout.waste, *stock]
        self._deal = deal = _deal(layout, cards, len(placed))
        if fewer_than:
            deal.fewer_than, deal.finds_dead_ends = fewer_than, True
        first = self.nodes[0]
        first.left, first.census = (1 << len(cards)) - 1, census(c.value - 1 for c in placed)
        first.time = first.second = len(cards) - len(stock) - is_chain
        first.moves = sum(card in self._kings for card in layout.covers)
        first.source, first.is_beaten = -1, False
        self._queue = new_queues(1, CARD_TIME * 52 + PASS * 11)[0]

    def explore(self, pause: int) -> tuple[int, int]:
        """Run one slice of the search."""
        memory = self._queue, self.nodes, self.slots
        return explore(self._deal, *memory, self.positions, pause, self.limit)

    def search_again(self, attempt: int, moves: int, max_positions: int, /) -> "LayoutSearch":
        """Return a search for the shortest win of fewer than that many moves."""
        return LayoutSearch(self._layout, self._state, self._move, max_positions, moves)

    def moves(self) -> list[Any]:
        """Return the win that was found, with its kings, draws and redeals."""
        state, line, cards = copy_state(self._state), list[Any](), self._cards
        steps = [{cards[node["first"]]: 0, cards[node["second"]]: 0} for node in self.path()[:0:-1]]
        waiting = [self._move(*step) for step in steps]
        layout_kings = [self._move(king) for king in self._kings if king in self._layout.covers]
        stock_kings = [self._move(king) for king in self._kings if king in self._layout.stock]
        waste_kings = [self._move(king) for king in self._kings if king in self._layout.waste]
        while legal := state.legal_moves():
            choices = *layout_kings, *waiting[-1:], *stock_kings, legal[-1]
            line.append(next(move for move in choices if move in legal))
            if line[-1] in waiting[-1:]:
                waiting.pop()
            elif line[-1] == "redeal":  # any king that was in the waste is now in the stock
                stock_kings += waste_kings
            state.apply(line[-1], SeededRng(0))
        return line


def _deal(layout: Layout, cards: list[PlayingCard], placed: int) -> Any:
    """Return what the loop needs to know of these cards, of which the layout's come first."""
    deal, numbers = np.zeros(1, DEAL)[0], {card: at for at, card in enumerate(cards[:placed])}
    deal.layout, deal.talon = (1 << placed) - 1, (1 << len(cards)) - (1 << placed)
    deal.end, deal.finds_dead_ends = PASS * (layout.redeals + 1), layout.has_many_dead_ends
    above, covers = dict.fromkeys(layout.covers, 0), [0] * len(cards)
    covering = 0
    for card in reversed(above):
        for cover in layout.covers[card]:
            above[card] |= above[cover]  # that card, and all that must go before it
        if card in numbers:
            covers[numbers[card]], covering = above[card], covering | above[card]
            above[card] |= 1 << numbers[card]
    deal.covers[: len(cards)], deal.lowest = covers, deal.layout & ~covering
    ranks = deal.ranks[: len(cards)] = [card.value - 1 for card in cards]
    of_rank = [0] * 13
    for number, rank in enumerate(ranks):
        of_rank[rank] |= 1 << number
    if goes_on := layout.goes_on:
        follow = [sum(of_rank[r.value - 1] for r in Rank if goes_on(r, top)) for top in Rank]
        deal.partners[: len(cards)] = [follow[rank] for rank in ranks]
        for time in range(placed, len(cards)):
            deal.spare[time] = census(ranks[time + 1 :])
        deal.is_chain, deal.wrap = True, goes_on(Rank.KING, Rank.ACE)
        deal.dead_kings = not (goes_on(Rank.QUEEN, Rank.KING) or goes_on(Rank.ACE, Rank.KING))
        return deal
    deal.kings = of_rank[12]
    for number, rank in enumerate(ranks):
        # Two cards can never be free together if one of them has to go before the other.
        under = sum(1 << other for other in range(placed) if covers[other] >> number & 1)
        fitting = of_rank[11 - rank] & ~covers[number] & ~under
        deal.partners[number] = 1 << number if rank == 12 else fitting
    return deal


def _load_or_compile() -> None:
    nothing: Any = None
    with compiling("the solver of Golf and Pyramid"):
        LayoutSearch(Layout({}, [], [], None), nothing, str, 1).advance()


_load_or_compile()
