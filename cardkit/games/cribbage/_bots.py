"""The bots ``careful`` and ``expert``, which play Cribbage by averages, whatever the score."""

import functools
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations

from cardkit import Deck, Group, PlayingCard, Suit, Turn
from cardkit.games.cribbage._counting import LIMIT, for_ranks, for_suits, in_the_play, pips, points
from cardkit.games.cribbage._view import CribbageView, Move, Play

_Values = tuple[int, ...]
_VALUES = Counter(card.value for card in Deck.standard())
_GUESSES = 60  # of the other seat's hand, for each card that ``expert`` plays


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
            copies * points(in_the_play(*values, value))
            for value, copies in unseen.items()
            if lacks < min(value, 10) <= room
        )
        risk = replies * view.other_holds / unseen.total()
        return points(in_the_play(*values)) - risk, move.card.value  # low cards are better kept

    return max([move for move in turn.moves if isinstance(move, Play)], key=worth)


def expert(turn: Turn[Move, CribbageView], /) -> Move:
    """Allow for the whole crib, and play the card that pegs best against many guessed hands."""
    view, plays = turn.view, [move for move in turn.moves if isinstance(move, Play)]
    if not view.starter:
        return Group("crib", _to_lay_away(view, whole_crib=True))
    unseen = _unseen_values(chain(view.hand, view.laid_away, *view.played, [view.starter]))
    could_be = [value for value in unseen.elements() if min(value, 10) > view.lacks[1 - turn.seat]]
    guesses = []
    for _ in range(_GUESSES if plays[1:] else 0):
        (deck := Deck(could_be)).shuffle(turn.rng)
        guesses.append(tuple(sorted(deck.deal_cards(view.other_holds))))
    so_far, ours = (tuple(card.value for card in cards) for cards in (view.in_play, view.hand))
    return max(plays, key=lambda m: sum(_lead(so_far, m.card.value, ours, g) for g in guesses))


@functools.lru_cache(maxsize=2**16)
def _lead(so_far: _Values, value: int, ours: _Values, theirs: _Values) -> int:
    """Return our lead in the rest of the play after that value, if each then pegs all it can."""
    at, count = ours.index(value), (*so_far, value)
    ours, now = ours[:at] + ours[at + 1 :], points(in_the_play(*count))
    room = LIMIT - sum([min(each, 10) for each in count])
    for values, limit, last_card in (count, room, 0), ((), LIMIT, room > 0):
        for sign, hand, other in (-1, theirs, ours), (1, ours, theirs):
            if fits := [each for each in hand if min(each, 10) <= limit]:
                best = max(fits, key=lambda each: (points(in_the_play(*values, each)), each))
                return now + last_card + sign * _lead(values, best, hand, other)
    return now + (room > 0)


def _to_lay_away(view: CribbageView, *, whole_crib: bool = False) -> Sequence[PlayingCard]:
    """Choose the cards whose loss leaves the best mean, with what they make in the crib."""
    values = _unseen_values(view.hand)
    suits = {suit: 13 - [card.suit for card in view.hand].count(suit) for suit in Suit}

    def over_all_starters(cards: Sequence[PlayingCard]) -> int:
        # A starter's rank and its suit score separately, so 13 + 4 cases cover all 46 cards.
        held = [card.value for card in cards]
        ranks = [n * points(for_ranks(*sorted([*held, value]))) for value, n in values.items()]
        rest = [n * points(for_suits(cards, suit, is_crib=False)) for suit, n in suits.items()]
        return sum(ranks) + sum(rest)

    def worth(away: Sequence[PlayingCard]) -> float:
        kept = over_all_starters([card for card in view.hand if card not in away])
        crib = 46 * _mean_crib(*[c.value for c in away]) if whole_crib else over_all_starters(away)
        return kept + crib * (1 if view.dealer == view.seat else -1)

    return max(combinations(view.hand, 2), key=worth)


@functools.cache
def _mean_crib(*laid: int) -> float:
    """Return what a crib with these two values makes, with any three others, apart from suits."""
    cribs = Counter(combinations((_VALUES - Counter(laid)).elements(), 3))
    return sum(n * points(for_ranks(*sorted(laid + c))) for c, n in cribs.items()) / cribs.total()


def _unseen_values(seen: Iterable[PlayingCard]) -> Counter[int]:
    """Count the cards of each rank that are not among those seen."""
    return _VALUES - Counter(card.value for card in seen)
