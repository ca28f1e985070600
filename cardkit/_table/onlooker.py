"""What someone without a seat may see of any game: what all its seats' scenes have in common."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from cardkit._drawing.scene_parts import seen_from
from cardkit._primitives.errors import CardkitError
from cardkit._primitives.rng import SeededRng
from cardkit._state.hidden_cards import Samples
from cardkit._table.faults import games_own_code
from cardkit._table.seat_data import play_data
from cardkit._table.table_state import TableState

Data = Mapping[str, Any]  # a scene, a pile or a card, as `Scene.as_dict` gives it

_REDEALS = 8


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
    """Return the data of a scene that has only what every seat is shown.

    A script states what is public. In any other game it is found by comparing the seats' scenes.
    Two seats may be shown the same secret by chance, such as "You hold a pair". So a seat's scene
    is also drawn in some games that another seat cannot tell from this one, and those count too.
    """
    state, seats = table.timeline.state, len(table.players)

    def drawn(state: Any, seat: Any) -> Data:
        return seen_from(table.scene_of(state.view(seat)), seat, table.names).as_dict()

    with games_own_code():
        if hasattr(state, "_asking"):
            return dict(drawn(state, None))
        scenes = [drawn(state, seat) for seat in range(seats)]
    for redeal in range(_REDEALS if seats > 1 else 0):
        with suppress(CardkitError):  # not every game can be dealt again
            sample = Samples(state, redeal % seats, SeededRng(redeal))()
            scenes.append(drawn(sample, (redeal + 1) % seats))
    scene = _common(scenes)
    for moment in scene["moments"][-1:]:  # which each seat may be told of in its own words
        news = table.news[None].since(max(0, table.timeline.made - 1), table.company)
        moment["text"] = moment["text"] or " ".join(news)
    return scene


def _common(scenes: Sequence[Data]) -> dict[str, Any]:
    first = scenes[0]
    latest_first = zip(*(reversed(scene["moments"]) for scene in scenes), strict=False)
    return _agreed(scenes) | {
        "seat": None,
        "piles": _piles(scenes),
        "captions": [
            text for text in first["captions"] if all(text in s["captions"] for s in scenes)
        ],
        "notes": [note for note in first["notes"] if all(note in s["notes"] for s in scenes)],
        "moments": [*map(_common, latest_first)][::-1],
    }


def _agreed(versions: Sequence[Data]) -> dict[str, Any]:
    """Return each value that is the same in every version, and an empty one for any other."""
    agreed = dict(versions[0])
    for key, value in agreed.items():
        if any(version.get(key) != value for version in versions):
            agreed[key] = None if isinstance(value, dict) else type(value)()
    return agreed


def _piles(scenes: Sequence[Data]) -> list[dict[str, Any]]:
    """Return the piles that every scene has. Where their cards differ, they lie face down."""
    places, piles = list(map(_by_place, scenes)), list[dict[str, Any]]()
    for place in places[0]:
        if not all(versions := [each.get(place, []) for each in places]):
            continue
        texts = [[(p["face_down"], [c["text"] for c in p["cards"]]) for p in v] for v in versions]
        if all(text == texts[0] for text in texts):
            for alike in zip(*versions, strict=True):
                cards = zip(*(pile["cards"] for pile in alike), strict=True)
                piles.append(_agreed(alike) | {"cards": list(map(_agreed, cards))})
        elif versions[0][0]["role"] or not all(version[0]["cards"] for version in versions):
            size = min(sum(down + len(up) for down, up in text) for text in texts)
            piles.append(_agreed([v[0] for v in versions]) | {"face_down": size, "cards": []})
    # Ids and rows are given afresh, since a seat's own may show how its hand is grouped.
    free_row = max((pile["row"] + 1 for pile in piles if not pile["role"]), default=0)
    for number, pile in enumerate(piles):
        pile |= {"id": f"p{number}", "kind": pile["kind"] or "fan"}
        for index, card in enumerate(pile["cards"]):
            card["id"] = f"p{number}c{index}"
        if pile["role"]:
            owner = scenes[0]["names"][pile["seat"]] or f"Seat {pile['seat']}"
            label = owner if pile["role"] == "hand" else f"{owner} played"
            pile |= {"row": free_row + number, "label": label}
    return piles


def _by_place(scene: Data) -> dict[Hashable, list[Data]]:
    """Group piles by where they lie. A seat may see its own hand as several, such as its melds."""
    places = defaultdict[Hashable, list[Data]](list)
    for pile in sorted(scene["piles"], key=_place):
        places[_place(pile)].append(pile)
    return places


def _place(pile: Data) -> tuple[str, int, int]:
    return (pile["role"], pile["seat"], 0) if pile["role"] else ("", pile["row"], pile["column"])
