"""All that a browser is sent of a table."""

from typing import Any

from cardkit import Table
from cardkit.web import _limits as limits
from cardkit.web._party import Party
from cardkit.web._setup import HUMAN, Setup, code_of

View = dict[str, Any]

_SUITS = {"C": 1, "D": 2, "S": 3, "H": 4}  # so that the colours alternate
ORDERS = {  # by suit an ace is high, as in a trick; by rank it is low, as in counting
    "": lambda card: 0,
    "suit": lambda card: (_suit(card), card["rank"] == 1, card["rank"] or 0, card["text"]),
    "rank": lambda card: (card["rank"] or 0, card["corner"].rjust(9), _suit(card), card["text"]),
}
_BEFORE_THE_DEAL: View = {
    **{key: [] for key in ("piles", "moves", "early", "news", "captions", "notes", "moments")},
    **{"hints": [], "amounts": []},
    **dict.fromkeys(["to_move", "prompt", "scores"]),
}


def views_of(
    table: Table[Any, Any, Any], setup: Setup, party: Party, about: View, *, is_watched: bool
) -> dict[int | None, View]:
    """Return what each person may know, and under ``None`` what a watcher may."""
    session, people, guests = table.session, party.people, party.seated
    own: dict[int | None, View] = {seat: dict(table.seat(seat).as_dict()) for seat in people}
    hosts = own[party.host]
    is_over, is_alone = hosts["outcome"] is not None, len(people) == 1
    party.has_moments |= all(view["moments"] for view in own.values())
    has_code = setup.deal != "numbered" and (is_over or (is_alone and setup.is_chosen))
    levels = {HUMAN: ""} | dict(about["opponents"])
    shared = {
        "game": setup.game,
        "title": about["title"],
        "is_patience": about["is_patience"],
        "options": setup.options,
        "people": people,
        "host": party.host,
        "levels": [levels.get(player, player.capitalize()) for player in hosts["seats"]],
        "deal": setup.deal,
        "safe_moves": table.safe_moves,
        "forced_moves": table.forced_moves,
        "hints_on": party.hints_on,
        "assisted": party.assisted_from is not None,
        "follows": party.follows,
        "next": party.next,
        "waiting": party.is_waiting,
        "open": [seat for seat in people if guests[seat].is_open],
        "left": [seat for seat in people if guests[seat].has_left],
        "rematch": [seat for seat in people if guests[seat].wants_rematch],
        "tally": party.tally(hosts),
        "chat": [line | {"seat": party.seat(line["seat"])} for line in party.chat],
        "limits": {"name": limits.NAME_LENGTH, "chat": limits.CHAT_LENGTH},
        **({} if party.hints_on else {"hints": []}),
        **(_BEFORE_THE_DEAL if party.is_waiting else {}),
    }
    players_only = {  # since a deal's code gives away every card
        "number": setup.number if is_over or is_alone else "",
        "seed": str(session.seed) if is_over else None,
        "game_number": session.game_number if is_over else None,
        "code": code_of(session) if has_code else None,
        "can_look_back": party.has_moments,
    }
    for seat in people:
        own[seat] |= players_only | {"order": guests[seat].order}
    if is_watched:
        blanks = {"number": "", "can_look_back": False, "order": ""}
        own[None] = table.public_dict() | dict.fromkeys(players_only) | blanks
    for view in own.values():
        if outcome := view["outcome"]:
            outcome["reason"] = view["stopped"] and outcome["text"].splitlines()[-1]
    return {seat: arranged(view | shared, view["order"]) for seat, view in own.items()}


def arranged(scene: View, order: str) -> View:
    """Sort the seat's own hand in a view or a moment, and return that."""
    for each in [scene, *scene["moments"]] if order else ():
        for pile in each["piles"]:
            if (pile["role"], pile["seat"]) == ("hand", each["seat"]):
                pile["cards"].sort(key=ORDERS[order])
    return scene


def _suit(card: View) -> tuple[int, str]:
    return _SUITS.get(card["suit"], 0), card["suit"] or card["colour"]
