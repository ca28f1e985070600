"""Best-first search for a win, for a state that can estimate its distance from one."""

import heapq
from collections.abc import Callable
from typing import Any

from cardkit._primitives.rng import SeededRng
from cardkit._protocol import AnyState
from cardkit._solve.limits import Finding, Held, Limits
from cardkit._solve.searched import Hooks, after, is_won

_DEPTH_WEIGHT = 0.25  # the weight of a move already made, where one still to make counts 1
_TURN = 150  # positions to expand before switching between the main queue and a probe


class _Node:
    """A position. To save memory, its state is not kept until it is expanded."""

    __slots__ = ("depth", "move", "source", "state")

    def __init__(self, source: "_Node | None", move: object) -> None:
        self.source, self.move = source, move
        self.depth: int = source.depth + 1 if source else 0
        self.state: Any = None

    def line(self) -> list[Any]:
        node, moves = self, []
        while node.source:
            moves.append(node.move)
            node = node.source
        return moves[::-1]


def best_first(
    start: AnyState, hooks: Hooks, distance: Callable[[Any], float], limits: Limits
) -> Finding:
    """Look for a win from a position.

    The position that looks best may lie in a large region that is lost. So the search spends half
    its time on short *probes*. A probe starts near the root, and expands only what it finds itself.
    """
    if is_won(start):
        return Finding("solvable", [], 1)
    seen, rng, expanded = {hooks.key(start)}, SeededRng(0), 0
    root = _Node(None, None)
    overall: list[tuple[float, int, _Node]] = [(0, 0, root)]
    probe, by_depth = overall.copy(), overall.copy()

    def held() -> Held:
        return [(len(seen), key), (3 * len(seen), None), (expanded, state)]  # and the three queues

    while True:
        if expanded % _TURN == 0:
            probe = []
        is_probing = expanded // _TURN % 2
        node = (is_probing and (_pop(probe) or _pop(by_depth))) or _pop(overall)
        if node is None:
            return Finding("unsolvable", [], len(seen))
        node.state = after(node.source.state, node.move) if node.source else start
        expanded += 1
        for move in hooks.moves(node.state):
            if (key := hooks.key(state := after(node.state, move))) in seen:
                continue
            if limit := limits.reached(len(seen), held):
                return Finding("unknown", [], len(seen), limit)
            seen.add(key)
            child = _Node(node, move)
            if is_won(state):
                return Finding("solvable", child.line(), len(seen))
            if not (hooks.is_dead_end and hooks.is_dead_end(state)):
                entry = distance(state) + _DEPTH_WEIGHT * child.depth, -len(seen), child
                heapq.heappush(overall, entry)
                heapq.heappush(probe, entry)
                heapq.heappush(by_depth, (child.depth + rng.randrange(8), -len(seen), child))


def _pop(heap: list[tuple[float, int, _Node]]) -> _Node | None:
    while heap:
        if (node := heapq.heappop(heap)[-1]).state is None:
            return node
    return None
