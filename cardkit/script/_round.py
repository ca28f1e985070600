"""One call of a script: the live table, its coroutine, and the record that can make it again.

A coroutine cannot be copied, so a position is kept as the `Start` of its round and the *inputs*
since: each answer, and the result of each use of chance. A `Round` follows from those alone.
"""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Hashable
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import quoted
from cardkit._primitives.rng import Rng, shuffled
from cardkit._protocol import Outcome
from cardkit._protocol.amounts import SHORT_RUN
from cardkit._state.audience import Audience, Nobody
from cardkit.script._cards import Cards
from cardkit.script._declarations import EVERYONE, Fact, Place, Where
from cardkit.script._events import NO_RECAP, Clue, Event, Facts, Lot, Moment, Recap
from cardkit.script._kit import Kit
from cardkit.script._knowledge import Memory
from cardkit.script._mistakes import line_at, mistake, running_line, waiting_line
from cardkit.script._questions import OpenQuestion

if TYPE_CHECKING:
    from cardkit.script._tabletop import Tabletop

MOST_STEPS = 10_000  # events, or rounds, with no question among them


class Start(NamedTuple):
    """All that lasts from one round to the next."""

    cards: Deck[Any]  # every place's cards, one place after another
    layout: tuple[tuple[Where, int, int], ...]  # each place, its size, and who can see it
    totals: tuple[int, ...]
    dealer: int
    facts: Facts = ()
    sheet: tuple[tuple[int, ...], ...] = ()  # what each seat scored in each finished hand
    before: tuple[int, ...] = ()  # the totals after the last of those
    turn: int | None = None  # whose turn this round is, or None for the start of a hand
    memory: Memory = Memory()
    recap: Recap = NO_RECAP
    outcome: Outcome | None = None


class Stop(BaseException):
    """Ends the hand, or the game. It is no ``Exception``, so that a script will not catch it."""

    def __init__(self, *, ends_game: bool, winners: list[int] | None = None) -> None:
        self.ends_game, self.winners = ends_game, winners


@attrs.define(init=False, eq=False, repr=False)
class Round:
    """A round in play.

    With ``clues``, it notes what each event shows about hidden cards, which takes time. With
    ``lines``, it also notes the script's line for each event.
    """

    kit: Kit
    rng: Rng | None
    is_drawn: bool  # whether moments must be kept
    is_unwatched: bool  # whether no one will ask for a view, so that no log need be kept

    # The table.
    table: Tabletop[Any]
    places: dict[Where, Cards[Any]]
    used: list[Cards[Any]]  # the places that have held cards, in order of first use
    new_list: Callable[..., list[Any]]  # makes the kind of list that holds cards
    order: Callable[[Any], int]
    facts: dict[tuple[Fact[Any], int | None], Any]
    totals: list[int]
    dealer: int

    # The script.
    start: Start
    rules: Coroutine[Any, Any, Any]
    inputs: list[Any]
    read: int  # how many of the inputs it has had
    steps: int  # since the last answer
    question: OpenQuestion | None
    waiting: list[OpenQuestion]  # those that are asked together, and not answered
    is_settled: bool  # whether no more of their answers can change anything
    asking: int  # where in the log those were asked
    unasked: dict[object, tuple[CodeType, int]]
    result: Any  # what it returned, or the `Stop` that it raised
    # What picks the moves, once the script may make them for itself. It may not in a replay.
    # Nor may it make a round's first move, since a bot may want to stop thinking there.
    nobody: Nobody | None

    # What has happened.
    log: list[Event]
    clues: dict[int, Clue] | None
    lines: list[str] | None
    stories: dict[int, list[Event]]  # the log so far, as each seat saw it
    moved_at: int | None  # where in the log the last move starts
    pauses: list[Any]
    # The open places that have had a card since the last move or moment. None before any move.
    fresh: set[Cards[Any]] | None

    def __init__(self, kit: Kit, start: Start, *, clues: bool, lines: bool = False) -> None:
        self.kit, self.order, self.places, self.rng = kit, kit.order, {}, None
        self.clues, self.lines = {} if clues else None, [] if lines else None
        self.is_drawn, self.is_unwatched = True, False
        self.lay_out(start)

    def lay_out(self, start: Start) -> None:
        """Clear the table, and set it as this start describes."""
        self.dealer, self.totals, self.facts = start.dealer, [*start.totals], dict(start.facts)
        self.new_list, self.used = type(start.cards._cards), []
        for place in self.places.values():
            place._clear()
        end = 0
        for where, size, seen_by in start.layout:
            cards = list.__getitem__(start.cards._cards, slice(end, end := end + size))
            (place := self.place(*where))._use()
            place._list += cards
            place._seen_by = seen_by

    def begin(self, start: Start, inputs: list[Any]) -> None:
        """Get ready to play a round from this start, which must describe the table as it is."""
        self.start, self.inputs, self.read, self.steps = start, inputs, 0, 0
        self.question = self.result = self.nobody = None
        self.waiting, self.is_settled, self.asking, self.unasked = [], False, 0, {}
        self.log, self.stories, self.pauses = [], {}, []
        self.moved_at = self.fresh = None
        if self.clues:
            self.clues = {}
        if self.order is not self.kit.order:
            self.sort_hands(self.kit.order)

    def play_for(self, audience: Audience) -> None:
        """Stop keeping what that audience will never ask for."""
        self.is_drawn, self.is_unwatched = audience == "people", isinstance(audience, Nobody)
        self.fresh = self.fresh if self.is_drawn else None
        self.clues = None if self.is_unwatched else self.clues

    def picked(self, question: OpenQuestion) -> int | None:
        """Return the index of a question's answer, if the script may pick it for itself."""
        if (nobody := self.nobody) is None or (count := len(question.moves)) > SHORT_RUN:
            return None  # a bot's playout does not treat all of a long list alike
        if (made := next(nobody.turns, None)) is None:
            return None
        self.steps = 0
        return nobody.pick(question.seat, made, count) if count > 1 else 0

    def place(self, place: Place, seat: int | None) -> Cards[Any]:
        """Return the cards in a place."""
        if (cards := self.places.get((place, seat))) is None:
            cards = self.places[place, seat] = Cards(self, place, seat)
        return cards

    def sort_hands(self, order: Callable[[Any], int]) -> None:
        """Have every hand sort itself by that key when it is next looked at."""
        self.order = order
        for cards in self.used:
            cards._is_ready, cards._face_up = False, None

    def resume(self, move: Hashable = None) -> None:
        """Run the script until it asks a question, or the round ends."""
        try:
            self.question = asked = self.rules.send(move)
        except StopIteration as end:
            self.question, self.result = None, end.value
        except Stop as stop:
            self.question, self.result = None, stop
        except Exception:
            self._check_awaited()
            raise
        else:
            if not isinstance(asked, OpenQuestion):
                problem = f"a script can await only its questions, and not {quoted(asked)}"
                raise mistake(problem, waiting_line(self.rules))
        if self.unasked:
            self._check_awaited()

    def _check_awaited(self) -> None:
        for code, offset in self.unasked.values():
            line = next(line for _, end, line in code.co_lines() if offset < end) or 0
            problem = "this question is never asked: put await before it"
            raise mistake(problem, line_at(code.co_filename, line))

    def answer(self, move: Hashable) -> None:
        """Give the script the answer that is next among the inputs."""
        self.read += 1
        self.moved_at, self.steps = len(self.log), 0
        if self.is_drawn:
            self.pauses, self.fresh = [], set()
        self.resume(move)

    def step(self) -> bool:
        """Count one step of the script, and say whether it must be recorded."""
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise mistake(f"the script has gone on for {MOST_STEPS:,} steps without a question")
        return not self.is_unwatched

    def record(self, event: Event, clue: Clue | None = None) -> None:
        """Add an event to the log, with any clue that it gives."""
        if clue and self.clues is not None:
            self.clues[len(self.log)] = clue
        if self.lines is not None:
            self.lines.append(running_line())
        self.log.append(event)

    def pause(self, *, wait: bool | tuple[int, ...] = False, is_early: bool = False) -> None:
        """Keep the table as it is now, to show with the last event or, if early, with the next."""
        if self.is_drawn:
            at = len(self.log) - (not is_early)
            places = [(cards, list.copy(cards._list), cards._seen_by) for cards in self.used]
            self.pauses.append((at, wait, places, self.facts.copy(), self.totals.copy()))
            self.fresh = None if self.fresh is None else set()

    def shuffled(self, cards: list[Any]) -> list[Any]:
        """Return the cards in random order, or in the order that this shuffle gave before."""
        if self.read == len(self.inputs):
            self.inputs.append(deck_of(shuffled(cards, self.rng)))
        self.read += 1
        return list.copy(self.inputs[self.read - 1]._cards)

    def randrange(self, stop: int) -> int:
        """Return a random number, or the one that this call gave before."""
        if self.read == len(self.inputs) and self.rng:
            self.inputs.append(self.rng.randrange(stop))
        self.read += 1
        number: int = self.inputs[self.read - 1]
        return number

    def events(self, since: int = 0) -> list[Event]:
        """Return the log, fit to be kept or shown."""
        events = self.log[since:]
        if self.new_list is list:
            return events
        # For exact odds, the log may hold cards that are not yet decided.
        return [
            e._replace(cards=self.fit_to_show(e.cards, e.seen_by)) if e.cards else e for e in events
        ]

    def fit_to_show(self, cards: Any, seen_by: int) -> tuple[Any, ...]:
        """Return some cards, with each decided if anyone can see it, or else as ``None``."""
        return tuple(self.new_list(cards)) if seen_by else (None,) * len(cards)

    def recap(self) -> Recap:
        """Return all that has happened since the last move."""
        before = self.start.recap if self.moved_at is None else NO_RECAP
        if not self.is_drawn:
            return before
        events = self.events(first := self.moved_at or 0)
        moments = [
            Moment(
                events[at - first],
                wait,
                tuple([cards._as_lot(held, seen_by) for cards, held, seen_by in places]),
                tuple(facts.items()),
                tuple(totals),
                self.start.sheet,
            )
            for at, wait, places, facts, totals in self.pauses
        ]
        return Recap((*before.events, *events), (*before.moments, *moments), before.prospects)

    def lots(self, seat: int | None = None) -> list[Lot]:
        """Return the cards in each place that has been used: as a seat sees them, or else all."""
        mask = EVERYONE if seat is None else 1 << seat
        return [
            (cards._face_up or cards._open_lot())
            if cards._seen_by & mask
            else (cards._face_down or cards._closed_lot())
            for cards in self.used
        ]

    def as_start(self, **changes: Any) -> Start:
        """Return the start of a round that finds the table as it is now."""
        if self.is_unwatched:  # so it will not be laid out again
            return self.start._replace(**changes)
        cards, layout = self.new_list(), []
        for place in self.used:
            list.extend(cards, list.copy(place._look() if place._is_hand else place._list))
            layout.append((place._where, len(place._list), place._seen_by))
        return self.start._replace(
            cards=deck_of(cards),
            layout=tuple(layout),
            totals=tuple(self.totals),
            dealer=self.dealer,
            facts=tuple(self.facts.items()),
            **changes,
        )


def deck_of(cards: list[Any]) -> Deck[Any]:
    """Return a deck that has this very list, with its top card last."""
    deck: Deck[Any] = object.__new__(Deck)
    deck._cards = cards
    return deck
