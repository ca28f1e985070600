"""The bot ``expert``, which plays a patience well without looking at the hidden cards."""

from importlib.util import find_spec

import attrs

from cardkit import Turn, UnsupportedGameError
from cardkit.patience._moves import AnyMove
from cardkit.patience._rules import Rules
from cardkit.patience._seen import Seen
from cardkit.patience._solvers.scope import has_classic_rules


def suits_expert(rules: Rules) -> bool:
    """Say whether a game has hidden cards, and rules that the compiled search takes."""
    return bool(rules.stock or any(rules.face_down)) and has_classic_rules(rules)


@attrs.frozen
class Expert:
    """Deals the hidden cards afresh many times, and makes the move that wins in most of the deals.

    Its move depends only on the view, and not on the seed or on earlier calls.
    """

    effort: int = 1000
    """The most deals that it tries one move in."""

    @property
    def can_run(self) -> bool:
        """Whether Numba is installed. A table does not offer the bot without it."""
        return find_spec("numba") is not None

    def __call__(self, turn: Turn[AnyMove, Seen], /) -> AnyMove:
        """Choose a move, and remark on the chance of winning."""
        try:
            from cardkit.patience._bots.advice import advise
        except ImportError:
            raise UnsupportedGameError(
                "the bot expert needs Numba: "
                "install cardkit's extra 'fast' (in its folder: pip install \".[fast]\")"
            ) from None
        view = attrs.evolve(turn.view, moves_to_stall=None)
        move, remark = advise(view, tuple(turn.moves), self.effort)
        turn.remark(remark)
        return move
