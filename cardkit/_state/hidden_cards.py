"""Deals afresh the cards that a seat cannot see, in any way that fits what it knows."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from cardkit._primitives.deck import Deck
from cardkit._primitives.errors import BotError
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import Rng, shuffled
from cardkit._protocol import AnyState
from cardkit._protocol.hooks import HasKnowledge, HasSecrets
from cardkit._protocol.offers import offers
from cardkit._state.audience import play_for
from cardkit._state.constrained_deal import ConstrainedDeal
from cardkit._state.copies import copy_state
from cardkit._state.walk import holders

T = TypeVar("T")


class Redealer(Generic[T]):
    """Makes re-dealt copies of one position for one seat. The deals are counted only once."""

    def __init__(self, state: T, seat: int, *, use_knowledge: bool = True) -> None:
        self._state, self._seat = state, seat
        runs = hidden_runs(state, seat)
        # Sorting first forgets where the cards truly were, so the result cannot depend on it.
        self._cards = sorted((card for run in runs for card in run), key=str)
        banned = ruled_out(state, seat, runs) if use_knowledge else []
        self._deal = (
            ConstrainedDeal(self._cards, [*map(len, runs)], banned) if any(banned) else None
        )
        self._has_secrets = use_knowledge and offers(state, HasSecrets)

    def __call__(self, rng: Rng) -> T:
        """Return a copy in which each deal that fits is as likely as any other."""
        twin: Any = copy_state(self._state)
        cards, start = self._deal(rng) if self._deal else shuffled(self._cards, rng), 0
        for run in hidden_runs(twin, self._seat):
            run[:] = cards[start : (start := start + len(run))]
        if self._has_secrets:
            twin.redealt_for_seat(self._seat, rng)
        sample: T = twin
        return sample


def sampler(state: T, seat: int) -> Callable[[Rng], T]:
    """Return a function that gives positions which the seat cannot tell from this one."""
    # A script's secrets may be in its local variables, so it has to be played again.
    own: Callable[[int], Callable[[Rng], T]] | None = getattr(state, "_sampler", None)
    return own(seat) if own else Redealer(state, seat)


class Samples:
    """Re-deals one position for one seat, for as long as the game stays there."""

    __slots__ = ("_redeal", "_rng", "_seat", "_state")

    def __init__(self, state: AnyState, seat: int, rng: Rng) -> None:
        self._state: AnyState | None = state
        self._seat, self._rng = seat, rng
        self._redeal: Callable[[Rng], AnyState] | None = None

    def __call__(self) -> AnyState:
        """Return a new sample."""
        if self._state is None:
            raise BotError(
                "cannot sample a turn that is over: call sample() before the bot returns"
            )
        self._redeal = self._redeal or sampler(self._state, self._seat)
        play_for(sample := self._redeal(self._rng), "bots")
        return sample

    def close(self) -> None:
        """Let go of the position, which is about to change."""
        self._state = self._redeal = None


def redeal(state: T, seat: int, rng: Rng) -> T:
    """Return one copy with the cards that the seat cannot see dealt afresh."""
    return sampler(state, seat)(rng)


def hidden_runs(state: object, seat: int) -> list[list[Any]]:
    """Return the state's own lists, not copies, of the cards that a seat cannot see."""
    return [_hidden_in(h) for h in holders(state) if isinstance(h, Deck) or seat not in h.seen_by]


def ruled_out(state: object, seat: int, runs: list[list[Any]]) -> list[frozenset[Hashable]]:
    """Return, for each of a seat's hidden runs, the hidden cards that it knows are not there."""
    if not offers(state, HasKnowledge):
        return [frozenset()] * len(runs)
    banned = defaultdict[int, set[Hashable]](set)
    for holder, cards in state.ruled_out_for_seat(seat):
        banned[id(_hidden_in(holder))].update(cards)
    hidden = frozenset(card for run in runs for card in run)
    return [hidden & banned[id(run)] if run else frozenset() for run in runs]


def _hidden_in(holder: Pile[Any] | Deck[Any]) -> list[Any]:
    return holder._cards if isinstance(holder, Deck) else holder._down
