"""Finds what a person would touch to make a move, from the move's text and the scene."""

import functools
import re
from collections import defaultdict
from typing import NamedTuple

from cardkit._drawing.scene import Scene
from cardkit._drawing.scene_parts import Spot, with_names

_LETTER, _TOKEN = re.compile(r"\w"), re.compile(r"\w+|\S")
_UNDER = re.compile(r"\b(to|on|onto)\b")  # what follows is the card that is put under


class _Named(NamedTuple):
    """A card or a pile that a move's text names."""

    word: str
    ids: list[str]
    is_carried: bool  # whether it is a card, and not one that something is put on


class _Reader(dict[str, list[tuple[str, str, bool]]]):
    """For each move: the words in it, each with the pile that it is from and if it is put under."""

    def __init__(self, words: frozenset[str]) -> None:
        self._words = defaultdict[str, list[str]](list)  # by first letter, and longest first
        for word in sorted(words, key=len, reverse=True):
            self._words[word[0]].append(word)

    def __missing__(self, move: str) -> list[tuple[str, str, bool]]:
        found, end, under = [], 0, _UNDER.search(move)
        for token in _TOKEN.finditer(move):
            if (start := token.start()) >= end and (word := self._word_at(move, start)):
                end, pile = start + len(word), ""
                if move.startswith(" from ", end):
                    pile = self._word_at(move, end := end + len(" from "))
                    end += len(pile)
                found.append((word, pile, under is not None and under.end() <= start))
        return self.setdefault(move, found)

    def _word_at(self, text: str, start: int) -> str:
        """Return the longest card or name that begins there, as whole words, or ``""``."""
        for word in self._words.get(text[start : start + 1], ()):
            if text.startswith(word, start) and not _LETTER.match(text, start + len(word)):
                return word
        return ""


_reader = functools.lru_cache(maxsize=16)(_Reader)  # most moves leave the same cards in view


class Clicks:
    """The cards and the named piles of one scene, by the words that moves call them."""

    def __init__(self, scene: Scene) -> None:
        self._seat, self._takes, self._offered = scene._seat, scene._takes, scene._offered
        self._labels, self._names = scene._labels, scene._names
        # For each card's text, its ids by the id of each pile that has it.
        self._cards = defaultdict[str, dict[str, list[str]]](dict)
        self._piles, self._spots = defaultdict[str, list[str]](list), dict[str, Spot]()
        for spot in scene._piles:
            self._piles[spot.name].append(at := spot.id)
            self._spots[at], is_fan = spot, spot.kind == "fan"
            for text, card_id in zip(map(str, spot.cards), spot.card_ids(), strict=True):
                # Any of a fan's equal cards will do. In a column, the top one is meant.
                places = self._cards[text]
                places[at] = [*places.get(at, ()), card_id] if is_fan else [card_id]
        self._reader = _reader(frozenset({*self._cards, *self._piles} - {""}))

    def of(self, move: str) -> tuple[list[str], list[str]]:
        """Return the ids from which a move can start, and those of its targets.

        A move starts from the first card that it names, or else from the first pile. Whatever else
        it names is a target.
        """
        if not (named := self._named_in(move)):
            return [], []
        first = next((each for each in named if each.is_carried), named[0])
        if not (sources := first.ids if first.word in self._cards else first.ids[:1]):
            return [], []
        targets = []
        for each in named:
            if each is not first:
                fitting = [i for i in each.ids if first.word in self._takes.get(i, [first.word])]
                targets += fitting or each.ids
        return sources, [target for target in targets if target not in sources]

    def label(self, move: str) -> str:
        """Return the words for a move's button, with the players' names."""
        words = self._labels.get(move, move)
        return with_names(words[:1].upper() + words[1:], self._names)

    def verb(self, move: str) -> str:
        """Return the kind of move that this is, in a word."""
        return self._labels.get(move, move).partition(" ")[0].lower()

    def seat(self, move: str) -> int | None:
        """Return the seat that a move names, if it names one."""
        return int(found[1]) if (found := re.search(r"\bSeat (\d+)\b", move)) else None

    def _named_in(self, move: str) -> list[_Named]:
        return [
            _Named(word, self.ids(word, pile), word in self._cards and not is_under)
            for word, pile, is_under in self._reader[move]
        ]

    def ids(self, word: str, pile: str = "") -> list[str]:
        """Return the piles of that name, or else that card, if it is clear where the card is."""
        if not (places := self._cards.get(word)):
            return self._piles[word]
        # An equal card may show elsewhere, as on top of the discards while one is in the hand.
        if len(named := [at for at in self._piles[pile] if pile and at in places]) == 1:
            return places[named[0]]
        spots = [self._spots[at] for at in places]
        held = [spot for spot in spots if (spot.role, spot.seat) == ("hand", self._seat)]
        offered = [spot for spot in spots if spot.id in self._offered]
        fans = [spot for spot in spots if spot.kind == "fan"]
        for meant in offered, held, spots, fans:
            if len(meant) == 1 or (meant and meant is held):
                return [card_id for spot in meant for card_id in places[spot.id]]
        return []
