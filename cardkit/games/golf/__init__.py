"""Golf: clear seven columns onto one foundation, a rank up or down at a time."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Self

import attrs

from cardkit import Board, Deck, OptionError, Outcome, Pile, PlayingCard, Rank, Rng, Scene
from cardkit.games._overlap import cards_left
from cardkit.games.golf._boards import read_layout

if TYPE_CHECKING:
    from cardkit.games.golf._search import GolfSearch
    from cardkit.hooks import SlicedSearch

__all__ = ["Draw", "Golf", "GolfState", "GolfView", "Move", "Play"]


@attrs.frozen
class Play:
    """The move ``play 7H``: put a column's top card on the foundation."""

    card: PlayingCard
    """The card to play."""

    def __str__(self) -> str:
        return f"play {self.card}"


@attrs.frozen
class Draw:
    """The move ``draw``: turn the stock's next card onto the foundation."""

    def __str__(self) -> str:
        return "draw"


Move = Play | Draw
"""A move of Golf or Black Hole."""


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
class GolfState:
    """Golf in play. Black Hole is the same game with another layout and no stock."""

    columns: list[Pile[PlayingCard]]
    """The cards to clear, all face up."""
    foundation: Pile[PlayingCard]
    """The cards played and drawn."""
    stock: Deck[PlayingCard]
    """The cards still to draw."""
    wrap: bool
    """Whether an ace and a king may be played on each other."""
    queens_on_kings: bool = True
    """Whether a queen may be played on a king."""

    player = 0

    def goes_on(self, rank: Rank, top: Rank) -> bool:
        """Say whether a card of ``rank`` may be played on a card of the rank ``top``."""
        if rank is Rank.QUEEN and top is Rank.KING:
            return self.queens_on_kings
        gap = abs(rank.value - top.value)
        return gap == 1 or (gap == 12 and self.wrap)

    def legal_moves(self) -> Sequence[Move]:
        tops = [column.top for column in self.columns if column]
        plays = [Play(card) for card in tops if self.goes_on(card.rank, self.foundation.top.rank)]
        return [*plays, Draw()] if tops and self.stock else plays

    def apply(self, move: Move, rng: Rng, /) -> None:
        if isinstance(move, Play):
            column = next(column for column in self.columns if column and column.top == move.card)
            column.move_run(1, self.foundation)
        else:
            self.foundation.add_card_face_up(self.stock.deal_card())

    def view(self, player: int, /) -> GolfView:
        columns = tuple(column.face_up for column in self.columns)
        is_lost = not self.stock and any(columns) and not self.legal_moves()
        return GolfView(columns, self.foundation.face_up, len(self.stock), is_lost)

    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        left = sum(map(len, self.columns))
        # Wins are too rare for a bot to steer by, so it is paid for each card cleared.
        return Outcome(scores=[left], winners=[] if left else [0], payoffs=[-left])

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        top = self.foundation.top
        for column in self.columns:
            for card in [card for card in column.face_up if str(card) in words]:
                if card != column.top:
                    return f"{card} is covered by {column.top}"
                if not self.goes_on(card.rank, top.rank):
                    is_next = abs(card.value - top.value) in (1, 12)
                    why = "this game does not allow it" if is_next else "ranks must differ by one"
                    return f"{card} cannot go on {top}: {why}"
        wants_to_draw = "draw".startswith(words[0])
        return "there is no card to draw" if wants_to_draw and not self.stock else None

    def as_board(self) -> str:
        *played, top = self.foundation
        return Board.write(
            {"Talon": self.stock, "Foundations": [top]}, self.columns, {"Played": played}
        )

    def stand_in(self) -> GolfSearch | Self:
        from cardkit.games.golf._search import GolfSearch, can_stand_in

        return GolfSearch(self) if can_stand_in(self) else self

    def compiled_search(self, max_positions: int, /) -> SlicedSearch[Move] | None:
        from cardkit.games.golf._search import compiled_search

        return compiled_search(self, max_positions)


@attrs.frozen(kw_only=True)
class Golf:
    """Clear seven columns by playing one rank up or down.

    Seven columns of five cards are dealt face up. One more card starts the foundation, and the
    other 16 are the stock.

    You may play the uncovered card of any column to the foundation if it is one rank above or below
    the foundation's top card, in any suit. An ace and a king do not go on each other, unless the
    option wrap is set. At any time you may draw the stock's next card onto the foundation instead.
    There is no redeal.

    You win by clearing the columns. Your score is the number of cards left in them.
    """

    wrap: bool = attrs.field(default=False, metadata={"label": "Aces and kings join"})
    """Whether an ace and a king may be played on each other."""
    queens_on_kings: bool = True
    """Whether a queen may be played on a king."""

    name = "golf"
    players = 1
    counts_as_patience = True

    def __attrs_post_init__(self) -> None:
        for option, value in attrs.asdict(self).items():
            if not isinstance(value, bool):
                raise OptionError(f"{option} must be true or false, not {value!r}")

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> GolfState:
        columns = [Pile(face_up=cards) for cards in deck.deal_hands(7, 5)]
        foundation = Pile(face_up=[deck.deal_card()])
        return GolfState(columns, foundation, deck, self.wrap, self.queens_on_kings)

    def all_possible_moves(self) -> Sequence[Move]:
        return [*map(Play, self.deck()), Draw()]

    def state_from_board(self, text: str, /) -> GolfState:
        return GolfState(*read_layout(text, 7, has_stock=True), self.wrap, self.queens_on_kings)
