"""What the table and a player both have: places, facts and something to say."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar, overload

from cardkit._primitives.error_text import quoted
from cardkit._state.walk import ATOMS, walk
from cardkit.script._cards import Cards
from cardkit.script._declarations import UNSET, C, Fact, Place, Who
from cardkit.script._events import Event
from cardkit.script._mistakes import mistake

if TYPE_CHECKING:
    from cardkit.script._round import Round

T = TypeVar("T")


class Keeper(Generic[C]):
    """What the table and a player share: each has places and facts of its own."""

    _round: Round
    _owner: int | None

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
        if not isinstance(fact, Fact):
            raise mistake("only a Fact can be set: to change a place, move cards to it")
        kept: object = value
        facts, key = self._round.facts, (fact, self._owner)
        if isinstance(value, Keeper):
            kept = Who(value._owner or 0)
        elif not isinstance(value, ATOMS) and _can_change(value):
            raise mistake(f"a fact is one player or an immutable value, unlike {quoted(value)}")
        was = facts.get(key, UNSET)
        if type(was) is not type(kept) or was != kept:
            facts[key] = kept
            if self._round.step():
                self._round.record(Event("fact", self._owner, value=(fact, kept)))

    def __setattr__(self, name: str, value: object) -> None:
        if not isinstance(getattr(type(self), name, None), property):
            raise mistake(f"{name} would be lost when the round ends: keep it in a Fact or a Place")
        object.__setattr__(self, name, value)

    def announce(
        self, text: str, *, cards: Iterable[C] = (), wait: bool | Iterable[SupportsIndex] = False
    ) -> None:
        """Tell everyone something, and hold the table still for a beat with these cards lit.

        The table takes a whole sentence. A player takes what follows "You", such as
        ``"take the trick"``, and others hear "Ada takes the trick." With ``wait``, the table stays
        until each player goes on. Give it some players to hold the table only for them.
        """
        if self._round.step():
            self._round.record(Event("news", self._owner, cards=tuple(cards), text=text))
            self._round.pause(wait=wait if isinstance(wait, bool) else tuple(map(int, wait)))

    def _to_await(self, question: T) -> T:
        """Note where the script made a question, in case it forgets to await it."""
        caller = sys._getframe(2)
        self._round.unasked[question] = caller.f_code, caller.f_lasti
        return question


def _can_change(value: object) -> bool:
    if type(value) is tuple:  # which is much quicker to look through by itself
        return any(_can_change(item) for item in value if not isinstance(item, ATOMS))
    return any(isinstance(p, Keeper | Cards) or not isinstance(p, Hashable) for p in walk(value))
