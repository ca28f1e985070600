"""A table and its file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs
from starlette.exceptions import HTTPException

from cardkit import SaveFile, Table
from cardkit.web._catalogue import described
from cardkit.web._party import NO_SUCH_SEAT, Party
from cardkit.web._setup import Setup
from cardkit.web._views import View, views_of

AnyTable = Table[Any, Any, Any]
Change = Callable[[AnyTable, Party], object]

STALE = "the table has changed since then"

_SETUP = "web.setup"


def save_new(path: Path, setup: Setup, party: Party, prepare: Change | None) -> None:
    """Deal a game into a new file, after any first change."""
    table = setup.dealt()
    if prepare:
        prepare(table, party)
    table.session.tags[_SETUP] = json.dumps(attrs.asdict(setup))
    party.write(table.session.tags)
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
        if "web.party" not in session.tags:
            session.tags.setdefault("table.names", json.dumps(self.setup.names))
        self.table = Table(session)
        self.party = Party.read(session.tags, self.setup.are_people)
        self.about = described(session.game)
        self.views = self._views(self.party, is_watched=False)
        self.chosen_at = self.revisions  # as they were after a person last changed the game

    @property
    def is_current(self) -> bool:
        """Whether the file is still the one that this read or wrote."""
        return self._file.is_current

    @property
    def revisions(self) -> dict[int | None, int]:
        """The revision that each person is shown."""
        return {seat: view["revision"] for seat, view in self.views.items()}

    def set_watched(self, is_watched: bool) -> None:
        """Keep a view for watchers only while there are some, since it takes the longest."""
        if is_watched != (None in self.views):
            self.views = self._views(self.party, is_watched=is_watched)

    def change(self, action: Change, *, by_person: bool) -> None:
        """Act on the table and a copy of its party and save both, or change neither."""
        table, before = self.table, self.revisions
        with table.all_or_nothing():
            action(table, party := Party.read(table.session.tags, self.setup.are_people))
            views = self._views(party, is_watched=None in self.views)
            if views == self.views and not by_person:
                return
            party.write(table.session.tags)
            if not self._file.write(table.to_json()):
                raise HTTPException(409, STALE)
        self.party, self.views = party, views
        if by_person:
            self.chosen_at |= dict(self.revisions.items() - before.items())

    def _views(self, party: Party, *, is_watched: bool) -> dict[int | None, View]:
        return views_of(self.table, self.setup, party, self.about, is_watched=is_watched)
