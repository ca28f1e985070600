"""Rules of thumb for playing a card to win a trick or to lose it, in games where players bid."""

from collections import Counter
from collections.abc import Sequence

from cardkit import PlayingCard, ace_high
from cardkit.tricks import TRUMPS, TrickView


def to_win(view: TrickView[PlayingCard], cards: Sequence[PlayingCard]) -> PlayingCard:
    """Play the cheapest card that should take the trick, or else the least useful one."""
    cards, trick = weakest_first(view, cards), view.trick
    if not trick.cards:
        lengths = Counter(card.suit for card in view.hand)
        low = min(cards, key=lambda card: (card.suit is view[TRUMPS], lengths[card.suit]))
        return next((card for card in cards if is_top(view, card)), low)
    winners = [card for card in cards if trick.adding(card).winner() == view.seat]
    if winners and len(trick.cards) < trick.seats - 1 and winners[0].suit is trick.led:
        return next((card for card in winners if is_top(view, card)), winners[0])
    return (winners or cards)[0]


def to_lose(view: TrickView[PlayingCard], cards: Sequence[PlayingCard]) -> PlayingCard:
    """Lead the weakest card. Otherwise shed the strongest one that cannot take the trick."""
    cards, trick = weakest_first(view, cards), view.trick
    if losers := [card for card in cards if trick.adding(card).winner() != view.seat]:
        return losers[-1]
    return cards[-1] if len(trick.cards) == trick.seats - 1 else cards[0]


def is_top(view: TrickView[PlayingCard], card: PlayingCard) -> bool:
    """Say whether every higher card of its suit has been played, or is in this seat's hand."""
    seen = [ace_high(other) for other in (*view.hand, *view.played) if other.suit is card.suit]
    return sum(rank > ace_high(card) for rank in seen) == 14 - ace_high(card)


def weakest_first(view: TrickView[PlayingCard], cards: Sequence[PlayingCard]) -> list[PlayingCard]:
    """Sort cards from the lowest plain one to the highest trump."""
    return sorted(cards, key=lambda card: (card.suit is view[TRUMPS], ace_high(card)))
