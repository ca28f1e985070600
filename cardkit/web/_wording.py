"""Puts the text that the page shows into the form that players read, as "10♦" for "TD"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cardkit import Deck

_AS_TEXT = "\ufe0e"  # keeps a phone from drawing a suit as an emoji
_CARDS = {str(card): f"{card:symbol}{_AS_TEXT}".replace("T", "10") for card in Deck.standard()}
# These keys hold sentences. The same words under any other key are for programs, or are a person's.
_SENTENCES = {"captions", "ending", "error", "hopeless", "label", "news", "notice", "prompt"}
_SENTENCES |= {"reason", "short_label", "text"}
_HOLDERS = {"amounts", "moments", "notes", "outcome", "piles"}  # of more sentences


def for_players(data: dict[str, Any], names: Sequence[str] = ()) -> dict[str, Any]:
    """Return a view or an answer with its sentences made `readable`. Moves keep their texts."""
    names = data.get("names") or names

    def worded(key: str, value: Any) -> Any:
        if key in ("moves", "early"):
            return [_move(move, names) for move in value]
        if key not in _SENTENCES and key not in _HOLDERS:
            return value
        if isinstance(value, list):
            return [worded(key, item) for item in value]
        if isinstance(value, dict):
            return for_players(value, names)
        return value and readable(value, tuple(names))

    return {key: worded(key, value) for key, value in data.items()}


@lru_cache(maxsize=8192)  # most of a view's sentences were in the view before it
def readable(text: str, names: tuple[str, ...] = ()) -> str:
    """Return text with each card's symbol. A name stays as it is, and cannot turn the text round.

    >>> readable("JD leads JH.", ("JD", "Ann")).replace(_AS_TEXT, "")
    'JD leads J♥.'
    """
    spellings = _CARDS | {name: _isolated(name) for name in names if name}
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    words = "|".join([*map(re.escape, longest_first), "[2-9TJQKA][CDHS]"])
    return re.sub(rf"(?<!\w)(?:{words})(?!\w)", lambda found: spellings[found[0]], text)


def _isolated(name: str) -> str:
    """Keep a name that may be written from right to left apart from the words round it."""
    return name if name.isascii() else f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def _move(move: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    move = move | {"label": readable(move["label"], tuple(names))}
    if several := move.get("cards"):
        move["cards"] = several | {"labels": [readable(text) for text in several["choices"]]}
    return move
