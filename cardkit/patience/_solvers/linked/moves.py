"""Lists a node's moves, leaving out those that are never needed.

A move is one integer. It holds the source and target piles, and the number of the card that moves
with all that lies on it. A draw or a deal is a move from the stock, and a redeal is a move to it.
Those name no card, and hold `FLOOR` in its place.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardkit.patience._solvers.linked.encoding import (
    CELL,
    COLUMN,
    EMPTY,
    FLOOR,
    FOUNDATION,
    MOST_PILES,
    NUMBER,
    ONE_SUIT,
    WASTE,
    Game,
    Node,
)
from cardkit.patience._solvers.shared.compiling import count, helper, lowest, widened

Numbers: TypeAlias = NDArray[np.int64]

MOST_MOVES = FLOOR * MOST_PILES


@helper
def pack(source: int, target: int, card: int) -> int:
    """Return the move of a card from one pile to another."""
    return source | target << 8 | widened(card) << 16


@helper
def unpack(move: int) -> tuple[int, int, int]:
    """Return a move's source, target and card."""
    return move & 255, move >> 8 & 255, move >> 16


@helper
def rows_remain(game: Game, node: Node) -> bool:
    """Say whether a row is still to be dealt, so that the order of the columns matters."""
    return bool(game.deals_rows and node.in_stock)


@helper
def list_moves(game: Game, node: Node, moves: Numbers, homes: Numbers) -> int:
    """Write the moves that are worth trying, and return how many, or -1 if the game is won."""
    empty, wanted, in_play = _survey(game, node, homes)
    if not in_play:
        return -1
    spaces, cells = empty & game.of_kind[COLUMN], empty & game.of_kind[CELL]
    longest = longest_to_space = FLOOR
    if game.card_by_card:
        longest = count(cells) + 1 << count(spaces) * game.spaces_help
        longest_to_space = longest >> game.spaces_help
    is_ordered = rows_remain(game, node)
    # One empty cell stands for them all, and so does one space if the columns' order is free.
    spare = cells & cells - 1 | (0 if is_ordered else spaces & spaces - 1)
    listed = 0
    for source in range(game.stock):
        kind, card = game.kinds[source], node.tops[source]
        size, lifted, is_suit = 1, 0, game.faces[card] < 4 and kind == COLUMN
        while card < FLOOR and game.reach[kind]:
            face, below = game.faces[card], node.under[card]
            # Of two equal cards in a column, only the upper one can be named in a move.
            if (wanted & ~lifted) >> face & 1:
                targets = homes[face] & game.reach[kind] & ~spare & ~(1 << source)
                if size > longest_to_space or (below == FLOOR and not is_ordered):
                    targets &= ~spaces
                can_go_up = is_suit if game.whole_suits else size == 1
                up = targets & game.of_kind[FOUNDATION] * can_go_up
                if up and _is_safe(game, node, kind, face, in_play):
                    moves[0] = pack(source, lowest(up), card)
                    return 1
                targets &= game.of_kind[COLUMN] * (size <= longest) | cells * (size == 1)
                targets |= up & -up
                while targets:
                    moves[listed] = pack(source, lowest(targets), card)
                    listed, targets = listed + 1, targets & targets - 1
            if kind != COLUMN or not game.carries[game.faces[below]] >> face & 1:
                break
            is_suit &= game.faces[below] == face + 4
            card, size, lifted = below, size + 1, lifted | 1 << face
    waste = game.stock - 1
    if node.in_stock and not (game.needs_filled_columns and spaces and _can_fill(game, node)):
        moves[listed] = pack(game.stock, waste, FLOOR)
    elif not node.in_stock and node.redeals and node.tops[waste] < FLOOR:
        moves[listed] = pack(waste, game.stock, FLOOR)
    else:
        return listed
    return listed + 1


@helper
def _survey(game: Game, node: Node, homes: Numbers) -> tuple[int, int, int]:
    """Write the piles that would take each face. Return three bitmasks.

    They are the empty piles, the faces that some pile would take, and the faces that are not all
    on the foundations.
    """
    for face in range(EMPTY):
        homes[face] = 0
    empty = wanted = in_play = 0
    for pile in range(game.stock - 1):
        faces = game.takes[pile, game.faces[node.tops[pile]]]
        empty, wanted = empty | (node.tops[pile] >= FLOOR) << pile, wanted | faces
        in_play |= faces * ONE_SUIT if game.kinds[pile] == FOUNDATION else 0
        while faces:
            homes[lowest(faces)] |= 1 << pile
            faces &= faces - 1
    return empty, wanted, in_play


@helper
def _can_fill(game: Game, node: Node) -> bool:
    """Say whether the columns hold at least one card for each column."""
    cards = 0
    for pile in range(game.columns):
        card = node.tops[pile]
        while card != FLOOR and cards < game.columns:
            card, cards = node.under[card & NUMBER], cards + 1
    return bool(cards == game.columns)


@helper
def _is_safe(game: Game, node: Node, kind: int, face: int, in_play: int) -> bool:
    """Say whether a card that can go up should, with no other move tried.

    It is so if every card that could be built on it is up, and so is every copy of the card before
    it in its suit, so that it takes no twin's place. But a card must stay if it may be needed to
    fill a column for a deal, or to keep the waste in step with a draw of several cards.
    """
    if game.whole_suits or game.worry_back or rows_remain(game, node):
        return False
    return (kind != WASTE or game.draw == 1) and not in_play & (
        game.takes[0, face] | 1 << face >> 4
    )
