"""Reads a deck list, as deck builders export it."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from cardkit._notation.card_text import MAX_TEXT_SIZE, decode
from cardkit._notation.deck_list_names import Name, is_outside_deck, read_name
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import ArgumentError, CardTextError

_LONGEST_LINE = 10_000
_USUAL_SIZES = 40, 60, 61, 62, 80, 98, 99, 100  # other sizes may be a deck's first part
_UNCLEAR = (
    "cannot tell if a sideboard starts here: put a line that says only 'Sideboard' above one, or "
    "else remove this gap or remark"
)
_HEADING_OR_CARD = (
    "it is not clear if it is a heading or a card. Remove a heading; for a card, use CSV with the "
    "header 'Count,Name'"
)
_MAIN = r"deck|main ?(?:deck|board)?"
_SIDE = r"side ?(?:board|deck)?|sb|maybe ?(?:board)?|considering|tokens?|extra ?deck|(?<=#)extra"
_APART = r"companion|commanders?"
_TYPE = (
    r"(?:creature|land|spell|instant|artifact|enchantment|planeswalker|battle|other)s?"
    r"|sorc(?:ery|eries|\.)"
)
_TYPES = rf"(?:{_TYPE})(?:(?: and | & | ?/ ?|, | )(?:{_TYPE}|cards))*"
_TOTAL = re.compile(r"(?i)\d+ (?:total|(?:total )?cards(?: total)?)|total(?: cards)?:? \d+")
_HEADING = re.compile(
    rf"(?i)[/#\[\s]*(?:(?P<main>{_MAIN})|(?P<side>{_SIDE})|(?P<apart>{_APART})|(?P<about>about)"
    rf"|{_TYPES})[\]:\s]*(?:\(?\d+(?: cards)?\)?:?)?"
)
_ENTRY = re.compile(r"(\d+(?:\.0)?) ?[xX\u00d7]? (.+)")
_COLUMNS = {
    "count": ("count", "quantity", "qty", "amount", "copies"),
    "name": ("name", "cardname", "card"),
    "board": ("board", "section", "sideboarded", "sideboard"),
    "category": ("category", "categories"),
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
    commander and a companion are left out, under a heading or with a mark such as ``*CMDR*``. With
    neither, a sideboard is up to 15 cards after the only blank line, below a deck of a usual size.
    ``20 Lands`` is a heading if the cards under it add up to 20.

    Raises:
        CardTextError: A line cannot be read, or it is not clear where a sideboard starts.

    >>> parse_deck_list("4x Heron\n36 Marsh (AAA) 266\n\nSideboard\n3 Cold Morning")
    {'Heron': 4, 'Marsh': 36}
    """
    if not isinstance(text, str | bytes):
        raise ArgumentError(f"give a deck list as text or bytes, not {quoted(text)}")
    if len(text) > MAX_TEXT_SIZE:
        raise CardTextError(f"a deck list can have at most {MAX_TEXT_SIZE:,} characters")
    text = normalize("NFC", decode(text) if isinstance(text, bytes) else text)
    text = re.sub("[\ufeff\u200b]", "", text)
    lines = [_Line(*line) for line in enumerate(re.split(r"\r\n?|\n", text), 1)]
    for line in lines:
        if re.search("[\ufffd\0-\b\x0e-\x1f]", line.text):
            raise line.error("a character cannot be read: save the list as plain text, in UTF-8")
        if len(line.text) > _LONGEST_LINE:
            raise line.error(f"a line can have at most {_LONGEST_LINE:,} characters")
    counts: dict[str, int] = {}
    for name, count in _table(lines) or _main_deck(_without_counts_of_headings(lines)):
        counts[name] = counts.get(name, 0) + count
    if not any(counts.values()):
        raise CardTextError("the list has no cards in its main deck")
    return counts


def _without_counts_of_headings(lines: list[_Line]) -> list[_Line]:
    """Rewrite headings such as ``20 Lands``, if the cards under each add up to its count."""
    lines = [line for line in lines if not _TOTAL.fullmatch(line.text.strip())]
    rows = []  # each line's count, and the heading that it may be
    for line in lines:
        text = " ".join(line.text.split())
        entry = _ENTRY.fullmatch(text)
        count = _count(line, entry[1]) if entry else None
        rows.append((count, _HEADING.fullmatch(entry[2] if entry else text)))
    if all(heading and not heading.lastgroup for count, heading in rows if count is not None):
        return lines  # the cards themselves are called "Lands" and "Spells"
    in_group = in_section = 0
    for at, (count, heading) in reversed([*enumerate(rows)]):
        if not heading:
            in_group, in_section = in_group + (count or 0), in_section + (count or 0)
            continue
        if count is not None:
            under = in_section if heading.lastgroup in ("main", "side") else in_group
            if count != under:
                reason = f"the cards under it add up to {under:,}, so {_HEADING_OR_CARD}"
                raise lines[at].error(reason)
            lines[at] = lines[at]._replace(text=heading[0])
        in_group, in_section = 0, 0 if heading.lastgroup else in_section
    return lines


def _refuse_other_headings(entries: list[tuple[_Line, str, int]]) -> None:
    """Refuse a list that falls wholly into groups, each under a line that gives its size."""
    groups: list[list[int]] = []
    lacking = 0
    for _, _, count in entries:
        if not lacking:
            groups.append([])
        lacking = lacking - count if groups[-1] else count
        groups[-1].append(count)
    # A few copies of one card often equal those of the next by chance.
    if not lacking and sum(len(group) > 2 and group[0] > 4 for group in groups) > 1:
        raise entries[0][0].error(
            f"it gives the total of the lines under it, so {_HEADING_OR_CARD}"
        )


def _main_deck(lines: list[_Line]) -> list[tuple[str, int]]:
    """Read a list that has a count and a name on each line."""
    entries: list[tuple[_Line, str, int]] = []
    tags: dict[str, tuple[str, ...]] = {}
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
        elif re.search(r"(?i)\b(side|maybe) ?board\b", text) and not _ENTRY.fullmatch(text):
            raise line.error(_UNCLEAR)
        elif not is_comment and not (section == "about" and text.startswith("Name ")):
            card, count = _entry(line, text.removeprefix("SB:").strip())
            if text.startswith("SB:"):
                has_sideboard = True
            elif card.is_left_out:
                continue
            elif section in ("main", "about"):
                if card.tags and tags.setdefault(card.name, card.tags) != card.tags:
                    raise line.error(
                        "an earlier line has this name with another tag: remove the tags if it is "
                        "one card, or else take away their square brackets"
                    )
                if is_after_blank and entries:
                    gaps.append((line, len(entries)))
                entries.append((line, card.name, count))
            elif section == "apart" and is_after_blank:
                raise line.error("cannot tell if the main deck starts here: put 'Deck' above it")
            is_after_blank = False
    _refuse_other_headings(entries)
    if gaps and not has_sideboard:
        line, at = gaps[-1]
        above, below = (sum(entry[2] for entry in part) for part in (entries[:at], entries[at:]))
        if len(gaps) > 1 or above not in _USUAL_SIZES or below > 15:
            raise line.error(_UNCLEAR)
        del entries[at:]
    return [(name, count) for _, name, count in entries]


def _entry(line: _Line, text: str) -> tuple[Name, int]:
    if "\t" in line.text.strip():
        [cells] = csv.reader([line.text.strip().removeprefix("SB:")], delimiter="\t")
        if len(cells := [cell for cell in cells if cell.strip()]) > 2:
            raise line.error("a list with more than two columns needs a header to name them")
        text = " ".join(" ".join(cells).split())
    if not (entry := _ENTRY.fullmatch(text)):
        raise line.error("expected a count and a name, as in '4 Island', or a heading")
    return read_name(entry[2], line.error), _count(line, entry[1])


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
            card = read_name(cell["name"], line.error)
            if card.is_left_out or is_outside_deck(cell.get("category", "").partition(",")[0]):
                continue
            if re.fullmatch(rf"(?i)|no|false|{_MAIN}", board):
                yield card.name, count
            elif not re.fullmatch(rf"(?i)yes|true|{_SIDE}|{_APART}", board):
                raise line.error(f"cannot tell if {quoted(board)} is the main deck or a sideboard")
    except csv.Error as error:
        raise lines[rows.line_num - 1].error(f"it is not valid CSV: {error}") from None


def _count(line: _Line, text: str) -> int:
    if not (count := re.fullmatch(r"(\d{1,6})(?:x|\.0)?", text)):
        raise line.error(f"the count must be a whole number below a million, not {quoted(text)}")
    return int(count[1])
