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

from cardkit import SaveFile, SaveFileError, Table
from cardkit.web._catalogue import described
from cardkit.web._setup import HUMAN, Setup, code_of

AnyTable = Table[Any, Any, Any]

NO_SUCH_SEAT = "no table on this server has that link: check that it was copied whole"
STALE = "the table has changed since then"

# Names of the save's tags. The last three are switches, which are on if they hold any text.
_SETUP, DIGESTS, NEXT_TABLE = "web.setup", "web.digests", "web.next"
NO_HINTS, ASSISTED, _FOLLOWS = "web.no_hints", "web.assisted", "web.follows"

_PRIVATE = 0o600  # a save shows every hand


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
            table.rename(seat, name)
    try:
        path.touch(_PRIVATE, exist_ok=False)  # a save keeps its file's permissions
    except OSError as error:
        raise SaveFileError(f"cannot save to {path}: {error.strerror}") from error
    try:
        table.save(path)
    except BaseException:
        path.unlink()
        raise


class SavedTable:
    """A table that is never ahead of its file. Its methods block, so they run in a thread."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise HTTPException(404, NO_SUCH_SEAT)
        self._file = SaveFile(path)
        self.table = Table(self._file.load())
        tags = self.table.session.tags
        if _SETUP not in tags:  # an ordinary save, which someone put in the folder
            raise HTTPException(404, NO_SUCH_SEAT)
        self.setup = Setup(**json.loads(tags[_SETUP]))
        # An earlier release left its files open to others, and kept the names only in the setup.
        with suppress(OSError):
            path.chmod(path.stat().st_mode & _PRIVATE)
        if not any(self.table.names):
            self.setup.name_players(self.table)
        self.about = described(self.table.session.game)
        self.views = self._views()
        self.last_choice = self.table.revision  # the revision after a person last changed it

    @property
    def is_current(self) -> bool:
        """Whether the file is still the one that this read or wrote."""
        return self._file.is_current

    @property
    def digests(self) -> dict[str, int]:
        """The seat that each secret opens, by its digest."""
        digests: dict[str, int] = json.loads(self.table.session.tags[DIGESTS])
        return digests

    def change(self, action: Callable[[AnyTable], object], *, by_person: bool) -> None:
        """Act on the table and save it, or do neither."""
        table, before = self.table, self.table.revision
        with table.all_or_nothing():
            action(table)
            views = self._views()
            if views == self.views and not by_person:
                return
            if not self._file.write(table.to_json()):
                raise HTTPException(409, STALE)
        self.views = views
        if by_person and table.revision != before:
            self.last_choice = table.revision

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
        return {seat: view | shared for seat, view in own.items()}
