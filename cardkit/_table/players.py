"""Checks who is put in a table's seats, and what they are called."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any, TypeAlias

from cardkit._bots.seating import find_bot, named_bots, offered_bots, usual_bot
from cardkit._bots.turn import Bot
from cardkit._primitives.error_text import choices, counted, quoted
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol import AnyGame, teams_of
from cardkit._table.news import HUMAN, Company

Player: TypeAlias = str | Bot[Any, Any]

_LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"  # unseen, but needed to spell Persian names and some emoji
# Spaces, joiners, variation selectors, and the letters and symbol that are drawn as spaces.
_UNSEEN = re.compile(r"[\s\u200c\u200d\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef\u115f\u1160\u2800]")


def seated(game: AnyGame, given: Sequence[Player] | None) -> list[Player]:
    """Return a player for each seat. The last one given fills any seats that are left."""
    if not given:
        partners = next((team for team in teams_of(game) or () if 0 in team), ())
        others = range(1, game.players)
        given = [
            HUMAN,
            *(usual_partner(game) if s in partners else usual_bot(game) for s in others),
        ]
    seats: list[Player] = [given] if isinstance(given, str) else list(given)
    if len(seats) > game.players:
        has = counted(game.players, "seat")
        raise ArgumentError(f"{game.name} has {has}, but {len(seats)} players were given")
    seats = [checked_player(game, who) for who in seats]
    return seats + seats[-1:] * (game.players - len(seats))


def usual_partner(game: AnyGame) -> str:
    """Return the bot that is a person's partner by default: the game's expert, if it has one."""
    return "expert" if "expert" in offered_bots(game) else usual_bot(game)


def checked_player(game: AnyGame, who: Player) -> Player:
    """Return the player, which must be ``"human"`` or a bot that can play this game."""
    known = [HUMAN, *named_bots(game)]
    if isinstance(who, str) and not {who, who.rpartition(":")[0]} & set(known):
        raise ArgumentError(f"{quoted(who)} cannot take a seat: {choices(who, known, 'choices')}")
    if who != HUMAN:
        find_bot(game, who)
    return who


def own_bots(game: AnyGame, players: Sequence[Player]) -> list[int]:
    """Return the seats of the bots that their names would not bring back."""
    known = named_bots(game)
    bots = {seat: who for seat, who in enumerate(players) if not isinstance(who, str)}
    return [seat for seat, bot in bots.items() if known.get(find_bot(game, bot).name) is not bot]


def cleaned_name(name: str) -> str:
    """Return a name on one line, without anything that would change the text round it."""
    kept = (c for c in name if c in _JOINERS or unicodedata.category(c) not in ("Cf", "Cs"))
    spaced = "".join(" " if unicodedata.category(c) == "Cc" else c for c in kept)
    # An accent at the start would join the letter before the name.
    return "".join(
        dropwhile(
            lambda c: unicodedata.category(c)[0] == "M" or not _look(c), " ".join(spaced.split())
        )
    )


def checked_name(name: str, seat: int, company: Company) -> str:
    """Return a cleaned name, unless the others could not tell its player by it."""
    if not isinstance(name, str) or len(cleaned := cleaned_name(name)) > _LONGEST_NAME:
        raise ArgumentError(f"a name has up to {_LONGEST_NAME} characters, not {quoted(name)}")
    if name.strip() and not cleaned:
        raise ArgumentError("a name needs a character that can be seen")
    if _look(cleaned) == "you":
        raise ArgumentError('no one can be called "You", which each player reads as themselves')
    others = [other for other in range(len(company.seats)) if other != seat]
    taken = [text for other in others for text in (company.names[other], f"Seat {other}")]
    if company.seats[seat] == HUMAN:
        taken += [player for player in company.seats if player != HUMAN]
    if cleaned and _look(cleaned) in map(_look, taken):
        raise ArgumentError(f"someone else at this table is called {quoted(cleaned)}")
    return cleaned


def _look(name: str) -> str:
    """Return what a reader tells a name by, which leaves out case, spaces and unseen marks."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return _UNSEEN.sub("", folded)
