"""What Pyramid and TriPeaks share: a layout of overlapping cards, with a stock and a waste."""

from collections.abc import Sequence
from typing import ClassVar

import attrs

from cardkit import Board, Deck, Outcome, Pile, PlayingCard, Scene

Cards = Pile[PlayingCard]

_CARDS = {str(card): card for card in Deck.standard()}


def cards_among(words: Sequence[str]) -> list[PlayingCard]:
    """Return the cards that a player's words name."""
    return [_CARDS[word] for word in words if word in _CARDS]


def cards_left(count: int, where: str) -> str:
    """Return a sentence such as "3 cards are left in the pyramid.", for a lost game."""
    return f"{count} {'card is' if count == 1 else 'cards are'} left {where}."


class Shape:
    """Where the cards of a layout lie. Places are indexed in dealing order, row by row."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        """Take each row's distances from the left edge, in half cards, from the top row down."""
        self.sizes = [*map(len, rows)]
        self.places = [(row, x) for row, distances in enumerate(rows) for x in distances]
        # For each place, the indexes of those in the next row that overlap it.
        self.covers = [
            [
                i
                for i, place in enumerate(self.places)
                if place in ((row + 1, x - 1), (row + 1, x + 1))
            ]
            for row, x in self.places
        ]

    def read(self, board: Board) -> list[Cards]:
        """Return a face-up pile for each place, from lines such as ``Row 3: 7H - 2C``."""
        board.columns(0)
        slots: list[PlayingCard | None] = []
        for row, size in enumerate(self.sizes, 1):
            if len(cards := board.slots(f"Row {row}")) != size:
                raise board.error(f"Row {row}", f"list its {size} places, with - for an empty one")
            slots += cards
        for card, (row, _), covers in zip(slots, self.places, self.covers, strict=True):
            if not card and (cover := next(filter(None, (slots[i] for i in covers)), None)):
                raise board.error(f"Row {row + 1}", f"the card under {cover} cannot have gone")
        return [Pile(face_up=[card] if card else []) for card in slots]

    def free_cards(self, layout: Sequence[PlayingCard | None]) -> list[PlayingCard]:
        """Return the cards of a face-up layout that no other overlaps."""
        places = zip(layout, self.covers, strict=True)
        return [card for card, covers in places if card and not any(layout[i] for i in covers)]

    def draw(self, layout: Sequence[PlayingCard | None], face_down: Sequence[bool]) -> Scene:
        """Start a scene with the layout, leaving row 0 free for the stock and the waste."""
        scene = Scene()
        for (row, x), card, is_down in zip(self.places, layout, face_down, strict=True):
            scene.tile(row + 1, x, card, face_down=is_down)
        return scene


@attrs.define
class LayoutState:
    """A position in a game that is won by clearing a layout."""

    layout: list[Cards]
    """A pile for each place, in dealing order. It holds one card, or none once that has gone."""
    stock: Cards
    """The cards still to draw, with the next one on top."""
    waste: Cards
    """The cards that have been drawn or played onto the waste."""

    shape: ClassVar[Shape]
    player = 0

    def _free_places(self) -> list[Cards]:
        """Return the places that hold a card which no other overlaps."""
        held = [*map(len, self.layout)]
        return [
            place
            for place, covers in zip(self.layout, self.shape.covers, strict=True)
            if place and not any(held[index] for index in covers)
        ]

    def _cards(self) -> list[PlayingCard | None]:
        """Return the card in each place, whether it is face up or not."""
        return [next(iter(place), None) for place in self.layout]

    def _is_one_deck(self) -> bool:
        """Say whether the cards are standard and all different, with at most one in each place."""
        cards = [card for pile in (*self.layout, self.stock, self.waste) for card in pile]
        is_standard = len(cards) == len({*_CARDS.values()}.intersection(cards))
        return is_standard and all(len(place) <= 1 for place in self.layout)

    def _why_not_free(self, card: PlayingCard) -> str | None:
        """Say what stops a card of the layout from being played, without revealing a hidden one."""
        if card not in (shown := self._shown()):
            return f"{card} is not face up in the layout"
        covers = [str(shown[i]) for i in self.shape.covers[shown.index(card)] if shown[i]]
        return f"{card} is covered by {' and '.join(covers)}" if covers else None

    def _shown(self) -> tuple[PlayingCard | None, ...]:
        return tuple([place.top if place.number_of_face_up else None for place in self.layout])

    def _result(self) -> Outcome:
        left = sum(map(len, self.layout))
        return Outcome(scores=[left], winners=[] if left else [0], payoffs=[-left])

    def _board(self, more: dict[str, Sequence[object]]) -> str:
        lines: dict[str, list[object]] = {"Talon": [*self.stock][::-1], "Waste": [*self.waste]}
        for (row, _), place in zip(self.shape.places, self.layout, strict=True):
            texts = [*(f"<{card}>" for card in place.face_down), *place.face_up]
            lines.setdefault(f"Row {row + 1}", []).extend(texts or "-")
        return Board.write(lines, [], more)
