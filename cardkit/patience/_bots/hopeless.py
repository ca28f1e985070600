"""Tells when a patience is hopeless, from what the player has seen."""

from collections import deque
from copy import copy

from cardkit import SeededRng
from cardkit.patience._moves import DRAW, REDEAL
from cardkit.patience._seen import Seen, guessed_position

# The search gives up after this many positions, or as soon as this many are waiting their turn.
# A hopeless position may lead to hundreds of others, but seldom to many at once.
_MOST_POSITIONS, _MOST_WAITING = 600, 100


def is_hopeless(view: Seen) -> bool:
    """Say whether the game goes on, although no sequence of moves can make progress.

    Progress is what resets the stall limit: turning up a card, dealing a row, playing from the
    waste or the reserve, or adding to the foundations. No game is won without it. The search is
    short, so it may miss a hopeless position, but it never calls another one hopeless.
    """
    has_unseen_draws = view.rules.deal_onto == "waste" and view.in_stock > len(view.stock)
    if has_unseen_draws or view.moves_to_stall == 0:
        return False
    start, rng = guessed_position(view), SeededRng(0)
    # The stock is never turned here. Instead, each position is checked for a move of any card
    # that turning could bring to the top of the waste.
    turnable = start._turnable_cards() if view.rules.deal_onto == "waste" else []
    if start._moves_of(turnable) or not start.legal_moves():
        return False
    seen, waiting = {start.key()}, deque([start])
    while waiting:  # breadth first, since progress is usually a move or two away
        for move in (position := waiting.popleft()).legal_moves():
            if move in (DRAW, REDEAL):
                continue
            (after := copy(position)).apply(move, rng)
            if after.stalled == 0 or len(seen) > _MOST_POSITIONS or len(waiting) > _MOST_WAITING:
                return False
            if (key := after.key()) not in seen:
                if after._moves_of(turnable):
                    return False
                seen.add(key)
                waiting.append(after)
    return True
