"""A game's options: its fields, read from text and JSON and written back to them."""

import dataclasses
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from typing import Literal, NamedTuple, TypeVar

import attrs

from cardkit._primitives.error_text import choices, described, quoted
from cardkit._primitives.errors import OptionError
from cardkit._protocol.game import AnyGame
from cardkit._protocol.hooks import HasRulesVersion
from cardkit._protocol.offers import offers

G = TypeVar("G")

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_KINDS: Mapping[object, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    type(None): "none",
}


class _Field(NamedTuple):
    name: str
    default: object
    is_required: bool


def option_fields(game_class: type) -> dict[str, _Field]:
    """Return the fields that are options, under the names that the constructor takes."""
    if dataclasses.is_dataclass(game_class):
        return {
            f.name: _Field(f.name, f.default, f.default is f.default_factory)  # both MISSING
            for f in dataclasses.fields(game_class)
            if f.init
        }
    fields = attrs.fields(game_class) if attrs.has(game_class) else ()
    return {
        f.alias: _Field(f.name, f.default, f.default is attrs.NOTHING) for f in fields if f.init
    }


def options_of(game: AnyGame) -> dict[str, object]:
    """Return every option of a game, defaults included, as values for JSON."""
    fields = option_fields(type(game))
    return {name: _plain(getattr(game, field.name)) for name, field in fields.items()}


def option_text(value: object) -> str:
    """Write an option's value as a person would type it."""
    if isinstance(value := _plain(value), list):
        return ",".join(map(option_text, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def settings_text(game: AnyGame) -> str:
    """Write all of a game's options as a person would type them."""
    return " ".join(f"{name}={option_text(value)}" for name, value in options_of(game).items())


def title(game: AnyGame) -> str:
    """Name a game, with its options."""
    options = settings_text(game)
    return f"{game.name} ({options})" if options else game.name


def rules_version(game: object) -> int:
    """Return the version of a game's rules, which is 1 unless it says otherwise."""
    return game.rules_version if offers(game, HasRulesVersion) else 1


def configure(game_class: type[G], name: str, options: Mapping[str, object]) -> G:
    """Build a game from options that may be text, or that may be wrong."""
    fields = option_fields(game_class)
    values = {}
    for option, value in options.items():
        if (field := fields.get(key := option.replace("-", "_"))) is None:
            known = choices(key, fields, "options")
            raise OptionError(f"{name} has no option {quoted(option)}: {known}")
        kind = _kind(game_class, field)
        try:
            values[key] = _convert(value, kind)
        except ValueError:
            raise OptionError(f"{key} must be {_allowed(kind)}, not {quoted(value)}") from None
    for option, field in fields.items():
        if field.is_required and option not in values:
            raise OptionError(f"{name} needs a value for its option {option}")
    try:
        return game_class(**values)
    except OptionError:
        raise
    except (TypeError, ValueError) as error:  # what attrs validators raise, message first
        reason = error.args[0] if error.args else described(error)
        raise OptionError(f"{name} refuses its options: {reason}") from error


def _plain(value: object) -> object:
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, frozenset):
        return sorted(map(_plain, value), key=repr)
    return [_plain(item) for item in value] if isinstance(value, tuple | list) else value


def _kind(game_class: type, field: _Field) -> object:
    """Return an option's type, from its annotation or failing that from its default."""
    try:
        return typing.get_type_hints(game_class)[field.name]
    except (KeyError, NameError):
        return type(field.default) if type(field.default) in _KINDS else object


def _named_values(kind: object) -> tuple[object, ...]:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(kind)
    return typing.get_args(kind) if typing.get_origin(kind) is Literal else ()


def _is_union(kind: object) -> bool:
    return typing.get_origin(kind) in (typing.Union, types.UnionType)


def _readings(value: object, kind: object) -> Iterator[object]:
    """Yield what a value can mean as that type, best first."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    text = value.strip().lower() if isinstance(value, str) else None
    if type(value) is kind or (_is_union(kind) and type(value) in arguments):
        yield value
    elif _is_union(kind):
        for member in arguments:
            yield from _readings(value, member)
    elif named := _named_values(kind):
        yield from (one for one in named if type(one) is type(value) and one == value)
        yield from (one for one in named if text in (option_text(one).lower(), str(one).lower()))
    elif origin in (tuple, frozenset):
        items = [item for item in value.split(",") if item] if isinstance(value, str) else value
        if isinstance(items, list | tuple | set | frozenset):
            kinds = arguments if origin is tuple and ... not in arguments else None
            pairs = zip(items, kinds or arguments[:1] * len(items), strict=True)
            yield origin(_convert(item, member) for item, member in pairs)
    elif kind not in _KINDS:
        yield value  # a type of the game's own, which its converter or validator must judge
    elif text is not None:
        readers: dict[object, Callable[[str], object]] = {
            bool: _TRUTH.__getitem__,
            type(None): {"none": None}.__getitem__,
            int: int,
            float: float,
        }
        try:
            yield readers[kind](text)
        except (KeyError, ValueError):
            return
    elif kind is float and type(value) is int:
        yield value


def _convert(value: object, kind: object) -> object:
    for reading in _readings(value, kind):
        return reading
    raise ValueError(value)


def _allowed(kind: object) -> str:
    if named := _named_values(kind):
        return "one of " + ", ".join(map(option_text, named))
    if _is_union(kind):
        return " or ".join(map(_allowed, typing.get_args(kind)))
    if members := typing.get_args(kind):
        return f"a list with commas between, each item {_allowed(members[0])}"
    return _KINDS.get(kind, "of another type")
