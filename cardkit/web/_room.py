"""One table while people are at it: changes take turns, bots are paced, and everyone is told."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import anyio
from anyio.to_thread import run_sync
from starlette.exceptions import HTTPException

from cardkit import RulesError
from cardkit.web import _limits as limits
from cardkit.web._audience import Audience, Watcher
from cardkit.web._compiling import compiled
from cardkit.web._gathering import arrive
from cardkit.web._messages import fault
from cardkit.web._pacing import Pacer
from cardkit.web._party import Party
from cardkit.web._saved_table import STALE, AnyTable, Change, SavedTable
from cardkit.web._setup import HUMAN
from cardkit.web._views import View

T = TypeVar("T")


async def in_thread(work: Callable[..., T], *arguments: object) -> T:
    """Run something that blocks, and leave the server free meanwhile."""

    def never_exiting() -> T:
        try:
            return work(*arguments)
        except SystemExit as error:
            raise RulesError("a game or one of its bots tried to end the program") from error

    # With the usual shared limiter, a table could wait for a thread behind other tables' bots.
    limiter = anyio.CapacityLimiter(1)
    # The shield keeps a dropped request from leaving a change half made. A server that is stopping
    # cancels its tasks in spite of the shield, and then must not wait for a long search.
    with anyio.CancelScope(shield=True):
        result = await run_sync(never_exiting, abandon_on_cancel=True, limiter=limiter)
    return result  # noqa: RET504 - mypy takes the scope to be able to swallow an error


class Room:
    """The live side of one table. It lasts while a browser is connected, or has lately been."""

    def __init__(self, path: Path, pace: float) -> None:
        self._path, self._pace = path, pace
        self._saved: SavedTable | None = None  # None while the table is out of memory
        self._lock = asyncio.Lock()
        self._idle: asyncio.TimerHandle | None = None
        self._bots: asyncio.Task[None] | None = None
        self._pacer = Pacer(pace)
        self._views: dict[int | None, View] = {}
        self._onlookers = 0  # connections that watch, or are about to
        self.party = Party(guests=[])  # as it was last saved
        self._compiled: Future[None] | None = None
        # What everyone is told, but is not saved.
        self._notices: dict[str, Any] = {"progress": None, "trouble": None, "pace": pace}
        self.audience = Audience()
        self.slow_requests = limits.Capacity(1, "hint or review for a table")
        self.dealing_again = asyncio.Lock()

    async def opened(self) -> SavedTable:
        """Return the table, reading its file if it is not in memory."""
        if self._saved and self._views:
            return self._saved
        return await self._in_turn(lambda saved: saved)

    async def change(self, secret: str, action: Change, seen: int | None = None) -> int:
        """Make and save a person's change, and return their seat's new revision.

        ``seen`` is the revision that the person was looking at. If a person has changed the game
        since, the change is refused, so a request that is sent twice is carried out once. This is
        more lenient than `Seat.play`, since a click must outlast bots' moves and safe moves.
        """

        def checked(saved: SavedTable) -> int:
            seat = saved.party.seat_of(secret)  # which may have been given up meanwhile
            if seen is not None and not saved.chosen_at[seat] <= seen <= saved.revisions[seat]:
                raise HTTPException(409, STALE)
            saved.change(action, by_person=True)
            return saved.revisions.get(seat, 0)

        new_revision = await self._in_turn(checked)
        self._wake_bots()
        return new_revision

    def away(self) -> list[int]:
        """Return the people whose seats the others may hand to a bot."""
        view = self._any_view
        if view["outcome"] or view["waiting"] or len(view["people"]) == 1:
            return []
        return [
            seat
            for seat in view["people"]
            if view["seats"][seat] == HUMAN
            and self.audience.is_away(seat, is_awaited=_is_awaited(self._views[seat]))
        ]

    def announce(self, **notices: object) -> None:
        """Change these notices, and send the table to every connection for which it has changed."""
        self._notices |= notices
        live = self._notices | {
            "present": self.audience.present,
            "watchers": self.audience.count(None),
            "away": self.away(),
            "compiling": self._compiled is not None and not self._compiled.done(),
        }
        self.audience.tell(self._views, live)

    @asynccontextmanager
    async def watching(self, seat: int | None, secret: str) -> AsyncIterator[Watcher]:
        """Put a person in their seat unless they have left it, and give them each of its views."""
        view = self._any_view
        self._onlookers += seat is None
        try:
            if seat is None:
                await self._in_turn(lambda saved: None)  # which makes the watchers' view
            elif seat in view["open"] or (
                view["seats"][seat] != HUMAN and seat not in view["left"] and not view["outcome"]
            ):
                await self.change(secret, partial(arrive, seat))
            with self.audience.joined(seat) as watcher:
                if view["is_patience"]:
                    self._compiled = compiled(view["game"])
                self._wake_bots()
                yield watcher
        finally:
            self._onlookers -= seat is None
            self.announce()

    @property
    def names(self) -> list[str]:
        """The players' names."""
        return list(self._any_view["names"])

    @property
    def _any_view(self) -> View:
        """A view from which to read what is the same for all."""
        return next(iter(self._views.values()))

    async def _in_turn(self, work: Callable[[SavedTable], T]) -> T:
        """Run work on the table in a thread, once all earlier work is done."""

        def on_current_table() -> T:
            if not (self._saved and self._saved.is_current):
                self._saved = None
                self._saved = SavedTable(self._path)
            self._saved.set_watched(self._onlookers > 0)
            return work(self._saved)

        async with self._lock:
            if self._idle:
                self._idle.cancel()
            try:
                return await in_thread(on_current_table)
            finally:
                if self._saved:
                    self._settle(self._saved)

    def _settle(self, saved: SavedTable) -> None:
        """Pass on any change, and arrange for the table to leave memory if nothing follows."""
        if self._views is not saved.views:
            if self._views and _stage(self._any_view) != _stage(saved.views[saved.party.host]):
                self.audience.note_move()
            self._views, self.party = saved.views, saved.party
            self.announce()
        self._idle = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self._rest)

    def _rest(self) -> None:
        self._saved = self._idle = None

    def _wake_bots(self) -> None:
        """Set the bots going, even if trouble has stopped them."""
        self.announce(trouble=None)
        if self._bots is None:
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """Make bots' moves, early choices and automatic moves in turn, while anyone watches."""
        try:
            while (self.audience.present or self._onlookers) and _may_move_unasked(
                view := self._any_view
            ):
                await self._pause(view["to_move"], view["seats"][view["to_move"]])
                await self._in_turn(partial(_advance, view))
                if view is self._any_view:
                    break
        except Exception as error:
            reason = error if isinstance(error, HTTPException) else fault(error)
            self.announce(trouble=reason.detail)
        finally:
            self._bots = None

    async def _pause(self, mover: int, player: str) -> None:
        """Wait until the next move is due. A bot thinks meanwhile, and holds no one up."""
        began, views, is_early, thought = time.monotonic(), self._views, False, 0.0
        if player != HUMAN:
            is_forced, is_early = await in_thread(_think, (await self.opened()).table, mover)
            seconds = time.monotonic() - began
            thought = self._pacer.seeming_thought(player, seconds, is_forced=is_forced)
        due = began + max(thought, self._pacer.pause(views, is_early=is_early))
        await asyncio.sleep(due - time.monotonic())


def _advance(view: View, saved: SavedTable) -> None:
    """Make the move that was due in that view, unless a person has overtaken it."""
    if all(saved.views[view["seat"]][key] == view[key] for key in ("revision", "seats")):
        saved.change(lambda table, _: table.advance(1), by_person=False)


def _stage(view: View) -> tuple[int, bool]:
    return view["made"], view["waiting"]


def _is_awaited(view: View) -> bool:
    """Say whether a person has something to decide, and has not."""
    return bool(view["moves"] or view["early"]) and view["chosen"] is None


def _may_move_unasked(view: View) -> bool:
    """Say whether the next move may be one that the table makes."""
    if (mover := view["to_move"]) is None:
        return False
    is_automatic = view["safe_moves"] or view["forced_moves"]
    return bool(view["seats"][mover] != HUMAN or mover in view["ready"] or is_automatic)


def _think(table: AnyTable, mover: int) -> tuple[bool, bool]:
    """Let a bot decide. Return whether it had no choice, and whether others choose meanwhile."""
    table.think()
    state = table.session.state  # since a seat offers early moves only to a person
    early_moves = getattr(state, "early_moves_for_seat", lambda seat: ())
    return len(state.legal_moves()) == 1, bool(early_moves(mover))
