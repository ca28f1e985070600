"""The rules of Golf, Black Hole and TriPeaks: play a free card one rank up or down, or draw."""

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any, ClassVar, Generic, Self, TypeVar

import attrs

from cardkit import Board, Deck, Pile, PlayingCard, Rank, Rng, Scene
from cardkit.hooks import SlicedSearch
from cardkit.patience._layouts.golf_search import GolfSearch
from cardkit.patience._layouts.layout import (
    Cards,
    Draw,
    LayoutState,
    Play,
    Shape,
    cards_among,
    cards_left,
)

PEAKS = Shape([(3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2)])
# A search of Golf this small is done in Python, in less time than compiling would take.
# `winnable_deal` makes such searches, so a seed finds the same deal with Numba and without it.
_SMALL_SEARCH = 50_000

D = TypeVar("D")  # the type of a game's move ``draw``


def are_neighbours(card: PlayingCard | Rank, other: PlayingCard | Rank) -> bool:
    """Say whether two ranks are next to each other, as a king and an ace are too."""
    return abs(card.value - other.value) in (1, 12)


@cache
def _playable_on(top: Rank, wrap: bool, queens_on_kings: bool) -> set[Rank]:
    gaps = (1, 12) if wrap else (1,)
    ranks = {rank for rank in Rank if abs(rank.value - top.value) in gaps}
    return ranks - {Rank.QUEEN} if top is Rank.KING and not queens_on_kings else ranks


@attrs.define
class ChainState(LayoutState, Generic[D]):
    """A position in which any face-up card on top of a place may be played onto the waste."""

    stock: Deck[PlayingCard]
    """The cards still to draw."""
    wrap: bool = True
    """Whether an ace and a king may be played on each other."""
    queens_on_kings: bool = True
    """Whether a queen may be played on a king."""

    _draw: ClassVar[Any]

    def goes_on(self, rank: Rank, top: Rank) -> bool:
        """Say whether a card of ``rank`` may be played on a card of the rank ``top``."""
        return rank in _playable_on(top, self.wrap, self.queens_on_kings)

    def legal_moves(self) -> Sequence[Play | D]:
        """Return the cards that can be played, in dealing order, and then any draw."""
        free = [cards[-1] for place in self.layout if (cards := place.face_up)]
        ranks = _playable_on(self.waste.top.rank, self.wrap, self.queens_on_kings)
        plays = [Play(card) for card in free if card.rank in ranks]
        return [*plays, self._draw] if free and self.stock else plays

    def apply(self, move: Play | D, rng: Rng, /) -> None:
        """Make a legal move."""
        if isinstance(move, Play):
            self.layout[self._shown().index(move.card)].move_run(1, self.waste)
        else:
            self.waste.add_card_face_up(self.stock.deal_card())

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        """Say why the words that a player typed are not a legal move, if the reason is clear."""
        if not (cards := cards_among(words)):
            wants_to_draw = "draw".startswith(words[0])
            return "there is no card to draw" if wants_to_draw and not self.stock else None
        card, top = cards[0], self.waste.top
        if why := self._why_not_free(card):
            return why
        if not are_neighbours(card, top):
            return f"{card} cannot go on {top}: ranks must differ by one"
        if not self.goes_on(card.rank, top.rank):
            return f"{card} cannot go on {top}: this game does not allow it"
        return f"{card} can only go on {top}" if cards[1:] not in ([], [top]) else None

    def _search(self, limit: int, *, has_many_dead_ends: bool) -> SlicedSearch[Play | D] | None:
        from cardkit.patience._solvers.layouts.search import Layout, LayoutSearch

        if not self._is_one_deck(top := [self.waste.top], stock := [*self.stock][::-1]):
            return None
        layout = Layout(self._covers(), top, stock, self.goes_on, 0, has_many_dead_ends)
        return LayoutSearch(layout, self, lambda *cards: Play(cards[-1]), limit)


@attrs.frozen
class GolfView:
    """What the table shows in Golf or Black Hole."""

    columns: tuple[tuple[PlayingCard, ...], ...]
    """Each column's cards, with its top card last."""
    foundation: tuple[PlayingCard, ...]
    """The cards played and drawn, with the one to build on last."""
    in_stock: int
    """How many cards are in the stock."""
    is_lost: bool
    """Whether the game has ended with cards left in the columns."""

    def as_scene(self) -> Scene:
        """Lay out the foundation and any stock, with the columns below in rows of nine."""
        scene, middle = Scene(), min(len(self.columns), 9) // 2
        scene.stack(0, middle, self.foundation, label="Foundation", name="play")
        if self.in_stock:
            scene.stack(0, 0, face_down=self.in_stock, label="Stock", name="draw")
        for place, cards in enumerate(self.columns):
            scene.column(1 + place // 9, place % 9, cards)
        if self.is_lost:
            left = cards_left(sum(map(len, self.columns)), "in the columns")
            scene.ending(f"No card goes on the {self.foundation[-1]:name}. {left}")
        return scene

    def __str__(self) -> str:
        rows = zip_longest(*self.columns, fillvalue="  ")
        lines = ["  ".join(map(str, row)).rstrip() for row in rows]
        stock = f"    Stock: {self.in_stock}" if self.in_stock else ""
        return "\n".join([*lines, "", f"Foundation: {self.foundation[-1]}{stock}"]).lstrip("\n")


@attrs.define
class GolfState(ChainState[Draw]):
    """A position in Golf or Black Hole. The layout is columns of face-up cards."""

    _draw = Draw()

    def view(self, player: int, /) -> GolfView:
        """Return all but the order of the stock."""
        columns = tuple(column.face_up for column in self.layout)
        is_lost = not self.stock and any(columns) and not self.legal_moves()
        return GolfView(columns, self.waste.face_up, len(self.stock), is_lost)

    def as_board(self) -> str:
        """Return the position as a board."""
        *played, top = self.waste
        above = {"Talon": [*self.stock], "Foundations": [top]}
        return Board.write(above, self.layout, {"Played": played})

    def stand_in(self) -> GolfSearch | Self:
        """Return the position as ranks alone, unless a card is hidden or repeated."""
        if not self._is_usual():
            return self
        return GolfSearch(self.layout, self.waste.top, self.stock, self.goes_on)

    def compiled_search(self, max_positions: int, /) -> SlicedSearch[Play | Draw] | None:
        """Return the compiled search, if it takes the position and is worth compiling."""
        if max_positions <= _SMALL_SEARCH or not self._is_usual():
            return None
        return self._search(max_positions, has_many_dead_ends=True)

    def _is_usual(self) -> bool:
        return self._is_one_deck(self.stock) and not any(pile.face_down for pile in self.layout)


def read_columns(
    text: str, columns: int, *, has_stock: bool
) -> tuple[list[Cards], Cards, Deck[PlayingCard]]:
    """Return the columns, the foundation and the stock from a board of Golf or Black Hole."""
    board = Board(text)
    piles = board.columns(columns, after=["Talon", "Foundations"] if has_stock else ["Foundations"])
    if len(top := board.cards("Foundations")) != 1:
        raise board.error("Foundations", f"give the one card to build on, not {len(top)}")
    stock = Deck(board.cards("Talon") if has_stock else [])
    played = board.cards("Played")
    return piles, Pile(face_up=[*board.finish(complete=False), *played, *top]), stock


@attrs.frozen
class TriPeaksView:
    """What the player of TriPeaks sees."""

    layout: tuple[PlayingCard | None, ...]
    """The 28 places, row by row from the top. One that is empty or face down is ``None``."""
    face_down: tuple[bool, ...]
    """Whether each place holds a face-down card."""
    in_stock: int
    """How many cards are in the stock."""
    waste: tuple[PlayingCard, ...]
    """The cards played and drawn, with the one to build on last."""

    def as_scene(self) -> Scene:
        """Lay out the stock and the waste, with the peaks below."""
        scene = PEAKS.draw(self.layout, self.face_down)
        scene.stack(0, 0, face_down=self.in_stock, label="Stock", name="draw")
        scene.stack(0, 1, self.waste, label="Waste", name="play")
        free, top = [*filter(None, self.layout)], self.waste[-1]
        if free and not self.in_stock and not any(are_neighbours(card, top) for card in free):
            left = cards_left(len(free) + sum(self.face_down), "in the peaks")
            scene.ending(f"No card goes on the {top:name}. {left}")
        return scene

    def __str__(self) -> str:
        return str(self.as_scene())


@attrs.define
class TriPeaksState(ChainState[str]):
    """A position in TriPeaks. A card of the layout is face up exactly when it is free."""

    shape = PEAKS
    _draw = "draw"

    def __attrs_post_init__(self) -> None:
        self._turn_free_cards()

    def apply(self, move: Play | str, rng: Rng, /) -> None:
        """Make a legal move, and turn up any card that it frees."""
        super().apply(move, rng)
        if isinstance(move, Play):
            self._turn_free_cards()

    def view(self, player: int, /) -> TriPeaksView:
        """Return the face-up cards, and where the others lie."""
        face_down = tuple([bool(place.number_of_face_down) for place in self.layout])
        return TriPeaksView(self._shown(), face_down, len(self.stock), self.waste.face_up)

    def announcement_for_seat(self, move: Play | str, mover: int, seat: int | None, /) -> str:
        """Name the card that was played or drawn."""
        return f"You {'draw' if move == 'draw' else 'play'} {self.waste.top}."

    def key(self) -> Hashable:
        """Identify the position, for the general search."""
        return self._shown(), len(self.stock), self.waste.top.rank

    def compiled_search(self, max_positions: int, /) -> SlicedSearch[Play | str] | None:
        """Return the compiled search, if it takes the position."""
        is_usual = [place for place in self.layout if place.face_up] == self.shape.free(self.layout)
        if not is_usual or any(len(place) > 1 for place in self.layout):
            return None
        return self._search(max_positions, has_many_dead_ends=False)

    def as_board(self) -> str:
        """Return the position as a board."""
        return self._board([*self.stock], {})

    def _turn_free_cards(self) -> None:
        for place in self.shape.free(self.layout):
            if place.number_of_face_down:
                place.turn_up()
