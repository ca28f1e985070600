"""A scene's table, drawn for a terminal."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, Literal, TypeAlias, cast, get_args

from cardkit._primitives.error_text import choices, quoted, whole_number
from cardkit._primitives.errors import ArgumentError

if TYPE_CHECKING:
    from rich.text import Text

    from cardkit import SceneData, SeatData

Size: TypeAlias = Literal["large", "medium", "compact", "small", "listed", "plain"]

_INKS = {name: f"bold {name}" for name in ("red", "blue", "green", "yellow")}
_INKS |= {"black": "bold", "orange": "bold dark_orange", "purple": "bold magenta"}
_STYLES = {"back": "blue", "label": "dim", "name": "bold", **_INKS}
_STYLES |= {"moved": "bold yellow", "marked": "bold cyan"}
_STYLES |= {f"{colour} moved": f"{style} reverse" for colour, style in _INKS.items()}
_STYLES |= {f"{colour} marked": f"{style} underline" for colour, style in _INKS.items()}


def draw_table(
    scene: SceneData | SeatData,
    size: Size = "medium",
    *,
    width: int = 80,
    moved: Container[str] = (),
    sheet: bool = False,
) -> list[Text]:
    """Draw a scene's piles, seats, scores and captions as lines of coloured text, for rich.

    Its prompt, ending and moments are yours to show.

    Args:
        scene: What `cardkit.Scene.as_dict` or `cardkit.Seat.as_dict` returns, or one of
            its moments.
        size: From the tallest, these are ``"large"``, ``"medium"`` and ``"compact"``, which have
            a border round each card, then ``"small"`` and ``"listed"``. ``"plain"`` is how a
            scene prints, with no symbols.
        width: The columns to seat the players in. A wide grid is not narrowed.
        moved: The ids of cards to pick out, as having just moved.
        sheet: Whether to add the score sheet.

    >>> from cardkit import Scene, parse_cards
    >>> scene = Scene()
    >>> scene.fan(0, 0, parse_cards("QS 7H"))
    >>> print(*draw_table(scene.as_dict()), sep=" / ")
    ╭Q♠╭7♥─╮ / │ ♠│ ♥ │ / ╰──╰───╯
    """
    from rich.text import Text

    from cardkit._drawing.scene_text import PLAIN, SIZES, table_lines

    sizes = dict(zip(get_args(Size), [*SIZES, PLAIN], strict=True))
    if size not in sizes:
        raise ArgumentError(
            f"there is no size {quoted(size)}: {choices(str(size), sizes, 'sizes')}"
        )
    lines = table_lines(
        cast("SceneData", scene), sizes[size], whole_number("width", width, 1), moved, sheet=sheet
    )
    return [
        Text.assemble(*[(text, _STYLES.get(look, "")) for text, look in line]) for line in lines
    ]
