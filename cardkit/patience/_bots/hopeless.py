"""Tells when a patience is hopeless, from what the player has seen."""

from collections import deque
from functools import lru_cache
from typing import TypeAlias

import attrs

from cardkit.patience._moves import DEAL, Move, Run
from cardkit.patience._position import Cards, Position
from cardkit.patience._seen import Seen, guessed_position

# The search gives up after this many positions, or as soon as this many are waiting their turn.
# A hopeless position may lead to hundreds of others, but seldom to many at once.
_MOST_POSITIONS, _MOST_WAITING = 600, 100

# The face-up cards of the columns, foundations and cells: all that can change without progress.
_Table: TypeAlias = tuple[Run, ...]


@attrs.define(eq=False)
class _Node:
    """A table, and those that one move makes of it, once they are known."""

    table: _Table
    following: "list[_Node] | None" = None
    makes_progress: bool = False


def can_bring_new_cards(view: Seen) -> bool:
    """Say whether the stock is sure to have a move that shows cards which are new to the player."""
    is_ready = view.rules.deal_onto != "filled-columns" or all(view.columns)
    return is_ready and view.in_stock > len(view.stock)


def is_hopeless(view: Seen) -> bool:
    """Say whether the game goes on, although no sequence of moves can make progress.

    Progress is what resets the stall limit: turning up a card, dealing a row, playing from the
    waste or the reserve, or adding to the foundations. No game is won without it. The search is
    short, so it may miss a hopeless position, but it never calls another one hopeless.
    """
    if can_bring_new_cards(view) or view.moves_to_stall == 0:
        return False
    position = guessed_position(view)
    piles = [*position.columns, *position.foundations, *position.cells]
    rest = attrs.evolve(view, columns=(), foundations=(), cells=(), moves_to_stall=None)
    if len(nodes := _nodes(rest, position.most_up)) > 5 * _MOST_POSITIONS:
        nodes.clear()
    table = tuple([pile.face_up for pile in piles])
    seen = {start := nodes.setdefault(table, _Node(table))}
    waiting = deque([start])
    while waiting:  # breadth first, since progress is usually a move or two away
        if (node := waiting.popleft()).following is None:
            tables = _one_move_on(position, piles, node.table)
            node.makes_progress = tables is None
            node.following = [nodes.setdefault(table, _Node(table)) for table in tables or ()]
        if node.makes_progress or len(seen) > _MOST_POSITIONS or len(waiting) > _MOST_WAITING:
            return False
        for later in node.following:
            if later not in seen:
                seen.add(later)
                waiting.append(later)
    return bool(guessed_position(view).legal_moves())


@lru_cache(maxsize=8)
def _nodes(rest: Seen, cards_up: int) -> dict[_Table, _Node]:
    """Keep a search's nodes, since the search after the next move meets much the same tables."""
    return {}


def _one_move_on(position: Position, piles: list[Cards], table: _Table) -> list[_Table] | None:
    """Return the table after each move of a card, or ``None`` if some move makes progress."""
    for pile, cards in zip(piles, table, strict=True):
        if pile.face_up != cards:
            for _ in range(pile.number_of_face_up):
                pile.take_top()
            for card in cards:
                pile.add_card_face_up(card)
    moves, position.stalled = position.legal_moves(), 1
    # The stock is never turned here. Instead, the position is checked for a move of any card
    # that turning could bring to the top of the waste.
    turnable = position._turnable_cards() if position.rules.deal_onto == "waste" else ()
    if DEAL in moves[-1:] or (turnable and position._moves_of(turnable)):
        return None
    following, places = [], {id(pile): place for place, pile in enumerate(piles)}
    for move in moves:
        if isinstance(move, Move):
            source, target = position._source(move), position._target(move)
            size = position._move_between(move, source, target)
            if position.stalled == 0:
                return None
            after = list(table)
            after[places[id(source)]], after[places[id(target)]] = source.face_up, target.face_up
            following.append(tuple(after))
            target.move_run(size, source)
    return following
