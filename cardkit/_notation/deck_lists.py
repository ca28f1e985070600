"""Reads a deck list, as deck builders export it."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from cardkit._notation.card_text import decode
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError, CardTextError

_LONGEST = 1_000_000  # characters
_LONGEST_LINE = 10_000
_USUAL_SIZES = 40, 60, 61, 62, 80, 98, 99, 100  # other sizes may be a deck's first part
_UNCLEAR = (
    "cannot tell if a sideboard starts here: put a line that says only 'Sideboard' above one, or "
    "else remove this gap or remark"
)
_MAIN = r"deck|main ?(?:deck|board)?"
_SIDE = r"side ?(?:board|deck)?|sb|maybe ?(?:board)?|considering|tokens?"
_APART = r"companion|commanders?"
_TYPES = (
    r"(?:creature|land|spell|instant|artifact|enchantment|planeswalker|battle|other)s?"
    r"|sorcer(?:y|ies)"
)
_HEADING = re.compile(
    rf"(?i)[/#\[\s]*(?:(?P<main>{_MAIN})|(?P<side>{_SIDE})|(?P<apart>{_APART})|(?P<about>about)"
    rf"|{_TYPES})[\]:\s]*(?:\(?\d+(?: cards)?\)?:?)?"
)
_PRINTING = re.compile(r"(?: \([A-Z0-9_]{2,6}\)(?: \S+)?| \([a-z0-9]{2,6}\) \d\S*)?(?: \*\w\*)?$")
_COLUMNS = {
    "count": ("count", "quantity", "qty", "amount", "copies"),
    "name": ("name", "cardname", "card"),
    "board": ("board", "section", "sideboarded", "sideboard"),
}


class _Line(NamedTuple):
    number: int
    text: str

    def error(self, reason: str) -> CardTextError:
        return CardTextError(f"line {self.number}, {quoted(self.text.strip(), 60)}: {reason}")


def parse_deck_list(text: str | bytes) -> dict[str, int]:
    r"""Return how many there are of each card in a list's main deck.

    It reads what Arena and MTGO export, lines such as ``4x Name`` or with a tab, and CSV whose
    header names a count and a name. Printings of one card are added together. A sideboard, a
    commander and a companion are left out, since they are not shuffled in. With no heading, a
    sideboard is up to 15 cards after the only blank line, below a deck of a usual size.

    Raises:
        CardTextError: A line cannot be read, or it is not clear where a sideboard starts.

    >>> parse_deck_list("4x Heron\n36 Marsh (AAA) 266\n\nSideboard\n3 Cold Morning")
    {'Heron': 4, 'Marsh': 36}
    """
    if not isinstance(text, str | bytes):
        raise ArgumentError(f"give a deck list as text or bytes, not {quoted(text)}")
    if len(text) > _LONGEST:
        raise CardTextError(f"a deck list can have at most {_LONGEST:,} characters")
    text = normalize("NFC", decode(text) if isinstance(text, bytes) else text)
    text = re.sub("[\ufeff\u200b]", "", text)
    lines = [_Line(*line) for line in enumerate(re.split(r"\r\n?|\n", text), 1)]
    for line in lines:
        if re.search("[\ufffd\0-\b\x0e-\x1f]", line.text):
            raise line.error("a character cannot be read: save the list as plain text, in UTF-8")
        if len(line.text) > _LONGEST_LINE:
            raise line.error(f"a line can have at most {_LONGEST_LINE:,} characters")
    counts: dict[str, int] = {}
    for name, count in _table(lines) or _main_deck(lines):
        counts[name] = counts.get(name, 0) + count
    if not any(counts.values()):
        raise CardTextError("the list has no cards in its main deck")
    return counts


def _main_deck(lines: list[_Line]) -> list[tuple[str, int]]:
    """Read a list that has a count and a name on each line."""
    entries: list[tuple[str, int]] = []
    gaps: list[tuple[_Line, int]] = []  # each card under a blank line, and its place in the entries
    section, has_sideboard, is_after_blank = "main", False, False
    for line in lines:
        text = " ".join(line.text.split())
        is_comment = text.startswith(("#", "//")) and "\t" not in line.text.strip()
        if heading := _HEADING.fullmatch(text):
            if heading.lastgroup or section != "side":  # a sideboard may be sorted by type too
                section = heading.lastgroup or "main"
            has_sideboard, is_after_blank = has_sideboard or section == "side", False
        elif not text:
            is_after_blank = True
        elif re.search(r"(?i)\b(side|maybe) ?board\b", text):
            raise line.error(_UNCLEAR)
        elif not is_comment and not (section == "about" and text.startswith("Name ")):
            entry = _entry(line, text.removeprefix("SB:").strip())
            if text.startswith("SB:"):
                has_sideboard = True
            elif section in ("main", "about"):
                if is_after_blank and entries:
                    gaps.append((line, len(entries)))
                entries.append(entry)
            elif section == "apart" and is_after_blank:
                raise line.error("cannot tell if the main deck starts here: put 'Deck' above it")
            is_after_blank = False
    if has_sideboard or not gaps:
        return entries
    line, at = gaps[-1]
    above, below = (sum(count for _, count in part) for part in (entries[:at], entries[at:]))
    if len(gaps) > 1 or above not in _USUAL_SIZES or below > 15:
        raise line.error(_UNCLEAR)
    return entries[:at]


def _entry(line: _Line, text: str) -> tuple[str, int]:
    if "\t" in line.text.strip():
        [cells] = csv.reader([line.text.strip().removeprefix("SB:")], delimiter="\t")
        if len(cells := [cell for cell in cells if cell.strip()]) > 2:
            raise line.error("a list with more than two columns needs a header to name them")
        text = " ".join(" ".join(cells).split())
    if not (entry := re.fullmatch(r"(\d+(?:\.0)?) ?[xX\u00d7]? (.+)", text)):
        raise line.error("expected a count and a name, as in '4 Island', or a heading")
    return _name(entry[2]), _count(line, entry[1])


def _table(lines: list[_Line]) -> list[tuple[str, int]]:
    """Read CSV, if one of the first lines is its header."""
    for at, line in enumerate(lines[:10]):
        for delimiter in ",;\t":
            titles = [re.sub(r"[\W_]", "", title).lower() for title in line.text.split(delimiter)]
            columns = {
                column: titles.index(title)
                for column, known in _COLUMNS.items()
                for title in reversed(known)
                if title in titles
            }
            if "count" in columns and "name" in columns:
                return [*_rows(lines[at + 1 :], delimiter, columns, len(titles))] or [("", 0)]
    return []


def _rows(
    lines: list[_Line], delimiter: str, columns: dict[str, int], width: int
) -> Iterator[tuple[str, int]]:
    rows = csv.reader(
        (f"{line.text}\n" for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for row in rows:
            line, cells = lines[rows.line_num - 1], [" ".join(cell.split()) for cell in row]
            if not any(cells):
                continue
            if any(cells[width:]):
                raise line.error("it has more cells than the header: put quotes round the name")
            cell = {column: "".join(cells[at : at + 1]) for column, at in columns.items()}
            if not cell["name"]:
                raise line.error("it has no name")
            count, board = _count(line, cell["count"]), cell.get("board", "")
            if re.search(r"(?i)(^|,)(side|maybe)board(,|$)", ",".join(cells)):
                continue  # some builders give it as one of a card's categories
            if re.fullmatch(rf"(?i)|no|false|{_MAIN}", board):
                yield _name(cell["name"]), count
            elif not re.fullmatch(rf"(?i)yes|true|{_SIDE}|{_APART}", board):
                raise line.error(f"cannot tell if {quoted(board)} is the main deck or a sideboard")
    except csv.Error as error:
        raise lines[rows.line_num - 1].error(f"it is not valid CSV: {error}") from None


def _count(line: _Line, text: str) -> int:
    if not (count := re.fullmatch(r"(\d{1,6})(?:x|\.0)?", text)):
        raise line.error(f"the count must be a whole number below a million, not {quoted(text)}")
    return int(count[1])


def _name(text: str) -> str:
    return _PRINTING.sub("", text, count=1)
