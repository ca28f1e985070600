"""The bot ``honest``, which bets what its cards are worth and never bluffs."""

from cardkit import Amount, Turn, ace_high
from texas_holdem.hands import KINDS, place
from texas_holdem.view import HoldemView


def honest(turn: Turn[Amount | str, HoldemView], /) -> Amount | str:
    """Raise by the size of the pot with a strong hand, and call a fair price with a fair one."""
    view, raises = turn.view, [move for move in turn.moves if isinstance(move, Amount)]
    strength = after_the_flop(view) if view.board else before_the_flop(view)
    if strength >= 0.7 and raises:
        wanted = max(view.bets) + view.pot + view.to_call
        return min(raises, key=lambda move: abs(move.value - wanted))
    if "check" in turn.moves:
        return "check"
    return "call" if strength >= view.to_call / (view.pot + view.to_call) else "fold"


def before_the_flop(view: HoldemView) -> float:
    """Guess the chance of winning from two cards alone."""
    low, high = sorted(map(ace_high, view.hand))
    if low == high:
        return 0.8 if low >= 10 else 0.5
    return 0.7 if low >= 13 else 0.5 if low >= 10 or high == 14 else 0.2


def after_the_flop(view: HoldemView) -> float:
    """Guess the chance of winning. A pair on the board is everyone's, so it counts for nothing."""
    found = place(view.hand + view.board)
    ranks = [card.rank for card in view.hand + view.board]
    paired = [card for card in view.hand if ranks.count(card.rank) > 1]
    if found <= KINDS["a straight"] or (paired and found <= KINDS["two pair"]):
        return 0.8
    return 0.45 if paired else 0.1
