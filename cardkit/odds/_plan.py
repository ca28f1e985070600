"""The bot that `best_play` returns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from cardkit._bots.turn import Past, Turn
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._protocol import M
from cardkit._state.blank_dealer import BlankDealer
from cardkit._state.positions import FORGOTTEN, Sight
from cardkit.odds._calculation import ROOT

_OTHER_GAME = "this position is not in the game that best_play worked out"


class Plan:
    """Looks up the best move for what it sees.

    Usually every node that looks like this has the same best move. Otherwise the bot needs to know
    which node it is at, so it goes through the views and moves of the game so far.
    """

    __name__ = "best play"

    def __init__(
        self,
        dealer: BlankDealer,
        chosen: Mapping[int, int],
        following: Mapping[tuple[int, int], Mapping[Sight, int]],
    ) -> None:
        self._split, self._chosen, codes = dealer.split, chosen, dealer.codes
        self._following = following
        self._best: dict[Sight, set[int]] = defaultdict(set)
        for nodes in following.values():
            for sight, node in nodes.items():
                self._best[sight].add(chosen[node])
        shown = {kind for _, kinds in self._best for kind in kinds}
        pairs = [(key, codes.kinds.get(code, code)) for key, code in codes.by_value.items()]
        self._kinds = {key: kind for key, kind in pairs if kind in shown}
        # For each shape: its number, with each set of places where a sight has forgotten cards.
        self._gaps: dict[object, set[tuple[int, frozenset[int]]]] = defaultdict(set)
        for number, kinds in self._best:
            gaps = frozenset(at for at, kind in enumerate(kinds) if kind == FORGOTTEN)
            self._gaps[dealer.positions.shape(number)].add((number, gaps))

    def __call__(self, turn: Turn[M, Any], /) -> M:
        """Choose a move."""
        best = {move for sight in self._sights(turn.view, turn.moves) for move in self._best[sight]}
        if len(best) == 1:
            return turn.moves[best.pop()]
        if turn._past is None:
            raise UnsupportedGameError(
                "the best move here depends on earlier views, which only a whole game has"
            )
        return turn.moves[self._chosen[self._node_after(turn._past)]]

    def _sights(self, view: object, moves: Sequence[object]) -> list[Sight]:
        """Return the plan's sights that fit, whatever their forgotten cards were."""
        shape, leaves = self._split((view, tuple(moves)))
        sights: list[Sight] = []
        for number, gaps in self._gaps.get(shape, ()):
            kinds = (
                FORGOTTEN if at in gaps else self._kinds.get((type(leaf), leaf))
                for at, leaf in enumerate(leaves)
            )
            sights.append((number, tuple(kinds)))
        if not (sights := [sight for sight in sights if sight in self._best]):
            raise UnsupportedGameError(_OTHER_GAME)
        return sights

    def _node_after(self, past: Past) -> int:
        node, legal = ROOT, [None]  # the deal counts as the one move at the root
        for state, move in past():
            nodes, legal = self._following[node, legal.index(move)], [*state.legal_moves()]
            found = [nodes[sight] for sight in self._sights(state.view(0), legal) if sight in nodes]
            if not found:
                raise UnsupportedGameError(_OTHER_GAME)
            [node] = found
        return node
