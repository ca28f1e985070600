"""TriPeaks."""

from collections.abc import Hashable, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

import attrs

from cardkit import Board, Deck, Outcome, Pile, PlayingCard, Rank, Rng, Scene, Turn
from cardkit.games._overlap import LayoutState, Shape, cards_among, cards_left
from cardkit.games.golf import Play

if TYPE_CHECKING:
    from cardkit.hooks import SlicedSearch

__all__ = ["TriPeaks", "TriPeaksState", "TriPeaksView"]

_SHAPE = Shape([(3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2)])


def _goes_on(card: PlayingCard | Rank, top: PlayingCard | Rank) -> bool:
    return abs(card.value - top.value) in (1, 12)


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
        scene = _SHAPE.draw(self.layout, self.face_down)
        scene.stack(0, 0, face_down=self.in_stock, label="Stock", name="draw")
        scene.stack(0, 1, self.waste, label="Waste", name="play")
        free = [*filter(None, self.layout)]
        if free and not self.in_stock and not any(_goes_on(card, self.waste[-1]) for card in free):
            left = cards_left(len(free) + sum(self.face_down), "in the peaks")
            scene.ending(f"No card goes on the {self.waste[-1]:name}. {left}")
        return scene

    def __str__(self) -> str:
        return str(self.as_scene())


@attrs.define
class TriPeaksState(LayoutState):
    """A position in TriPeaks. A card of the layout is face up exactly when it is free."""

    shape = _SHAPE

    def __attrs_post_init__(self) -> None:
        self._turn_free_cards()

    def legal_moves(self) -> Sequence[Play | str]:
        free = [*filter(None, self._shown())]
        plays = [Play(card) for card in free if _goes_on(card, self.waste.top)]
        return [*plays, "draw"] if free and self.stock else plays

    def apply(self, move: Play | str, rng: Rng, /) -> None:
        if isinstance(move, Play):
            self.layout[self._shown().index(move.card)].move_run(1, self.waste)
            self._turn_free_cards()
        else:
            self.stock.turn_up()
            self.stock.move_run(1, self.waste)

    def view(self, player: int, /) -> TriPeaksView:
        face_down = tuple([bool(place.number_of_face_down) for place in self.layout])
        return TriPeaksView(self._shown(), face_down, len(self.stock), self.waste.face_up)

    def outcome(self) -> Outcome | None:
        return None if self.legal_moves() else self._result()

    def announcement_for_seat(self, move: Play | str, mover: int, seat: int | None, /) -> str:
        return f"You {'draw' if move == 'draw' else 'play'} {self.waste.top}."

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        if not (cards := cards_among(words)):
            return "the stock is empty" if "draw".startswith(words[0]) and not self.stock else None
        card, top = cards[0], self.waste.top
        if why := self._why_not_free(card):
            return why
        if not _goes_on(card, top):
            return f"{card} cannot go on {top}: ranks must differ by one"
        return f"{card} can only go on the waste" if cards[1:] not in ([], [top]) else None

    def key(self) -> Hashable:
        return self._shown(), len(self.stock), self.waste.top.rank

    def compiled_search(self, max_positions: int, /) -> "SlicedSearch[Play | str] | None":
        from cardkit.patience._solvers.layouts.search import Layout, LayoutSearch

        is_usual = [place for place in self.layout if place.face_up] == self._free_places()
        if not (is_usual and self._is_one_deck() and self.waste.face_up and not self.stock.face_up):
            return None
        layout = Layout(self._cards(), _SHAPE.covers, [self.waste.top], [*self.stock], _goes_on)
        return LayoutSearch(layout, self, lambda *cards: Play(cards[-1]), max_positions)

    def as_board(self) -> str:
        return self._board({})

    def _turn_free_cards(self) -> None:
        for place in self._free_places():
            if place.number_of_face_down:
                place.turn_up()


def greedy(turn: Turn[Play | str, TriPeaksView], /) -> Play | str:
    """Play the card that starts the longest chain of face-up cards, and draw if there is none."""
    free = frozenset(filter(None, turn.view.layout))
    plays = [move for move in turn.moves if isinstance(move, Play)]
    return max(plays, key=lambda play: _chain(play.card, free)) if plays else "draw"


def _chain(card: PlayingCard, free: frozenset[PlayingCard]) -> int:
    rest = free - {card}
    by_rank = {other.rank: other for other in rest if _goes_on(other, card)}
    return 1 + max((_chain(other, rest) for other in by_rank.values()), default=0)


@attrs.frozen(kw_only=True)
class TriPeaks:
    """Clear three peaks of 28 cards by playing one rank up or down.

    The cards are dealt in rows of 3, 6, 9 and 10. A card lies face down until both of the cards
    that overlap it are gone. One more card starts the waste. Play any face-up card onto the waste
    if it is one rank above or below the top card there, in any suit. A king and an ace are next to
    each other.

    The other 23 cards are the stock. Draw whenever you like, to turn one onto the waste. There is
    no redeal.

    You win when the peaks are gone. Your score is the number of cards left in them.
    """

    name = "tri-peaks"
    proper_title = "TriPeaks"
    players = 1
    counts_as_patience = True
    bots = MappingProxyType({"greedy": greedy})
    usual_bot = "greedy"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> TriPeaksState:
        layout, waste = [Pile([card]) for card in deck.deal_cards(28)], [deck.deal_card()]
        return TriPeaksState(layout, Pile(deck.deal_cards(23)[::-1]), Pile(face_up=waste))

    def all_possible_moves(self) -> Sequence[Play | str]:
        return [*map(Play, self.deck()), "draw"]

    def state_from_board(self, text: str, /) -> TriPeaksState:
        board = Board(text)
        layout, stock = [Pile(place) for place in _SHAPE.read(board)], board.cards("Talon")
        if not (waste := board.cards("Waste")):
            raise board.error("Waste", "give at least the card to build on")
        gone = board.finish(complete=False)
        return TriPeaksState(layout, Pile(stock[::-1]), Pile(face_up=[*gone, *waste]))
