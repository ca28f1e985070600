"""The cards in one place, and the calls that move them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, get_args, overload

from cardkit._primitives.error_text import counted, whole_number
from cardkit.script._declarations import EVERYONE, C, Look, Place, SeenBy
from cardkit.script._events import Clue, Event, Kind, Lot
from cardkit.script._mistakes import mistake

if TYPE_CHECKING:
    from cardkit.script._player import Player
    from cardkit.script._round import Round

_SEEN_BY, _LOOKS = get_args(SeenBy), get_args(Look)


class Cards(Sequence[C]):
    """The cards in one place, from the bottom to the top. Only its methods can change them.

    The rules may look at any card. Players see a card move if they can see the place that it
    leaves or the place that it goes to. A method's ``say`` replaces the usual sentence, as in
    ``say="pick up {cards}"``, and ``say=""`` says nothing.
    """

    __slots__ = (
        "_face_down",
        "_face_up",
        "_is_hand",
        "_is_on_show",
        "_is_ready",
        "_is_used",
        "_list",
        "_round",
        "_seen_by",
        "_usual_seen_by",
        "_where",
    )

    def __init__(self, round_: Round, place: Place, seat: int | None) -> None:
        self._round, self._where = round_, (place, seat)
        self._usual_seen_by = seen_by = _who_sees(place, seat, round_.kit.seats)
        self._is_hand = place.look == "hand"
        self._is_on_show = seen_by == EVERYONE and place.look != "away"
        self._clear()

    def _clear(self) -> None:
        self._list: list[C] = self._round.new_list()
        self._seen_by = self._usual_seen_by  # more see it while it is being shown
        self._is_ready = self._is_used = False
        # Its cards as those who can see them do, and as the others do. Each is made when needed.
        self._face_up: Lot | None = None
        self._face_down: Lot | None = None

    @property
    def top(self) -> C:
        """The top card."""
        if not self._list:
            raise mistake(f"there is no top card, since {self._name} is empty")
        return (self._look() if self._is_hand else self._list)[-1]

    def move(
        self,
        count: int = 1,
        *,
        to: Cards[C],
        under: bool = False,
        at_random: bool = False,
        say: str | None = None,
    ) -> Sequence[C]:
        """Deal the top cards to another place, one at a time, and return them.

        With ``under`` they go to the bottom. With ``at_random``, any cards are taken.
        """
        if whole_number("count", count) > (size := len(self._list)):
            raise mistake(f"cannot move {counted(count, 'card')}: {self._name} has {size}")
        if not at_random:
            return self._send(to, range(size - 1, size - 1 - count, -1), say, under=under)
        taken: list[C] = []
        for left in range(size, size - count, -1):
            card = self._look()[self._round.randrange(left)]
            taken += self._send(to, [card], say, under=under)
        return taken

    def move_cards(
        self, *cards: C, to: Cards[C], under: bool = False, say: str | None = None
    ) -> None:
        """Move these cards to another place."""
        self._send(to, list(cards), say, under=under)

    def move_all(
        self, *, to: Cards[C], where: Callable[[C], object] | None = None, say: str | None = None
    ) -> Sequence[C]:
        """Move all the cards to another place, keeping their order, and return them.

        With ``where``, move only those that pass that test. Everyone sees them, and so learns that
        no more are here.
        """
        if where is None:
            return self._send(to, range(len(self._list)), say)
        if not (cards := [*filter(where, self._look())]):
            self.has(where)
        clue = Clue(lacks=self._mask(where))
        return self._send(to, cards, say, shown=EVERYONE, clue=clue)

    def show(
        self,
        *cards: C,
        to: Player[C] | None = None,
        top: int | None = None,
        say: str | None = None,
    ) -> None:
        """Show these cards, or the ``top`` few, or else all, to one player or to everyone.

        A place that is shown whole stays in view until its cards change.
        """
        size, shown = len(self._list), EVERYONE if to is None else 1 << to.seat
        which = list(cards) or range(max(0, size - (size if top is None else top)), size)
        if self._send(self, which, say, shown=shown, kind="show", value=to and to.seat):
            if len(which) == size:
                self._seen_by |= shown
            self._round.pause()

    def has(self, wanted: C | Callable[[C], object]) -> bool:
        """Say, in front of everyone, whether this card is here, or any card that passes a test.

        Use it in place of ``in`` or ``any`` where players learn the answer, so that bots do too.
        It adds no sentence to the log, so `~Player.announce` the result if nothing else shows it.
        """
        found = any(map(wanted, self._look())) if callable(wanted) else wanted in self._look()
        if self._round.step():
            mask = self._mask(wanted if callable(wanted) else lambda card: card == wanted)
            clue = Clue(holds=mask) if found else Clue(lacks=mask)
            self._round.record(Event("look", source=self._where, value=found), clue)
        return found

    def claim(self, test: Callable[[C], object]) -> None:
        """Say that every card here passes a test, which may be a lie.

        Cards dealt at random would seldom pass. So bots believe it in half of their samples, until
        another card moves.
        """
        if self._round.step():
            self._round.record(Event("look", source=self._where), Clue(claims=self._mask(test)))

    def shuffle(self) -> None:
        """Shuffle the cards."""
        self._list[:] = self._round.shuffled(self._look() if self._is_hand else self._list)
        self._changed()
        if self._round.step():
            self._round.record(Event("shuffle", self._where[1], source=self._where))
        if self._seen_by:
            self._send(self, range(len(self._list)), "")

    def refill(self, source: Cards[C], *, keep: int = 0) -> None:
        """If this place is empty, shuffle another's cards into it, all but the top ``keep``."""
        if not self._list and len(source) > keep:
            source._send(self, range(len(source) - keep - 1, -1, -1), "")
            self.shuffle()

    def gather(self, *places: Cards[C]) -> None:
        """Move all the cards of some other places here, without a word."""
        for place in places:
            place._send(self, range(len(place._list)), "")

    def _send(
        self,
        to: Cards[C],
        which: range | Sequence[C],
        say: str | None,
        shown: int = 0,
        kind: Kind = "cards",
        seat: int | None = None,
        move: Any = None,
        word: str = "",
        value: Any = None,
        answers: int | None = None,
        clue: Clue | None = None,
        under: bool = False,
    ) -> list[C]:
        """Move cards, which are given by position or by value, and record it."""
        round_, at = self._round, None
        if not which:
            return []
        if round_.fresh and self in round_.fresh and to is not self:
            round_.pause(is_early=True)  # or players would never see the card that was here
        if type(which) is range:
            held = self._look() if self._is_hand else self._list
            at, part = which, slice(which.start, None if which.stop < 0 else which.stop, which.step)
            cards = list.__getitem__(held, part)
            del held[part]
        else:
            held, cards = self._look(), [*which]
            for card in cards:
                try:
                    del held[held.index(card) if self._is_hand else ~held[::-1].index(card)]
                except ValueError:
                    raise mistake(f"{card} is not in {self._name}") from None
        seen_by = self._seen_by | to._usual_seen_by | shown
        self._face_up, self._face_down, self._seen_by = None, None, self._usual_seen_by
        if under:
            to._list[:0] = cards
        else:
            to._list += cards
        to._changed()
        if not to._is_used:
            to._use()
        if round_.step():
            if to._is_on_show and round_.fresh is not None:
                round_.fresh.add(to)
            what = kind, seat, move, (*cards,), self._where, to._where, seen_by
            round_.record(Event._make((*what, word, say, value, at, under, answers)), clue)
        return cards if round_.new_list is list else round_.new_list(cards)

    def _changed(self) -> None:
        self._face_up = self._face_down = None
        self._is_ready, self._seen_by = False, self._usual_seen_by

    def _use(self) -> None:
        self._is_used = True
        self._round.used.append(self)

    def _look(self) -> list[C]:
        """Return the list of cards, sorted if it is a hand, and with every card decided."""
        if not self._is_ready:
            cards = self._list
            cards[:] = sorted(cards, key=self._round.order) if self._is_hand else [*cards]
            self._is_ready = True
        return self._list

    def _as_lot(self, cards: list[C], seen_by: int) -> Lot:
        shown = self._round.fit_to_show(cards, seen_by)
        if self._is_hand and seen_by:
            shown = tuple(sorted(shown, key=self._round.order))
        return Lot(*self._where, shown, seen_by)

    def _open_lot(self) -> Lot:
        self._face_up = Lot._make((*self._where, tuple(self._look()), self._seen_by))
        return self._face_up

    def _closed_lot(self) -> Lot:
        self._face_down = Lot._make((*self._where, (None,) * len(self._list), self._seen_by))
        return self._face_down

    def _mask(self, test: Callable[[C], object]) -> int:
        return 0 if self._round.clues is None else self._round.kit.mask(test)

    @property
    def _name(self) -> str:
        place, seat = self._where
        return ("the " if seat is None else f"seat {seat}'s ") + place.label.lower()

    def __len__(self) -> int:
        return len(self._list)

    def __iter__(self) -> Iterator[C]:
        return iter(tuple(self._look()))

    def __contains__(self, card: object) -> bool:
        return card in self._look()

    @overload
    def __getitem__(self, index: int) -> C: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[C]: ...
    def __getitem__(self, index: int | slice) -> C | Sequence[C]:
        return (self._look() if self._is_hand else self._list)[index]

    def __repr__(self) -> str:
        return f"<{self._name}: {' '.join(map(str, self))}>"


@functools.lru_cache(maxsize=4096)
def _who_sees(place: Place, seat: int | None, seats: int) -> int:
    """Return the bitmask of the seats that can see a place's cards."""
    if place.seen_by not in _SEEN_BY or place.look not in _LOOKS:
        raise mistake(f"{place} must be seen_by one of {_SEEN_BY}, with a look from {_LOOKS}")
    if place.seen_by in ("everyone", "nobody"):
        return EVERYONE if place.seen_by == "everyone" else 0
    if seat is None:
        raise mistake(f"{place.label} is seen by its {place.seen_by}, so it must be a player's")
    return 1 << seat if place.seen_by == "owner" else (1 << seats) - 1 - (1 << seat)
