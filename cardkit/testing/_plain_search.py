"""A search that uses no hooks, to judge those of a game."""

from collections.abc import Hashable, Iterator, Sequence

from cardkit._protocol import AnyState
from cardkit._solve.limits import Verdict
from cardkit._solve.searched import after, ignores_move_limit, is_won
from cardkit._state.keys import Snapshots

PLAIN_POSITIONS = 300  # it is slow, so it judges only positions near the end
_REPEATS = 30  # how often it may come back to the same cards, in a state that counts its moves

_Key = tuple[Hashable, ...]


class PlainSearch:
    """Searches depth first. The searches along one game meet the same positions, so it keeps them.

    A state that counts its moves towards a limit is never the same twice, so a search would go
    round one circle to the end. There it goes by the cards alone, and stops if they often repeat.
    """

    def __init__(self) -> None:
        self._snapshot = Snapshots()
        # Each position, with its moves and the keys of those that have been made.
        self._known: dict[_Key, tuple[AnyState, Sequence[object], list[_Key]]] = {}

    def __call__(self, start: AnyState) -> Verdict:
        """Say whether a position can be won."""
        seen, repeats = set[Hashable](), 0
        counts_moves, line = ignores_move_limit(start), [iter([self._key(start)])]
        while line:
            if (key := next(line[-1], None)) is None:
                line.pop()
            elif (place := key[0] if counts_moves else key) in seen:
                repeats += counts_moves
            elif len(seen) == PLAIN_POSITIONS or repeats > _REPEATS:
                return "unknown"
            elif not self._known[key][1] and is_won(self._known[key][0]):
                return "solvable"
            else:
                seen.add(place)
                line.append(self._following(key))
        return "unsolvable"

    def _key(self, state: AnyState) -> _Key:
        if (key := self._snapshot(state)) not in self._known:
            self._known[key] = state, state.legal_moves(), []
        return key

    def _following(self, key: _Key) -> Iterator[_Key]:
        state, moves, keys = self._known[key]
        for index, move in enumerate(moves):
            if index == len(keys):
                keys.append(self._key(after(state, move)))
            yield keys[index]
