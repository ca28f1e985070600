"""The questions that a script asks: their moves, their words, and what an answer does."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar

from cardkit._protocol.checked_moves import words_of_move
from cardkit.script._declarations import EVERYONE, Must
from cardkit.script._events import Clue, Event
from cardkit.script._mistakes import mistake

if TYPE_CHECKING:
    from cardkit.script._cards import Cards
    from cardkit.script._round import Round

T_co = TypeVar("T_co", covariant=True)
Say: TypeAlias = str | Callable[[Any], str] | None


# A move that is chosen but not yet made: the move, what the script is given, its cards, its clue.
Answer: TypeAlias = tuple[Any, Any, Sequence[Any], Clue | None]


class Question(Generic[T_co]):
    """A question for one player. Await it for the answer, or give it to the table with others."""

    _reasons: Mapping[str, str] = MappingProxyType({})

    def refusing(self, reasons: Mapping[str, str]) -> Self:
        """Give the reason for refusing some moves, each by its text or its first word.

        Unlike a `Must`, these are told only to a player who tries such a move.
        """
        self._reasons = reasons
        return self

    def __await__(self) -> Generator[Any, Any, T_co]:
        raise NotImplementedError


class OpenQuestion(Question[Any]):
    """A question as the library sees it: its moves, its words, and what an answer does."""

    source: Cards[Any] | None = None
    to: Cards[Any] | None = None
    word = ""
    is_secret = is_reaction = False
    may: str | None = None
    cards_needed = 0  # set if they are chosen one at a time
    chosen: Sequence[Any] = ()  # the cards that are picked, but held back
    moves: Sequence[Any]

    round: Round
    seat: int
    musts: Sequence[Must[Any]]
    prompt: str
    say: Say

    def __await__(self) -> Generator[Any, Any, Any]:
        self.round.unasked.pop(self, None)
        if self.cards_needed:
            answer, held_at = yield from self.held_back()
        else:
            at = self.round.picked(self)
            answer, held_at = self.answer((yield self) if at is None else self.moves[at], at), None
        self.carry_out(answer, held_at)
        return answer[1]

    def why_not(self, typed: Sequence[str]) -> str | None:
        """Say why some typed words are not a move, if that is clear."""
        given = (why for m, why in self._reasons.items() if _starts(typed, words_of_move(m)))
        return next(given, None) or self.refusal(typed)

    def held_back(self) -> Generator[Any, Any, tuple[Answer, int]]:
        """Get the answer in secret. Return it, and the index of its first event in the log."""
        held_at, answer, seat, needed = len(self.round.log), None, self.seat, self.cards_needed
        while not answer or len(self.chosen) < needed:
            at = self.round.picked(self)
            answer = self.answer(move := (yield self) if at is None else self.moves[at], at)
            if self.round.step():
                # Cards that are chosen one at a time are news to the others once there are enough.
                word, enough = (self.word, len(self.chosen) == needed) if needed else ("", None)
                event = Event("choice", seat, move, seen_by=1 << seat, word=word, value=enough)
                self.round.record(event)
        self.chosen, self.moves = answer[2], ()
        return answer, held_at

    def offer(self, moves: Any, may: str | None, otherwise: str | None = None) -> None:
        """Set the legal moves, with any word for doing nothing."""
        self.may, self.otherwise = may, otherwise
        if word := may or (otherwise if not moves else None):
            moves = moves if word in moves else moves + [word]  # noqa: RUF005 - groups stay unbuilt
        elif not moves:
            raise mistake(f"seat {self.seat} is asked a question that has no options")
        self.moves = moves

    def obeyed(
        self, options: Sequence[Any], is_strict: bool, enough: Callable[[Any], object] = bool
    ) -> Iterator[tuple[Must[Any], Sequence[Any], bool]]:
        """Yield each rule, the options that are left after it, and whether it binds."""
        for must in self.musts:
            allowed = [*filter(must.allows, options)]
            binds = is_strict or bool(enough(allowed))
            yield must, (options := allowed if binds else options), binds

    def answer(self, move: Any, at: int | None) -> Answer:
        """Return what a move means. ``at`` is its index among the moves, if that is known."""
        raise NotImplementedError

    def carry_out(self, answer: Answer, held_at: int | None = None, via: Any = None) -> None:
        """Make a move, and record it. Its cards stop at the place ``via``, if one is given."""
        (move, value, cards, clue), source, to, seat = answer, self.source, self.to, self.seat
        say = None if value is None or self.round.is_unwatched else self.say
        say = say(value) if callable(say) else say
        if cards and source is not None and to is not None:
            shown = EVERYONE if to is source else to._usual_seen_by
            stop, taker = to if via is None else via, to._where[1]
            source._send(
                stop, cards, say, shown, "move", seat, move, self.word, taker, held_at, clue
            )
        elif self.round.step():
            seen_by = 1 << seat if self.is_secret else EVERYONE
            where = None if source is None else source._where
            event = Event("move", seat, move, (), where, None, seen_by, text=say, answers=held_at)
            self.round.record(event, clue)

    def early_moves(self) -> Sequence[Any]:
        """Return the moves that the seat may choose before its turn comes."""
        return self.moves

    def words(self) -> str:
        """Return what the player is asked."""
        return self.prompt

    def refusal(self, typed: Sequence[str]) -> str | None:
        """Say which rule some typed words break, if that is clear."""
        raise NotImplementedError

    def every_move(self) -> Sequence[Any]:
        """Return all the moves that a question like this one could have."""
        raise NotImplementedError

    def moves_of(self, cards: Sequence[Any]) -> Sequence[Any]:
        """Return the moves that would choose, or start to choose, these cards."""
        return ()

    @property
    def _words_for_nothing(self) -> list[str]:
        return [word for word in (self.may, self.otherwise) if word]


def _starts(typed: Sequence[str], words: Sequence[str]) -> bool:
    return [*typed[: len(words)]] == words


class Choice(OpenQuestion):
    """A choice among moves that move no cards."""

    def __init__(
        self,
        round_: Round,
        seat: int,
        prompt: str,
        values: Sequence[Any],
        moves: Sequence[Any],
        musts: Sequence[Must[Any]],
        may: str | None,
        is_secret: bool,
        say: Say,
    ) -> None:
        self.round, self.seat, self.musts, self.prompt, self.say = round_, seat, musts, prompt, say
        self.values, self.all_moves, self.is_secret = values, moves, is_secret
        if is_secret and callable(say):
            raise mistake("everyone hears what say gives, so for a secret it must be a fixed text")
        for _, left, _ in self.obeyed(values, may is not None) if musts else ():
            kept = set(map(id, left))
            moves = [
                m for m, value in zip(self.all_moves, values, strict=True) if id(value) in kept
            ]
        self.offer(moves, may)

    def answer(self, move: Any, at: int | None) -> Answer:
        if self.may is not None and move == self.may:
            return move, None, (), None
        is_itself = self.values is self.all_moves
        return move, move if is_itself else self.values[self.all_moves.index(move)], (), None

    def words(self) -> str:
        return " ".join([self.prompt, *(f"You must {must.words}." for must in self._narrowing())])

    def _narrowing(self) -> Iterator[Must[Any]]:
        count = len(self.values)
        for must, left, _ in self.obeyed(self.values, self.may is not None):
            if count > (count := len(left)):
                yield must

    def refusal(self, typed: Sequence[str]) -> str | None:
        spelt = [words_of_move(str(move)) for move in self.all_moves]
        pairs = list(zip(spelt, self.values, strict=False))
        meant = [value for words, value in pairs if list(typed) in (words, words[1:])]
        meant = meant or [value for words, value in pairs if words[:1] == [typed[0]]]
        for must in self._narrowing():
            if meant and not any(map(must.allows, meant)):
                return f"you must {must.words}"
        return None

    def every_move(self) -> Sequence[Any]:
        return [*self.all_moves, *self._words_for_nothing]
