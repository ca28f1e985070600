"""The wording that the shipped games share."""

from collections.abc import Iterable


def says(who: int, hearer: int | None, verb: str) -> str:
    """Start a sentence about a seat, as another seat or an onlooker hears it.

    >>> says(1, 1, "pass"), says(1, 0, "pass"), says(1, None, "have")
    ('You pass', 'Seat 1 passes', 'Seat 1 has')
    """
    if who == hearer:
        return f"You {verb}"
    does = "has" if verb == "have" else f"{verb}es" if verb[-1] in "so" else f"{verb}s"
    return f"Seat {who} {does}"


def counted(number: int, thing: str) -> str:
    """Write a number of things, such as ``1 point`` or ``13 points``."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def spaced(cards: Iterable[object]) -> str:
    """Write some cards in a row, such as ``2C 7C AC``."""
    return " ".join(map(str, cards))
