"""The phrases and checks that error messages share."""

import operator
import re
import sys
from collections.abc import Iterable
from typing import SupportsIndex

from cardkit._primitives.errors import ArgumentError


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """Return the value as an int, or refuse it by name if it is not one within the bounds."""
    if type(value) is int:
        number: int | None = value
    elif isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = operator.index(value)
    else:
        number = None
    if number is not None and least <= number and (most is None or number <= most):
        return number
    allowed = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise ArgumentError(f"{name} must be a whole number {allowed}, not {quoted(value)}")


def quoted(value: object, limit: int = 40) -> str:
    """Show a value that came from outside, however long it is."""
    return shortened(repr(value), limit)


def shortened(value: object, limit: int = 80) -> str:
    """Cut a value's text short, if it is long."""
    text = str(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def counted(count: int, noun: str) -> str:
    """Write "1 card" or "1,000 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], separator: str = ", ", limit: int = 20) -> str:
    """Join the first few items, and count the rest."""
    texts = [shortened(item) for item in items]
    rest = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return separator.join(texts[:limit]) + rest


def choices(wrong: str, known: Iterable[str], plural: str) -> str:
    """Write the end of an error about an unknown name: the closest match, then every choice."""
    from difflib import get_close_matches

    names = sorted(known)
    if not names:
        return f"there are no {plural}"
    nearest = get_close_matches(wrong[:100].lower(), names, n=1)
    known_ones = f"{plural} are {listed(names)}"
    return f"did you mean {nearest[0]!r}? The {known_ones}" if nearest else f"the {known_ones}"


def stray_letter(text: str, expected: str) -> str | None:
    """Name the first unexpected letter that is not ASCII, since it may look like one that is."""
    from unicodedata import name

    strays = [c for c in text if c.isalnum() and not c.isascii() and c not in expected]
    return f"its {strays[0]!r} is the character {name(strays[0], '?')}" if strays else None


def located(error: BaseException) -> str:
    """Describe an exception from a game or a bot, with the last line of theirs that ran."""
    from traceback import walk_tb

    places = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if not re.match(r"cardkit\.(?!games)", module := frame.f_globals.get("__name__", ""))
        and module.partition(".")[0] not in sys.stdlib_module_names
    ]
    return described(error) + "".join(places[-1:])


def described(error: BaseException) -> str:
    """Name an exception from someone else's code, with its message."""
    return (
        f"{type(error).__name__}: {shortened(error, 2000)}" if str(error) else type(error).__name__
    )
