"""The bot that `best_play` returns, and what it can tell apart."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from cardkit._bots.turn import Past, Turn
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._protocol import M
from cardkit._state.blanks import decided
from cardkit._state.codes import Codes
from cardkit._state.fields import fields_of
from cardkit._state.shapes import Shape, Splitter
from cardkit._state.stand_ins import CannotMergeError
from cardkit.odds._calculation import ROOT

_SETS = set, frozenset
_OTHER_GAME = "this position is not in the game that best_play worked out"


class Sights:
    """Numbers each view, with its legal moves. Of a merged card, only the kind counts.

    With ``any_order``, sets that are equal look the same.
    """

    def __init__(self, codes: Codes, any_order: bool) -> None:
        self._split, self._any_order = Splitter(codes.real_cards), any_order
        self._orders: dict[int, Hashable] = {}
        self.has_hidden_an_order = False
        """Whether one sight has been met with its sets in two orders."""
        kinds = {self._key(card): codes.kind_of_card[id(card)] for card in codes.real_cards}
        self._kinds = {fields: kind for fields, kind in kinds.items() if kind in codes.kinds}
        self._shapes: dict[Shape, int] = {}
        self._numbers: dict[tuple[Hashable, ...], int] = {}
        # Whether a place in a shape holds stand-ins, or else values that only look like cards.
        self._is_merged: dict[tuple[int, int], bool] = {}

    def add(self, view: object, moves: Sequence[object], codes: Codes) -> tuple[int, list[int]]:
        """Return the number of a sight in the calculation, and the codes of its leaves."""
        shape, leaves = self._split((view, tuple(moves)))
        number = self._shapes.setdefault(shape, len(self._shapes))
        found, seen = [codes.by_id.get(id(decided(leaf)), -1) for leaf in leaves], list[Hashable]()
        for at, leaf in enumerate(leaves):
            is_merged = found[at] in codes.kinds
            seen.append(codes.kinds[found[at]] if is_merged else self._key(leaf))
            is_like_one = is_merged or (self._kinds and seen[-1] in self._kinds)
            if is_like_one and self._is_merged.setdefault((number, at), is_merged) != is_merged:
                raise CannotMergeError("a view shows a card that was not dealt")
        sight = self._numbers.setdefault((number, *seen), len(self._numbers))
        if orders := [fields_of(leaf) for leaf in leaves if issubclass(type(leaf), _SETS)]:
            self.has_hidden_an_order |= self._orders.setdefault(sight, (*orders,)) != (*orders,)
        return sight, found

    def _key(self, leaf: object) -> Hashable:
        return (fields_of(leaf, self._any_order),)  # in a tuple, so that it is never a card's kind

    def find(self, view: object, moves: Sequence[object]) -> int | None:
        """Return the number of a sight in a real game, if the calculation met it."""
        shape, leaves = self._split((view, tuple(moves)))
        number, seen = self._shapes.get(shape, -1), [*map(self._key, leaves)]
        for at, fields in enumerate(seen):
            if self._is_merged.get((number, at)):
                seen[at] = self._kinds.get(fields, fields)
        return self._numbers.get((number, *seen))


class Plan:
    """Looks up the best move for what it sees.

    Usually every node that looks like this has the same best move. Otherwise the bot needs to know
    which node it is at, so it goes through the views and moves of the game so far.
    """

    __name__ = "best play"

    def __init__(
        self,
        sights: Sights,
        chosen: Mapping[int, int],
        following: Mapping[tuple[int, int], Mapping[int, int]],
    ) -> None:
        self._sights, self._chosen, self._following = sights, chosen, following
        self._best: dict[int | None, set[int]] = defaultdict(set)
        for nodes in following.values():
            for sight, node in nodes.items():
                self._best[sight].add(chosen[node])

    def __call__(self, turn: Turn[M, Any], /) -> M:
        """Choose a move."""
        if not (best := self._best.get(self._sights.find(turn.view, turn.moves))):
            raise UnsupportedGameError(_OTHER_GAME)
        if len(best) == 1:
            return turn.moves[min(best)]
        if turn._past is None:
            raise UnsupportedGameError(
                "the best move here depends on earlier views, which only a whole game has"
            )
        return turn.moves[self._chosen[self._node_after(turn._past)]]

    def _node_after(self, past: Past) -> int:
        node, legal = ROOT, [None]  # the deal counts as the one move at the root
        for state, move in past():
            nodes, legal = self._following[node, legal.index(move)], [*state.legal_moves()]
            sight = self._sights.find(state.view(0), legal)
            if sight is None or sight not in nodes:
                raise UnsupportedGameError(_OTHER_GAME)
            node = nodes[sight]
        return node
