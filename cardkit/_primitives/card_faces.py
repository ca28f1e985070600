"""Cards as SVG: a face, a back, the space where one would lie, and a row of them."""

import re
from collections.abc import Sequence
from html import escape
from textwrap import wrap

WIDTH, HEIGHT = 60, 84
CORNER_WIDTH, CORNER_HEIGHT = 29, 21  # enough of a covered card to show what it is
_PER_ROW = 13
_MOST = 10 * _PER_ROW  # a larger shoe ends in a count, to keep notebooks small
_BACK = "#35608f"
_INKS = {  # each is dark enough to read on white
    "black": "#1a1a1a",
    "red": "#c01c28",
    "blue": "#1a5fb4",
    "green": "#1b7a3d",
    "yellow": "#9a7400",
    "orange": "#c64600",
    "purple": "#813d9c",
}

# Suits are shapes, not text, so that no font can turn them into emoji. Each fits 20 by 20.
_SUITS = {
    "♣": "M-1.4 3.4A4.7 4.7 0 1 1-3.7-2.6A4.7 4.7 0 1 1 3.7-2.6A4.7 4.7 0 1 1 1.4 3.4"
    "Q1.6 8 4 10H-4Q-1.6 8-1.4 3.4Z",
    "♦": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "♥": "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-11-1.5-11.5 0-5C1.5-11.5 9.5-11 9.5-4.5C9.5 1 3 5 0 10Z",
    "♠": "M0-10C-3-5.5-9-2-9 2.5C-9 7.5-3 8-1 4.2Q-1.4 8-4 10H4Q1.4 8 1 4.2C3 8 9 7.5 9 2.5"
    "C9-2 3-5.5 0-10Z",
}
_DEFINITIONS = "".join(f'<path id="cardkit-{ord(s):x}" d="{d}"/>' for s, d in _SUITS.items())
# The heights of a number card's pips, from 0 to 1: those at both sides, then those in the middle.
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (0, 1)),
    "3": ((), (0, 0.5, 1)),
    "4": ((0, 1), ()),
    "5": ((0, 1), (0.5,)),
    "6": ((0, 0.5, 1), ()),
    "7": ((0, 0.5, 1), (0.25,)),
    "8": ((0, 0.5, 1), (0.25, 0.75)),
    "9": ((0, 1 / 3, 2 / 3, 1), (0.5,)),
    "T": ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}
_HATS = {
    "J": "M18 45Q19 33 31 34L43 28Q42 35 38 37Q42 40 42 45Z",
    "Q": "M20 45L16 34L23 39L24 31L28 38L30 29L32 38L36 31L37 39L44 34L40 45Z",
    "K": "M18 45V33L24 39L29 34V31H26.5V29H29V27H31V29H33.5V31H31V34L36 39L42 33V45Z",
}


def markup_text(text: str) -> str:
    """Escape someone's text for HTML or SVG, which allow no control characters at all."""
    return escape("".join(char if char.isprintable() else "\ufffd" for char in text))


def document(width: int, height: int, body: str) -> str:
    """Make a whole picture of some drawings, which may use the suits' shapes."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="sans-serif"><defs>{_DEFINITIONS}</defs>{body}</svg>'
    )


def draw_row(faces: Sequence[tuple[str, bool] | None]) -> str:
    """Draw a row of cards, each from its text and whether it is red. ``None`` is a card's back."""
    if len(faces) > _MOST:
        faces = [*faces[: _MOST - 1], (f"+{len(faces) - _MOST + 1}", False)]
    shapes = [front(face[0], "red" if face[1] else "black") if face else back() for face in faces]
    body, right = "", 0
    for index, shape in enumerate(shapes or [space()]):
        x, y = 1 + index % _PER_ROW * (WIDTH + 4), 1 + index // _PER_ROW * (HEIGHT + 4)
        body, right = f'{body}<g transform="translate({x} {y})">{shape}</g>', max(right, x)
    return document(right + WIDTH + 1, y + HEIGHT + 1, body)


def space() -> str:
    """Draw the outline of an empty pile."""
    return _outline('fill="none" stroke="#9aa" stroke-dasharray="4"')


def back(cards: int = 1) -> str:
    """Draw the back of a card, or of several with their count."""
    count = f'<text x="30" y="48" font-size="18" text-anchor="middle" fill="#fff">{cards}</text>'
    return (
        "<title>face down</title>"
        + _outline('fill="#fff" stroke="#777"')
        + f'<rect x="3" y="3" width="54" height="78" rx="3" fill="{_BACK}"/>'
        + '<path d="M30 12L52 42L30 72L8 42Z" fill="none" stroke="#8fb0d4"/>'
        + (count if cards > 1 else "")
    )


def front(text: str, colour: str, corner: str = "") -> str:
    """Draw a card from what is printed on it. It is white, to read well on any page."""
    is_standard = re.fullmatch("[A2-9TJQK][♣♦♥♠]", text)
    printed = _standard(text[0], text[1]) if is_standard else _words(text)
    if corner:
        style = 'x="4" y="79" font-size="15" font-weight="bold"'
        printed += f"<text {style}>{markup_text(corner)}</text>"
    return (
        f"<title>{markup_text(text)}</title>"
        + _outline('fill="#fff" stroke="#777"')
        + f'<g fill="{_INKS[colour]}">{printed}</g>'
    )


def _outline(style: str) -> str:
    return f'<rect width="{WIDTH}" height="{HEIGHT}" rx="5" {style}/>'


def _standard(rank: str, suit: str) -> str:
    def pip(x: float, y: float, scale: float) -> str:
        place = f"translate({x} {y:.0f}) scale({scale})"
        return f'<use xlink:href="#cardkit-{ord(suit):x}" transform="{place}"/>'

    index = 'textLength="15" lengthAdjust="spacingAndGlyphs">10' if rank == "T" else f">{rank}"
    corner = f'<text x="10" y="16" font-size="15" font-weight="bold" text-anchor="middle" {index}'
    corner += "</text>" + pip(23, 11, 0.55)
    if rank == "A":
        return corner + pip(30, 49, 1.6)
    if rank in _HATS:
        panel = '<rect x="9" y="23" width="42" height="55" rx="3" fill="#f6e7b9"/>'
        return f'{corner}{panel}<path d="{_HATS[rank]}"/>{pip(30, 61, 1.1)}'
    sides, middle = _PIPS[rank]
    places = [(x, y) for y in sides for x in (16, 44)] + [(30, y) for y in middle]
    return corner + "".join(pip(x, 30 + 43 * y, 0.62) for x, y in places)


def _words(text: str) -> str:
    if len(text) <= 2:
        shown = markup_text(text)
        return (
            f'<text x="4" y="16" font-size="15" font-weight="bold">{shown}</text>'
            f'<text x="30" y="60" font-size="28" text-anchor="middle">{shown}</text>'
        )
    return "".join(
        f'<text x="4" y="{15 + 12 * row}" font-size="10">{markup_text(line)}</text>'
        for row, line in enumerate(wrap(text, 8, max_lines=5, placeholder="…"))
    )
