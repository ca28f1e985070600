"""The different cards in a deck, and how many there are of each."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from cardkit._primitives.cards import STANDARD_CARDS, Card, in_order, refuse_card_text
from cardkit._primitives.error_text import listed, quoted, whole_number
from cardkit._primitives.errors import ArgumentError, CardNotFoundError
from cardkit._state.fields import fields_of
from cardkit.odds._answers import hashable
from cardkit.odds._counting import Column

_MOST_KINDS = 10_000
_PLACES = {card: at for at, card in enumerate(in_order(STANDARD_CARDS, None, ace_high=False))}


class Kinds:
    """Numbers a deck's kinds. Cards that are equal are one kind only if no field differs."""

    def __init__(self, deck: object, by: Callable[[Any], Hashable] | None) -> None:
        self.cards: list[Any] = []
        self.counts: list[int] = []
        self._equal: dict[Any, list[int]] = {}  # a card that has the count 0 has an empty list
        self._columns: dict[Any, Column] = {}
        self._numbers: dict[Hashable, int] = {}  # by every field
        for card, count in runs_of(deck):
            card = hashable(by(card), "what by gives") if by else hashable(card, "a card")
            equal = self._equal.setdefault(card, [])
            if (key := fields_of(card)) in self._numbers:
                self.counts[self._numbers[key]] += count
            elif count:
                self._numbers[key] = len(self.cards)
                equal.append(len(self.cards))
                self.cards.append(card)
                self.counts.append(count)
                if len(self.cards) > _MOST_KINDS:
                    raise ArgumentError(
                        f"a deck can have at most {_MOST_KINDS:,} kinds of card: say what matters "
                        "about a card with by="
                    )
        self.has_twins = any(
            len({fields_of(self.cards[kind], any_order=True) for kind in equal}) > 1
            for equal in self._equal.values()
            if len(equal) > 1
        )
        """Whether some cards are equal and yet differ, as when they compare by rank alone."""
        is_standard = all(type(card) is Card and card in _PLACES for card in self.cards)
        self.order: Any = _PLACES.__getitem__ if is_standard else None
        """A quick key that sorts the cards, if they are all standard ones."""

    def column(self, card: object) -> Column:
        """Return 1 for each kind that equals the card, and 0 for the others."""
        if hashable(card, "a kind of card") not in self._columns:
            equal = self._equal_to(card)
            self._columns[card] = tuple(int(kind in equal) for kind in range(len(self.cards)))
        return self._columns[card]

    def numbers(self, cards: object, are_new: bool = False) -> list[tuple[int, int]]:
        """Return the kind and count of each run, in a list of cards or in counts of them.

        A card is found by ``==``, unless that is ambiguous or the cards are to join a hand.
        """
        if isinstance(cards, str):
            raise ArgumentError(f"give a list of cards, such as [{quoted(cards)}]")
        return [(self._number(card, are_new), count) for card, count in runs_of(cards) if count]

    def _number(self, card: object, is_new: bool) -> int:
        equal = self._equal_to(hashable(card, "a card"))
        if len(equal) == 1 and not is_new:
            return equal[0]
        if (kind := self._numbers.get(fields_of(card))) is None:
            raise CardNotFoundError(f"the deck has no card that is just like {quoted(card)}")
        return kind

    def _equal_to(self, card: object) -> list[int]:
        if card in self._equal:
            return self._equal[card]
        names = {str(kind).lower()[:100]: kind for kind in self._equal}
        nearest = get_close_matches(str(card).lower()[:100], names, n=1, cutoff=0)
        advice = f": the nearest is {quoted(names[nearest[0]], 80)}" if nearest else ""
        if names and all(type(kind) is tuple and len(kind) == 2 for kind in self._equal):
            advice += ". If those are cards with their counts, give the deck as a dict"
        elif isinstance(card, str) and not any(isinstance(kind, str) for kind in self._equal):
            advice += ". Its cards are not text"
        raise CardNotFoundError(
            f"{quoted(card)} is not a kind of card in this deck{advice}. The kinds are "
            f"{listed(map(repr, self._equal), limit=6) or 'none'}"
        )


def runs_of(cards: object) -> Iterable[tuple[Any, int]]:
    """Return each card with a count, from a list of cards or from counts of them."""
    refuse_card_text(cards)
    if not isinstance(cards, Iterable):
        raise ArgumentError(f"give a list of cards or counts of them, not {quoted(cards)}")
    if not isinstance(cards, Mapping):
        return [(card, 1) for card in cards]
    return [(card, whole_number(f"the count of {quoted(card)}", n)) for card, n in cards.items()]
