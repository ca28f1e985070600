"""Lets a script skip the work of showing a game that no person is watching."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from cardkit._protocol import AnyState


class Nobody(NamedTuple):
    """The audience of a game in which each move is picked by its position in the list alone.

    A script may then make a run of moves itself, which is much quicker than stopping for each.
    """

    turns: Iterator[int]  # the number of each move that may be made; whoever makes one takes it
    pick: Callable[[int, int, int], int]  # a position, from the seat, that number and the count


Audience: TypeAlias = Literal["people", "bots"] | Nobody


def play_for(state: AnyState, audience: Audience) -> None:
    """Promise who will look at a state from now on.

    For ``"bots"``, its views will not be drawn. For `Nobody`, it will only be played on, and
    never viewed, copied or sampled.
    """
    # The class is asked, since a state that forwards to a script must be given every move.
    if tell := getattr(type(state), "_play_for", None):
        tell(state, audience)


def view_for_bot(state: AnyState, seat: int) -> Any:
    """Return a seat's view. A script's lacks its prompt and its moments, which only people need."""
    return getattr(state, "_view_for_bot", state.view)(seat)
