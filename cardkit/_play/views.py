"""Any game's view as a scene, as text or as a picture."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from enum import Enum
from typing import Any

import attrs

from cardkit._drawing.scene import Scene
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import RulesError
from cardkit._primitives.pile import Pile
from cardkit._protocol.hooks import HasScene
from cardkit._protocol.offers import offers


def scene_of(view: object) -> Scene | None:
    """Return a view's scene, or ``None`` if it has none."""
    if not offers(view, HasScene):
        return None
    if not isinstance(scene := view.as_scene(), Scene):
        raise RulesError(f"as_scene gave {quoted(scene)}, not a Scene")
    return scene


def scene_from_fields(view: object, deck: Iterable[Hashable], seats: int = 1) -> Scene:
    """Make a scene for a view that has none, with its cards as fans and the rest as captions.

    If the view has a ``__str__``, that gives the captions. A number is never taken for a card.
    A field that has a number for each of several seats goes beside those seats.
    """
    scene, cards = Scene(), [card for card in set(deck) if not isinstance(card, int)]
    is_worded = type(view).__str__ is not object.__str__
    for label, part, is_cards in _parts("", view, cards):
        if is_cards:
            scene.fan(len(scene._piles), 0, part, label=label)
        elif is_worded:
            continue
        elif seats > 1 and (numbers := _by_seat(part, seats)):
            for seat, number in numbers.items():
                scene.note(seat, f"{label}: {_value_text(number)}")
        else:
            scene.caption(f"{label}: {_value_text(part)}" if label else _value_text(part))
    scene.caption(str(view) if is_worded else "")
    return scene


def _by_seat(value: object, seats: int) -> Mapping[int, object]:
    """Return a list or a mapping by seat, if it has a number or ``None`` for each and no more."""
    found = dict(enumerate(value)) if isinstance(value, tuple | list) else value
    if not isinstance(found, Mapping) or set(found) != set(range(seats)):
        return {}
    return found if all(type(n) in (int, float, type(None)) for n in found.values()) else {}


def _parts(label: str, value: Any, cards: list[Hashable]) -> Iterator[tuple[str, Any, bool]]:
    """Split a value into labelled parts, each with whether it is a list of cards."""
    if value in cards:
        yield label, [value], True
        return
    inner: Mapping[Any, Any] | None = value if isinstance(value, Mapping) else fields_of(value)
    if inner is None and isinstance(value, tuple | list | frozenset | Pile):
        items = sorted(value, key=str) if isinstance(value, frozenset) else list(value)
        if items and all(item in cards for item in items):
            yield label, items, True
            return
        inner = dict(enumerate(items))
    parts = [
        part
        for name, item in (inner or {}).items()
        for part in _parts(_label(f"{label} {_value_text(name)}"), item, cards)
    ]
    is_split = parts and (not label or any(is_cards for _, _, is_cards in parts))
    yield from parts if is_split else [(label, value, False)]


def _label(name: str) -> str:
    return name.strip().replace("_", " ").capitalize()


def text_of(view: object) -> str:
    """Return a view's own text or, if it has none, its scene's, or else its fields."""
    if type(view).__str__ is not object.__str__:
        return str(view)
    if scene := scene_of(view):
        return str(scene)
    if (fields := fields_of(view)) is None:
        return str(view)
    return "\n".join(f"{_label(name)}: {_value_text(value)}" for name, value in fields.items())


def picture_of(view: object) -> str:
    """Return a view as SVG."""
    from cardkit._drawing.pictures import draw_scene

    if scene := scene_of(view):
        return scene._repr_svg_()
    scene = Scene()
    scene.caption(text_of(view))
    return draw_scene(scene, font="monospace")


def fields_of(record: object) -> dict[str, object] | None:
    """Return the fields of an attrs class, a dataclass or a named tuple."""
    if attrs.has(kind := type(record)):
        return {field.name: getattr(record, field.name) for field in attrs.fields(kind)}
    names = getattr(record, "_fields", None) or getattr(record, "__dataclass_fields__", None)
    return {name: getattr(record, name) for name in names} if names else None


def _value_text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{_value_text(key)}: {_value_text(item)}" for key, item in value.items())
    if isinstance(value, Enum) and type(value).__str__ is Enum.__str__:
        return value.name.lower().replace("_", " ")
    if isinstance(value, frozenset | set):
        value = sorted(value, key=str)
    if isinstance(value, tuple | list):
        is_nested = any(isinstance(item, tuple | list) for item in value)
        return (" | " if is_nested else " ").join(map(_value_text, value)) or "-"
    return "-" if value is None else str(value)
