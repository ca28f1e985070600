"""Which position to look at next. Nothing here can change a verdict, only how soon it comes.

Taking the most promising position wins most deals at once, but now and then it sinks into a large
lost region that looks good. So it takes turns with short *probes*. Each starts from a shallow
position, weighs the features afresh, and follows only what it finds itself. All share one table,
so no position is expanded twice, and a proof of loss costs no more for them.
"""

from typing import Any, TypeAlias

import numpy as np

from cardkit.patience._search.bits import count, helper, lowest
from cardkit.patience._search.encoding import Layout, Position, parent, unmoved
from cardkit.patience._search.moves import next_up
from cardkit.patience._search.table import Nodes, load

_WEIGHTS = 4, 4, 2, 4, 3, 4, 1, 2, 2, 1  # of `_features`
_OVERALL_TURN = 2_000  # positions
_PROBES_BETWEEN = 3
_PROBE_TURN, _LONGEST_PROBE = 200, 16  # positions, and the most that this is multiplied by
_PROBE_REACH = 40  # how many moves below the shallowest position a probe may start

_OVERALL, _PROBE, _BY_DEPTH = range(3)
_LEVELS = 2048

Agenda: TypeAlias = Any  # a record of this type:
AGENDA = np.dtype(
    [
        ("heads", "i4", 3 * _LEVELS),  # for each queue and level, its newest node's index plus 1
        ("least", "i8", 3),  # the levels that each queue may be using
        ("most", "i8", 3),
        ("weights", "i8", len(_WEIGHTS)),  # the current probe's
        *[(name, "i8") for name in ("luck", "turns", "turn_left", "is_probing")],
    ],
    align=True,
)


@helper
def _features(layout: Layout, position: Position, depth: int) -> tuple[int, ...]:
    """Count the things that stand between a position and a short win."""
    still, loose, tops = unmoved(position), layout.talon | layout.reserve, position.tops
    built_on_lower = over_needed = 0
    while tops:
        card = lowest(tops)
        tops &= tops - 1
        run = 1 << card
        while position.built >> card & 1:
            card = parent(position, card)
            run |= 1 << card
        if still >> card & 1:
            below = layout.before[card]
            built_on_lower += count((run ^ 1 << card) >> (lowest(below) | 3) + 1)
            needed = below & next_up(position)
            while needed:
                over_needed += count(run | below & ~layout.before[lowest(needed)]) - 1
                needed &= needed - 1
    return (
        52 - count(position.up),
        count(still & layout.blocking),
        built_on_lower,
        count(still & layout.hidden),
        count(position.cells),
        count(position.tops) if layout.fill_spaces else 0,
        over_needed,
        count(still & ~loose),
        count(still & loose),
        depth,
    )


@helper
def schedule(layout: Layout, agenda: Agenda, nodes: Nodes, index: int, depth: int) -> None:
    """Put a new node in the queues."""
    features = _features(layout, load(nodes[index]), depth)
    overall = probe = 0
    for at in range(len(features)):
        overall += features[at] * _WEIGHTS[at]
        probe += features[at] * agenda.weights[at]
    _push(agenda, nodes, _OVERALL, overall, index)
    _push(agenda, nodes, _BY_DEPTH, depth, index)
    if agenda.is_probing:
        _push(agenda, nodes, _PROBE, probe, index)


@helper
def choose(agenda: Agenda, nodes: Nodes) -> int:
    """Return the node to expand next, or -1 if all have been."""
    agenda.turn_left -= 1
    while True:
        if agenda.turn_left >= 0:
            queue = _PROBE if agenda.is_probing else _OVERALL
            index = _pop(agenda, nodes, queue, agenda.least[queue])
            if index >= 0 or queue == _OVERALL:
                return index
        agenda.is_probing = agenda.turns % (_PROBES_BETWEEN + 1)
        agenda.turns += 1
        agenda.turn_left = _OVERALL_TURN
        if agenda.is_probing:
            index = _start_probe(agenda, nodes)
            if index >= 0:
                return index


@helper
def _start_probe(agenda: Agenda, nodes: Nodes) -> int:
    # Half the probes are short, a quarter twice as long, and so on.
    agenda.turn_left = _PROBE_TURN * min(agenda.turns & -agenda.turns, _LONGEST_PROBE)
    for level in range(agenda.least[_PROBE], agenda.most[_PROBE] + 1):
        agenda.heads[_PROBE * _LEVELS + level] = 0
    agenda.least[_PROBE], agenda.most[_PROBE] = _LEVELS, 0
    for at in range(len(_WEIGHTS)):
        agenda.weights[at] = _WEIGHTS[at] * _roll(agenda, 5) // 2
    shallowest = agenda.least[_BY_DEPTH]
    reach = _roll(agenda, min(agenda.most[_BY_DEPTH] - shallowest, _PROBE_REACH) + 1)
    return _pop(agenda, nodes, _BY_DEPTH, shallowest + _roll(agenda, reach + 1))


@helper
def _roll(agenda: Agenda, stop: int) -> int:
    """Draw from a fixed sequence, so that a search is the same every time."""
    agenda.luck = (agenda.luck * 48271 + 11) % 0x7FFFFFFF
    return int((agenda.luck >> 4) % stop)


@helper
def _push(agenda: Agenda, nodes: Nodes, queue: int, level: int, index: int) -> None:
    level = min(level, _LEVELS - 1)
    nodes[index].links[queue] = agenda.heads[queue * _LEVELS + level]
    agenda.heads[queue * _LEVELS + level] = index + 1
    agenda.least[queue] = min(agenda.least[queue], level)
    agenda.most[queue] = max(agenda.most[queue], level)


@helper
def _pop(agenda: Agenda, nodes: Nodes, queue: int, first: int) -> int:
    """Take the next node that is still to be expanded, from that level of a queue or a later."""
    for level in range(first, agenda.most[queue] + 1):
        head = queue * _LEVELS + level
        while agenda.heads[head]:
            index: int = agenda.heads[head] - 1
            agenda.heads[head] = nodes[index].links[queue]
            if not nodes[index].is_expanded:
                if first == agenda.least[queue]:
                    agenda.least[queue] = level
                return index
    return -1
