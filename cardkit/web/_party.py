"""The people at a table, and all else that the server keeps with a game."""

import hashlib
import hmac
import json
from typing import Any, Self

import attrs
from starlette.exceptions import HTTPException

NO_SUCH_SEAT = "no table on this server has that link: check that it was copied whole"

_TAG = "web.party"
_REQUESTS_KEPT = 200


def digest(secret: str) -> str:
    """Return what a save keeps of a link's secret, which is not enough to rebuild the link."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _derived(hosts_secret: str, label: str) -> str:
    return hmac.digest(hosts_secret.encode(), label.encode(), "sha256").hex()[:32]


@attrs.define
class Guest:
    """One player, who keeps the same number all evening although the seats change."""

    is_person: bool
    is_open: bool = False  # whether the invitation can still give this place to someone
    link: int = 0  # rises when the place changes hands, so that its old link stops working
    has_left: bool = False
    wants_rematch: bool = False
    wins: int = 0  # in earlier games
    order: str = ""  # of the cards in their hand


@attrs.define(kw_only=True)
class Party:
    """Who is at a table, and what they have said and agreed. It is kept in a tag of the save."""

    guests: list[Guest]
    digests: dict[str, int | None] = attrs.Factory(dict)  # each link's guest; None watches
    turned: int = 0  # which guest has seat 0
    is_waiting: bool = False
    games: int = 0  # that were played out before this one
    chat: list[dict[str, Any]] = attrs.Factory(list)
    requests: list[str] = attrs.Factory(list)  # the ids of the latest that were carried out
    hints_on: bool = True
    has_moments: bool = False
    assisted_from: int | None = None  # how many moves were made when the solver took over
    follows: bool = False
    next: str | None = None  # the name of the rematch's table

    @classmethod
    def read(cls, tags: dict[str, str], people: list[bool]) -> Self:
        """Return the party in a save's tags. An old save has a tag for each fact."""
        if _TAG in tags:
            fields = json.loads(tags[_TAG])
            return cls(**fields | {"guests": [Guest(**guest) for guest in fields["guests"]]})
        return cls(
            guests=[Guest(is_person, wants_rematch="web.next" in tags) for is_person in people],
            digests=json.loads(tags["web.digests"]),
            hints_on=not tags.get("web.no_hints"),
            assisted_from=0 if tags.get("web.assisted") else None,
            follows=bool(tags.get("web.follows")),
            next=tags.get("web.next"),
        )

    def write(self, tags: dict[str, str]) -> None:
        """Put the party in a save's tags."""
        tags[_TAG] = json.dumps(self, default=lambda part: attrs.asdict(part, recurse=False))

    def number(self, seat: int) -> int:
        """Return the number of the guest in a seat."""
        return (seat + self.turned) % len(self.guests)

    def seat(self, number: int) -> int:
        """Return the seat of the guest with that number."""
        return (number - self.turned) % len(self.guests)

    @property
    def seated(self) -> list[Guest]:
        """The guests in the order of their seats."""
        return self.guests[self.turned :] + self.guests[: self.turned]

    @property
    def people(self) -> list[int]:
        """The seats that belong to people, even if a bot is standing in."""
        return [seat for seat, guest in enumerate(self.seated) if guest.is_person]

    @property
    def host(self) -> int:
        """The seat of the person who set the table up."""
        return min(self.people, key=self.number)

    def seat_of(self, secret: str) -> int | None:
        """Return the seat that a secret opens, which is ``None`` for the invitation."""
        if (known := digest(secret)) not in self.digests:
            raise HTTPException(404, NO_SUCH_SEAT)
        return None if (number := self.digests[known]) is None else self.seat(number)

    def links(self, hosts_secret: str) -> dict[int | None, str]:
        """Return the secrets of the invitation and of each person's seat, and let them in.

        They follow from the host's, so that none need be stored.
        """
        secrets = {None: _derived(hosts_secret, "invitation"), self.host: hosts_secret}
        for seat in self.people:
            label = f"seat {self.number(seat)} {self.seated[seat].link}".removesuffix(" 0")
            secrets.setdefault(seat, _derived(hosts_secret, label))
        for opened, secret in secrets.items():
            self.admit(secret, opened)
        return secrets

    def keys(self, table: str, secrets: dict[int | None, str]) -> list[str | None]:
        """Return each seat's key to the table of that name, or ``None`` for a bot's seat."""
        return [f"{table}.{secrets[s]}" if s in secrets else None for s in range(len(self.guests))]

    def admit(self, secret: str, seat: int | None) -> None:
        """Let a secret open a seat."""
        self.digests[digest(secret)] = None if seat is None else self.number(seat)

    def clear(self, seat: int, guest: Guest) -> None:
        """Give a seat to a new guest. None of its links works any more."""
        number = self.number(seat)
        self.guests[number] = attrs.evolve(guest, link=self.guests[number].link + 1)
        self.digests = {known: n for known, n in self.digests.items() if n != number}

    def is_repeat(self, request: str) -> bool:
        """Say whether a request has been carried out, and otherwise note that it now is."""
        if not (is_repeat := request in self.requests):
            self.requests = [*self.requests, request][-_REQUESTS_KEPT:]
        return is_repeat

    def tally(self, view: dict[str, Any]) -> dict[str, Any]:
        """Count the evening's games and each seat's wins, with the result in a view."""
        is_played = view["outcome"] is not None and view["stopped"] != {"seat": None}
        winners = view["outcome"]["winners"] if is_played else []
        wins = [guest.wins + (seat in winners) for seat, guest in enumerate(self.seated)]
        return {"games": self.games + is_played, "wins": wins}
