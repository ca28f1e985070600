"""Tells when a patience is hopeless, from what the player has seen."""

from copy import copy

from cardkit import SeededRng
from cardkit.patience._imagined import imagined
from cardkit.patience._moves import DRAW, REDEAL
from cardkit.patience._view import PatienceView

_MOST_MOVES = 4_000  # to list before giving up, which takes about a fifth of a second


def is_hopeless(view: PatienceView) -> bool:
    """Say whether the game goes on, although no sequence of moves can make progress.

    Progress is what resets the stall limit: turning up a card, dealing a row, playing from the
    waste or the reserve, or adding to the foundations. No game is won without it. The search is
    short, so it may miss a hopeless position, but it never calls another one hopeless.
    """
    has_unseen_draws = view.rules.deal_onto == "waste" and view.in_stock > len(view.stock)
    if has_unseen_draws or view.moves_to_stall == 0:
        return False
    start, rng = imagined(view), SeededRng(0)
    # The stock is never turned here. Instead, each position is checked for a move of any card
    # that turning could bring to the top of the waste.
    turnable = start._turnable_cards() if view.rules.deal_onto == "waste" else []
    if start._moves_of(turnable) or not (moves := start.legal_moves()):
        return False
    seen, steps = {start.key()}, [(start, move) for move in moves]
    for state, move in steps:  # breadth first, since progress is usually a move or two away
        if move in (DRAW, REDEAL):
            continue
        (after := copy(state)).apply(move, rng)
        if after.stalled == 0 or len(steps) > _MOST_MOVES:
            return False
        if (key := after.key()) not in seen:
            if after._moves_of(turnable):
                return False
            seen.add(key)
            steps += [(after, move) for move in after.legal_moves()]
    return True
