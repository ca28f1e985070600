"""The tricks, counts and showdowns that a seat has been shown in this hand and the last."""

from itertools import islice
from typing import Any

from cardkit._drawing.scene_parts import MomentData, seen_from
from cardkit._table.faults import games_own_code
from cardkit._table.table_state import TableState

_FIRST_SPAN = 32  # moves


class PastMoment(MomentData):
    """A moment, and which hand it is from: 0 for this one, and 1 for the last."""

    hand: int


def past_moments(table: TableState[Any, Any], seat: int) -> list[PastMoment]:
    """Play the latest moves again for their moments, further back until two hands are whole."""
    made, span = table.timeline.made, _FIRST_SPAN
    while len(hands := _hands(table, seat, max(0, made - span))) < 3 and span < made:
        span *= 4
    return [{**moment, "hand": back} for back in (1, 0) for moment in [[], *hands][-1 - back]]


def _hands(table: TableState[Any, Any], seat: int, start: int) -> list[list[MomentData]]:
    """Return the moments after that many moves. A move with one that waits ends a hand."""
    hands: list[list[MomentData]] = [[]]
    with games_own_code():
        for state in islice(table.timeline.replay(start), bool(start), None):
            if (scene := table.scene_of(state.view(seat)))._moments:
                hands[-1] += (moments := seen_from(scene, seat, table.names).as_dict()["moments"])
                if any(moment["wait"] for moment in moments) and state.legal_moves():
                    hands.append([])
    return hands
