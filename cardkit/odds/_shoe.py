"""The shuffled cards that a question draws from."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeAlias

from cardkit._primitives.cards import C, refuse_card_text
from cardkit._primitives.error_text import counted, quoted, whole_number
from cardkit._primitives.errors import ArgumentError, CardNotFoundError, NotEnoughCardsError

Drawn: TypeAlias = tuple[tuple[C, int], ...]  # each card that was drawn, and how many of it


class Shoe(Generic[C]):
    """The shuffled cards that `chances` gives to a question. ``len`` is how many are left.

    cardkit builds it; you only draw from it.
    """

    __slots__ = ("_deal", "_drawn", "_full", "_left", "_size")

    def __init__(
        self, counts: dict[C, int], size: int, deal: Callable[[dict[C, int], int, int], Drawn[C]]
    ) -> None:
        self._full = self._left = counts  # shared with other shoes, so never changed in place
        self._drawn: Drawn[C] = ()  # the last draw, which is not yet taken out of `_left`
        self._size, self._deal = size, deal

    def draw(self, count: int = 1) -> Counter[C]:
        """Take cards at random, and return how many there are of each.

        The order within one draw is not kept. Where order matters, draw one card at a time:
        ``[card] = shoe.draw()``.
        """
        if type(count) is not int or not 0 <= count <= self._size:
            count = whole_number("the number of cards", count)
            if count > self._size:
                raise NotEnoughCardsError(
                    f"cannot draw {counted(count, 'card')}: the shoe has {self._size:,} left"
                )
        self._drawn = self._deal(self._counts() if self._drawn else self._left, self._size, count)
        self._size -= count
        hand: Counter[C] = Counter.__new__(Counter)  # several times as quick as Counter()
        dict.update(hand, self._drawn)
        return hand

    def put_back(self, cards: Mapping[C, int] | Iterable[C]) -> None:
        """Return cards that were drawn, and shuffle the shoe. Give a list of them, or counts."""
        if isinstance(cards, str):
            raise ArgumentError(f"put_back takes a list of cards, such as [{quoted(cards)}]")
        left, returned = self._counts().copy(), counts_of(cards)
        for card, count in returned.items():
            if count > (out := self._full.get(card, 0) - left.get(card, 0)):
                raise CardNotFoundError(
                    f"cannot put back {count:,} of {quoted(card)}: {out or 'none'} had been drawn"
                )
            left[card] += count
        self._left, self._size = left, self._size + sum(returned.values())

    def _counts(self) -> dict[C, int]:
        self._left = left = self._left.copy()
        for card, count in self._drawn:
            left[card] -= count
        self._drawn = ()
        return left

    def __len__(self) -> int:
        return self._size


def counts_of(cards: Mapping[C, int] | Iterable[C]) -> dict[C, int]:
    """Return how many there are of each card, from a list of them or from counts."""
    refuse_card_text(cards)
    if not isinstance(cards, Iterable):
        raise ArgumentError(f"give a list of cards or counts of them, not {quoted(cards)}")
    if not isinstance(cards, Mapping):
        return dict(Counter(map(hashable, cards)))
    counts = {card: whole_number(f"the count of {quoted(card)}", n) for card, n in cards.items()}
    return {card: count for card, count in counts.items() if count}


def hashable(value: C, what: str = "a card") -> C:
    """Return the value, or refuse it if it cannot be counted."""
    try:
        hash(value)
    except TypeError:
        raise ArgumentError(
            f"{what} must be hashable, such as a number, a text or a tuple, unlike {quoted(value)}"
        ) from None
    return value
