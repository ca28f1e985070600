"""What someone without a seat may see."""

from typing import Any

from cardkit._drawing.scene import Scene
from cardkit._drawing.scene_parts import seen_from
from cardkit._table.faults import games_own_code
from cardkit._table.seat_data import play_data
from cardkit._table.table_state import TableState


def public_data(table: TableState[Any, Any]) -> dict[str, Any]:
    """Return what an onlooker may know, under the keys of a seat's data."""
    scene = _public_scene(table)
    play = play_data(table, None, scene["scores"], scene["ending"])
    return {
        **scene,
        **play,
        **{key: [] for key in ("moves", "early", "hints")},
        **dict.fromkeys(["prompt", "chosen", "notice"]),
        **dict.fromkeys(["can_undo", "can_redo"], False),
        "ending": scene["ending"] if table.session.outcome() and scene["ending"] else None,
        "moments": [] if play["stopped"] else scene["moments"],
        "revision": table.position,
    }


def _public_scene(table: TableState[Any, Any]) -> dict[str, Any]:
    """Return the data of the scene that an onlooker is shown.

    A script states what is public, and a player who is alone has no secret from anyone. Any other
    game does not say which parts of its table are public, so only its seats are shown.
    """
    state, seats = table.timeline.state, len(table.players)
    with games_own_code():
        if hasattr(state, "_asking") or seats == 1:
            scene = table.scene_of(state.view(None if seats > 1 else 0))  # type: ignore[arg-type]
        else:
            scene = Scene()
            for seat in range(seats):
                scene.hand(seat)
            scene.caption("Only the players see this game's table. The log tells what happens.")
    return {**seen_from(scene, None if seats > 1 else 0, table.names).as_dict(), "seat": None}
