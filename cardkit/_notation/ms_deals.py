"""Microsoft FreeCell's numbered deals."""

from cardkit._primitives.cards import STANDARD_CARDS, PlayingCard
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import whole_number

MAX_MS_DEAL = 2**33 - 1

_CARDS = sorted(STANDARD_CARDS, key=lambda card: card.value)  # by rank, and then by suit


def ms_deal(number: int) -> Deck[PlayingCard]:
    """Return the 52 cards in the order of one of Microsoft FreeCell's numbered deals.

    The numbers run from 1 to 8,589,934,591. Those from ``2**31`` on are FreeCell Pro's extension.
    PySolFC's deals are the same up to 32000.

    >>> print(*ms_deal(1).peek(4))
    JD 2D 9H JC
    """
    state = number = whole_number("a Microsoft deal", number, 1, MAX_MS_DEAL)
    cards = _CARDS.copy()
    dealt = []
    while cards:
        state = (214013 * state + 2531011) % 2**32
        draw = state >> 16
        if number < 2**31:
            draw &= 0x7FFF
        else:  # FreeCell Pro's two further ranges
            draw = draw | 0x8000 if number < 2**32 else draw + 1
        index = draw % len(cards)
        cards[index], cards[-1] = cards[-1], cards[index]
        dealt.append(cards.pop())
    return Deck(dealt)
