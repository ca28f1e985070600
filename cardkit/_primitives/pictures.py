"""Rows of cards as SVG, for notebooks."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap

_WIDTH, _HEIGHT, _GAP = 40, 56, 4
_PER_ROW = 13
_MOST = 10 * _PER_ROW  # a larger shoe ends in a count, to keep notebooks small
_RED, _BLACK, _BACK = "#c01c28", "#1a1a1a", "#35608f"


def markup_text(text: str) -> str:
    """Escape someone's text for HTML or SVG, which allow no control characters at all."""
    return escape("".join(char if char.isprintable() else "\ufffd" for char in text))


def draw(faces: Sequence[tuple[str, bool] | None]) -> str:
    """Draw cards from their text and redness; ``None`` is a card's back."""
    if len(faces) > _MOST:
        faces = [*faces[: _MOST - 1], (f"+{len(faces) - _MOST + 1}", False)]
    shapes = [_card(face) for face in faces] or [_outline('fill="none" stroke-dasharray="3"')]
    placed = "".join(
        f'<g transform="translate({index % _PER_ROW * (_WIDTH + _GAP) + 1} '
        f'{index // _PER_ROW * (_HEIGHT + _GAP) + 1})">{shape}</g>'
        for index, shape in enumerate(shapes)
    )
    width = min(len(shapes), _PER_ROW) * (_WIDTH + _GAP)
    height = -(-len(shapes) // _PER_ROW) * (_HEIGHT + _GAP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" '
        f'text-anchor="middle">{placed}</svg>'
    )


def _outline(style: str) -> str:
    return f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="4" stroke="#888" {style}/>'


def _card(face: tuple[str, bool] | None) -> str:
    if face is None:
        return "<title>face down</title>" + _outline(f'fill="{_BACK}"')
    text, red = face
    size = 16 if len(text) <= 3 else 9
    lines = wrap(text, 7, max_lines=4, placeholder="…")
    top = _HEIGHT / 2 - (len(lines) - 1) * size / 2 + size / 3
    words = "".join(
        f'<text x="{_WIDTH // 2}" y="{top + row * size:.0f}" font-size="{size}" '
        f'fill="{_RED if red else _BLACK}">{markup_text(line)}</text>'
        for row, line in enumerate(lines)
    )
    return f"<title>{markup_text(text)}</title>" + _outline('fill="#fff"') + words
