"""Boards: positions as text, in the form that patience solvers read and write."""

import functools
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardkit._notation.card_text import MAX_TEXT_SIZE, lines_in, scan_cards, why_not_a_card
from cardkit._primitives.cards import STANDARD_CARDS, Card, PlayingCard
from cardkit._primitives.error_text import counted, listed, quoted
from cardkit._primitives.errors import BoardError
from cardkit._primitives.pile import Pile

_SYNONYMS = {
    "stock": "talon",
    **dict.fromkeys(["cells", "fc", "freecell"], "freecells"),
    **dict.fromkeys(["found", "foundation", "founds"], "foundations"),
}
# Word processors' dashes and colons are read as plain ones, and invisible marks are dropped.
_PLAIN = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\uff1a", "------:", "\ufeff\u200b")
_BY_TEXT = {"-": None, **{str(card): card for card in STANDARD_CARDS}}
_PADDING = " \t\xa0,;\"'\ufffd"  # what spreadsheets leave round a line


class _Line(NamedTuple):
    place: str  # for errors: "line 3"
    label: str
    text: str
    is_blank: bool = False


class Board:
    r"""Reads a board, which is a position written as text, for a game's ``state_from_board``.

    Ask for each part that your game has, and then call `finish`. Anything wrong in the text
    raises `BoardError`, with the line and the cause. Labels may be in any case.

    ``deck`` is all the game's cards, by default the standard 52. A card may be named as often as
    it occurs there.

    >>> board = Board("Waste: 2c 10h\n<KD> 7S\n:")
    >>> print(*board.columns(2, face_down=True), *board.cards("Waste"), sep="\n")
    face down: KD | face up: 7S
    face down: - | face up: -
    2C
    TH
    >>> len(board.finish(complete=False))
    48
    """

    def __init__(self, text: str | bytes, *, deck: Iterable[PlayingCard] = STANDARD_CARDS) -> None:
        if len(text) > MAX_TEXT_SIZE:
            raise BoardError("a board of more than 1 MB is refused")
        self._columns: list[_Line] = []
        self._labelled: dict[str, _Line] = {}
        self._read: set[str] = set()
        self._deck = Counter(deck)
        self._places: dict[PlayingCard, list[str]] = {card: [] for card in self._deck}
        lines = [line.translate(_PLAIN) for line in lines_in(text)]
        self._is_json = "".join(lines).lstrip().startswith("{")
        for line in _json_lines("\n".join(lines)) if self._is_json else _text_lines(lines):
            if not line.label:
                self._columns.append(line)
            elif (first := self._labelled.setdefault(_key(line.label), line)) is not line:
                raise _error(line, f"{quoted(line.label)} was already given on {first.place}")
        self._rename_spider_lines()

    def _rename_spider_lines(self) -> None:
        """Turn the lines of Stephan Kulow's Spider solver into columns, a talon and foundations."""
        if not all(line.is_blank for line in self._columns):
            return

        def numbered(word: str) -> list[_Line]:
            keys = [key for key in self._labelled if re.fullmatch(word + "[0-9]{1,2}", key)]
            return [self._labelled.pop(key) for key in sorted(keys, key=lambda k: (len(k), k))]

        if not (columns := numbered("play")):
            return
        # A bar stands before each face-down card.
        self._columns = [
            c._replace(text=re.sub(r"\|\s*([\w.…]+)", r"<\1>", c.text)) for c in columns
        ]
        if "talon" not in self._labelled and (rows := numbered("deal")):
            cards = " ".join(row.text for row in rows).replace("|", " ")
            self._labelled["talon"] = _Line(f"{rows[0].place} to {rows[-1].place}", "Deal", cards)
        if "foundations" not in self._labelled and "off" in self._labelled:
            self._labelled["foundations"] = self._labelled.pop("off")  # each finished suit's king

    def columns(
        self, count: int, *, face_down: bool = False, after: Sequence[str] = ()
    ) -> list[Pile[PlayingCard]]:
        """Return the board's columns, of which there must be ``count``.

        ``face_down`` allows face-down cards, written as ``<7H>``. ``after`` is for boards that
        have no labels at all: it names the lines that come before the columns, in order. If you
        use it, ask for the columns before any other part.
        """
        unlabelled = 0 if self._labelled else len(after)
        lines = [line for line in self._columns if not line.is_blank]
        if len(lines) != count and len(self._columns) == count + unlabelled:
            lines = self._columns.copy()  # each blank line is an empty column
        if unlabelled and len(lines) == count + unlabelled:
            self._labelled = {_key(label): lines.pop(0)._replace(label=label) for label in after}
        piles = [self._column(line, face_down) for line in lines]
        if len(piles) > count:
            raise _error(lines[count], f"this is column {count + 1}, of {count} in the game")
        if len(piles) < count:
            last = f", the last on {lines[-1].place}" if piles else ""
            raise BoardError(
                f"the board has {counted(len(piles), 'column')}{last}, and the game has {count}: "
                "write a line for each, with ':' alone for an empty one"
            )
        return piles

    def text(self, label: str) -> str | None:
        """Return the text after a label, or ``None`` if no line has that label."""
        self._read.add(_key(label))
        line = self._labelled.get(_key(label))
        return line.text.strip().strip(_PADDING) if line else None

    def number(self, label: str, default: int, most: int) -> int:
        """Return the number after a label, from 0 to ``most``.

        If no line has that label, return ``default``.
        """
        if (text := self.text(label)) is None:
            return default
        if not re.fullmatch("[0-9]{1,30}", text) or int(text) > most:
            raise self.error(label, f"{quoted(text)} is not a whole number from 0 to {most}")
        return int(text)

    def cards(self, label: str) -> list[PlayingCard]:
        """Return the cards after a label. The list is empty if no line has that label."""
        return [card for card in self.slots(label) if card is not None]

    def slots(self, label: str) -> list[PlayingCard | None]:
        """Return the cards after a label, with ``None`` for each empty place, written as ``-``."""
        if (text := self.text(label)) is None:
            return []
        line = self._labelled[_key(label)]
        return self._claimed(line, _slots(line, text.replace("<", " ").replace(">", " ")))

    def foundations(self, label: str = "Foundations") -> list[PlayingCard]:
        """Return all the cards on the foundations, each pile from its ace up.

        The line gives each pile's top rank: ``H-2 C-0 D-A`` means AH, 2H and AD. With several
        decks, a suit is given once for each of its piles: ``S-K S-5``.
        """
        if (text := self.text(label)) is None:
            return []
        line = self._labelled[_key(label)]
        text = re.sub(r"(?i)(?<!\w)([CDHS♠-♧])\ufe0f?[-\s\ufffd]+(?=[0-9ATJQK])", r"\1-", text)
        text = re.sub(r"(?i)[CDHS♠-♧]-0(?!\w)", " ", text)
        tops = filter(None, _slots(line, re.sub(r"(?<=\S)-(?=\w)", "", text)))
        ends = [STANDARD_CARDS.index(top) + 1 for top in tops]
        cards = [card for end in ends for card in STANDARD_CARDS[(end - 1) // 13 * 13 : end]]
        self._claimed(line, list(cards))
        return cards

    def error(self, label: str, cause: str) -> BoardError:
        """Return a `BoardError` that points to a label's line, for a check of your own to raise."""
        line = self._labelled.get(_key(label))
        return _error(line, cause) if line else BoardError(f"there is no line '{label}:': {cause}")

    def finish(self, *, complete: bool = True) -> list[PlayingCard]:
        """Check that every line has been read, and return the cards that the board does not name.

        Any such card is an error, unless you pass ``complete=False``.
        """
        for key, line in self._labelled.items():
            if key not in self._read:
                raise _error(line, f"this game has no use for a line labelled {quoted(line.label)}")
        named = self._places
        missing = [c for c, copies in self._deck.items() for _ in range(copies - len(named[c]))]
        if complete and missing:
            fault = "the board is short of" if any(named[c] for c in missing) else "no line has"
            raise BoardError(f"{fault} {listed(missing, ' ')}: a board must hold every card")
        return missing

    @staticmethod
    def write(
        above: Mapping[str, Iterable[object]],
        columns: Iterable[Pile[PlayingCard]],
        below: Mapping[str, Iterable[object]],
    ) -> str:
        """Write a board: the labelled lines ``above``, the columns, and the lines ``below``.

        A label with no items is left out. Other programs stop reading after the columns, so put
        the lines that they would not understand ``below``.
        """
        lines = [
            " ".join([*(f"<{card}>" for card in pile.face_down), *map(str, pile.face_up)]) or ":"
            for pile in columns
        ]
        return "".join(f"{line}\n" for line in [*_labelled(above), *lines, *_labelled(below)])

    def _column(self, line: _Line, allows_face_down: bool) -> Pile[PlayingCard]:
        down: list[PlayingCard] = []
        up: list[PlayingCard] = []
        text = line.text
        if self._is_json and allows_face_down:  # a lower-case suit is face down
            text = re.sub(r"\b(\w\w?[cdhs])\b", r"<\1>", text)
        for place, part in enumerate(re.split("<([^<>]*)>", text)):
            cards = list(filter(None, self._claimed(line, _slots(line, part))))
            if place % 2 and cards and (up or not allows_face_down):
                fault = (
                    "lies on a face-up card" if allows_face_down else "has no place in this game"
                )
                raise _error(line, f"the face-down card <{cards[0]}> {fault}")
            (down if place % 2 else up).extend(cards)
        return Pile(down, up)

    def _claimed(self, line: _Line, cards: list[PlayingCard | None]) -> list[PlayingCard | None]:
        for card in filter(None, cards):
            if (places := self._places.get(card)) is None:
                raise _error(line, f"{card} is not one of this game's cards")
            if places and len(places) == self._deck[card] == 1:
                where = "here twice" if places == [line.place] else f"also on {places[0]}"
                raise _error(line, f"{card} is doubled: it is {where}")
            if places and len(places) == self._deck[card]:
                where = listed(dict.fromkeys(places))
                raise _error(line, f"the game has only {len(places)} of {card}, already on {where}")
            places.append(line.place)
        return cards


def _text_lines(lines: list[str]) -> Iterator[_Line]:
    for number, whole in enumerate(lines, 1):
        label, colon, rest = whole.partition("#")[0].strip().strip(_PADDING).rpartition(":")
        line = _Line(f"line {number}", label.strip(_PADDING), rest, is_blank=not (colon or rest))
        # Freecell Solver writes "Talon: waste ==> stock <==", with the waste's top card first.
        if _key(line.label) == "talon" and (parts := re.fullmatch("([^=]*)==>([^=]*)<==", rest)):
            line = line._replace(text=parts[2])
            if waste := _slots(line, parts[1]):
                yield _Line(line.place, "Waste", " ".join(map(str, filter(None, waste[::-1]))))
        if not (line.is_blank and "#" in whole):
            yield line


def _json_lines(text: str) -> Iterator[_Line]:
    """Read a layout as Solvitaire and lonelybot write it. Card text ignores a list's brackets."""
    try:
        for key, cards in json.loads(text).items():
            if key == "tableau piles":
                yield from (_Line(f"pile {n}", "", str(pile)) for n, pile in enumerate(cards, 1))
            elif cards:
                if _key(key) == "foundations":  # each is listed whole
                    cards = [pile[-1:] if isinstance(pile, list) else pile for pile in cards]
                yield _Line(quoted(key), key, str(cards[::-1] if _key(key) == "talon" else cards))
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise BoardError(f"this is not a JSON layout, with a list for each pile: {error}") from None


def _slots(line: _Line, text: str) -> list[PlayingCard | None]:
    with suppress(KeyError):  # it is quicker if every word is as cardkit writes it
        return [_BY_TEXT[word] for word in text.split()]
    slots: list[PlayingCard | None] = []
    text = re.sub(r"(?i)\b1(?=[CDHS♠-♧])|(?<=[CDHS♠-♧])1\b", "A", text)  # 1S is an ace, in a board
    text = re.sub(r"(?<!\w)(\w{2,3})(?:\.{2,3}|…)(\w+)", lambda run: _whole_run(line, run), text)
    for word, cards in scan_cards(text):
        if not word.strip("-"):
            slots.append(None)
        elif not cards:
            raise _error(line, why_not_a_card(word))
        for card in cards:
            if not isinstance(card, Card):
                raise _error(line, f"a board has no jokers, but this has {card}")
            slots.append(card)
    return slots


def _whole_run(line: _Line, run: re.Match[str]) -> str:
    """Write out a run of one suit that is given by its ends: ``JH..9H`` is ``JH TH 9H``."""
    ends = [card for end in run.groups() for card in _slots(line, end) if card]
    if len(ends) != 2 or ends[0].suit is not ends[1].suit:
        raise _error(line, f"{quoted(run[0])} is not a run: its ends must be two cards of one suit")
    first, last = map(STANDARD_CARDS.index, ends)
    step = 1 if first < last else -1
    return " ".join(str(STANDARD_CARDS[place]) for place in range(first, last + step, step))


def _labelled(lines: Mapping[str, Iterable[object]]) -> list[str]:
    texts = {label: " ".join(map(str, items)) for label, items in lines.items()}
    return [f"{label}: {text}" for label, text in texts.items() if text]


@functools.lru_cache(maxsize=256)
def _key(label: str) -> str:
    key = re.sub(r"[\s_-]", "", label).lower()
    return _SYNONYMS.get(key, key)


def _error(line: _Line, cause: str) -> BoardError:
    return BoardError(f"{line.place}: {cause}")
