"""The bot ``expert``, for any `TrickGame`. The rest of it is loaded when it first has to choose."""

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from cardkit import Search, Turn
from cardkit.script._script import M
from cardkit.tricks._expert.scoring import NotUnderstoodError

_Hint = tuple[int, Any, float, float]


@attrs.frozen(kw_only=True)
class Expert:
    """The bot ``expert``, as a class, so that you can set its effort.

    It guesses the hidden cards many times, plays the hand out on each guess, and makes the move
    that does best. If it cannot follow a game's rules, it plays as the game's usual bot does, or as
    ``search`` does if there is none, and its remark says why.
    """

    effort: int = attrs.field(default=120_000, validator=attrs.validators.ge(1))
    """About how many cards to play out, at most, for one decision."""
    advice: Callable[[Any], Iterable[_Hint]] | None = attrs.field(default=None, repr=False)
    """A function that reads the bidding in a view, and yields what it suggests about the hands.

    Each item is a seat; a function that says about how many tricks a card is worth; and the least
    and the most that the seat's cards were probably worth when the tricks began.
    """

    def __call__(self, turn: Turn[M, Any], /) -> M:
        """Choose a move."""
        if len(turn.moves) == 1:
            return turn.moves[0]
        from cardkit.tricks._expert.plans import Planner

        usual = None if isinstance(turn._usual, Expert) else turn._usual
        try:
            if not getattr(getattr(turn.view, "game", None), "_has_plain_tricks", False):
                raise NotUnderstoodError("it has its own way to play tricks")
            plan = Planner(turn, usual, self.advice, self.effort).best()
        except NotUnderstoodError as error:
            turn.remark(f"not the expert's own choice, as it cannot follow this game: {error}")
            return (usual or Search())(attrs.evolve(turn, usual=usual))
        if plan.for_moon:
            turn.remark("to try to shoot the moon")
        return plan.move  # type: ignore[no-any-return]
