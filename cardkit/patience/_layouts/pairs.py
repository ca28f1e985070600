"""The rules of Pyramid: remove free cards that add up to 13."""

from collections.abc import Hashable, Sequence
from itertools import pairwise, product

import attrs

from cardkit import Pile, PlayingCard, Rng, Scene
from cardkit.hooks import SlicedSearch
from cardkit.patience._layouts.layout import Cards, LayoutState, Shape, cards_among, cards_left

PYRAMID = Shape([range(6 - row, 7 + row, 2) for row in range(7)])
MOST_REDEALS = 10


@attrs.frozen
class Remove:
    """The move ``remove KS`` or ``remove 8H 5C``: take away cards that add up to 13."""

    cards: tuple[PlayingCard, ...]
    """A king, or two cards with the higher first."""

    def __str__(self) -> str:
        return f"remove {' '.join(map(str, self.cards))}"


def removals(cards: Sequence[PlayingCard]) -> list[Remove]:
    """Return every way to make 13 from one or two of these cards."""
    by_value: dict[int, list[PlayingCard]] = {}
    for card in cards:
        by_value.setdefault(card.value, []).append(card)
    found = [Remove((king,)) for king in by_value.get(13, ())]
    for high in range(12, 6, -1):
        if high in by_value and 13 - high in by_value:
            found += map(Remove, product(by_value[high], by_value[13 - high]))
    return found


def _is_stuck(
    free: list[PlayingCard],
    waste: Sequence[PlayingCard],
    stock: Sequence[PlayingCard],
    redeals: int,
) -> bool:
    """Say whether no card can be removed, however the stock is turned. Piles end in their tops."""
    turned = [card.value for card in (*(waste if redeals else waste[-1:]), *stock[::-1])]
    values = {card.value for card in free}
    wanted = {13, *(13 - value for value in values)}
    # Of the turned cards, only neighbours are ever playable together.
    return wanted.isdisjoint([*values, *turned]) and 13 not in map(sum, pairwise(turned))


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
        scene, turn = PYRAMID.draw(self.layout, [False] * 28), "draw" if self.stock else "redeal"
        scene.stack(0, 0, face_down=max(self.in_stock - 1, 0), label="Stock", name=turn)
        scene.stack(0, 1, self.stock, label="Next")
        scene.stack(0, 2, self.waste, label="Waste")
        scene.caption(f"Redeals left: {self.redeals}")
        free, is_seen = PYRAMID.free(self.layout), len(self.stock) == self.in_stock
        if free and is_seen and _is_stuck(free, self.waste, self.stock, self.redeals):
            left = cards_left(28 - self.layout.count(None), "in the pyramid")
            scene.ending(f"No more cards make 13. {left}")
        return scene

    def __str__(self) -> str:
        return str(self.as_scene())


@attrs.define
class PyramidState(LayoutState):
    """A position in Pyramid. The stock's next card is face up, and the rest are face down."""

    stock: Cards
    """The cards still to draw, with the next one on top."""
    removed: Cards
    """The cards that have left the game."""
    redeals: int
    """How many redeals are left."""

    shape = PYRAMID

    def legal_moves(self) -> Sequence[Remove | str]:
        """Return the removals, and then any turn of the stock that might still help."""
        if not (free := [place.top for place in self.shape.free(self.layout)]):
            return []
        moves = removals([*free, *self.stock.face_up, *self.waste.face_up[-1:]])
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
        """Make a legal move."""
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
        """Return all that the player has seen."""
        seen = tuple(self.stock) if self.stock.seen_by else self.stock.face_up
        return PyramidView(self._shown(), seen, len(self.stock), self.waste.face_up, self.redeals)

    def announcement_for_seat(self, move: Remove | str, mover: int, seat: int | None, /) -> str:
        """Tell of a move, naming the card that a turn of the stock shows."""
        if isinstance(move, Remove):
            return f"You remove {' and '.join(map(str, move.cards))}."
        return f"You {move}, and {self.stock.top} is next." if self.stock else f"You {move}."

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        """Say why the words that a player typed are not a legal move, if the reason is clear."""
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
        """Identify the position, for the general search."""
        return self._shown(), tuple(self.stock), self.waste.face_up, self.redeals

    def compiled_search(self, max_positions: int, /) -> SlicedSearch[Remove | str] | None:
        """Return the compiled search, if it takes the position."""
        from cardkit.patience._solvers.layouts.search import Layout, LayoutSearch

        hidden = [pile for pile in (*self.layout, self.waste) if pile.face_down]
        is_usual = not hidden and len(self.stock.face_up) == bool(self.stock)
        talon = [*self.waste], [*self.stock]
        if not (is_usual and self._is_one_deck(*talon) and 0 <= self.redeals <= MOST_REDEALS):
            return None
        layout = Layout(self._covers(), *talon, None, self.redeals)
        return LayoutSearch(layout, self, lambda *cards: removals(cards)[0], max_positions)

    def as_board(self) -> str:
        """Return the position as a board."""
        seen = ["yes"] if self.stock.seen_by else []
        return self._board([*self.stock][::-1], {"Redeals": [self.redeals], "Stock seen": seen})
