"""The one parser for cards, as people type them and as files hold them."""

import functools
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import overload

from cardkit._primitives.cards import STANDARD_CARDS, C, Card, Joker, PlayingCard
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import listed, quoted, stray_letter
from cardkit._primitives.errors import ArgumentError, CardTextError, WrongDeckError

MAX_TEXT_SIZE = 1_000_000

# Other programs print lists in brackets and quotes. Zero-width spaces and byte-order marks
# arrive with pasted text and joined files. U+FFFD is what `decode` makes of a curly quote or a
# no-break space in a Windows code page.
_PUNCTUATION = r",;\[\]()'\"\u2018\u2019\u201c\u201d\ufffd\ufeff\u200b"
_SEPARATORS = rf"\s{_PUNCTUATION}"
_KNIGHTS = "\U0001f0ac\U0001f0bc\U0001f0cc\U0001f0dc"
# Outlined suits are read as filled ones, and the marks that choose emoji style are dropped.
_SAME = str.maketrans("♧♢♡♤", "♣♦♥♠", "\ufe0e\ufe0f")


@overload
def parse_cards(text: str | bytes) -> list[PlayingCard | Joker]: ...
@overload
def parse_cards(text: str | bytes, *, among: Iterable[C]) -> list[C]: ...
def parse_cards(text: str | bytes, *, among: Iterable[Hashable] | None = None) -> object:
    """Read a list of cards from text, or from the bytes of a text file.

    Text that is not a card raises `CardTextError`. To read a game's own kind of card, pass all
    the possible cards as ``among``: each is recognised by its ``str``, and no other is accepted.

    >>> print(*parse_cards("AsKd, 10♥; queen of spades  # a comment"))
    AS KD TH QS
    >>> parse_cards("red 7, SKIP", among=["Red 7", "Skip"])
    ['Red 7', 'Skip']
    """
    if among is None:
        return list(_standard_reader(in_a_list=True).read(text))
    allowed = dict.fromkeys(among)
    cards = list(_reader_of(allowed).read(text))
    for number, card in enumerate(cards, 1):
        if card not in allowed:
            raise CardTextError(f"{card} (card {number}) is not one of the cards allowed here")
    return cards


@overload
def parse_card(text: str) -> PlayingCard | Joker: ...
@overload
def parse_card(text: str, *, among: Iterable[C]) -> C: ...
def parse_card(text: str, *, among: Iterable[Hashable] | None = None) -> object:
    """Read exactly one card from text. It takes the same spellings as `parse_cards`.

    >>> parse_card("10h")
    Card(Rank.TEN, Suit.HEARTS)
    """
    cards = parse_cards(text) if among is None else parse_cards(text, among=among)
    if len(cards) != 1:
        raise CardTextError(f"expected one card, but {quoted(text)} names {len(cards) or 'none'}")
    return cards[0]


def arrange(deck: Deck[C], order: Iterable[Hashable] | str | bytes) -> Deck[C]:
    """Return a deck's cards in the order given, which must list exactly those cards."""
    own: dict[Hashable, C] = {card: card for card in deck}
    cards = read_among(own, order)
    wanted, given = Counter[Hashable](deck), Counter(cards)
    if wanted.items() != given.items():  # Counter's own comparison is slow
        faults = {"missing": wanted - given, "extra": given - wanted}
        raise WrongDeckError(
            f"wrong deck: {len(cards):,} given for a deck of {len(deck):,}; "
            + "; ".join(f"{kind}: {listed(c.elements(), ' ')}" for kind, c in faults.items() if c)
        )
    return Deck(own[card] for card in cards)


def read_among(
    own: Collection[Hashable], given: Iterable[Hashable] | str | bytes
) -> list[Hashable]:
    """Return cards that were given as themselves, as one text, or as a text for each."""
    if isinstance(given, str | bytes):
        return list(_reader_of(own).read(given))
    cards = list(given)
    if texts := {card for card in cards if isinstance(card, str) and card not in own}:
        reader = _reader_of(own)
        named: dict[Hashable, list[Hashable]] = {text: reader.find(text) for text in texts}
        cards = [(named.get(card) or [card])[0] for card in cards]
    return cards


def scan_cards(line: str) -> Iterator[tuple[str, list[Hashable]]]:
    """Yield each word of a line with the standard cards that it names: none, if it is junk."""
    for word, cards in _standard_reader().scan(line):
        yield word[0], cards


def why_not_a_card(word: str) -> str:
    """Say what is wrong with a word that names no standard card."""
    return f"{quoted(word)} {_standard_reader().fault(word)}"


def plain_words(text: str) -> str:
    """Reduce a phrase so that case, spacing and the spelling of its cards do not matter."""
    found = scan_cards(text.replace("#", "\0"))  # a move has no comments
    return " ".join(str(cards[0]) if len(cards) == 1 else word for word, cards in found).lower()


def cards_and_words(text: str) -> list[str]:
    """Split a phrase into standard cards, each in its own text, and other words in lower case.

    >>> cards_and_words("4d5c, 10h to Cell; asf")
    ['4D', '5C', 'TH', 'to', 'cell', 'AS', 'f']
    """
    words: list[str] = []
    for word, cards in scan_cards(text.replace("#", "\0")):  # a move has no comments
        # A card may run into a word: "7hcell". With no digit, just "asf" does, and not "ask".
        joined = re.fullmatch(r"(?i)(\d0?[cdhs♠-♧])(\D+)|([tjqka][cdhs♠-♧])([cdfhs])", word)
        if not cards and joined and (card := _standard_reader().find(joined[1] or joined[3])):
            words += [str(card[0]), (joined[2] or joined[4]).lower()]
        else:
            words += map(str, cards or [word.lower()])
    return words


def lines_in(text: str | bytes) -> list[str]:
    """Split text or a file into lines, dropping any colour codes copied from a terminal."""
    return re.sub(
        r"\x1b\[[\d;]*m", "", decode(text) if isinstance(text, bytes) else text
    ).splitlines()


def decode(data: bytes) -> str:
    """Decode a file in UTF-8, UTF-16 or UTF-32. A byte that does not fit becomes U+FFFD."""
    from json import detect_encoding  # here, so that importing cardkit stays quick

    return data.decode(detect_encoding(data), "replace")


def _fold(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_SAME)).split()).lower()


@functools.cache
def _standard_spellings() -> Mapping[str, Hashable]:
    spellings: dict[str, Hashable] = {}
    for card in STANDARD_CARDS:
        rank_name, suit_name = f"{card:name}".split(" of ")
        ranks = [str(card.rank), "10"] if card.value == 10 else [str(card.rank)]
        texts = [f"{rank} of {suit_name}" for rank in (*ranks, rank_name)]
        for suit in str(card.suit), card.suit.symbol:
            texts += [text for rank in ranks for text in (rank + suit, suit + rank)]
        spellings |= {text.lower(): card for text in (*texts, f"{card:glyph}")}
    # The Deck of Cards API writes a ten as 0, and numbers its jokers.
    spellings |= {f"0{suit}": spellings[f"t{suit}"] for suit in "cdhs"}
    spellings |= {"x1": Joker.BLACK, "x2": Joker.RED}
    for joker in Joker:
        spellings |= {format(joker, style).lower(): joker for style in ("", "name", "glyph")}
    return spellings


@functools.cache
def _standard_reader(*, in_a_list: bool = False) -> "_Reader":
    return _Reader((), in_a_list=in_a_list)


def _reader_of(cards: Iterable[Hashable]) -> "_Reader":
    """Return a reader for lists of these cards. Most games have only standard ones."""
    standard = _standard_spellings()
    others = [
        card
        for card in cards
        if not isinstance(card, Card | Joker) or standard.get(str(card).lower()) != card
    ]
    return _Reader(others, in_a_list=True) if others else _standard_reader(in_a_list=True)


class _Reader:
    """Finds the standard cards in text, and some others by their ``str``.

    In a list of cards, "3 hearts" is a card. In a move it is not, since it may be a bid.
    """

    def __init__(self, others: Iterable[Hashable], *, in_a_list: bool) -> None:
        standard = _standard_spellings()
        self.exact: dict[str, Hashable] = {}
        folded: dict[str, list[Hashable]] = {}
        styled: dict[str, Hashable] = {}
        for card in others:
            if self.exact.setdefault(text := str(card), card) != card:
                raise CardTextError(f"cannot tell cards apart: two unequal ones are {text!r}")
            # In a file from a Windows code page, each accented letter is read as U+FFFD.
            for spelling in {text, re.sub("[\xa1-\xff]", "\ufffd", text)}:
                folded.setdefault(_fold(spelling), []).append(card)
            if isinstance(card, Card):
                styled |= {_fold(format(card, style)): card for style in ("name", "symbol")}
        self.examples = listed(self.exact, limit=4) or "AS, 10h or 'ace of spades'"
        # Cards whose texts differ only in case must be typed exactly.
        self.spellings = {**standard, **{t: c for t, c in styled.items() if t not in folded}}
        self.spellings |= {text: c[0] for text, c in folded.items() if len(c) == 1}
        for text, card in list(self.spellings.items()) if in_a_list else ():
            rank, of, suit = text.rpartition(" of ")
            if of and suit not in self.spellings:
                self.spellings.setdefault(f"{rank} {suit}", card)
        phrases = [text.split() for text in (*self.spellings, *folded) if " " in text]
        self.most_words, self.first_words = max(map(len, phrases)), {p[0] for p in phrases}
        self.longest = max(map(len, (*standard, *self.exact)))
        # With the cards 1, 0 and 10, say, cards that are run together could be read two ways.
        self.run_together = not any(
            text[:end] in folded for text in folded for end in range(1, len(text))
        )
        # A card's own text may hold a separator or a "#", so such texts are looked for first.
        self.odd = sorted(filter(re.compile(f"[{_PUNCTUATION}#]").search, folded), key=len)[::-1]
        self.tokens = re.compile(
            "".join(rf"({re.escape(text)})(?![^{_SEPARATORS}])|" for text in self.odd)
            + rf"(?P<comment>#.*)|[^{_SEPARATORS}#]+",
            re.IGNORECASE,
        )

    def read(self, text: str | bytes) -> Iterator[Hashable]:
        if not isinstance(text, str | bytes):
            raise ArgumentError(f"cards are read from text or bytes, not from {quoted(text)}")
        if len(text) > MAX_TEXT_SIZE:
            raise CardTextError("card text of more than 1 MB is refused")
        lines = lines_in(text)
        count = 0
        for line_number, line in enumerate(lines, 1):
            for word, cards in self.scan(line):
                if not cards:
                    row = f"line {line_number}, " if len(lines) > 1 else ""
                    place = f"card {count + 1}, at {row}column {word.start() + 1}"
                    raise CardTextError(f"{quoted(word[0])} ({place}) {self.fault(word[0])}")
                count += len(cards)
                yield from cards

    def scan(self, line: str) -> Iterator[tuple[re.Match[str], list[Hashable]]]:
        """Yield the first word of each name, with the cards that it names: none, if it is junk."""
        words = [word for word in self.tokens.finditer(line) if not word["comment"]]
        index = 0
        while index < len(words):
            first = words[index]
            most = self.most_words if self.odd or _fold(first[0]) in self.first_words else 1
            for last in reversed(range(index, min(index + most, len(words)))):
                if cards := self.find(line[first.start() : words[last].end()]):
                    break
            yield first, cards or self.split(first[0])
            index = last + 1

    def find(self, text: str) -> list[Hashable]:
        """Return the card that the text names, in a list since any value may be a card."""
        if text in self.exact:
            return [self.exact[text]]
        return [self.spellings[folded]] if (folded := _fold(text)) in self.spellings else []

    def split(self, word: str) -> list[Hashable]:
        """Return the cards that are run together in a word, or none unless all of it is cards."""
        word, cards, start = word.translate(_SAME), [], 0
        while self.run_together and start < len(word):
            for end in range(start + 1, min(start + self.longest, len(word)) + 1):
                if found := self.find(word[start:end]):
                    break
            else:
                return []
            cards += found
            start = end
        return cards

    def fault(self, word: str) -> str:
        if any(knight in word for knight in _KNIGHTS):
            return "has a knight, which lies between Unicode's jack and queen but is no rank here"
        if "?" in word:
            return "is an unknown card: every card must be named, so find out or choose which it is"
        stray = stray_letter(word, "".join(self.exact))
        return f"is not a card: {stray or f'write cards such as {self.examples}'}"
