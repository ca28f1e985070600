"""How a run's result is written: its heading, its JSON, and tables in text and in HTML."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import attrs

from cardkit._primitives.error_text import listed
from cardkit._protocol import AnyGame
from cardkit._protocol.options import options_of, title

Part: TypeAlias = str | list[Sequence[str]]  # a paragraph, or a table whose first row is headings


def heading(game: AnyGame, played: str, seeds: Sequence[int], first_game: int) -> str:
    """Name a run. ``played`` says how many games it had, such as "20 deals"."""
    start = f", from game {first_game}" if first_game > 1 else ""
    return f"{title(game)}: {played}, seed{'s' * (len(seeds) > 1)} {listed(seeds)}{start}"


def json_of(result: Any, names: Iterable[str], **more: object) -> str:
    """Write a result's game and options, its attributes of these names, and any more values."""
    fields = {name: _plain(getattr(result, name)) for name in names if name != "game"}
    game = {"game": result.game.name, "options": options_of(result.game)}
    return json.dumps(game | fields | more, default=str)


def _plain(value: Any) -> object:
    """Return a figure as JSON holds it, which has ``None`` for ``nan`` and infinities."""
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    if attrs.has(type(value)):
        return {name: n if math.isfinite(n) else None for name, n in attrs.asdict(value).items()}
    return value


def as_text(part: Part) -> str:
    """Write a paragraph as it is, or a table in columns. A column with no heading is a bar."""
    if isinstance(part, str):
        return part
    widths = [max(map(len, column)) if column[0] else 0 for column in zip(*part, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in part)


def as_html(part: Part) -> str:
    """Write a paragraph or a table for a notebook."""
    from cardkit._primitives.card_faces import markup_text

    def cell(text: str) -> str:
        bar = f'<div style="background:#4a7fb8;height:0.9em;width:{0.4 * len(text):.1f}em"></div>'
        return f"<td>{bar if set(text) == {'#'} else markup_text(text)}</td>"

    if isinstance(part, str):
        return "".join(f"<p>{markup_text(line)}</p>" for line in part.splitlines())
    headings = "".join(f"<th>{markup_text(text)}</th>" for text in part[0])
    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in part[1:])
    return f'<table cellpadding="4"><tr>{headings}</tr>{rows}</table>'
