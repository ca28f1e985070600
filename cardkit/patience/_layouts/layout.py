"""A layout of cards that cover each other, and the game of clearing one."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat, zip_longest
from typing import ClassVar, TypeVar

import attrs

from cardkit import Board, Deck, Outcome, Pile, PlayingCard, Scene

Cards = Pile[PlayingCard]
P = TypeVar("P", PlayingCard, Cards)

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

    def free(self, layout: Sequence[P | None]) -> list[P]:
        """Return those of a layout's cards, or of its piles that hold one, which none overlaps."""
        held = {index: place for index, place in enumerate(layout) if place}
        return [
            place for index, place in held.items() if held.keys().isdisjoint(self.covers[index])
        ]

    def draw(self, layout: Sequence[PlayingCard | None], face_down: Sequence[bool]) -> Scene:
        """Start a scene with the layout, leaving row 0 free for the stock and the waste."""
        scene = Scene()
        for (row, x), card, is_down in zip(self.places, layout, face_down, strict=True):
            scene.tile(row + 1, x, card, face_down=is_down)
        return scene


@attrs.frozen
class Play:
    """The move ``play 7H``: put a free card on the pile that is being built."""

    card: PlayingCard
    """The card to play."""

    def __str__(self) -> str:
        return f"play {self.card}"


@attrs.frozen
class Draw:
    """The move ``draw``: turn the stock's next card onto the foundation."""

    def __str__(self) -> str:
        return "draw"


class LayoutGame:
    """A patience of the standard 52 cards."""

    players = 1
    counts_as_patience = True

    def deck(self) -> Deck[PlayingCard]:
        """Return the standard 52 cards, unshuffled."""
        return Deck.standard()


@attrs.define
class LayoutState:
    """A position in a game that is won by clearing a layout."""

    layout: list[Cards]
    """A pile for each place, in dealing order: a column, or one card that others overlap."""
    waste: Cards
    """The cards that have been drawn or played. Golf calls this pile the foundation."""

    shape: ClassVar[Shape] = Shape([])  # where the places overlap, which columns do not
    player = 0

    def legal_moves(self) -> Sequence[object]:
        """Return the moves that can be made."""
        raise NotImplementedError

    def outcome(self) -> Outcome | None:
        """Return the result once no move is left. The score is the cards left in the layout."""
        if self.legal_moves():
            return None
        left = sum(map(len, self.layout))
        # Wins are too rare for a bot to steer by, so it is paid for each card cleared.
        return Outcome(scores=[left], winners=[] if left else [0], payoffs=[-left])

    def _with_overlaps(self) -> Iterable[tuple[Cards, Sequence[int]]]:
        """Pair each place with the indexes of those that overlap it. Columns have none."""
        return zip(self.layout, chain(self.shape.covers, repeat([])), strict=False)

    def _covers(self) -> dict[PlayingCard, list[PlayingCard]]:
        """Return each card of the layout, in dealing order, with those that lie directly on it."""
        covers = {}
        for place, overlapping in self._with_overlaps():
            beside = [card for index in overlapping for card in self.layout[index]]
            for card, above in zip_longest(place, [*place][1:]):
                covers[card] = [above] if above else beside
        return covers

    def _why_not_free(self, card: PlayingCard) -> str | None:
        """Say what stops a card of the layout from being played, without revealing a hidden one."""
        for place, overlapping in self._with_overlaps():
            if card in (cards := place.face_up):
                beside = [each for index in overlapping for each in self.layout[index].face_up]
                covers = cards[cards.index(card) + 1 :][:1] or beside
                return f"{card} is covered by {' and '.join(map(str, covers))}" if covers else None
        return f"{card} is not face up in the layout"

    def _shown(self) -> tuple[PlayingCard | None, ...]:
        return tuple([cards[-1] if (cards := place.face_up) else None for place in self.layout])

    def _board(self, stock: Sequence[PlayingCard], more: dict[str, Sequence[object]]) -> str:
        """Write a board with a line for each row. The stock lists its next card first."""
        lines: dict[str, list[object]] = {"Talon": [*stock], "Waste": [*self.waste]}
        for (row, _), place in zip(self.shape.places, self.layout, strict=True):
            texts = [*(f"<{card}>" for card in place.face_down), *place.face_up]
            lines.setdefault(f"Row {row + 1}", []).extend(texts or "-")
        return Board.write(lines, [], more)

    def _is_one_deck(self, *piles: Iterable[PlayingCard]) -> bool:
        """Say whether the cards of the layout and of these piles are standard and all different."""
        cards = [*chain(*self.layout, *piles)]
        return len(cards) == len({*_CARDS.values()}.intersection(cards))
