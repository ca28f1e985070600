"""The bot ``careful``, which plays Cribbage by averages, and does not look at the score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations

from cardkit import Group, PlayingCard, Suit, Turn
from cardkit.games.cribbage._counting import LIMIT, for_ranks, for_suits, in_the_play, pips, points
from cardkit.games.cribbage._view import CribbageView, Move, Play


def careful(turn: Turn[Move, CribbageView], /) -> Move:
    """Lay away by the mean over the starters, and play for points now less the likely reply."""
    view = turn.view
    if not view.starter:
        return Group("crib", _to_lay_away(view))
    unseen = _unseen_values(chain(view.hand, view.laid_away, *view.played, [view.starter]))
    so_far, lacks = [card.value for card in view.in_play], view.lacks[1 - turn.seat]

    def worth(move: Play) -> tuple[float, int]:
        values, room = [*so_far, move.card.value], LIMIT - view.count - pips(move.card)
        replies = sum(
            copies * points(in_the_play([*values, value]))
            for value, copies in unseen.items()
            if lacks < min(value, 10) <= room
        )
        risk = replies * view.other_holds / unseen.total()
        return points(in_the_play(values)) - risk, move.card.value  # low cards are better kept

    return max([move for move in turn.moves if isinstance(move, Play)], key=worth)


def _to_lay_away(view: CribbageView) -> Sequence[PlayingCard]:
    """Choose the cards whose loss leaves the best mean, with what they make in the crib."""
    values = _unseen_values(view.hand)
    suits = {suit: 13 - [card.suit for card in view.hand].count(suit) for suit in Suit}

    def over_all_starters(cards: Sequence[PlayingCard]) -> int:
        # A starter's rank and its suit score separately, so 13 + 4 cases cover all 46 cards.
        held = [card.value for card in cards]
        ranks = [n * points(for_ranks(*sorted([*held, value]))) for value, n in values.items()]
        rest = [n * points(for_suits(cards, suit, is_crib=False)) for suit, n in suits.items()]
        return sum(ranks) + sum(rest)

    def worth(away: Sequence[PlayingCard]) -> int:
        kept = over_all_starters([card for card in view.hand if card not in away])
        return kept + over_all_starters(away) * (1 if view.dealer == view.seat else -1)

    return max(combinations(view.hand, 2), key=worth)


def _unseen_values(seen: Iterable[PlayingCard]) -> Counter[int]:
    """Count the cards of each rank that are not among those seen."""
    return Counter(dict.fromkeys(range(1, 14), 4)) - Counter(card.value for card in seen)
