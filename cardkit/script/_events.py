"""What happens at a script's table and how the table looks, as values that can be censored."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

from cardkit.script._declarations import EVERYONE, Fact, Place, Where

Kind: TypeAlias = Literal[
    "move", "choice", "cards", "show", "shuffle", "look", "chance", "fact", "score", "part", "news"
]
Facts: TypeAlias = tuple[tuple[tuple[Fact[Any], int | None], Any], ...]


class Event(NamedTuple):
    """One thing that happened. In a view, whatever that seat did not see is ``None``."""

    kind: Kind
    """``"move"`` is a player's answer, and ``"cards"`` any other movement of cards.

    ``"choice"`` is an answer that is held back until all have chosen, and ``"part"`` is one of the
    parts of a score. The rest are named for the calls that make them.
    """
    seat: int | None = None
    """Whom it is about."""
    move: Any = None
    """The move that was made."""
    cards: tuple[Any, ...] = ()
    """The cards that moved, or were shown."""
    source: Where | None = None
    """The place that they came from, with its owner's seat."""
    target: Where | None = None
    """The place that they went to, with its owner's seat."""
    seen_by: int = EVERYONE
    """A bitmask of the seats that saw the move and the cards."""
    word: str = ""
    """The word of a move of cards, such as ``"play"``."""
    text: str | None = None
    """The script's own words for it."""
    value: Any = None
    """The points of a score, or a fact and its new value."""
    at: range | None = None
    """Where the cards lay in their source, if they were taken by position."""
    under: bool = False
    """Whether they went to the bottom of their target."""
    answers: int | None = None
    """For a move that was held back, the index of its first ``"choice"`` event."""

    def told_to(self, seat: int) -> Event:
        """Return the event without what that seat did not see."""
        if self.seen_by >> seat & 1:
            return self
        return Event(self[0], self[1], None, (None,) * len(self.cards), *self[4:])


class Clue(NamedTuple):
    """What an event shows about its source, as bitmasks of the deck's cards."""

    lacks: int = 0  # it now has none of these
    holds: int = 0  # it has at least one of these
    claims: int = 0  # it is said to have only these, which may be a lie


class Lot(NamedTuple):
    """The cards in one place."""

    place: Place
    seat: int | None
    cards: tuple[Any, ...]
    seen_by: int

    def told_to(self, seat: int) -> Lot:
        """Return the cards as that seat sees them."""
        if self.seen_by >> seat & 1:
            return self
        return Lot(self.place, self.seat, (None,) * len(self.cards), self.seen_by)


class Moment(NamedTuple):
    """The table at a point that players need to see, though the rules do not stop there."""

    event: Event  # what there is to see
    wait: bool | tuple[int, ...]  # or the seats for which it waits
    places: tuple[Lot, ...]
    facts: Facts
    totals: tuple[int, ...]
    sheet: tuple[tuple[int, ...], ...]

    def told_to(self, seat: int) -> Moment:
        """Return the moment as that seat saw it."""
        places = tuple([lot.told_to(seat) for lot in self.places])
        wait = self.wait if isinstance(self.wait, bool) else seat in self.wait
        return self._replace(event=self.event.told_to(seat), wait=wait, places=places)


class Recap(NamedTuple):
    """What has happened since the last move, in the rounds that are over."""

    events: tuple[Event, ...] = ()
    moments: tuple[Moment, ...] = ()
    prospects: tuple[float, ...] | None = None  # for bots, if they should stop thinking here

    def told_to(self, seat: int) -> Recap:
        """Return it as that seat saw it."""
        events = tuple([event.told_to(seat) for event in self.events])
        return Recap(events, tuple([each.told_to(seat) for each in self.moments]), self.prospects)


NO_RECAP = Recap()
