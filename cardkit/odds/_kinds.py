"""The different cards in a deck, and how many there are of each."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from cardkit._primitives.cards import refuse_card_text
from cardkit._primitives.error_text import listed, quoted, whole_number
from cardkit._primitives.errors import ArgumentError, CardNotFoundError
from cardkit.odds._answers import hashable
from cardkit.odds._counting import Column

_MOST_KINDS = 10_000


class Kinds:
    """Numbers a deck's kinds. Cards that are equal are one kind only if no field differs."""

    def __init__(self, deck: object, by: Callable[[Any], Hashable] | None) -> None:
        self.cards: list[Any] = []
        self.counts: list[int] = []
        self._equal: dict[Any, list[int]] = {}  # a card that has the count 0 has an empty list
        self._columns: dict[Any, Column] = {}
        for card, count in runs_of(deck):
            card = hashable(by(card), "what by gives") if by else hashable(card, "a card")
            equal = self._equal.setdefault(card, [])
            if same := [kind for kind in equal if is_same(self.cards[kind], card)]:
                self.counts[same[0]] += count
            elif count:
                equal.append(len(self.cards))
                self.cards.append(card)
                self.counts.append(count)
                if len(self.cards) > _MOST_KINDS:
                    raise ArgumentError(
                        f"a deck can have at most {_MOST_KINDS:,} kinds of card: say what matters "
                        "about a card with by="
                    )
        self.has_twins = any(len(equal) > 1 for equal in self._equal.values())
        """Whether some cards are equal and yet differ, as when they compare by rank alone."""

    def column(self, card: object) -> Column:
        """Return 1 for each kind that equals the card, and 0 for the others."""
        if hashable(card, "a kind of card") not in self._columns:
            equal = self._equal_to(card)
            self._columns[card] = tuple(int(kind in equal) for kind in range(len(self.cards)))
        return self._columns[card]

    def numbers(self, cards: object) -> list[tuple[int, int]]:
        """Return the kind and count of each run, in a list of cards or in counts of them."""
        if isinstance(cards, str):
            raise ArgumentError(f"give a list of cards, such as [{quoted(cards)}]")
        return [(self._number(card), count) for card, count in runs_of(cards) if count]

    def _number(self, card: object) -> int:
        equal = self._equal_to(hashable(card, "a card"))
        same = equal if len(equal) == 1 else [k for k in equal if is_same(self.cards[k], card)]
        if not same:
            raise CardNotFoundError(f"the deck has no card that is just like {quoted(card)}")
        return same[0]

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


def is_same(one: Any, other: Any) -> bool:
    """Whether two values agree in every field. If that cannot be told, they do not."""
    if one is other or type(one) is not type(other):
        return one is other
    if type(one) in (str, int, float, bytes):
        return bool(one == other)
    if type(one) is dict:
        return is_same([*one.items()], [*other.items()])
    if type(one) in (tuple, list):
        return len(one) == len(other) and all(map(is_same, one, other))
    try:
        return is_same(one.__reduce_ex__(4), other.__reduce_ex__(4))  # what pickle would save
    except (TypeError, RecursionError):
        return False
