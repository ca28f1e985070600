"""The numbers beside the moves in ``cardkit play``."""

from collections.abc import Sequence
from itertools import count

from cardkit._protocol import M


def numbered(moves: Sequence[M]) -> dict[str, M]:
    """Return the moves by menu number, counting from 1.

    If that would give one move's own text to another, as with bids of 0, 1 and 2, then each
    move that is a number stands for itself, and the rest take the numbers left over.
    """
    menu = {str(number): move for number, move in enumerate(moves, 1)}
    texts = [str(move) for move in moves]
    if all(text == str(menu[text]) for text in texts if text in menu):
        return menu
    spare = (str(number) for number in count(1) if str(number) not in texts)
    return {str(move) if str(move).isdigit() else next(spare): move for move in moves}
