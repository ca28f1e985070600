"""Separates a card's name from the set codes, marks and tags that deck builders put round it."""

import re
from collections.abc import Callable
from typing import NamedTuple

_SET_BEFORE = re.compile(r"\[\w{0,6}(?:[:#][^\]]*)?\] ?")
_SET_AFTER = re.compile(
    r"(?: \([A-Z0-9_]{2,6}\)(?: \S+)?| \([a-z0-9]{2,6}\) (?:\w+-)?\d\S*|\|[A-Z0-9]{2,6}(?:\|\S+)?)$"
)
# Where the marks start, as in "*F*", "[Ramp]", "<266>", "^Have^", "(F)" and "#ramp".
_MARKS = re.compile(r" (?:\*\w+\*|\[.*\]|<.*>|\^.*\^|\([FE]\)|#(?!\d))")
_LEFT_OUT = re.compile(r"(?i)!?(?:(?:side|maybe) ?board|commanders?|companion|cmdr)(?:\{.*)?")


class Name(NamedTuple):
    """What a list says of one card."""

    name: str
    tags: tuple[str, ...]  # those in square brackets, apart from set codes
    is_left_out: bool  # a mark says that it is not shuffled in


def read_name(text: str, error: Callable[[str], Exception]) -> Name:
    """Read what follows the count on a line. ``error`` makes that line's error from a reason."""
    if code := _SET_BEFORE.match(text):
        text = text[code.end() :] or text
    at = found.start() if (found := _MARKS.search(text)) else len(text)
    name, marks = _SET_AFTER.sub("", text[:at], count=1), text[at:]
    brackets = re.findall(r"\[([^\]]*)\]", marks)
    tags = [tag.strip() for both in brackets for tag in both.split(",")]
    tags = [tag for tag in tags if not re.fullmatch(r"[A-Z0-9_]{2,6}(?:[:#].*)?", tag)]
    stars = re.findall(r"\*(\w{2,})\*", marks)
    first = [*tags[:1], *stars, *re.findall(r"#\s*([!\w]+)", marks)]  # the first category decides
    is_left_out = any(map(is_outside_deck, first))
    is_doubtful = stars or any(map(is_outside_deck, tags))
    if not is_left_out and (is_doubtful or re.search(r"(?i)\b(side|maybe) ?board\b", text)):
        raise error(
            "cannot tell if this card is in the main deck: if it is, remove what follows its name, "
            "and if not, remove the line"
        )
    return Name(name, tuple(tags), is_left_out)


def is_outside_deck(tag: str) -> bool:
    """Say whether a card's tag or category means that it is not shuffled in."""
    return bool(_LEFT_OUT.fullmatch(tag)) or "{nodeck}" in tag.lower()
