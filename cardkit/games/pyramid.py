"""Pyramid."""

from collections.abc import Hashable, Sequence
from itertools import pairwise, product
from types import MappingProxyType
from typing import TYPE_CHECKING

import attrs

from cardkit import Board, Deck, OptionError, Outcome, Pile, PlayingCard, Rng, Scene, Turn
from cardkit.games._overlap import Cards, LayoutState, Shape, cards_among, cards_left

if TYPE_CHECKING:
    from cardkit.hooks import SlicedSearch

__all__ = ["Pyramid", "PyramidState", "PyramidView", "Remove"]

_SHAPE = Shape([range(6 - row, 7 + row, 2) for row in range(7)])
_MOST_REDEALS = 10


@attrs.frozen
class Remove:
    """The move ``remove KS`` or ``remove 8H 5C``: take away cards that add up to 13."""

    cards: tuple[PlayingCard, ...]
    """A king, or two cards with the higher first."""

    def __str__(self) -> str:
        return f"remove {' '.join(map(str, self.cards))}"


def _removals(cards: Sequence[PlayingCard]) -> list[Remove]:
    """Return every way to make 13 from one or two of these cards."""
    by_value: list[list[PlayingCard]] = [[] for _ in range(14)]
    for card in cards:
        by_value[card.value].append(card)
    pairs = [
        pair for high in range(12, 6, -1) for pair in product(by_value[high], by_value[13 - high])
    ]
    return [*(Remove((king,)) for king in by_value[13]), *map(Remove, pairs)]


def _is_stuck(
    free: list[PlayingCard],
    waste: Sequence[PlayingCard],
    stock: Sequence[PlayingCard],
    redeals: int,
) -> bool:
    """Say whether no card can be removed, however the stock is turned. Piles end in their tops."""
    # Only neighbours in this order are ever playable together.
    turned = [None, *(waste if redeals else waste[-1:]), *stock[::-1], None]
    return not any(_removals([*free, *filter(None, pair)]) for pair in pairwise(turned))


@attrs.frozen
class PyramidView:
    """What the player of Pyramid sees."""

    layout: tuple[PlayingCard | None, ...]
    """The pyramid's 28 places, row by row from the top. An empty one is ``None``."""
    stock: tuple[PlayingCard, ...]
    """The stock's cards that the player has seen, with the playable one last."""
    in_stock: int
    """How many cards are in the stock."""
    waste: tuple[PlayingCard, ...]
    """The cards drawn from the stock, with the playable one last."""
    redeals: int
    """How many redeals are left."""

    def as_scene(self) -> Scene:
        """Lay out the stock, its next card and the waste, with the pyramid below."""
        scene, turn = _SHAPE.draw(self.layout, [False] * 28), "draw" if self.stock else "redeal"
        scene.stack(0, 0, face_down=max(self.in_stock - 1, 0), label="Stock", name=turn)
        scene.stack(0, 1, self.stock, label="Next")
        scene.stack(0, 2, self.waste, label="Waste")
        scene.caption(f"Redeals left: {self.redeals}")
        free, is_seen = _SHAPE.free_cards(self.layout), len(self.stock) == self.in_stock
        if free and is_seen and _is_stuck(free, self.waste, self.stock, self.redeals):
            left = cards_left(28 - self.layout.count(None), "in the pyramid")
            scene.ending(f"No more cards make 13. {left}")
        return scene

    def __str__(self) -> str:
        return str(self.as_scene())


@attrs.define
class PyramidState(LayoutState):
    """A position in Pyramid. The stock's next card is face up, and the rest are face down."""

    removed: Cards
    """The cards that have left the game."""
    redeals: int
    """How many redeals are left."""

    shape = _SHAPE

    def legal_moves(self) -> Sequence[Remove | str]:
        if not (free := [place.top for place in self._free_places()]):
            return []
        moves = _removals([*free, *self.stock.face_up, *self.waste.face_up[-1:]])
        can_turn = self.stock or (self.waste and self.redeals)
        is_seen = self.stock.seen_by or not self.stock.number_of_face_down
        if not can_turn or (
            not moves
            and is_seen
            and _is_stuck(free, self.waste.face_up, [*self.stock], self.redeals)
        ):
            return moves
        return [*moves, "draw" if self.stock else "redeal"]

    def apply(self, move: Remove | str, rng: Rng, /) -> None:
        if isinstance(move, Remove):
            for pile in *self.layout, self.stock, self.waste:
                if pile and pile.top in move.cards:
                    pile.move_run(1, self.removed)
        elif move == "draw":
            self.stock.move_run(1, self.waste)
        else:
            self.stock = Pile(self.waste.take_all()[::-1], seen_by=[0])
            self.redeals -= 1
        if self.stock and not self.stock.face_up:
            self.stock.turn_up()

    def view(self, player: int, /) -> PyramidView:
        seen = tuple(self.stock) if self.stock.seen_by else self.stock.face_up
        return PyramidView(self._shown(), seen, len(self.stock), self.waste.face_up, self.redeals)

    def outcome(self) -> Outcome | None:
        return None if self.legal_moves() else self._result()

    def announcement_for_seat(self, move: Remove | str, mover: int, seat: int | None, /) -> str:
        if isinstance(move, Remove):
            return f"You remove {' and '.join(map(str, move.cards))}."
        return f"You {move}, and {self.stock.top} is next." if self.stock else f"You {move}."

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        if not (cards := cards_among(words)):
            if self.stock:
                return "the stock is not empty yet" if words[0] == "redeal" else None
            then = "so redeal" if self.waste and self.redeals else "and there is no redeal"
            return f"the stock is empty, {then}" if "draw".startswith(words[0]) else None
        for card in cards:
            if card in self.waste.face_up[:-1]:
                return f"{card} is covered by {self.waste.top}"
            if card not in self.stock.face_up + self.waste.face_up and (
                why := self._why_not_free(card)
            ):
                return why
        moves = [move for move in self.legal_moves() if isinstance(move, Remove)]
        if len(cards) == 1:
            has_move = any(cards[0] in move.cards for move in moves)
            return None if has_move else f"no free card makes 13 with {cards[0]}"
        if len(cards) > 2:
            return "remove one pair at a time"
        if (total := cards[0].value + cards[1].value) != 13:
            return f"{cards[0]} and {cards[1]} add up to {total}, not 13"
        return "name the higher card first" if cards[0].value < cards[1].value else None

    def key(self) -> Hashable:
        return self._shown(), tuple(self.stock), self.waste.face_up, self.redeals

    def compiled_search(self, max_positions: int, /) -> "SlicedSearch[Remove | str] | None":
        from cardkit.patience._solvers.layouts.search import Layout, LayoutSearch

        hidden = [pile for pile in (*self.layout, self.waste) if pile.face_down]
        is_usual = not hidden and len(self.stock.face_up) == bool(self.stock)
        if not (is_usual and self._is_one_deck() and 0 <= self.redeals <= _MOST_REDEALS):
            return None
        talon = [*self.waste], [*self.stock]
        layout = Layout(self._cards(), _SHAPE.covers, *talon, None, self.redeals)
        return LayoutSearch(layout, self, lambda *cards: _removals(cards)[0], max_positions)

    def as_board(self) -> str:
        seen = ["yes"] if self.stock.seen_by else []
        return self._board({"Redeals": [self.redeals], "Stock seen": seen})


def greedy(turn: Turn[Remove | str, PyramidView], /) -> Remove | str:
    """Remove a king, or the pair that takes most from the pyramid's foot; otherwise turn."""
    layout = turn.view.layout

    def worth(move: Remove | str) -> int:
        if not isinstance(move, Remove):
            return 1
        places = [layout.index(card) for card in move.cards if card in layout]
        return sum(2 + _SHAPE.places[place][0] for place in places) + 2 * (len(move.cards) == 1)

    return max(turn.moves, key=worth)


@attrs.frozen(kw_only=True)
class Pyramid:
    """Clear a pyramid of 28 cards by removing pairs that add up to 13.

    The cards are dealt face up in rows of one to seven. A card is free once both of the cards that
    overlap it are gone. Remove two free cards that add up to 13, or a free king by itself. An ace
    counts 1, a jack 11, a queen 12 and a king 13. Name the higher card first, as in remove 8H 5C.

    The other 24 cards are the stock. Its next card is face up and free, and so is the top card of
    the waste. Draw to move the stock's card onto the waste. When the stock is empty, redeal to turn
    the waste over in the same order. You may do that twice (the option redeals).

    You win when the pyramid is gone, whatever is left in the stock and the waste. Your score is the
    number of cards left in the pyramid.
    """

    redeals: int = attrs.field(default=2, metadata={"labels": {0: "None", 1: "One", 2: "Two"}})
    """How many times the waste may be turned over, from 0 to 10."""

    name = "pyramid"
    players = 1
    counts_as_patience = True
    bots = MappingProxyType({"greedy": greedy})
    usual_bot = "greedy"

    def __attrs_post_init__(self) -> None:
        if type(self.redeals) is not int or not 0 <= self.redeals <= _MOST_REDEALS:
            raise OptionError(
                f"redeals must be a whole number from 0 to {_MOST_REDEALS}, not {self.redeals!r}"
            )

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> PyramidState:
        layout = [Pile(face_up=[card]) for card in deck.deal_cards(28)]
        stock = Pile(deck.deal_cards(24)[::-1])
        stock.turn_up()
        return PyramidState(layout, stock, Pile(), Pile(), self.redeals)

    def all_possible_moves(self) -> Sequence[Remove | str]:
        return [*_removals([*self.deck()]), "draw", "redeal"]

    def state_from_board(self, text: str, /) -> PyramidState:
        board = Board(text)
        layout, cards, waste = _SHAPE.read(board), board.cards("Talon"), board.cards("Waste")
        redeals = board.number("Redeals", self.redeals, self.redeals)
        if (seen := (board.text("Stock seen") or "no").lower()) not in ("yes", "no"):
            raise board.error("Stock seen", "write yes or no")
        stock = Pile(cards[:0:-1], cards[:1], seen_by=[0] if seen == "yes" else [])
        removed = Pile(face_up=board.finish(complete=False))
        return PyramidState(layout, stock, Pile(face_up=waste), removed, redeals)
