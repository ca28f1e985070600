"""A player at a script's table, and a side of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from cardkit._primitives.error_text import quoted, whole_number
from cardkit._protocol.amounts import Amount
from cardkit._state.walk import ATOMS, walk
from cardkit.script._card_questions import OneCard, SeveralCards
from cardkit.script._cards import Cards
from cardkit.script._declarations import HAND, OUT, PLAYED, STOCK, UNSET, C, Fact, Must, Place, Who
from cardkit.script._events import Event
from cardkit.script._mistakes import mistake
from cardkit.script._questions import Choice, Question
from cardkit.script._words import in_words

if TYPE_CHECKING:
    from cardkit.script._round import Round
    from cardkit.script._tabletop import Tabletop

T = TypeVar("T")


class Keeper(Generic[C]):
    """What the table and a player share: each has places and facts of its own."""

    def __init__(self, round_: Round, owner: int | None) -> None:
        self._round, self._owner = round_, owner

    @overload
    def __getitem__(self, key: Place) -> Cards[C]: ...
    @overload
    def __getitem__(self, key: Fact[T]) -> T: ...
    def __getitem__(self, key: Place | Fact[Any]) -> Any:
        if isinstance(key, Place):
            return self._round.place(key, self._owner)
        if not isinstance(key, Fact):
            raise mistake(f"only a Place or a Fact can go in the brackets, not {quoted(key)}")
        if (value := self._round.facts.get((key, self._owner), key.default)) is UNSET:
            raise mistake(
                f"{key.label!r} is read before it is set in this hand, and has no default"
            )
        return self._round.table.players[value] if type(value) is Who else value

    def __setitem__(self, fact: Fact[T], value: T) -> None:
        kept = Who(value.seat) if isinstance(value, Player) else value
        if not isinstance(fact, Fact):
            raise mistake("only a Fact can be set: to change a place, move cards to it")
        if not isinstance(kept, ATOMS) and any(map(_can_change, walk(kept))):
            raise mistake(f"a fact is one player or an immutable value, unlike {quoted(value)}")
        self._round.facts[fact, self._owner] = kept
        self._round.record(Event("fact", self._owner, value=(fact, kept)))

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] != "_" and not hasattr(type(self), name):
            raise mistake(f"{name} would be lost when the round ends: keep it in a Fact or a Place")
        object.__setattr__(self, name, value)

    def announce(self, text: str, *, cards: Iterable[C] = (), wait: bool = False) -> None:
        """Tell everyone something, and hold the table still for a beat with these cards lit.

        The table takes a whole sentence. A player takes what follows "You", such as
        ``"take the trick"``, and others hear "Ada takes the trick." With ``wait``, the table stays
        until each player goes on.
        """
        self._pause_at(Event("news", self._owner, cards=tuple(cards), text=text), wait)

    def _pause_at(self, event: Event, wait: bool) -> None:
        self._round.record(event)
        self._round.pause(len(self._round.log) - 1, wait=wait)


def _can_change(part: object) -> bool:
    return isinstance(part, Keeper | Cards) or not isinstance(part, Hashable)


class Player(Keeper[C]):
    """One player. In any text, ``f"{player}"`` becomes their name, or "you"."""

    def __init__(self, round_: Round, seat: int) -> None:
        vars(self).update(_round=round_, _owner=seat, _seat=seat, _hand=round_.place(HAND, seat))

    if TYPE_CHECKING:
        _seat: int
        _hand: Cards[C]

    @property
    def seat(self) -> int:
        """The player's seat, counted from 0."""
        return self._seat

    @property
    def table(self) -> Tabletop[C]:
        """The table that the player sits at."""
        return self._round.table

    @property
    def hand(self) -> Cards[C]:
        """The cards that only this player sees."""
        return self._hand

    @property
    def played(self) -> Cards[C]:
        """The face-up cards in front of this player."""
        return self._round.place(PLAYED, self._seat)

    @property
    def total(self) -> int:
        """The player's score so far, which partners share."""
        return self._round.totals[self._seat]

    @property
    def side(self) -> Side[C]:
        """The player and any partners."""
        return next(side for side in self.table.sides if self in side)

    @property
    def others(self) -> list[Player[C]]:
        """The other players who are still in the hand, starting from this one's left."""
        players, seat, facts = self._round.table.players, self._seat, self._round.facts
        return [p for p in players[seat + 1 :] + players[:seat] if (OUT, p._seat) not in facts]

    @property
    def left(self) -> Player[C]:
        """The next player who is still in the hand. If there is none, it is this one."""
        return (self.others or [self])[0]

    @property
    def is_out(self) -> bool:
        """Whether the player has dropped out of this hand."""
        return (OUT, self._seat) in self._round.facts

    def drop_out(self, note: str = "out") -> None:
        """Take no more turns in this hand. The note goes beside the player's name."""
        self[OUT] = note

    def draw(self, count: int = 1, *, source: Cards[C] | None = None) -> Sequence[C]:
        """Take cards from the stock or another place, or as many as it has, and return them."""
        source = self._round.place(STOCK, None) if source is None else source
        return source.move(min(max(count, 0), len(source)), to=self._hand)

    def score(
        self,
        points: int,
        reason: str = "",
        *,
        cards: Iterable[C] = (),
        say: str | None = None,
        wait: bool = False,
    ) -> None:
        """Add to the score of this player and any partners, and show the cards that made it.

        Players hear "Ada scores 2 for a pair", where the reason is ``"a pair"``. ``say`` replaces
        what follows the name, and ``wait`` is as for `announce`.
        """
        if not isinstance(points, int):
            raise mistake(f"points are a whole number, unlike {quoted(points)}")
        for partner in self.side:
            self._round.totals[partner._seat] += points
        event = Event("score", self._seat, None, tuple(cards), word=reason, text=say)
        self._pause_at(event._replace(value=int(points)), wait)

    @overload
    def choose(
        self,
        prompt: str,
        moves: Mapping[Any, T] | Sequence[T],
        *musts: Must[T],
        secret: bool = ...,
        say: str | Callable[[T], str] | None = ...,
    ) -> Question[T]: ...
    @overload
    def choose(
        self,
        prompt: str,
        moves: Mapping[Any, T] | Sequence[T],
        *musts: Must[T],
        may: str,
        secret: bool = ...,
        say: str | Callable[[T], str] | None = ...,
    ) -> Question[T | None]: ...
    def choose(
        self,
        prompt: str,
        moves: Iterable[Any],
        *musts: Must[Any],
        may: str | None = None,
        secret: bool = False,
        say: str | Callable[[Any], str] | None = None,
    ) -> Question[Any]:
        """Ask which move to make, such as ``["call", "fold"]``. Each starts with a verb.

        A mapping gives each move with the answer to return for it. ``may`` is one more move, whose
        answer is ``None``. The others are not told a ``secret`` answer.
        """
        listed = _listed(moves)
        values = list(moves.values()) if isinstance(moves, Mapping) else listed
        return Choice(self._round, self._seat, prompt, values, listed, musts, may, secret, say)

    @overload
    def pick(
        self,
        prompt: str,
        things: Iterable[T],
        *musts: Must[T],
        word: str = ...,
        secret: bool = ...,
        say: str | Callable[[T], str] | None = ...,
    ) -> Question[T]: ...
    @overload
    def pick(
        self,
        prompt: str,
        things: Iterable[T],
        *musts: Must[T],
        may: str,
        word: str = ...,
        secret: bool = ...,
        say: str | Callable[[T], str] | None = ...,
    ) -> Question[T | None]: ...
    def pick(
        self,
        prompt: str,
        things: Iterable[Any],
        *musts: Must[Any],
        may: str | None = None,
        word: str = "pick",
        secret: bool = False,
        say: str | Callable[[Any], str] | None = None,
    ) -> Question[Any]:
        """Ask for one of some things, such as players, suits or a range of amounts.

        A move is the word and the thing, as in ``bid 3``. The rest is as for `choose`.
        """
        values = list(dict.fromkeys(_listed(things)))
        moves = [Amount(word, t) if type(t) is int else f"{word} {in_words(t)}" for t in values]
        return Choice(self._round, self._seat, prompt, values, moves, musts, may, secret, say)

    @overload
    def play(
        self,
        *musts: Must[C],
        to: Cards[C] | None = ...,
        source: Cards[C] | None = ...,
        word: str = ...,
        prompt: str = ...,
        say: str | Callable[[C], str] | None = ...,
    ) -> Question[C]: ...
    @overload
    def play(
        self,
        *musts: Must[C],
        to: Cards[C] | None = ...,
        source: Cards[C] | None = ...,
        word: str = ...,
        may: str | None = ...,
        otherwise: str | None = ...,
        prompt: str = ...,
        say: str | Callable[[C], str] | None = ...,
    ) -> Question[C | None]: ...
    @overload
    def play(
        self,
        *musts: Must[C],
        ways: Callable[[C], Mapping[Any, T]],
        to: Cards[C] | None = ...,
        source: Cards[C] | None = ...,
        word: str = ...,
        prompt: str = ...,
        say: str | Callable[[T], str] | None = ...,
    ) -> Question[T]: ...
    @overload
    def play(
        self,
        *musts: Must[C],
        ways: Callable[[C], Mapping[Any, T]],
        to: Cards[C] | None = ...,
        source: Cards[C] | None = ...,
        word: str = ...,
        may: str | None = ...,
        otherwise: str | None = ...,
        prompt: str = ...,
        say: str | Callable[[T], str] | None = ...,
    ) -> Question[T | None]: ...
    def play(
        self,
        *musts: Must[C],
        to: Cards[C] | None = None,
        source: Cards[C] | None = None,
        word: str = "play",
        ways: Callable[[C], Mapping[Any, Any]] | None = None,
        may: str | None = None,
        otherwise: str | None = None,
        prompt: str = "",
        say: str | Callable[[Any], str] | None = None,
    ) -> Question[Any]:
        """Ask for one card, and move it. The answer is the card.

        Args:
            musts: The rules, most important first.
            to: Where the card goes. With none, it is shown to everyone and stays where it is.
            source: Where it comes from, if not the player's hand.
            word: The first word of each move, as in ``discard 7H``.
            ways: For a card that can be played in several ways. It gives each of a card's moves,
                with the answer to return for it.
            may: A move for playing no card, whose answer is ``None``. With it, the rules bind even
                a player who cannot obey them.
            otherwise: As ``may``, but offered only to a player who cannot play.
            prompt: Replaces "Play a card."
            say: Replaces what the others are told, as in ``"throw away {cards}"``.
        """
        source = self._hand if source is None else source
        return OneCard(
            self._round, self._seat, musts, source, to, word, ways, may, otherwise, prompt, say
        )

    @overload
    def play_several(
        self,
        least: int,
        most: int,
        *musts: Must[C],
        to: Cards[C] | None = ...,
        source: Cards[C] | None = ...,
        word: str = ...,
        alike: Callable[[C], Hashable] | None = ...,
        fit: Must[tuple[C, ...]] | None = ...,
        one_at_a_time: bool = ...,
        prompt: str = ...,
        say: str | Callable[[tuple[C, ...]], str] | None = ...,
    ) -> Question[tuple[C, ...]]: ...
    @overload
    def play_several(
        self,
        least: int,
        most: int,
        *musts: Must[C],
        may: str,
        to: Cards[C] | None = ...,
        source: Cards[C] | None = ...,
        word: str = ...,
        alike: Callable[[C], Hashable] | None = ...,
        fit: Must[tuple[C, ...]] | None = ...,
        prompt: str = ...,
        say: str | Callable[[tuple[C, ...]], str] | None = ...,
    ) -> Question[tuple[C, ...] | None]: ...
    def play_several(
        self,
        least: int,
        most: int,
        *musts: Must[C],
        to: Cards[C] | None = None,
        source: Cards[C] | None = None,
        word: str = "play",
        alike: Callable[[C], Hashable] | None = None,
        fit: Must[tuple[C, ...]] | None = None,
        one_at_a_time: bool = False,
        may: str | None = None,
        prompt: str = "",
        say: str | Callable[[Any], str] | None = None,
    ) -> Question[Any]:
        """Ask for from ``least`` to ``most`` cards, and move them. The answer is a tuple of them.

        The ``musts`` are about each card. The cards must all give the same for ``alike``, such as
        their rank, and together obey ``fit``. The move is a `~cardkit.Group`, or with
        ``one_at_a_time`` there is a move for each card. The rest is as for `play`.
        """
        source = self._hand if source is None else source
        sizes = whole_number("least", least), whole_number("most", most)
        shape = sizes, alike, fit, one_at_a_time
        return SeveralCards(
            self._round, self._seat, musts, source, to, word, *shape, may, prompt, say
        )

    def __index__(self) -> int:
        return self._seat

    def __repr__(self) -> str:
        return f"Seat {self._seat}"


def _listed(options: Iterable[T]) -> list[T]:
    if isinstance(options, str | set | frozenset):
        raise mistake(f"give the options as a list, so that they have an order: {quoted(options)}")
    return list(options)


class Side(tuple[Player[C], ...]):
    """The players who score together."""

    __slots__ = ()

    @property
    def total(self) -> int:
        """The side's score so far."""
        return self[0].total

    def sum(self, fact: Fact[int]) -> int:
        """Add up a fact over the side's players."""
        return sum(player[fact] for player in self)

    def score(self, points: int, reason: str = "", *, cards: Iterable[C] = ()) -> None:
        """Add to the side's score, as `Player.score` does."""
        self[0].score(points, reason, cards=cards)
