"""A game's options: its fields, read from text and JSON and written back to them."""

import dataclasses
import inspect
import sys
import typing
from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple, TypeVar

import attrs

from cardkit._primitives.error_text import choices, described, quoted, shortened
from cardkit._primitives.errors import OptionError
from cardkit._protocol.game import AnyGame
from cardkit._protocol.hooks import HasRulesVersion
from cardkit._protocol.offers import offers
from cardkit._protocol.option_values import (
    KINDS,
    allowed,
    choice_texts,
    convert,
    option_text,
    plain,
    takes_text,
)
from cardkit._protocol.option_words import field_docstring, validated_choices, validators_refusal

G = TypeVar("G")


class _Field(NamedTuple):
    name: str
    default: object
    is_required: bool
    metadata: Mapping[str, Any]
    validator: object = None


def option_fields(game_class: type) -> dict[str, _Field]:
    """Return the fields that are options, under the names that the constructor takes."""
    if dataclasses.is_dataclass(game_class):
        # A required field's default and its factory are both MISSING.
        return {
            f.name: _Field(f.name, f.default, f.default is f.default_factory, f.metadata)
            for f in dataclasses.fields(game_class)
            if f.init
        }
    fields = attrs.fields(game_class) if attrs.has(game_class) else ()
    return {
        f.alias: _Field(f.name, f.default, f.default is attrs.NOTHING, f.metadata, f.validator)
        for f in fields
        if f.init
    }


def options_of(game: AnyGame) -> dict[str, object]:
    """Return a game's options as values for JSON."""
    return {name: plain(getattr(game, f.name)) for name, f in option_fields(type(game)).items()}


def described_options(game: AnyGame) -> list[dict[str, object]]:
    """Describe each option for a form: its name, its value, and the values that it may take."""
    return [_described(game, name, field) for name, field in option_fields(type(game)).items()]


def _described(game: AnyGame, name: str, field: _Field) -> dict[str, object]:
    kind, stated = _kind(type(game), field), field.metadata
    given = stated["labels"] if isinstance(stated.get("labels"), Mapping) else {}
    labels = {option_text(value): str(words) for value, words in given.items()}
    only = list(labels) if stated.get("no_others") else validated_choices(field.validator)
    return {
        "name": name,
        "value": option_text(getattr(game, field.name)),
        "allowed": allowed(kind),
        "choices": choice_texts(kind) or only,
        "label": str(stated.get("label") or name.replace("_", " ").capitalize()),
        "meaning": field_docstring(type(game), field.name),
        "labels": list(map(list, labels.items())),
        "advanced": bool(stated.get("advanced")),
        "start": option_text(stated.get("start", getattr(game, field.name))),
    }


def settings_text(game: AnyGame) -> str:
    """Write all of a game's options as a person would type them."""
    fields = option_fields(type(game)).items()
    return " ".join(f"{name}={option_text(getattr(game, field.name))}" for name, field in fields)


def title(game: AnyGame) -> str:
    """Name a game, with its options."""
    options = settings_text(game)
    return f"{game.name} ({options})" if options else game.name


def rules_version(game: object) -> int:
    """Return the version of a game's rules, which is 1 unless it says otherwise."""
    return game.rules_version if offers(game, HasRulesVersion) else 1


def declared_rules_version(game_class: type) -> object:
    """Return the class's ``rules_version``. It is not an int if it depends on the options."""
    is_fixed = "rules_version" not in option_fields(game_class)
    return getattr(game_class, "rules_version", None) if is_fixed else None


def configure(game_class: type[G], name: str, options: Mapping[str, object]) -> G:
    """Build a game from options that may be text, raising `OptionError` for any that is wrong."""
    fields = option_fields(game_class)
    values = {}
    for option, value in options.items():
        if (field := fields.get(key := option.replace("-", "_"))) is None:
            known = choices(key, fields, "options")
            raise OptionError(f"{name} has no option {quoted(option)}: {known}")
        kind = _kind(game_class, field)
        try:
            values[key] = convert(value, kind)
        except ValueError:
            raise OptionError(f"{key} must be {allowed(kind)}, not {quoted(value)}") from None
    for option, field in fields.items():
        if field.is_required and option not in values:
            raise OptionError(f"{name} needs a value for its option {option}")
    try:
        game = game_class(**values)
    except OptionError:
        raise
    except (TypeError, ValueError) as error:  # what attrs validators raise, message first
        if plain_reason := validators_refusal(error):
            raise OptionError(plain_reason) from error
        reason = error.args[0] if error.args else described(error)
        raise OptionError(f"{name} refuses its options: {shortened(reason, 300)}") from error
    for key, value in values.items():
        is_kept = isinstance(value, str) and getattr(game, fields[key].name, None) is value
        is_text = isinstance(fields[key].default, str) or takes_text(_kind(game_class, fields[key]))
        if is_kept and not is_text:
            raise OptionError(
                f"{key} cannot be the text {quoted(value)}: to be set from text, it needs a "
                "converter, or an annotation that cardkit can read"
            )
    return game


def _kind(game_class: type, field: _Field) -> object:
    """Return an option's type, from its own annotation or failing that from its default."""
    for base in game_class.__mro__:
        if (annotation := _annotations(base).get(field.name)) is None:
            continue
        try:
            # Alone, since another field's annotation may name what is imported only for typing.
            alone = type("Alone", (), {"__annotations__": {"it": annotation}})
            names = vars(typing) | vars(sys.modules[base.__module__]) | dict(vars(base))
            return typing.get_type_hints(alone, names)["it"]
        except (AttributeError, KeyError, NameError, TypeError):
            break
    is_known = type(field.default) in KINDS or isinstance(field.default, Enum)
    return type(field.default) if is_known and field.default is not attrs.NOTHING else object


def _annotations(kind: type) -> Mapping[str, object]:
    if sys.version_info >= (3, 14):  # which evaluates them on demand, and all together
        import annotationlib

        return annotationlib.get_annotations(kind, format=annotationlib.Format.FORWARDREF)
    return inspect.get_annotations(kind)
