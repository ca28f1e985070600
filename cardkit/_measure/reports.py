"""How a run's result is written: its heading, its JSON, and tables in text and in HTML."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import attrs

from cardkit._primitives.error_text import listed
from cardkit._protocol import AnyGame
from cardkit._protocol.options import options_of, title

_BAR_WIDTH = 30


class Heading(str):
    """A cell of a table that names its column."""

    __slots__ = ()


class Bar(float):
    """A cell of a table that is drawn as a bar, with a length from 0 to 1."""

    def __str__(self) -> str:
        return "#" * round(_BAR_WIDTH * self)


Part: TypeAlias = str | Sequence[Sequence[str | Bar]]  # a paragraph, or the rows of a table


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
    """Write a paragraph as it is, or a table in columns. A bar can only end a row."""
    if isinstance(part, str):
        return part
    columns = zip(*part, strict=True)
    widths = [max(len(c) if isinstance(c, str) else 0 for c in column) for column in columns]
    return "\n".join("  ".join(map(str.rjust, map(str, row), widths)).rstrip() for row in part)


def as_html(parts: Iterable[Part]) -> str:
    """Write paragraphs and tables for a notebook."""
    from cardkit._primitives.card_faces import markup_text

    def cell(value: str | Bar) -> str:
        if isinstance(value, Bar):
            style = f"background:#4a7fb8;height:0.9em;width:{12 * value:.2f}em"
            return f'<td><div style="{style}"></div></td>'
        tag = "th" if isinstance(value, Heading) else "td"
        return f'<{tag} style="text-align:right">{markup_text(value)}</{tag}>'

    def written(part: Part) -> str:
        if isinstance(part, str):
            return "".join(f"<p>{markup_text(line)}</p>" for line in part.splitlines())
        rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in part)
        return f'<table cellpadding="4">{rows}</table>'

    return f"<div>{''.join(map(written, parts))}</div>"
