"""Lets a script skip the work of showing a game that no person is watching."""

from typing import Any, Literal, TypeAlias

from cardkit._protocol import AnyState

Audience: TypeAlias = Literal["people", "bots", "nobody"]


def play_for(state: AnyState, audience: Audience) -> None:
    """Promise who will look at a state from now on.

    For ``"bots"``, its views will not be drawn. For ``"nobody"``, it will only be played on, and
    never viewed, copied or sampled.
    """
    if tell := getattr(state, "_play_for", None):
        tell(audience)


def view_for_bot(state: AnyState, seat: int) -> Any:
    """Return a seat's view. A script's lacks its prompt and its moments, which only people need."""
    return getattr(state, "_view_for_bot", state.view)(seat)
