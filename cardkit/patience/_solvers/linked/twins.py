"""Compares positions by their cards' faces, so that an exact attempt treats equal cards as one.

Otherwise it would search a position again for each way of exchanging its equal cards.
"""

from cardkit.patience._solvers.linked.encoding import EMPTY, FLOOR, NUMBER, Game, Node
from cardkit.patience._solvers.shared.compiling import helper, lowest, mixed


@helper
def hash_of_faces(game: Game, node: Node, ordered: int) -> int:
    """Return a hash that is equal for two positions whenever they have the same faces."""
    total = 0
    for pile in range(game.stock + 1):
        hashed, card = game.kinds[pile] + (8 + 8 * pile) * (pile < ordered), node.tops[pile]
        while card & NUMBER < FLOOR:
            hashed, card = hashed * 131 + game.faces[card], node.under[card & NUMBER]
        total += mixed(hashed)
    return total


@helper
def has_same_faces(game: Game, node: Node, other: Node, ordered: int) -> bool:
    """Say whether two positions have the same faces in the same places.

    Equal cards may have changed places, and so may two piles of one kind, apart from the first
    ``ordered`` columns.
    """
    matched = 0  # a bitmask of the other position's piles
    for pile in range(game.stock + 1):
        others = 1 << pile if pile < ordered else game.of_kind[game.kinds[pile]] & ~matched
        while others and not _is_same_pile(game, node, pile, other, lowest(others)):
            others &= others - 1
        if not others:
            return False
        matched |= others & -others
    return True


@helper
def _is_same_pile(game: Game, node: Node, pile: int, other: Node, other_pile: int) -> bool:
    card, twin = node.tops[pile], other.tops[other_pile]
    while game.faces[card] == game.faces[twin] != EMPTY:
        card, twin = node.under[card & NUMBER], other.under[twin & NUMBER]
    return bool(game.faces[card] == game.faces[twin])
