"""Scenes as SVG, for notebooks and the manual."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from textwrap import wrap
from typing import TypeAlias

from rich.cells import cell_len

from cardkit._drawing.blocks import END, MIDDLE, START, Block
from cardkit._drawing.card_rules import card_rules
from cardkit._drawing.grid import FAN_LENGTH, is_tiled, layers, left_edge, pitch, rows_of
from cardkit._drawing.layout import Look, Seating, whole_scene
from cardkit._drawing.scene_parts import PileData, SceneParts, data_of
from cardkit._primitives.card_faces import (
    CORNER_HEIGHT,
    CORNER_WIDTH,
    HEIGHT,
    WIDTH,
    back,
    document,
    front,
    markup_text,
    space,
)

_Shape: TypeAlias = Callable[[int, int], str]  # gives its SVG, when told its top left corner

_GAP, _MARGIN, _LINE, _LETTER = 10, 16, 20, 8  # pixels; a letter of 13-pixel text is no wider
_LETTERS = 110  # in the width of a table
_BACK_SHOWS = 8
_PAST_A_COUNT = WIDTH, HEIGHT - CORNER_HEIGHT  # a back with a count on it must show that
_TRACK = 360
_GOLD = "#ffd24a"
_FELT = '<rect width="100%" height="100%" rx="10" fill="#1d6440"/>'  # the same on any page
_MARK = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="5" fill="{_GOLD}" fill-opacity=".25" '
_MARK += f'stroke="{_GOLD}" stroke-width="3"/>'
_INKS = {"name": 'fill="#fff" font-weight="bold"', "marked": f'fill="{_GOLD}"'}
_ANCHORS = {START: "", MIDDLE: ' text-anchor="middle"', END: ' text-anchor="end"'}


def draw_scene(scene: SceneParts, *, font: str = "sans-serif", with_ids: bool = False) -> str:
    """Draw a scene on green felt. ``with_ids`` marks each pile and card, for a page to find."""
    data = data_of(scene)
    if with_ids:  # a moment would repeat the ids, and a page wants the table as it is now
        data["moments"] = []
    data["captions"] += [part for text in card_rules(data) for part in wrap(text, _LETTERS)]
    block = whole_scene(data, painter := _Painter(font, with_ids))
    # A seat's empty pile may be left out, but a page can still look for it.
    unseen = [pile["id"] for pile in data["piles"] if with_ids and pile["id"] not in painter.named]
    body = _FELT + "".join(f'<g id="{each}"/>' for each in unseen) + _svg(block, _MARGIN, _MARGIN)
    return document(block.width + 2 * _MARGIN, block.height + 2 * _MARGIN, body)


class _Painter:
    """Draws the parts of a scene."""

    room, letter, line = _LETTERS * _LETTER, _LETTER, _LINE
    line_gap = blank_line = _GAP
    seating: Seating = "round"

    def __init__(self, font: str, with_ids: bool) -> None:
        self.font, self.with_ids = font, with_ids
        self.named: set[str] = set()  # the ids of the piles that it has drawn

    def words(self, text: str, look: Look = "", align: float = START) -> Block[_Shape]:
        text, ink = text.expandtabs(), _INKS.get(look, 'fill="#fff"')
        width, baseline = _LETTER * cell_len(text), _LINE if look == "caption" else 13
        style = f'font-size="13" font-family="{self.font}" {ink} xml:space="preserve"'

        def shape(x: int, y: int) -> str:
            return f'<text x="{x}" y="{y}" {style}{_ANCHORS[align]}>{markup_text(text)}</text>'

        return Block(width, _LINE, [(int(width * align), baseline, shape)] if text else [])

    def grid(self, piles: list[PileData]) -> Block[_Shape]:
        rows, cards = rows_of(piles), {pile["id"]: self.cards(pile) for pile in piles}
        labels = {p["id"]: self.words(p["label"], "marked" if p["marked"] else "") for p in piles}
        step = pitch(
            rows,
            least=WIDTH + _GAP,
            cards=lambda pile: cards[pile["id"]].width + _GAP,
            label=lambda pile: labels[pile["id"]].width + _GAP,
        )
        parts, right, y = [], 0, 0
        for row, below in pairwise([*rows, []]):
            y += _LINE if any(pile["label"] for pile in row) else 0
            for pile in row:
                x, label, drawn = left_edge(pile, step), labels[pile["id"]], cards[pile["id"]]
                parts += [*label.at(x, y - _LINE), *drawn.at(x, y)]
                right = max(right, x + label.width, x + drawn.width)
            height = max(cards[pile["id"]].height for pile in row) + _GAP
            y += HEIGHT // 2 if is_tiled(row) and is_tiled(below) else height
        return Block(right, max(0, y - _GAP), parts)

    def cards(self, pile: PileData, back_shows: int = 2 * _BACK_SHOWS) -> Block[_Shape]:
        is_brief = all(cell_len(card["face"]) <= 2 for card in pile["cards"])
        laid, x, y = [], 0, 0
        for count, card in enumerate(layers(pile, spread_backs=True), 1):
            if isinstance(card, int):
                laid.append((x, y, _card(back(card), pile["marked"])))
                across, down = (back_shows, _BACK_SHOWS) if card == 1 else _PAST_A_COUNT
            else:
                face = front(card["face"], card["colour"], card["corner"])
                is_marked = pile["marked"] or card["marked"]
                laid.append((x, y, _card(face, is_marked, card["id"] * self.with_ids)))
                across, down = CORNER_WIDTH if is_brief else WIDTH, CORNER_HEIGHT
            if pile["kind"] == "column":
                y += down
            else:
                x, y = (x + across, y) if count % FAN_LENGTH else (0, y + HEIGHT + 4)
        nothing = _card("" if pile["kind"] == "tile" else space(), pile["marked"])
        lefts, tops, _ = zip(*(laid := laid or [(0, 0, nothing)]), strict=True)
        block = Block(max(lefts) + WIDTH, max(tops) + HEIGHT, laid)
        if not self.with_ids:
            return block
        self.named.add(pile["id"])
        return block._replace(parts=[(0, 0, partial(_group, pile["id"], block))])

    def backs(self, pile: PileData) -> Block[_Shape]:
        return self.cards(pile, _BACK_SHOWS)

    def track(self, share: float) -> Block[_Shape]:
        def shape(x: int, y: int) -> str:
            holes = 'stroke="#fff8" stroke-width="3" stroke-linecap="round" stroke-dasharray="0 6"'
            peg = f'<circle cx="{x + share * _TRACK:.0f}" cy="{y}" r="5" fill="{_GOLD}"/>'
            return f'<path d="M{x} {y}h{_TRACK}" {holes}/>{peg}'

        return Block(_TRACK, _LINE, [(0, 9, shape)])


def _card(drawing: str, is_marked: bool = False, card_id: str = "") -> _Shape:
    named, mark = f' id="{card_id}"' if card_id else "", _MARK if is_marked else ""
    return lambda x, y: f'<g{named} transform="translate({x} {y})">{drawing}{mark}</g>'


def _group(group_id: str, block: Block[_Shape], x: int, y: int) -> str:
    return f'<g id="{group_id}">{_svg(block, x, y)}</g>'


def _svg(block: Block[_Shape], left: int, top: int) -> str:
    return "".join(shape(x, y) for x, y, shape in block.at(left, top))
