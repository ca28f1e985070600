"""A script's game in play, behind the ordinary `State` protocol."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from types import CoroutineType
from typing import TYPE_CHECKING, Any, Self

import attrs

from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import RulesError
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import Rng
from cardkit._protocol import Outcome
from cardkit._state.audience import Audience, Nobody
from cardkit.script._declarations import EVERYONE, STOCK
from cardkit.script._events import Event, Moment, Recap
from cardkit.script._kit import kit_of
from cardkit.script._knowledge import Memory
from cardkit.script._mistakes import first_line, mistake
from cardkit.script._player import Player
from cardkit.script._round import MOST_STEPS, Round, Start, Stop
from cardkit.script._samples import Sampler
from cardkit.script._straying import why_it_strayed
from cardkit.script._tabletop import Tabletop
from cardkit.script._view import View, view_of
from cardkit.script._words import NEW_HAND, sentences

if TYPE_CHECKING:
    from cardkit.script._script import Script

_DERIVED = {"cache": True}  # marks a field that follows from the others


@attrs.define(getstate_setstate=False)
class ScriptState:
    """The start of the round, and the answers and chance since. A copy replays those when used."""

    game: Script[Any, Any, Any]
    start: Start
    inputs: list[Any]
    _live: Round | None = attrs.field(default=None, eq=False, repr=False, metadata=_DERIVED)
    # The original's log, which a copy's replay must repeat.
    _log: list[Event] | None = attrs.field(default=None, eq=False, repr=False, metadata=_DERIVED)
    _audience: Audience | None = attrs.field(default=None, eq=False, repr=False, metadata=_DERIVED)

    @classmethod
    def dealt(cls, game: Any, deck: Deck[Any], rng: Rng) -> Self:
        """Start a game, and run it to its first question."""
        state = cls(game, _first_start(deck, game.players), [])
        state._begin(state._new_round(), rng)
        return state

    @property
    def player(self) -> int:
        """The seat to move."""
        question = (self._live or self._round).question
        return question.seat if question else 0

    def legal_moves(self) -> Sequence[Any]:
        """Return the moves that answer the script's question."""
        question = (self._live or self._round).question
        return question.moves if question else ()

    def apply(self, move: Any, rng: Rng, /) -> None:
        """Answer the question, and run the script to the next one."""
        live = self._live or self._round
        live.rng = rng
        if type(self._audience) is Nobody:
            live.nobody = self._audience
        self.inputs.append(move)
        live.answer(move)
        if live.question is None:
            self._move_on(live, rng)
            self._begin(live, rng)

    def view(self, seat: int | None, /) -> View[Any]:
        """Return what a seat sees, or with ``None`` an onlooker."""
        live = self._live or self._round
        return view_of(live, seat, is_drawn=live.is_drawn)

    def outcome(self) -> Outcome | None:
        """Return how the game ended, if it has."""
        return self.start.outcome

    def payoffs_between_hands(self) -> Sequence[float] | None:
        """Return the script's prospects, if the last move ended a round that has some."""
        is_new = (self._live or self._round).moved_at is None
        return self.start.recap.prospects if is_new else None

    def early_moves_for_seat(self, seat: int, /) -> Sequence[Any]:
        """Return a seat's moves, if it is one of several that are being asked at once."""
        asked = (q for q in self._round.waiting if q.seat == seat and q.moves)
        return next((question.early_moves() for question in asked), ())

    def announcement_for_seat(self, move: object, mover: int, seat: int | None, /) -> str:
        """Word all that the last move led to."""
        live = self._round
        hearer = live.kit.seats if seat is None else seat
        events = [event.told_to(hearer) for event in live.recap().events if event.kind != "part"]
        return "\n".join(sentences(events, seat, live.kit.sides))

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        """Say which of the question's rules some typed words break."""
        question = self._round.question
        return question.why_not(words) if question else None

    def _deal_again(self, game: Any, deck: Deck[Any], rng: Rng) -> object:
        """Deal a new game in place of this finished one, which is quicker than making a table."""
        if game is not self.game or (live := self._round).kit.has_own_deal:
            return game.deal(deck, rng)  # which may do more than start this script
        self.start, self.inputs = _first_start(deck, live.kit.seats), []
        live.lay_out(self.start)
        live.begin(self.start, self.inputs)
        self._begin(live, rng)
        return self

    def _sampler(self, seat: int) -> Callable[[Rng], ScriptState]:
        return Sampler(self, seat)

    def _play_for(self, audience: Audience) -> None:
        self._audience = audience
        if self._live:
            self._live.play_for(audience)

    def _view_for_bot(self, seat: int) -> View[Any]:
        return view_of(self._live or self._round, seat, is_drawn=False)

    def _as_piles(self) -> Iterator[Pile[Any]]:
        """Yield a copy of each place, for code that asks who can see what."""
        for cards in self._round.used:
            seats = [seat for seat in range(len(self.start.totals)) if cards._seen_by >> seat & 1]
            yield Pile((), cards) if cards._seen_by == EVERYONE else Pile(cards, seen_by=seats)

    @property
    def _may_be_unreachable(self) -> bool:
        """Whether a sample could be a position that play never reaches, in which the rules fail.

        A sample is checked against this turn only, and earlier turns may have ruled it out.
        """
        return kit_of(self.game).has_turns

    @property
    def _totals(self) -> list[int]:
        return list(self._round.totals)

    def _idle_answer(self) -> str | None:
        """Return the seat to move's way to decline, if a nearer seat has already reacted."""
        live = self._round
        return live.question.may if live.question and live.is_settled else None

    @property
    def _asking(self) -> object:
        """A value that changes when several seats are asked something new."""
        return self.start, self._round.asking

    def __copy__(self) -> Self:
        log = self._live.log.copy() if self._live else self._log
        return type(self)(self.game, self.start, self.inputs.copy(), None, log, self._audience)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.start, self.inputs)

    @property
    def _round(self) -> Round:
        if self._live is None:
            self._live, self._log = self._replayed(), None
        return self._live

    def _new_round(self, *, clues: bool = False, lines: bool = False) -> Round:
        kit = kit_of(self.game)
        live = Round(kit, self.start, clues=clues or kit.has_turns, lines=lines)
        live.table = Tabletop(live)
        live.begin(self.start, self.inputs)
        live.play_for(self._audience or "people")
        return live

    def _call_script(self, live: Round) -> None:
        """Run this round of the script to its first question."""
        game, (table, turn) = self.game, (live.table, self.start.turn)
        if not self.start.outcome:
            live.rules = game.play(table) if turn is None else game.turn(table, table.players[turn])
            if not isinstance(live.rules, CoroutineType):
                raise mistake("write this method with async def", self._line_of_round())
            live.resume()

    def _line_of_round(self) -> str:
        return first_line(self.game.play if self.start.turn is None else self.game.turn)

    def _begin(self, live: Round, rng: Rng) -> None:
        """Play rounds from this one on, until one asks a question or the game is over."""
        self._live, live.rng = live, rng
        for _ in range(MOST_STEPS):
            self._call_script(live)
            if live.question or self.start.outcome:
                return
            self._move_on(live, rng)
        problem = f"this has been called {MOST_STEPS:,} times, with no question and no end"
        raise mistake(problem, self._line_of_round())

    def _move_on(self, live: Round, rng: Rng) -> None:
        """Make the table ready for the round after one that has ended."""
        result, kit = live.result, live.kit
        if not (result is None or isinstance(result, (Stop, Player))):
            problem = f"this returned {quoted(result)}, and can return only the player to go next"
            raise mistake(problem, self._line_of_round())
        self.inputs = []
        if isinstance(result, Stop) or not kit.has_turns:
            self.start = self._after_hand(live, result if isinstance(result, Stop) else None, rng)
            if not self.start.outcome:
                live.lay_out(self.start)
        else:
            self.start = self._after_turn(live, result)
        live.begin(self.start, self.inputs)

    def _after_turn(self, live: Round, following: Player[Any] | None) -> Start:
        kit, table = live.kit, live.table
        last = table.dealer if self.start.turn is None else table.players[self.start.turn]
        turn, recap = (following or last.left).seat, self._recap(live, hand_is_over=False)
        memory = self.start.memory
        if not live.is_unwatched:
            memory = memory.adding(kit, live.events(), live.clues or {})
        return live.as_start(turn=turn, recap=recap, memory=memory)

    def _recap(self, live: Round, *, hand_is_over: bool) -> Recap:
        recap, prospects = live.recap(), self.game.prospects(live.table, hand_is_over)
        return recap if prospects is None else Recap(*recap[:2], tuple(prospects))

    def _after_hand(self, live: Round, stop: Stop | None, rng: Rng) -> Start:
        game, start, totals = self.game, self.start, tuple(live.totals)
        before = start.before or (0,) * len(totals)
        sheet = (*start.sheet, tuple(map(operator.sub, totals, before)))
        if (stop and stop.ends_game) or game.is_over(totals, len(sheet)):
            outcome = game._outcome(totals, stop.winners if stop else None)
            recap = live.recap() if live.is_unwatched else self._recap(live, hand_is_over=True)
            return live.as_start(sheet=sheet, memory=Memory(), recap=recap, outcome=outcome)
        facts, recap = tuple(live.facts.items()), self._recap(live, hand_is_over=True)
        if live.is_drawn:
            end = Moment(Event("news"), True, tuple(live.lots()), facts, totals, sheet)
            news = Event("news", text=NEW_HAND)
            recap = Recap((*recap.events, news), (*recap.moments, end), recap.prospects)
        (deck := game.deck()).shuffle(rng)
        return Start(
            deck,
            _in_stock(deck),
            totals,
            dealer=(live.dealer + 1) % len(totals),
            facts=tuple(item for item in facts if item[0][0].lasts),
            sheet=sheet,
            before=totals,
            recap=recap,
        )

    def _replayed(self, *, clues: bool = False, lines: bool = False) -> Round:
        """Make the round again from its record, and make sure that it goes as it did."""
        live, log = self._new_round(clues=clues, lines=lines), self._log
        log = self._live.log if self._live else log
        try:
            self._replay(live)
        except Exception:
            raise self._went_another_way(log) from None
        has_strayed = log and not live.is_unwatched and live.log != log
        if has_strayed or (live.question is None) != bool(self.start.outcome):
            raise self._went_another_way(log)
        return live

    def _replay(self, live: Round) -> None:
        self._call_script(live)
        while live.read < len(self.inputs):
            live.answer(self.inputs[live.read])

    def _went_another_way(self, log: list[Event] | None) -> RulesError:
        live = self._new_round(lines=True)
        return why_it_strayed(lambda: self._replay(live), live, log, self._line_of_round())


def _first_start(deck: Deck[Any], seats: int) -> Start:
    return Start(deck, _in_stock(deck), (0,) * seats, seats - 1)


def _in_stock(deck: Deck[Any]) -> Any:
    return (((STOCK, None), len(deck), 0),)
