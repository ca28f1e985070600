"""Draws a scene as lines of text, at each of several sizes."""

import functools
from collections.abc import Container
from textwrap import wrap
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, set_cell_size

from cardkit._drawing.blocks import START, Block
from cardkit._drawing.grid import FAN_LENGTH, is_tiled, layers, left_edge, pitch, rows_of
from cardkit._drawing.layout import Look, Seating, table_of, whole_scene
from cardkit._drawing.scene_parts import CardData, PileData, SceneData, SceneParts, data_of

# Pieces of text, each with its look. That is a card's colour, "back" or a `Look`, and for a card
# perhaps also " moved" or " marked".
Line: TypeAlias = list[tuple[str, str]]
_Part: TypeAlias = tuple[PileData, list[Line]]  # some lines, and the pile that says where they go

_THIN, _HEAVY, _DASHED = "─│╭╮╰╯", "━┃┏┓┗┛", "┄┆╭╮╰╯"
_LONGEST_STRIP = 10  # of backs, for a hand that is face down
_TRACK = 40  # characters
_NAMES = 24  # characters to leave for a name and a label, where the seats are listed


class Size(NamedTuple):
    """One way to draw cards."""

    height: int  # of a card, in lines; above 1 it has a border
    seating: Seating
    spread_backs: bool
    sideways: bool = False  # whether each column lies along a line of its own
    is_plain: bool = False  # whether to keep to ASCII and the cards' own text


SIZES = (  # largest first
    Size(5, "round", spread_backs=True),
    Size(3, "round", spread_backs=True),
    Size(3, "tight", spread_backs=False),
    Size(1, "tight", spread_backs=False),
    Size(1, "listed", spread_backs=False, sideways=True),
)
PLAIN = Size(1, "listed", spread_backs=True, is_plain=True)


def lines_of(scene: SceneParts, size: Size) -> list[Line]:
    """Draw all that a scene says, with its moments and its score sheet."""
    data = data_of(scene)
    return _lines(whole_scene(data, _Painter([data, *data["moments"]], size)))


def table_lines(
    scene: SceneData, size: Size, room: int, moved: Container[str], *, sheet: bool
) -> list[Line]:
    """Draw only the table, for that many columns. The cards whose ids are ``moved`` stand out."""
    return _lines(table_of(scene, _Painter([scene], size, room, moved), sheet=sheet))


def width(line: Line) -> int:
    """Count the columns of a terminal that a line takes."""
    text = "".join([text for text, _ in line])
    return len(text) if text.isascii() else cell_len(text)


class _Painter:
    """Draws the parts of a scene, with all their cards the same width."""

    letter, line, line_gap = 1, 1, 0

    def __init__(
        self, scenes: list[SceneData], size: Size, room: int = 80, moved: Container[str] = ()
    ) -> None:
        self.size, self.room, self.moved = size, room, moved
        self.seating, self.blank_line = size.seating, int(size.is_plain)
        cards = [card for scene in scenes for pile in scene["piles"] for card in pile["cards"]]
        self.text_width = max([2, *map(cell_len, map(self._text, cards))])
        self.card_width = self.text_width + (size.height if size.height > 1 else 0)

    def words(self, text: str, look: Look = "", align: float = START) -> Block[Line]:
        if self.size.is_plain or cell_len(text) <= self.room:
            return _block([[(_printable(text), look)]])
        return _block([[(line, look)] for line in wrap(_printable(text), self.room)])

    def grid(self, piles: list[PileData]) -> Block[Line]:
        rows = rows_of(piles)
        drawn = {
            pile["id"]: self._pile(pile, min(FAN_LENGTH, self._most(self.room))) for pile in piles
        }
        step = pitch(
            [row for row in rows if not self._is_listed(row)],
            least=self.card_width + (2 if self.size.height == 1 else 1),
            cards=lambda pile: max(map(width, drawn[pile["id"]])) + 1,
            label=lambda pile: width(_label(pile)) + 1,
        )
        lines: list[Line] = []
        hanging: list[_Part] = []  # the lower parts of tiles that reach down into this row
        for above, row, below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
            if above and self.size.is_plain and not (is_tiled(above) and is_tiled(row)):
                lines.append([])
            if self._is_listed(row):
                for pile in row:
                    label = [*_label(pile), (" ", "")] if pile["label"] else []
                    lines += [label + line for line in drawn[pile["id"]]]
                continue
            labels = [(pile, [_label(pile)]) for pile in row if pile["label"]]
            parts = [*hanging, *((pile, drawn[pile["id"]]) for pile in row)]
            cards, hanging = _side_by_side(parts, step), []
            if is_tiled(row) and is_tiled(below):
                shown = max(1, self.size.height // 2)
                cards = cards[:shown]
                hanging = [(pile, part[shown:]) for pile, part in parts if not _covers(below, pile)]
            lines += _side_by_side(labels, step) + cards
        return _block(lines)

    def cards(self, pile: PileData) -> Block[Line]:
        if self.seating == "listed":
            return _block(self._pile(pile, min(FAN_LENGTH, self._most(self.room - _NAMES))))
        return _block(self._pile(pile, self._most(self.room)))

    def backs(self, pile: PileData) -> Block[Line]:
        count, look = pile["face_down"], "marked" if pile["marked"] else "back"
        if self.size.is_plain:
            return self.words(f"{count} card{'s' * (count > 1)}{'*' * pile['marked']}")
        return _block([[("▒" * min(count, _LONGEST_STRIP), look), (f" {count}", "label")]])

    def track(self, share: float) -> Block[Line]:
        length = min(_TRACK, self.room // 2)
        behind, peg, ahead = "=o-" if self.size.is_plain else "━●┄"
        gone = int(share * (length - 1))
        return _block([[(behind * gone + peg, "marked"), (ahead * (length - 1 - gone), "label")]])

    def _most(self, room: int) -> int:
        """Return how many cards of a fan fit in that width."""
        covered_width = self.text_width + 1 + (self.size.height > 3)
        return max(1, (room - self.card_width) // covered_width + 1)

    def _is_listed(self, row: list[PileData]) -> bool:
        return self.size.sideways and any(pile["kind"] == "column" for pile in row)

    def _pile(self, pile: PileData, fan_length: int) -> list[Line]:
        each = layers(pile, spread_backs=self.size.spread_backs)
        cards = [self._card(layer, pile["marked"]) for layer in each]
        if not cards and pile["kind"] == "tile":
            return [[]] * self.size.height
        cards = cards or [self._space(pile["marked"])]
        if self.size.is_plain and pile["marked"]:  # plain text has no colours, so it uses a star
            cards[-1] = _starred(cards[-1])
        if pile["kind"] == "column" and not self.size.sideways:
            return [card[0] for card in cards[:-1]] + cards[-1]
        length = fan_length if pile["kind"] == "fan" else len(cards)
        starts = range(0, len(cards), length)
        return [line for start in starts for line in self._fan(cards[start : start + length])]

    def _fan(self, cards: list[list[Line]]) -> list[Line]:
        if self.size.height == 1:
            return [[piece for card in cards for piece in (*card[0], (" ", ""))][:-1]]
        # A covered card shows only the first two pieces of each line.
        covered = [
            [piece for card in cards[:-1] for piece in card[y][:2]] for y in range(self.size.height)
        ]
        return [left + top for left, top in zip(covered, cards[-1], strict=True)]

    def _card(self, card: CardData | int, is_marked: bool) -> list[Line]:
        if isinstance(card, int):
            count, look = str(card) if card > 1 else "", "marked" if is_marked else "back"
            if self.size.height == 1:
                return [[(f"#{count}".ljust(self.text_width, "#"), look)]]
            return self._box(count, "▒", "back", look)
        text, look = self._text(card), card["colour"]
        moved = "moved" if card["id"] in self.moved else ""
        marked = "marked" if is_marked or card["marked"] else ""
        if self.size.height == 1:
            padded = text + " " * (self.text_width - cell_len(text))
            drawn = [[(padded, f"{look} {marked or moved}".strip())]]
            return _starred(drawn) if self.size.is_plain and card["marked"] else drawn
        return self._box(text, " ", f"{look} {moved}".strip(), marked or moved, card["corner"])

    def _space(self, is_marked: bool) -> list[Line]:
        look = "marked" if is_marked else "label"
        if self.size.height == 1:
            return [[("-" * self.text_width, look)]]
        return self._box("", " ", look, look)

    def _box(self, text: str, fill: str, look: str, edge: str, corner: str = "") -> list[Line]:
        """Draw a card with its text in the top border, so that it shows when it is covered."""
        rim = {"marked": _HEAVY, "label": _DASHED}.get(edge, _THIN)
        across, down, inside = rim[0], rim[1], self.card_width - 2
        shown = self.text_width + (self.size.height > 3)  # how much of a covered card's inside

        def line(ends: str, middle: str, middle_look: str) -> Line:
            pieces = (middle[:shown], middle_look), (middle[shown:], middle_look)
            return [(ends[0], edge), *pieces, (ends[1], edge)]

        beside = across if fill == " " else fill  # a covered back still shows its pattern
        top = text + beside * (shown - cell_len(text))
        rest = beside * (inside - cell_len(top))
        lines = [[(rim[2], edge), (top, look), (rest + rim[3], edge)]]
        is_suited = text[-1:] in ("♣", "♦", "♥", "♠")
        for y in range(1, self.size.height - 1):
            pip = text[-1] if is_suited and y == self.size.height // 2 else fill
            lines.append(line(down * 2, pip.center(inside, fill), look.removesuffix(" moved")))
        if corner:
            lines[1][1] = set_cell_size(_printable(corner), shown), lines[1][1][1]
        return [*lines, line(rim[4:], across * inside, edge)]

    def _text(self, card: CardData) -> str:
        return _printable(card["text" if self.size.is_plain else "face"])


def _label(pile: PileData) -> Line:
    return [(_printable(pile["label"]), "marked" if pile["marked"] else "label")]


def _starred(card: list[Line]) -> list[Line]:
    [[(text, look)]] = card
    return [[(f"{text.rstrip('* ')}*".ljust(len(text)), look)]]


def _block(lines: list[Line]) -> Block[Line]:
    parts = [(0, y, line) for y, line in enumerate(lines)]
    return Block(max(map(width, lines), default=0), len(lines), parts)


def _lines(block: Block[Line]) -> list[Line]:
    lines: list[Line] = [[] for _ in range(block.height)]
    ends = [0] * block.height
    for x, y, pieces in sorted(block.parts, key=lambda part: part[0]):
        if pieces:
            lines[y] += [(" " * (x - ends[y]), ""), *pieces]
            ends[y] = x + width(pieces)
    return lines


def _side_by_side(parts: list[_Part], step: int) -> list[Line]:
    placed = [
        (left_edge(pile, step), y, line) for pile, lines in parts for y, line in enumerate(lines)
    ]
    return _lines(Block(0, max((len(lines) for _, lines in parts), default=0), placed))


def _covers(row: list[PileData], tile: PileData) -> bool:
    near = [pile for pile in row if abs(pile["column"] - tile["column"]) < 2]
    return any(pile["cards"] or pile["face_down"] for pile in near)


@functools.lru_cache(maxsize=1024)
def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
