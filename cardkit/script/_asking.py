"""The four questions that a player can be asked."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar, Unpack, overload

from cardkit._primitives.error_text import quoted, whole_number
from cardkit._protocol.amounts import Amount
from cardkit.script._card_questions import OneCard
from cardkit.script._cards import Cards
from cardkit.script._declarations import C, Must
from cardkit.script._keeper import Keeper
from cardkit.script._mistakes import mistake
from cardkit.script._questions import Choice, Question
from cardkit.script._several_cards import OneAtATime, SeveralCards
from cardkit.script._words import in_words

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
_Moves: TypeAlias = Mapping[Any, T] | Sequence[T]
_Ways: TypeAlias = Callable[[K], Mapping[Any, T]]


# The keywords of each question. They let its overloads say only what decides the answer's type.
class _Telling(TypedDict, Generic[T], total=False):
    secret: bool
    say: str | Callable[[T], str] | None


class _Picking(_Telling[T], total=False):
    word: str


class _Playing(TypedDict, Generic[K, T], total=False):
    to: Cards[K] | None
    source: Cards[K] | None
    word: str
    prompt: str
    say: str | Callable[[T], str] | None


class _OrNot(_Playing[K, T], total=False):
    may: str | None
    otherwise: str | None


class _Several(_Playing[K, tuple[K, ...]], total=False):
    alike: Callable[[K], Hashable] | None
    fit: Must[tuple[K, ...]] | None
    one_at_a_time: bool


class Asked(Keeper[C]):
    """The part of a player that answers questions."""

    seat: int
    hand: Cards[C]

    @overload
    def choose(
        self, prompt: str, moves: _Moves[T], *musts: Must[T], **how: Unpack[_Telling[T]]
    ) -> Question[T]: ...
    @overload
    def choose(
        self, prompt: str, moves: _Moves[T], *musts: Must[T], may: str, **how: Unpack[_Telling[T]]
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
        answer is ``None``. It comes last, unless it is among the moves. The others are not told a
        ``secret`` answer.
        """
        listed = _listed(moves)
        values = list(moves.values()) if isinstance(moves, Mapping) else listed
        asked = Choice(self._round, self.seat, prompt, values, listed, musts, may, secret, say)
        return self._to_await(asked)

    @overload
    def pick(
        self, prompt: str, things: Iterable[T], *musts: Must[T], **how: Unpack[_Picking[T]]
    ) -> Question[T]: ...
    @overload
    def pick(
        self,
        prompt: str,
        things: Iterable[T],
        *musts: Must[T],
        may: str,
        **how: Unpack[_Picking[T]],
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
        asked = Choice(self._round, self.seat, prompt, values, moves, musts, may, secret, say)
        return self._to_await(asked)

    @overload
    def play(self, *musts: Must[C], **how: Unpack[_Playing[C, C]]) -> Question[C]: ...
    @overload
    def play(self, *musts: Must[C], **how: Unpack[_OrNot[C, C]]) -> Question[C | None]: ...
    @overload
    def play(
        self, *musts: Must[C], ways: _Ways[C, T], **how: Unpack[_Playing[C, T]]
    ) -> Question[T]: ...
    @overload
    def play(
        self, *musts: Must[C], ways: _Ways[C, T], **how: Unpack[_OrNot[C, T]]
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
        source = self.hand if source is None else source
        asked = OneCard(
            self._round, self.seat, musts, source, to, word, ways, may, otherwise, prompt, say
        )
        return self._to_await(asked)

    @overload
    def play_several(
        self, least: int, most: int, *musts: Must[C], **how: Unpack[_Several[C]]
    ) -> Question[tuple[C, ...]]: ...
    @overload
    def play_several(
        self, least: int, most: int, *musts: Must[C], may: str, **how: Unpack[_Several[C]]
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
        source = self.hand if source is None else source
        sizes = whole_number("least", least), whole_number("most", most)
        if one_at_a_time and (least != most or not most or alike or fit or may):
            raise mistake("one_at_a_time takes a fixed number of cards, with no alike, fit or may")
        asked = (OneAtATime if one_at_a_time else SeveralCards)(
            self._round, self.seat, musts, source, to, word, sizes, alike, fit, may, prompt, say
        )
        return self._to_await(asked)


def _listed(options: Iterable[T]) -> list[T]:
    if isinstance(options, str | set | frozenset):
        raise mistake(f"give the options as a list, so that they have an order: {quoted(options)}")
    return list(options)
