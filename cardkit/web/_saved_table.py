"""A table and its file: what is saved, who may sit there, and all that each seat is sent."""

import hashlib
import hmac
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs
from starlette.exceptions import HTTPException

from cardkit import ArgumentError, SaveFile, Table
from cardkit.web._catalogue import described
from cardkit.web._setup import HUMAN, Setup, code_of

AnyTable = Table[Any, Any, Any]

NO_SUCH_SEAT = "no table on this server has that link: check that it was copied whole"
STALE = "the table has changed since then"

# Names of the save's tags. The last three are switches, which are on if they hold any text.
_SETUP, DIGESTS, NEXT_TABLE = "web.setup", "web.digests", "web.next"
NO_HINTS, ASSISTED, _FOLLOWS = "web.no_hints", "web.assisted", "web.follows"


def digest(secret: str) -> str:
    """Return what a save keeps of a seat's secret, which is not enough to rebuild the link."""
    return hashlib.sha256(secret.encode()).hexdigest()


def secrets_from(hosts_secret: str, people: list[int]) -> dict[int, str]:
    """Return each person's secret. They follow from the host's, so that none need be stored."""
    host, *friends = people
    key = hosts_secret.encode()
    return {host: hosts_secret} | {
        seat: hmac.digest(key, f"seat {seat}".encode(), "sha256").hex()[:32] for seat in friends
    }


def save_new(path: Path, setup: Setup, digests: dict[str, int], after: AnyTable | None) -> None:
    """Deal a game into a new file. ``digests`` gives the seat that each secret opens.

    A game that comes ``after`` another keeps its names, its stand-ins and its rule on hints.
    """
    table = setup.dealt()
    table.session.tags[_SETUP] = json.dumps(attrs.asdict(setup))
    table.session.tags[DIGESTS] = json.dumps(digests)
    if after:
        table.session.tags[_FOLLOWS] = "yes"
        table.session.tags[NO_HINTS] = after.session.tags.get(NO_HINTS, "")
        for seat, (player, name) in enumerate(zip(after.seats, after.names, strict=True)):
            table.reseat(seat, player)
            with suppress(ArgumentError):  # an old table may have two players of one name
                table.rename(seat, name)
    table.save(path)


class SavedTable:
    """A table that is never ahead of its file. Its methods block, so they run in a thread."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise HTTPException(404, NO_SUCH_SEAT)
        self._file = SaveFile(path)
        session = self._file.load()
        if _SETUP not in session.tags:  # an ordinary save, which someone put in the folder
            raise HTTPException(404, NO_SUCH_SEAT)
        self.setup = Setup(**json.loads(session.tags[_SETUP]))
        # The first servers kept the names only in the setup.
        session.tags.setdefault("table.names", json.dumps(self.setup.names))
        self.table = Table(session)
        self.about = described(self.table.session.game)
        self.views = self._views()
        self.chosen_at = self.revisions  # as they were after a person last changed the game

    @property
    def is_current(self) -> bool:
        """Whether the file is still the one that this read or wrote."""
        return self._file.is_current

    @property
    def digests(self) -> dict[str, int]:
        """The seat that each secret opens, by its digest."""
        digests: dict[str, int] = json.loads(self.table.session.tags[DIGESTS])
        return digests

    @property
    def revisions(self) -> dict[int, int]:
        """The revision that each person is shown."""
        return {seat: view["revision"] for seat, view in self.views.items()}

    def change(self, action: Callable[[AnyTable], object], *, by_person: bool) -> None:
        """Act on the table and save it, or do neither."""
        table, before = self.table, self.revisions
        with table.all_or_nothing():
            action(table)
            views = self._views()
            if views == self.views and not by_person:
                return
            if not self._file.write(table.to_json()):
                raise HTTPException(409, STALE)
        self.views = views
        if by_person:
            self.chosen_at |= dict(self.revisions.items() - before.items())

    def _views(self) -> dict[int, dict[str, Any]]:
        """Return what each person may know. Nothing else about the game reaches a browser."""
        table, setup, session = self.table, self.setup, self.table.session
        own = {seat: table.seat(seat).as_dict() for seat in setup.people}
        is_over, is_alone = own[setup.host]["outcome"] is not None, len(own) == 1
        has_code = setup.deal != "numbered" and (is_over or (is_alone and setup.is_chosen))
        levels = {HUMAN: ""} | dict(self.about["opponents"])
        shared = {
            "game": setup.game,
            "title": self.about["title"],
            "is_patience": self.about["is_patience"],
            "options": setup.options,
            "people": setup.people,
            "host": setup.host,
            "levels": [levels.get(player, player.capitalize()) for player in table.seats],
            "deal": setup.deal,
            "number": setup.number if is_over or is_alone else "",
            "seed": str(session.seed) if is_over else None,
            "game_number": session.game_number if is_over else None,
            "code": code_of(session) if has_code else None,
            "safe_moves": table.safe_moves,
            "forced_moves": table.forced_moves,
            "hints_on": not session.tags.get(NO_HINTS),
            "assisted": bool(session.tags.get(ASSISTED)),
            "follows": bool(session.tags.get(_FOLLOWS)),
            "next": session.tags.get(NEXT_TABLE),
        }
        if not shared["hints_on"]:
            shared["hints"] = []
        return {seat: {**view, **shared} for seat, view in own.items()}
