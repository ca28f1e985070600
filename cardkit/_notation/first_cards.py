"""Reads the first cards of a deal, among which ``??`` leaves a place to chance."""

from collections.abc import Collection, Hashable, Iterable
from enum import Enum

from cardkit._notation.card_text import read_among


class _Unnamed(Enum):
    CARD = "??"

    def __str__(self) -> str:
        return self.value


ANY_CARD: Hashable = _Unnamed.CARD


def read_first_cards(own: Collection[Hashable], given: Iterable[Hashable] | str) -> list[Hashable]:
    """Return the cards as `read_among` does, with `ANY_CARD` for each ``??``."""
    if str(ANY_CARD) in map(str, own):
        return read_among(own, given)  # the game has a card of that name
    if isinstance(given, str):
        cards = read_among(own, given.replace("??", "  "))  # so that an error suggests real cards
        if "??" not in given:
            return cards
    return read_among({*own, ANY_CARD}, given)
