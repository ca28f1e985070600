"""Checks who is put in a table's seats, and what they are called."""

import unicodedata
from collections.abc import Sequence
from typing import Any, TypeAlias

from cardkit._bots.seating import find_bot, named_bots, usual_bot
from cardkit._bots.turn import Bot
from cardkit._primitives.error_text import choices, counted, quoted
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol import AnyGame
from cardkit._table.news import HUMAN

Player: TypeAlias = str | Bot[Any, Any]

_LONGEST_NAME = 24


def seated(game: AnyGame, given: Sequence[Player] | None) -> list[Player]:
    """Return a player for each seat. The last one given fills any seats that are left."""
    given = given or [HUMAN, usual_bot(game)][: game.players]
    seats: list[Player] = [given] if isinstance(given, str) else list(given)
    if len(seats) > game.players:
        has = counted(game.players, "seat")
        raise ArgumentError(f"{game.name} has {has}, but {len(seats)} players were given")
    seats = [checked_player(game, who) for who in seats]
    return seats + seats[-1:] * (game.players - len(seats))


def checked_player(game: AnyGame, who: Player) -> Player:
    """Return the player, which must be ``"human"`` or a bot that can play this game."""
    known = [HUMAN, *named_bots(game)]
    if isinstance(who, str) and not {who, who.rpartition(":")[0]} & set(known):
        raise ArgumentError(f"{quoted(who)} cannot take a seat: {choices(who, known, 'choices')}")
    if who != HUMAN:
        find_bot(game, who)
    return who


def checked_name(name: str) -> str:
    """Return a name on one line, with a space for anything that would control a terminal."""
    if not isinstance(name, str) or len(name.strip()) > _LONGEST_NAME:
        raise ArgumentError(f"a name has up to {_LONGEST_NAME} characters, not {quoted(name)}")
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in name).split())
