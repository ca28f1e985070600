"""The saved-game format. Version 2 is version 1 with a board, and is written only when needed."""

from __future__ import annotations

import functools
import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import attrs

from cardkit._notation.card_text import decode as decode_text
from cardkit._play.expected import difference
from cardkit._play.old_spellings import old_spellings
from cardkit._play.registry import Plugins
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import (
    CardkitError,
    DamagedSaveError,
    EditedSaveError,
    IllegalMoveError,
    MissingGameError,
    NewerSaveError,
    PluginError,
    RulesChangedError,
    SaveError,
    UnknownGameError,
)
from cardkit._protocol import AnyGame
from cardkit._protocol.options import configure, declared_rules_version, options_of, rules_version

FORMAT_VERSION = 2
MAX_SAVE_SIZE = 10_000_000


@attrs.frozen(kw_only=True)
class Record:
    """All that it takes to play a game again."""

    game: AnyGame
    seed: int | None
    game_number: int
    deck: list[Any]
    board: str | None
    moves: list[str]
    chance: list[tuple[int, int]]
    tags: dict[str, str]
    expected: dict[str, Any]


class IllegalSavedMoveError(EditedSaveError, IllegalMoveError):
    """An edit put in a move that the rules do not allow."""


def _list_of(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: type(value) is list and all(map(test, value))


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_int(value: object) -> bool:
    return type(value) is int


def _is_draw(draw: Any) -> bool:
    return _list_of(_is_int)(draw) and len(draw) == 2 and 0 <= draw[1] < draw[0]


def _is_tags(tags: object) -> bool:
    return isinstance(tags, dict) and all(map(_is_text, [*tags, *tags.values()]))


def _is_expected(notes: Any) -> bool:
    is_cards = _list_of(_list_of(_is_text))
    return type(notes) is dict and all(is_cards(notes.get(key, [])) for key in ("dealt", "held"))


_FIELDS: Mapping[str, Callable[[Any], bool]] = {
    "format_version": lambda value: _is_int(value) and 1 <= value <= FORMAT_VERSION,
    "game": _is_text,
    "rules_version": _is_int,
    "options": lambda value: type(value) is dict,
    "seed": lambda value: value is None or _is_int(value),
    "game_number": _is_int,
    "deck": _list_of(_is_text),
    "moves": _list_of(_is_text),
    "chance": _list_of(_is_draw),
    "tags": _is_tags,
    "expected": _is_expected,
    "checksum": _is_text,
}


def encode(record: Record) -> str:
    """Write a record as JSON, one field to a line."""
    game = record.game
    deck = [str(card) for card in record.deck]
    if len(set(deck)) != len(set(record.deck)):
        raise SaveError(f"cannot save {game.name}: its cards and their texts do not match up")
    if not _can_be_rebuilt(game):
        raise SaveError(
            f"cannot save {game.name}: its options would not come back the same; "
            "make them plain fields of a frozen attrs class"
        )
    if not _is_tags(record.tags):
        raise SaveError(f"cannot save the tags {quoted(record.tags)}: they must all be text")
    fields = {
        "format": "cardkit",
        "format_version": 1 if record.board is None else 2,
        "game": game.name,
        "rules_version": rules_version(game),
        "options": json.loads(json.dumps(options_of(game))),  # as the checksum will find them
        "seed": record.seed,
        "game_number": record.game_number,
        "deck": deck,
        **({} if record.board is None else {"board": record.board}),
        "moves": record.moves,
        "chance": record.chance,
        "tags": record.tags,
        "expected": record.expected,
    }
    fields["checksum"] = _checksum(fields)
    lines = ",\n".join(f'  "{name}": {json.dumps(value)}' for name, value in fields.items())
    text = f"{{\n{lines}\n}}\n"
    if len(text) > MAX_SAVE_SIZE:
        raise SaveError("cannot save a game of more than 10 MB, since it would not open again")
    return text


def _can_be_rebuilt(game: AnyGame) -> bool:
    try:
        rebuilt = _rebuilt(type(game), game.name, json.dumps(options_of(game)))
    except (TypeError, ValueError):
        return False
    if type(game).__eq__ is object.__eq__:  # a plain class, compared by its attributes
        return getattr(rebuilt, "__dict__", None) == getattr(game, "__dict__", None)
    return rebuilt == game


@functools.lru_cache(maxsize=256)  # a server saves the same games after every move
def _rebuilt(game_class: type[AnyGame], name: str, options: str) -> AnyGame:
    return configure(game_class, name, json.loads(options))


class Save:
    """A save that has been read, and found to have the right fields."""

    def __init__(self, data: str | bytes) -> None:
        stored = _parse(data)
        self._fields = _checked({"expected": {}} | stored)  # the first saves expected nothing
        self._is_intact = stored.pop("checksum") == _checksum(stored)

    def record(self, game_class: type[AnyGame] | None = None) -> Record:
        """Find the game, set its options, and name its cards."""
        fields, name = self._fields, self._fields["game"]
        game_class = game_class or _installed(name)
        # Another version may have other options, so it is looked for on the class first.
        self._check_version(declared_rules_version(game_class))
        game = configure(game_class, name, fields["options"])
        self._check_version(rules_version(game))
        cards = old_spellings(game) | {str(card): card for card in game.deck()}
        return Record(
            game=game,
            board=fields["board"] if fields["format_version"] > 1 else None,
            deck=[cards.get(text, text) for text in fields["deck"]],
            chance=[(stop, value) for stop, value in fields["chance"]],
            **{key: fields[key] for key in ("seed", "game_number", "moves", "tags", "expected")},
        )

    def check_replay(self, found: Mapping[str, Any]) -> None:
        """Refuse a replay that is not the game that was saved."""
        if how := difference(self._fields["expected"], found):
            raise self._changed_in_place(how)

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Put a failure to replay this down to an edit, or else to a change in the rules."""
        try:
            yield
        except (SaveError, PluginError):
            raise
        except CardkitError as error:
            if self._is_intact:
                raise self._changed_in_place(error) from error
            kind = IllegalSavedMoveError if isinstance(error, IllegalMoveError) else EditedSaveError
            raise kind(f"it has been edited: {error}") from error
        if not self._is_intact:
            raise EditedSaveError("it has been edited: its checksum does not match its contents")

    def _check_version(self, installed: object) -> None:
        if isinstance(installed, int) and installed != (saved := self._fields["rules_version"]):
            raise self._rules_changed(
                f"it was saved under version {quoted(saved)} of the rules of "
                f"{self._fields['game']}, and the installed rules are version {installed}"
            )

    def _changed_in_place(self, how: object) -> RulesChangedError:
        name = self._fields["game"]
        return self._rules_changed(
            f"the rules of {name} have changed, though their version has not: {how}"
        )

    def _rules_changed(self, how: str) -> RulesChangedError:
        replaced = Plugins().replacement(self._fields["game"])
        return RulesChangedError(f"{how} ({replaced})" if replaced else how)


def _installed(name: str) -> type[AnyGame]:
    try:
        return Plugins().game_class(name)
    except UnknownGameError as error:
        raise MissingGameError(f"its game's plugin is not installed: {error}") from None


def _parse(data: str | bytes) -> dict[str, Any]:
    if len(data) > MAX_SAVE_SIZE:
        raise DamagedSaveError("it is over 10 MB, which no saved game is")
    text = (data.removeprefix("\ufeff") if isinstance(data, str) else decode_text(data)).strip()
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        if not text:
            raise DamagedSaveError("it is empty") from None
        if text.startswith("{"):
            raise DamagedSaveError(f"it is truncated or damaged ({error})") from None
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != "cardkit":
        raise DamagedSaveError("it is not a game saved by cardkit")
    if type(version := fields.get("format_version")) is int and version > FORMAT_VERSION:
        raise NewerSaveError(
            f"it is in the newer format version {version}, and this cardkit reads "
            f"up to version {FORMAT_VERSION}: upgrade cardkit"
        )
    return fields


def _checked(fields: dict[str, Any]) -> dict[str, Any]:
    tests = {**_FIELDS, "board": _is_text} if fields.get("format_version") == 2 else _FIELDS
    for name, is_valid in tests.items():
        if name not in fields or not is_valid(fields[name]):
            fault = f"cannot be {quoted(fields[name])}" if name in fields else "is missing"
            raise EditedSaveError(f"it has been edited: {name!r} {fault}")
    return fields


def _checksum(fields: Mapping[str, object]) -> str:
    """Hash the contents rather than the bytes, so that line ends and spacing may change."""
    canonical = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode("ascii")).hexdigest()
