"""Tells when a patience is hopeless, from what the player has seen."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

import attrs

from cardkit import PlayingCard, SeededRng
from cardkit.patience._moves import DEAL, Move, Run
from cardkit.patience._position import tops_of
from cardkit.patience._seen import Seen, guessed_position

# The search gives up after this many positions, or as soon as this many are waiting their turn.
# A hopeless position may lead to hundreds of others, but seldom to many at once.
_MOST_POSITIONS, _MOST_WAITING = 600, 100


class _Table(NamedTuple):
    """The fields of a view that a card's move can change without making progress."""

    columns: tuple[Run, ...]
    foundations: tuple[PlayingCard | None, ...]
    cells: tuple[PlayingCard | None, ...]


def is_hopeless(view: Seen) -> bool:
    """Say whether the game goes on, although no sequence of moves can make progress.

    Progress is what resets the stall limit: turning up a card, dealing a row, playing from the
    waste or the reserve, or adding to the foundations. No game is won without it. The search is
    short, so it may miss a hopeless position, but it never calls another one hopeless.
    """
    has_unseen_draws = view.rules.deal_onto == "waste" and view.in_stock > len(view.stock)
    if has_unseen_draws or view.moves_to_stall == 0:
        return False
    start = _Table(view.columns, view.foundations, view.cells)
    up = sum(top.value for top in view.foundations if top)
    rest = attrs.evolve(view, columns=(), foundations=(), cells=(), moves_to_stall=None, most_up=up)
    seen, waiting = {start}, deque([start])
    while waiting:  # breadth first, since progress is usually a move or two away
        following = _one_move_on(rest, waiting.popleft())
        if following is None or len(seen) > _MOST_POSITIONS or len(waiting) > _MOST_WAITING:
            return False
        for table in following:
            if table not in seen:
                seen.add(table)
                waiting.append(table)
    return bool(guessed_position(view).legal_moves())


@lru_cache(maxsize=1024)  # the search after the next move goes over much the same positions
def _one_move_on(rest: Seen, table: _Table) -> list[_Table] | None:
    """Return the table after each move of a card, or ``None`` if some move makes progress."""
    position = guessed_position(attrs.evolve(rest, **table._asdict()))
    position.most_up, moves = rest.most_up, position.legal_moves()
    # The stock is never turned here. Instead, the position is checked for a move of any card
    # that turning could bring to the top of the waste.
    turnable = position._turnable_cards() if rest.rules.deal_onto == "waste" else []
    if DEAL in moves[-1:] or (turnable and position._moves_of(turnable)):
        return None
    following, rng = [], SeededRng(0)
    for move in moves:
        if isinstance(move, Move):
            source, target = position._source(move), position._target(move)
            held = len(target)
            position.apply(move, rng)
            if position.stalled == 0:
                return None
            columns = tuple([column.face_up for column in position.columns])
            following += [_Table(columns, tops_of(position.foundations), tops_of(position.cells))]
            target.move_run(len(target) - held, source)
    return following
