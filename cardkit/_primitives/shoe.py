"""A large deck that is shuffled only as far as it is dealt."""

from typing import Any

from cardkit._primitives.cards import C
from cardkit._primitives.deck import Deck
from cardkit._primitives.rng import Rng, shuffled

LARGE = 150  # cards; a game with more than this seldom deals many of them
_FEW = 8  # more cards than this are dealt sooner after a whole shuffle


class ShuffledAsDealt(Deck[C]):
    """A deck with the order that `Deck.shuffle` would give it. No one else may use its ``rng``.

    A shuffle settles the top card first, so dealing a card takes only one step of it. Any other
    use reads ``_cards``, which is unset until then, and so finishes the shuffle.
    """

    __slots__ = ("_rng", "_unshuffled")

    def __init__(self, deck: Deck[C], rng: Rng) -> None:
        self._unshuffled, self._rng = deck._cards, rng

    def __getattr__(self, name: str) -> list[C]:
        if name != "_cards":
            raise AttributeError(f"'Deck' object has no attribute {name!r}")
        self._cards, self._unshuffled = shuffled(self._unshuffled, self._rng), []
        return self._cards

    def deal_card(self, bottom: bool = False) -> C:
        if bottom or len(cards := self._unshuffled) < 2:
            return super().deal_card(bottom)
        other = ~self._rng.randrange(len(cards))
        cards[-1], cards[other] = cards[other], cards[-1]
        return cards.pop()

    def deal_cards(self, count: int) -> list[C]:
        if type(count) is int and 0 <= count <= _FEW < len(self._unshuffled):
            return [self.deal_card() for _ in range(count)]
        return super().deal_cards(count)

    def __len__(self) -> int:
        return len(self._unshuffled or self._cards)

    def __copy__(self) -> Any:
        return Deck(self)

    def __reduce__(self) -> Any:
        return Deck, (list(self),)
