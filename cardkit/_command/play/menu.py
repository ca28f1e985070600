"""The numbered list of moves in ``cardkit play``."""

from collections.abc import Mapping, Sequence
from itertools import count

from cardkit._protocol import M

_ON_ENTER = ("draw", "redeal")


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


def default_move(moves: Sequence[M]) -> list[M]:
    """Return the move that Enter makes, in a list, if there is one."""
    return list(moves) if len(moves) == 1 else [m for m in moves if str(m) in _ON_ENTER][:1]


def entries(menu: Mapping[str, M], *, shows_enter: bool = False) -> list[str]:
    """Return the text of each numbered move."""
    enter = default_move([*menu.values()]) if shows_enter else []
    return [
        f"{number:>2}. {move}{' (Enter)' if move in enter else ''}" for number, move in menu.items()
    ]
