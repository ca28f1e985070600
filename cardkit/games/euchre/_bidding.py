"""Euchre's bidding by rules of thumb, on the bitmasks of ``_playouts``, for the bot ``expert``.

A suit is its place in ``SUITS``. A hand's *strength* is about how many tricks it would take, in
hundredths. The weights below were fitted by playing out many deals.
"""

from collections.abc import Sequence
from typing import Self

import attrs

from cardkit import Suit
from cardkit.games._sampling import highest
from cardkit.games.euchre._cards import CARDS, Call, Move
from cardkit.games.euchre._playouts import (
    ACES,
    BITS,
    KINGS,
    PLAIN,
    SUITS,
    TRUMPS,
    Position,
    discard,
    opening,
)
from cardkit.games.euchre._view import EuchreView

TO_CALL = 205, 197, 205, 193, 180, 180, 180, 0  # the strength needed, by the passes so far
TO_GO_ALONE = 285
_ACE, _KING, _TRUMPS = 42, 7, (62, 65, 68, 70, 75, 80, 112)  # the trumps run from the nine up
_TURNED = -62, 33, -62  # the percentage of the turned card that counts, from the dealer's left
_TRUMP_STRENGTHS = [
    sum(worth for place, worth in enumerate(_TRUMPS) if held >> place & 1) for held in range(128)
]
_BARRED = -999  # the strength of a suit that cannot be called
_RIGHT_BOWER = highest(TRUMPS)
_CALLS = [(Call(suit), Call(suit, alone=True)) for suit in SUITS]


def _moves_of_bits(old: Suit | None, new: Suit | None) -> list[list[int]]:
    """Return, for each byte of a mask under one suit of trumps, what it becomes under another."""
    moved, tables = {BITS[old][card]: BITS[new][card] for card in CARDS}, [[0], [0], [0], [0]]
    for place in range(32):
        table = tables[place // 8]
        table += [cards | moved.get(1 << place, 0) for cards in table]
    return tables


_NAMING = [_moves_of_bits(None, trumps) for trumps in SUITS]
_FORGETTING = [_moves_of_bits(trumps, None) for trumps in SUITS]


def with_trumps(cards: int, trumps: int) -> int:
    """Turn a mask from the bidding into the mask of the same cards once that suit is trumps."""
    low, middle, high, _ = _NAMING[trumps]
    return low[cards & 255] | middle[cards >> 8 & 255] | high[cards >> 16]


def without_trumps(cards: int, trumps: int) -> int:
    """Undo `with_trumps`."""
    low, middle, high, top = _FORGETTING[trumps]
    return low[cards & 255] | middle[cards >> 8 & 255] | high[cards >> 16 & 255] | top[cards >> 24]


def _strength(hand: int) -> int:
    plain = _ACE * (hand & ACES).bit_count() + _KING * (hand & KINGS).bit_count()
    return _TRUMP_STRENGTHS[hand >> 24] + plain


@attrs.frozen
class Bidding:
    """What every seat knows when it bids. The number of passes so far tells whose turn it is."""

    dealer: int
    suit: int  # the turned card's
    turned: int  # its bit, as a trump
    needs: Sequence[int]  # how many more points are of use to each side

    @classmethod
    def seen_from(cls, view: EuchreView) -> Self:
        """Read a view. A game of one hand is played for its points, so there all four count."""
        target, suit = view.target, view.turned.suit
        needs = [target - points if target > 1 else 4 for points in view.points]
        return cls(view.dealer, SUITS.index(suit), BITS[suit][view.turned], needs)

    def strengths(self, hand: int, passes: int) -> list[int]:
        """Return a hand's strength with each suit as trumps."""
        if passes >= 4:
            strengths = [_strength(with_trumps(hand, suit)) for suit in range(4)]
            strengths[self.suit] = _BARRED
            return strengths
        strengths, hand, turned = [_BARRED] * 4, with_trumps(hand, self.suit), self.turned
        if passes < 3:
            strengths[self.suit] = _strength(hand) + _strength(turned) * _TURNED[passes] // 100
        else:  # the dealer takes the turned card, if it has not done so already
            strengths[self.suit] = _strength(
                hand if hand & turned else hand ^ discard(hand) | turned
            )
        return strengths

    def can_gain_alone(self, passes: int) -> bool:
        """Whether the seat to bid has a use for four points, and could take all five tricks."""
        gives_away_a_trick = passes in (0, 2) and self.turned == _RIGHT_BOWER
        return self.needs[(self.dealer + 1 + passes) % 2] > 2 and not gives_away_a_trick

    def usual(self, hand: int, passes: int) -> Move:
        """Return what the rules of thumb bid."""
        strengths = self.strengths(hand, passes)
        if (best := max(strengths)) < TO_CALL[passes]:
            return "pass"
        return _CALLS[strengths.index(best)][best >= TO_GO_ALONE and self.can_gain_alone(passes)]

    def finish(self, move: Move, passes: int, hands: Sequence[int]) -> tuple[Position, list[int]]:
        """Make a bid, and the usual ones after it. Return the position and hands for the lead."""
        while not isinstance(move, Call):
            passes += 1
            move = self.usual(hands[(self.dealer + 1 + passes) % 4], passes)
        trumps = SUITS.index(move.suit)
        hands = [with_trumps(hand, trumps) for hand in hands[:4]]
        if passes < 4:
            hands[self.dealer] ^= discard(hands[self.dealer]) | self.turned
        turned_down = without_trumps(self.turned, self.suit) if passes >= 4 else 0
        unplayed = with_trumps(PLAIN ^ turned_down, trumps)
        return opening((self.dealer + 1 + passes) % 4, move.alone, self.dealer, unplayed), hands

    def worth(self, seat: int, caller: int, points: int) -> int:
        """Return what the callers' points, which are negative for a euchre, are worth to a seat."""
        side = (caller + (points < 0)) % 2
        return min(abs(points), self.needs[side]) * (1 if side == seat % 2 else -1)
