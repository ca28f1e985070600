"""Chooses the node that a best-first search expands next. This affects speed, never a verdict.

A node's priority is a weighted sum of its *features*, and lower is better. Always expanding the
best node wins most deals at once, but sometimes sinks into a large region that looks good and is
lost. So the search takes turns with short *probes*. A probe starts from a shallow node, weights
the features at random, and expands only the nodes that it finds itself. Probes share the search's
transposition table, so no node is expanded twice, and they add no nodes to a proof of loss.

There are three queues: the main one, the current probe's, and one by depth, from which a probe's
first node is taken. A node stays in the others when one of them gives it out, so the search marks
it ``is_expanded``, and it is then passed over.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from cardkit.patience._solvers.shared.compiling import helper, record
from cardkit.patience._solvers.shared.queues import clear, new_queues, pop, push
from cardkit.patience._solvers.shared.slices import Nodes

_OVERALL_TURN = 2_000  # nodes expanded in the usual order, between rounds of probes
_PROBES_BETWEEN = 3
_PROBE_TURN, _LONGEST_PROBE = 200, 16  # nodes in a probe, and the most that this is multiplied by
_PROBE_REACH = 40  # how many moves below the shallowest unexpanded node a probe may start

_OVERALL, _PROBE, _BY_DEPTH = range(3)
_LEVELS, _MOST_FEATURES = 2048, 16

Agenda: TypeAlias = Any  # a record of this type:
_AGENDA = record(
    *[(name, "i8", _MOST_FEATURES) for name in ("weights", "probe_weights")],
    *[(name, "i8") for name in ("features", "luck", "turns", "turn_left", "is_probing")],
)


def new_agenda(weights: Sequence[int]) -> tuple[Agenda, Nodes]:
    """Return a fresh agenda and its empty queues, for nodes whose features have these weights."""
    agenda = np.zeros(1, _AGENDA)[0]
    agenda.features, agenda.weights[: len(weights)] = len(weights), weights
    return agenda, new_queues(3, _LEVELS)


@helper
def schedule(
    agenda: Agenda, queues: Nodes, nodes: Nodes, index: int, features: Sequence[int], depth: int
) -> None:
    """Put a new node in the queues."""
    overall = probe = 0
    for at in range(len(features)):
        overall += features[at] * agenda.weights[at]
        probe += features[at] * agenda.probe_weights[at]
    push(queues[_OVERALL], nodes, _OVERALL, overall, index)
    push(queues[_BY_DEPTH], nodes, _BY_DEPTH, depth, index)
    if agenda.is_probing:
        push(queues[_PROBE], nodes, _PROBE, probe, index)


@helper
def choose(agenda: Agenda, queues: Nodes, nodes: Nodes) -> int:
    """Return the node to expand next, or -1 if every node has been expanded."""
    agenda.turn_left -= 1
    while True:
        if agenda.turn_left >= 0:
            queue = _PROBE if agenda.is_probing else _OVERALL
            index = _unexpanded(queues, nodes, queue, 0)
            if index >= 0 or queue == _OVERALL:
                return index
        agenda.is_probing = agenda.turns % (_PROBES_BETWEEN + 1)
        agenda.turns += 1
        agenda.turn_left = _OVERALL_TURN
        if agenda.is_probing:
            index = _start_probe(agenda, queues, nodes)
            if index >= 0:
                return index


@helper
def _start_probe(agenda: Agenda, queues: Nodes, nodes: Nodes) -> int:
    # Half the probes are short, a quarter twice as long, and so on.
    agenda.turn_left = _PROBE_TURN * min(agenda.turns & -agenda.turns, _LONGEST_PROBE)
    clear(queues[_PROBE])
    for at in range(agenda.features):
        agenda.probe_weights[at] = agenda.weights[at] * _roll(agenda, 5) // 2
    shallowest = queues[_BY_DEPTH].least
    reach = _roll(agenda, min(queues[_BY_DEPTH].most - shallowest, _PROBE_REACH) + 1)
    return _unexpanded(queues, nodes, _BY_DEPTH, shallowest + _roll(agenda, reach + 1))


@helper
def _roll(agenda: Agenda, stop: int) -> int:
    """Return a pseudo-random number below ``stop``. The sequence is the same in every search."""
    agenda.luck = (agenda.luck * 48271 + 11) % 0x7FFFFFFF
    return int((agenda.luck >> 4) % stop)


@helper
def _unexpanded(queues: Nodes, nodes: Nodes, queue: int, first: int) -> int:
    """Remove and return a queue's best unexpanded node at level ``first`` or above, or -1."""
    while True:
        index = pop(queues[queue], nodes, queue, first)
        if index < 0 or not nodes[index].is_expanded:
            return index
