"""Opens older saves, which wrote a rank of the game's own Enum as in ``Tarot.KNIGHTC``."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any

from cardkit._primitives.cards import Card, Suit
from cardkit._protocol import AnyGame


def old_spellings(game: AnyGame) -> dict[str, Any]:
    """Return the game's cards that are now written differently, by their old texts."""
    cards = (c for c in game.deck() if isinstance(c, Card) and isinstance(c.suit, Suit | None))
    return {old: c for c in cards if (old := f"{c.rank!s}{c.suit or ''!s}") != str(c)}


def respelled(text: str, game: AnyGame) -> str:
    """Return a text with its cards written as they are now."""
    cards = old_spellings(game)
    return re.sub(r"\b\w+\.\w+", lambda word: str(cards.get(word[0], word[0])), text)


def moves_hash(moves: Iterable[object]) -> str:
    """Identify the moves made, as a table does in its tag ``table.pending``."""
    return hashlib.sha256(json.dumps([*map(str, moves)]).encode()).hexdigest()[:16]
