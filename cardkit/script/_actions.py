"""Finds all the moves of a script, which an environment numbers as its actions."""

import functools
from collections.abc import Sequence
from typing import Any

from cardkit._bots.simple import playout_move
from cardkit._primitives.rng import SeededRng
from cardkit._protocol.amounts import Amount
from cardkit._protocol.groups import Group, Groups, parts_of

_QUIET_MOVES = 3_000  # the search ends when this many moves in a row have found nothing new
_MOVES_A_GAME = 1_000


@functools.lru_cache(maxsize=64, typed=True)
def moves_found_in_play(game: Any) -> Sequence[Any]:
    """Return the moves of each question that random play comes to, in the order found."""
    found: dict[Any, None] = {}
    sizes: dict[str, tuple[int, int]] = {}  # for each word of a group
    rng, quiet = SeededRng(0), 0
    while quiet < _QUIET_MOVES:
        (deck := game.deck()).shuffle(rng)
        state, quiet = game.deal(deck, rng), quiet + 1
        for _ in range(_MOVES_A_GAME):
            if not (moves := state.legal_moves()):
                break
            known = len(found), sizes.copy()
            for part in parts_of(state._round.question.every_move()):
                if isinstance(part, Groups):
                    least, most = sizes.get(part.word, (part.least, part.most))
                    sizes[part.word] = min(least, part.least), max(most, part.most)
                else:
                    found |= dict.fromkeys(part)
            quiet = quiet + 1 if (len(found), sizes) == known else 0
            state.apply(playout_move(moves, rng), rng)
    every: Any = [move for move in found if not isinstance(move, Amount)]
    amounts = [move for move in found if isinstance(move, Amount)]
    for word in dict.fromkeys(amount.word for amount in amounts):
        values = [amount.value for amount in amounts if amount.word == word]
        every += (Amount(word, value) for value in range(min(values), max(values) + 1))
    moves = tuple(every)
    for word, (least, most) in sizes.items():
        moves = moves + Group.any_of(word, game.deck(), least, most)
    listed: Sequence[Any] = moves
    return listed
