"""The words that explain a hand of a game's own cards."""

from collections.abc import Mapping
from typing import Any


def card_rules(scene: Mapping[str, Any]) -> list[str]:
    """Return a line for each different `~cardkit.TitledCard` in the viewer's hand, with its rules.

    Give it what `cardkit.Scene.as_dict` or `cardkit.Seat.as_dict` returns.
    """
    hands = [p for p in scene["piles"] if (p["role"], p["seat"]) == ("hand", scene["seat"] or 0)]
    lines = [
        ("{title} ({corner}): {rules}" if card["corner"] else "{title}: {rules}").format_map(card)
        for pile in hands
        for card in pile["cards"]
        if card["rules"]
    ]
    return [*dict.fromkeys(lines)]
