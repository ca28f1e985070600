"""Samples for bots. A sample is another true game that looks the same to one seat.

1. Follow the round's events as the seat saw them, to find what each hidden card could be.
2. Deal the hidden cards to fit.
3. Take the events back, which gives a start for the round and the others' secret answers.
4. Run the script on those, and keep the result only if the seat would have seen the same.

Only what the seat saw is ever read, so no local variable of a script can carry a secret to a bot.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

from cardkit._primitives.errors import NoSampleError
from cardkit._primitives.rng import Rng, SeededRng, Shuffler
from cardkit._protocol.many_moves import frozen
from cardkit.script._declarations import Where
from cardkit.script._events import Event
from cardkit.script._fitting import dealer_for, fitted
from cardkit.script._knowledge import Knowledge, Memory
from cardkit.script._mistakes import waiting_line
from cardkit.script._questions import OpenQuestion
from cardkit.script._round import Round, Start, deck_of

if TYPE_CHECKING:
    from cardkit.script._state import ScriptState

_MOST_TRIES = 300


class Sampler:
    """Makes samples of one position for one seat. With ``clues``, their rounds keep those."""

    def __init__(self, state: ScriptState, seat: int, *, clues: bool = False) -> None:
        self._keeps_clues = clues
        self._state, self._seat, start = state, seat, state.start
        true = state._live if state._live and state._live.clues is not None else None
        true = true or state._replayed(clues=True)
        self._kit = kit = true.kit
        self._story = [event.told_to(seat) for event in true.log]
        self._seen = _as_it_looks(true, seat)
        memory = start.memory
        if start.outcome:  # nothing is left to play for, so nothing is remembered
            anything = 2 ** len(kit.cards) - 1
            known = Knowledge(kit, seat, tuple((at, (anything,) * n) for at, n, _ in start.layout))
        else:
            known = memory.of(kit, seat)
        known.look_at(start.layout, start.cards._cards)
        if start.turn is not None and not start.outcome:  # what the others remember is secret
            own, public = known.frozen(), memory.of(kit, kit.seats).frozen()
            memory = Memory(tuple(own if s == seat else public for s in range(kit.seats + 1)))
        self._start = start._replace(memory=memory, recap=start.recap.told_to(seat))
        self._learn(known, true.clues or {})
        self.failures = Counter[int]()  # by the index of the event at which a try went wrong
        self.near_misses: list[Round] = []  # the tries that differed only in what happens now

    def _learn(self, known: Knowledge, clues: dict[int, Any]) -> None:
        moves = [(at, event) for at, event in enumerate(self._story) if event.source]
        self._steps = [(at, event, known.learn(event, clues.get(at))) for at, event in moves]
        known.settle()
        self._sizes = {where: len(slots) for where, slots in known.slots.items()}
        self._deal = dealer_for([slot for slots in known.slots.values() for slot in slots])
        if moves and (clue := clues.get(moves[-1][0])) and clue.claims:
            self._half_believe(known, moves[-1][1].source, clue.claims)

    def _half_believe(self, known: Knowledge, place: Where | None, claimed: int) -> None:
        """Make half of the deals fit a claim about a place's cards, if it could be true."""
        slots = [s & claimed if at == place else s for at, ss in known.slots.items() for s in ss]
        if fitted(slots, SeededRng(0)):
            dealers = self._deal, dealer_for(slots)
            self._deal = lambda rng: dealers[rng.randrange(2)](rng)

    def __call__(self, rng: Rng) -> ScriptState:
        """Return a sample, or raise `NoSampleError`."""
        self.near_misses = []
        for tries in range(_MOST_TRIES):
            if (guess := self._guess(rng, is_thorough=tries > 0)) and (
                sample := self._play(*guess, rng)
            ):
                return sample
        raise NoSampleError(
            f"{self.line_of_most_failures()}: too few deals fit what seat {self._seat} has seen, "
            "because what happens here depends on hidden cards. If players learn something of "
            "those cards, say so with has(), show() or move_all(where=...)"
        )

    def line_of_most_failures(self) -> str:
        """Name the line of the script at which most tries went another way."""
        true = self._state._replayed(lines=True)
        lines = [*(true.lines or ()), waiting_line(true.rules)]
        return lines[max(self.failures, key=self.failures.__getitem__, default=-1)]

    def _guess(self, rng: Rng, is_thorough: bool) -> tuple[Start, dict[int, list[Hashable]]] | None:
        """Return a start, and for each event that moved or shuffled cards, which they were.

        In most games it makes no difference when each card of a hand came to it. So that is drawn
        at random only if ``is_thorough``, which is slower.
        """
        kit, dealt, end = self._kit, self._deal(rng), 0
        lay = {where: dealt[end : (end := end + size)] for where, size in self._sizes.items()}
        moved: dict[int, list[Hashable]] = {}
        for at, event, (taken_from, before) in reversed(self._steps):
            source = lay[event.source]
            if event.target:
                target, count = lay[event.target], len(taken_from)
                part = slice(count) if event.under else slice(len(target) - count, None)
                cards = target[part]
                del target[part]
                for index, card in zip(reversed(taken_from), reversed(cards), strict=True):
                    source.insert(index, card)
                moved[at if event.answers is None else event.answers] = [*map(kit.card, cards)]
            elif event.kind == "shuffle":
                moved[at] = [*map(kit.card, source)]
            if before and (is_thorough or not all(map(int.__and__, source, before))):
                if (refitted := self._refitted(source, before, rng)) is None:
                    return None
                source[:] = refitted
        return self._start._replace(cards=deck_of(self._laid_out(lay))), moved

    def _refitted(self, cards: list[int], slots: list[int], rng: Rng) -> list[int] | None:
        """Rearrange a place's cards to fit its earlier slots. Any copy of a card will do."""
        kinds = [(card, self._kit.copies[self._kit.card(card)]) for card in cards]
        allowed = {slot: sum(card for card, kind in kinds if kind & slot) for slot in set(slots)}
        return fitted([allowed[slot] for slot in slots], rng)

    def _laid_out(self, lay: dict[Where, list[int]]) -> list[Hashable]:
        laid: list[Hashable] = []
        for where, _, _ in self._start.layout:
            cards = [*map(self._kit.card, lay.get(where, ()))]
            laid += sorted(cards, key=self._kit.order) if where[0].look == "hand" else cards
        return laid

    def _play(self, start: Start, moved: dict[int, list[Hashable]], rng: Rng) -> ScriptState | None:
        """Run the script on a guess, and return the position if it looks right."""
        sample = type(self._state)(self._state.game, start, [], audience=self._state._audience)
        story, seat, checked = self._story, self._seat, 0
        guide = _Guide(story, moved, rng)
        guide.round = sample._live = live = sample._new_round(clues=self._keeps_clues)
        live.rng = guide
        try:
            sample._call_script(live)
            while True:
                log = live.log
                while checked < min(len(log), len(story)):
                    if log[checked].told_to(seat) != story[checked]:
                        raise LookupError
                    checked += 1
                if len(log) >= len(story):
                    break
                live.inputs.append(move := guide.answer(live.question))
                live.answer(move)
            if len(log) == len(story) and _as_it_looks(live, seat) == self._seen:
                return sample
        except Exception:  # a guess that cannot be true may break the script in any way
            pass
        self.failures[checked] += 1
        if checked == len(story):
            self.near_misses.append(live)
        return None


def _as_it_looks(live: Round, seat: int) -> object:
    """Return all that a seat sees now, apart from the events."""
    asked = [q for q in (live.question, *live.waiting) if q and q.moves]
    own = [(frozen(q.moves), q.words()) for q in asked if q.seat == seat][:1]
    return live.lots(seat), [q.seat for q in asked], own


class _Guide(Shuffler):
    """Gives a sample's script its answers and its chance: what was seen, or else the guess."""

    round: Round

    def __init__(self, story: list[Event], moved: dict[int, list[Hashable]], rng: Rng) -> None:
        self._story, self._moved, self._rng = story, moved, rng
        self._revealed = {e.answers: e.move for e in story if e.answers is not None}
        self._first: dict[object, int] = {}  # for each question, the index of its first event

    def answer(self, question: OpenQuestion | None) -> Any:
        """Return a move that could have made the next event."""
        event = self._story[at := len(self.round.log)]
        if question is None or event.kind not in ("move", "choice") or event.seat != question.seat:
            raise LookupError
        first = self._first.setdefault(question, at)
        moves: Sequence[Any]
        if event.move is not None:
            moves = [event.move]
        elif self._revealed.get(first) is not None and not question.cards_needed:
            moves = [self._revealed[first]]
        else:
            moves = (
                question.moves_of(self._moved[first]) if first in self._moved else question.moves
            )
        if moves is question.moves and question.is_reaction:
            moves = [question.may]  # a seat's own reaction matters only if the others decline
        move = moves[self._rng.randrange(len(moves)) if len(moves) > 1 else 0]
        if move not in question.moves:
            raise LookupError
        return move

    def _shuffled(self, items: list[Any]) -> list[Any]:
        if Counter(order := self._moved[len(self.round.log)]) != Counter(items):
            raise LookupError
        return order

    def randrange(self, stop: int, /) -> int:
        """Return the number that was drawn openly, or the place of a card taken at random."""
        event = self._story[at := len(self.round.log)]
        if event.source is None:
            return range(stop).index(event.value)
        return self.round.places[event.source].index(self._moved[at][0])
