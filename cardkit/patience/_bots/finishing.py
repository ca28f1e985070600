"""Finishes a patience whose columns hide nothing, when that takes no more thought."""

from itertools import pairwise

from cardkit import SeededRng
from cardkit.patience._moves import AnyMove, Move
from cardkit.patience._position import Position
from cardkit.patience._seen import Seen, guessed_position


def finishing_move(view: Seen) -> AnyMove | None:
    """Return the next move of a sure win that plays the stock out, or ``None`` if there is none.

    The win is found by playing it through, from what the player has seen.
    """
    rules, to_turn = view.rules, view.in_stock + len(view.waste)
    if not to_turn or rules.deal_onto != "waste" or any(view.face_down):
        return None
    if any(a.value <= b.value for cards in view.columns for a, b in pairwise(cards)):
        return None
    # The order of an unseen stock cannot matter if every card comes round again and again.
    longest_wait = 2 * (to_turn + 1)
    has_time = view.moves_to_stall is None or view.moves_to_stall > longest_wait
    comes_round = rules.draw == 1 and view.redeals is None and has_time
    if view.in_stock > len(view.stock) and not (comes_round and rules.goes_up == "card-by-card"):
        return None
    position, rng, line = guessed_position(view), SeededRng(0), list[AnyMove]()
    position.stall_limit, position.stalled = min(longest_wait, view.moves_to_stall or 10**6), 0
    while move := _plain_move(position):
        position.apply(move, rng)
        line.append(move)
    return line[0] if position._is_won() else None


def _plain_move(position: Position) -> AnyMove | None:
    """Put a card up, or else play the waste's card to a column, or else turn the stock."""
    for move in position.legal_moves():  # they come in that order
        if not isinstance(move, Move) or move.to == "foundation":
            return move
        if move.to != "cell" and position._source(move) is position.waste:
            return move
    return None
