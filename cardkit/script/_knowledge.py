"""What one seat knows of where the cards are, worked out from the events as it saw them.

Each card in each place has a *slot*: a bitmask of the cards that it could be. The true cards always
fit the slots. Where slots cannot say exactly what is known, they say less.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from cardkit.script._declarations import STOCK, Where
from cardkit.script._events import Clue, Event
from cardkit.script._kit import Kit

Slots: TypeAlias = tuple[tuple[Where, tuple[int, ...]], ...]

_MOST_UNREAD = 128


class Memory(NamedTuple):
    """What each seat knows from this hand's earlier rounds.

    Working that out is slow, and only bots need it. So recent events are kept unread, but never
    so many that reading them would take long.
    """

    slots: tuple[Slots, ...] = ()  # for each seat and then an onlooker, before the unread events
    unread: tuple[tuple[Event, Clue | None], ...] = ()

    def of(self, kit: Kit, seat: int) -> Knowledge:
        """Return what a seat knows."""
        known = Knowledge(kit, seat, self.slots[seat] if self.slots else None)
        for event, clue in self.unread:
            known.learn(event, clue)
        return known

    def adding(self, kit: Kit, events: Sequence[Event], clues: dict[int, Clue]) -> Memory:
        """Return the memory after one more round."""
        new = [(event, clues.get(at)) for at, event in enumerate(events) if event.source]
        memory = Memory(self.slots, (*self.unread, *new))
        if len(memory.unread) <= _MOST_UNREAD:
            return memory
        return Memory(tuple(memory.of(kit, seat).frozen() for seat in range(kit.seats + 1)))


class Step(NamedTuple):
    """How to take one event back."""

    taken_from: Sequence[int]  # the index that each card had, when it was taken
    before: list[int] | None  # its source's slots, if the event may have mixed them up


class Knowledge:
    """One seat's slots."""

    def __init__(self, kit: Kit, seat: int, slots: Slots | None) -> None:
        self._kit, self._seat = kit, seat
        fresh = (((STOCK, None), (2 ** len(kit.cards) - 1,) * len(kit.cards)),)
        self.slots = {where: list(each) for where, each in (fresh if slots is None else slots)}
        self._found = 0  # cards that have their own slot, but are not yet struck from the others

    def frozen(self) -> Slots:
        """Return the slots as a value."""
        self.settle()
        return tuple((where, tuple(slots)) for where, slots in self.slots.items())

    def settle(self) -> None:
        """Strike each card that has been found from all the slots but its own."""
        if self._found:
            for slots in self.slots.values():
                slots[:] = self._struck(slots)
            self._found = 0

    def look_at(self, layout: Iterable[tuple[Where, int, int]], cards: Sequence[Hashable]) -> None:
        """Take in the cards that this seat can see, which lie one place after another."""
        end = 0
        for where, size, seen_by in layout:
            held = tuple(cards[end : (end := end + size)])
            if seen_by >> self._seat & 1 and any(s & s - 1 for s in self.slots.get(where, ())):
                self.learn(Event("show", None, None, held, where, where, at=range(size)), None)

    def learn(self, event: Event, clue: Clue | None) -> Step:
        """Take in an event that has a source, using only what this seat saw of it."""
        source: Where = event.source  # type: ignore[assignment]
        is_seen, slots = event.seen_by >> self._seat & 1, self.slots.setdefault(source, [])
        step = Step((), None)
        if event.kind == "shuffle":
            step = Step((), self._mix(slots))
        elif event.target:
            moved, step = (self._take_seen if is_seen else self._take_unseen)(event, source, slots)
            target = self.slots.setdefault(event.target, [])
            target[slice(0) if event.under else slice(len(target), None)] = moved
        if clue and is_seen and (clue.lacks or clue.holds):
            if clue.lacks:
                slots[:] = [slot & ~clue.lacks for slot in slots]
            elif source[0].look == "hand" and all(s & ~clue.holds for s in self._struck(slots)):
                step = Step((), slots.copy())
                slots[:] = self._struck(slots)
                at, could_be = self._likeliest(slots, clue.holds)
                slots[at] = could_be
        return step

    def _take_seen(self, event: Event, source: Where, slots: list[int]) -> tuple[list[int], Step]:
        copies, is_hand = self._kit.copies, source[0].look == "hand"
        if event.at is not None and not is_hand:
            for at, card in zip(event.at, event.cards, strict=True):
                slots[at] = self._find(slots[at] & copies[card] & ~self._found or slots[at])
            return _taken(slots, event.at)
        # Taking a card from the middle of a hidden stack leaves no telling where the rest lie.
        is_known = is_hand or not any(slot & slot - 1 for slot in slots)
        before, moved, places = slots.copy() if is_known else self._mix(slots), [], []
        for card in event.cards:
            slots[:] = self._struck(slots)
            at, could_be = self._likeliest(slots, copies[card])
            del slots[at]
            moved.append(self._find(could_be))
            places.append(at)
        return moved, Step(places, before)

    def _take_unseen(self, event: Event, source: Where, slots: list[int]) -> tuple[list[int], Step]:
        count, is_whole = len(event.cards), len(event.cards) == len(slots)
        is_to_hand = event.target and event.target[0].look == "hand"
        if event.at is not None and (source[0].look != "hand" or (is_whole and is_to_hand)):
            return _taken(slots, event.at)
        before = self._mix(slots)
        moved, step = _taken(slots, range(len(slots) - 1, len(slots) - 1 - count, -1))
        return moved, step._replace(before=before)

    def _likeliest(self, slots: list[int], cards: int) -> tuple[int, int]:
        """Choose the slot that has one of these cards, and return it with the cards it could be.

        It may truly be in another slot. If so, the two cards change slots, and so each slot that
        it could be in must now allow whatever the chosen one did.
        """
        fitting = [at for at, slot in enumerate(slots) if slot & cards]
        chosen = min(reversed(fitting), key=lambda at: slots[at].bit_count())
        if not (was := slots[chosen]) & was - 1:
            return chosen, was
        could_be = _union(slots[at] for at in fitting) & cards
        for at in fitting:
            slots[at] |= was
        return chosen, could_be

    def _find(self, copies: int) -> int:
        """Choose which of these equal cards has been seen, and note that it is found."""
        if copies & copies - 1:  # any will do, once every slot allows all of them or none
            for slots in self.slots.values():
                slots[:] = [slot | copies if slot & copies else slot for slot in slots]
        self._found |= (bit := copies & -copies)
        return bit

    def _mix(self, slots: list[int]) -> list[int]:
        """Forget which of a place's cards is in which slot. Return the slots as they were."""
        self.settle()
        before = slots.copy()
        slots[:] = [_union(slots)] * len(slots)
        return before

    def _struck(self, slots: list[int]) -> list[int]:
        left = ~self._found
        return [slot & left if slot & slot - 1 else slot for slot in slots]


def _taken(slots: list[int], at: range) -> tuple[list[int], Step]:
    moved, places = [slots[index] for index in at], [*at] if at.step < 0 else [at.start] * len(at)
    for index in places:
        del slots[index]
    return moved, Step(places, None)


def _union(slots: Iterable[int]) -> int:
    return functools.reduce(operator.or_, slots, 0)
