"""The table, as a script sees it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Generator, Iterable, Sequence
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from cardkit._primitives.error_text import counted, quoted, whole_number
from cardkit.script._cards import Cards
from cardkit.script._declarations import DEALER, DISCARDS, OUT, STOCK, C, Place
from cardkit.script._events import Event
from cardkit.script._keeper import Keeper
from cardkit.script._mistakes import mistake
from cardkit.script._player import Player, Side
from cardkit.script._questions import Answer, OpenQuestion, Question
from cardkit.script._round import Round, Stop

T = TypeVar("T")

_CHOSEN = Place("Chosen", "owner", "away")


class Tabletop(Keeper[C]):
    """The players, the cards and the facts of a game in play. A script is given one."""

    def __init__(self, round_: Round) -> None:
        players = tuple([Player(round_, self, seat) for seat in range(round_.kit.seats)])
        stock = round_.place(STOCK, None)
        vars(self).update(_round=round_, _owner=None, players=players, stock=stock)

    players: tuple[Player[C], ...]
    """Every player, from seat 0. The next seat is on a player's left."""
    stock: Cards[C]
    """The face-down cards in the middle. At the start of a hand, it has them all, shuffled."""

    @property
    def playing(self) -> list[Player[C]]:
        """The players who have not dropped out of this hand, from seat 0."""
        return [player for player in self.players if (OUT, player.seat) not in self._round.facts]

    @property
    def sides(self) -> list[Side[C]]:
        """The game's ``teams``. Without those, each player is a side."""
        return [Side(map(self.players.__getitem__, seats)) for seats in self._round.kit.sides]

    @property
    def dealer(self) -> Player[C]:
        """Who deals this hand. The last seat deals first, and the deal passes to the left.

        A script may set it.
        """
        return self.players[self._round.dealer]

    @dealer.setter
    def dealer(self, player: Player[C]) -> None:
        self._round.dealer = player.seat

    @property
    def hands_played(self) -> int:
        """How many hands are over."""
        return len(self._round.start.sheet)

    @cached_property
    def discards(self) -> Cards[C]:
        """The face-up stack in the middle."""
        return self._round.place(DISCARDS, None)

    def deal(self, count: int | None = None, *, to: Sequence[Player[C]] | None = None) -> None:
        """Deal each player so many cards from the stock, or else deal them all.

        They go one at a time, from the dealer's left, or round the players in ``to``.
        """
        game, stock, dealer = self._round.kit.game, self.stock, self.dealer
        if to is None:
            to = dealer.others if dealer.is_out else [*dealer.others, dealer]
            if game.target or game.hands > 1:
                dealer[DEALER] = True
        if count is not None and whole_number("count", count) * len(to) > len(stock):
            wanted = f"{counted(count, 'card')} each to {len(to)} players"
            raise mistake(f"cannot deal {wanted}: the stock has {len(stock)}")
        for dealt, player in enumerate(to):  # a player's cards are evenly spaced in what is left
            stock._send(player.hand, range(len(stock._list) - 1, -1, dealt - len(to))[:count], "")

    def sort_hands(self, key: Callable[[C], Any]) -> None:
        """Keep the hands in this order for the rest of this call, in place of `Script.order`."""
        self._round.sort_hands(self._round.kit.ranked(key))

    def choice(self, options: Sequence[T]) -> T:
        """Return one of the options at random, in front of everyone, as a die would."""
        if not options:
            raise mistake("there is nothing to choose from")
        at = self._round.randrange(len(options))
        if self._round.step():
            self._round.record(Event("chance", value=at))
        return options[at]

    def together(self, questions: Iterable[Question[T]]) -> Awaitable[list[T]]:
        """Ask several players at once, and return their answers in the same order.

        No one is told another's answer, and no card moves, until all have chosen.
        """
        return self._to_await(_AtOnce(self._round, questions, _all_answers))

    def first_of(
        self, questions: Iterable[Question[T | None]], *, secret: bool = False
    ) -> Awaitable[tuple[Player[C], T] | None]:
        """Ask several players whether they react, and return the first who does, with the answer.

        Give each question a ``may``, which is how a player declines. All can answer at once, and
        the earliest in the list counts. If all decline, the answer is ``None``. With ``secret``,
        every player makes a move, and only the answer that counts is told.
        """
        ask = _first_secret_answer if secret else _first_answer
        return self._to_await(_AtOnce(self._round, questions, ask))

    def end_hand(self) -> NoReturn:
        """End this hand at once. The game goes on if it has more hands."""
        raise Stop(ends_game=False)

    def end(self, *winners: Player[C]) -> NoReturn:
        """End the game at once. These players win, or with none, the best score does."""
        raise Stop(ends_game=True, winners=[player.seat for player in winners] or None)


_Asking = Generator[Any, Any, Any]


class _AtOnce(Awaitable[Any]):
    """Questions that are on offer together. They are answered in order, like any other moves."""

    def __init__(
        self, round_: Round, questions: Iterable[Any], ask: Callable[[Round], _Asking]
    ) -> None:
        self._round, self._questions, self._ask = round_, list(questions), ask
        for question in self._questions:
            if not isinstance(question, OpenQuestion):
                raise mistake(f"give the questions themselves, with no await: {quoted(question)}")
            del round_.unasked[question]
        if len({question.seat for question in self._questions}) < len(self._questions):
            raise mistake("a player cannot be asked two questions at once")

    def __await__(self) -> _Asking:
        round_ = self._round
        del round_.unasked[self]
        round_.waiting, round_.asking = self._questions.copy(), len(round_.log)
        result = yield from self._ask(round_)
        round_.waiting = []
        return result


def _first_answer(round_: Round) -> _Asking:
    while round_.waiting:
        question = round_.waiting[0]
        if (answer := (yield from question.__await__())) is not None:
            return round_.table.players[question.seat], answer
        del round_.waiting[0]
    return None


def _first_secret_answer(round_: Round) -> _Asking:
    first = None
    for question in round_.waiting:
        question.is_reaction = question.may is not None
        answer, held_at = yield from question.held_back()
        if first is None and answer[1] is not None:
            first, round_.is_settled = (question, answer, held_at), True
    round_.is_settled = False
    if first is None:
        return None
    question, answer, held_at = first
    question.carry_out(answer, held_at)
    return round_.table.players[question.seat], answer[1]


def _all_answers(round_: Round) -> _Asking:
    held: list[tuple[OpenQuestion, Answer, int]] = []
    for question in round_.waiting:
        held.append((question, *(yield from question.held_back())))
    # Cards that go to another chooser stop on the way, so that none can seem to be passed twice.
    # If no one is watching, the order in which cards come to a hand makes no difference.
    sources = [question.source for question in round_.waiting]
    stopped: list[Any] = [
        q
        for q in round_.waiting
        if q.to is not None and not (round_.is_unwatched and q.to._is_hand)
        if q.to is not q.source and q.to in sources
    ]
    for question, answer, held_at in held:
        via = round_.place(_CHOSEN, question.seat) if question in stopped else None
        question.carry_out(answer, held_at, via)
    for question in stopped:
        round_.place(_CHOSEN, question.seat).move_all(to=question.to, say="")
    return [answer[1] for _, answer, _ in held]
