"""Another game for the same people."""

from contextlib import suppress
from functools import partial

import attrs

from cardkit import ArgumentError
from cardkit.web._catalogue import usual_bot_for
from cardkit.web._folder import Folder, Place
from cardkit.web._party import Party
from cardkit.web._saved_table import AnyTable, SavedTable
from cardkit.web._setup import HUMAN
from cardkit.web._views import View


async def deal_if_agreed(folder: Folder, place: Place, address: str, *, now: bool) -> str | None:
    """Return the next table's name, dealing it once everyone who is still playing has agreed.

    With ``now``, bots stand in for those who have not. A person alone gets a new table each time.
    """
    async with place.room.dealing_again:
        saved = await place.room.opened()
        view = saved.views[place.seat]
        if len(view["people"]) == 1:
            return await _deal(folder, saved, view, address)
        awaited = {seat for seat in view["people"] if view["seats"][seat] == HUMAN}
        if view["next"] or not view["rematch"] or not (now or awaited <= set(view["rematch"])):
            name: str | None = view["next"]
            return name
        name = await _deal(folder, saved, view, address)
        await place.room.change(place.secret, lambda _, party: setattr(party, "next", name))
        return name


async def latest(folder: Folder, place: Place) -> str:
    """Return the newest table that has followed this one, as far as its person has agreed to go."""
    party = (await place.room.opened()).party
    if party.next and (place.seat is None or party.seated[place.seat].wants_rematch):
        return await latest(folder, await folder.find(f"{party.next}.{place.secret}"))
    return place.table


async def _deal(folder: Folder, saved: SavedTable, view: View, address: str) -> str:
    """Save a new table that the same secrets open, with the evening's tally and chat."""
    old, seats, tally = saved.party, len(view["seats"]), view["tally"]
    shift = _shift(view["teams"] or [], seats) if tally["games"] > old.games else 0
    players, guests = list(view["seats"]), []
    for number, guest in enumerate(old.guests):
        seat = old.seat(number)
        if guest.is_person:
            is_coming = guest.wants_rematch or len(old.people) == 1
            players[seat] = HUMAN if is_coming else usual_bot_for(seat, saved.about, view["seats"])
        has_left = guest.has_left and not guest.wants_rematch
        guests.append(
            attrs.evolve(guest, wins=tally["wins"][seat], has_left=has_left, wants_rematch=False)
        )
    party = Party(
        guests=guests,
        digests=old.digests,
        turned=(old.turned + shift) % seats,
        games=tally["games"],
        chat=old.chat,
        hints_on=old.hints_on,
        follows=True,
    )
    seating = partial(_seat, list(zip(players, view["names"], strict=True)), shift)
    return await folder.add(saved.setup.again(view["safe_moves"]), party, address, seating)


def _shift(teams: list[list[int]], seats: int) -> int:
    """Return how far everyone moves round, so that the deal passes on and partners stay so."""
    sides = set(map(frozenset, teams))
    return next(
        shift
        for shift in range(1, seats + 1)
        if all(frozenset((seat + shift) % seats for seat in side) in sides for side in sides)
    )


def _seat(players: list[tuple[str, str]], shift: int, table: AnyTable, party: Party) -> None:
    for seat, (player, name) in enumerate(players[shift:] + players[:shift]):
        table.reseat(seat, player)
        with suppress(ArgumentError):  # an old table may have two players of one name
            table.rename(seat, name)
