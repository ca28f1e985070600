"""A hand of Euchre on bitmasks, played by rules of thumb, for the bot ``expert``.

A plain card is bit ``4 * rank + suit``, where the nine has rank 0. Once trumps are known, the seven
trumps move to the bits above those. So a higher bit is a better card, whatever the suits.

No rule of thumb looks at another seat's cards. That keeps a playout honest, and lets the expert ask
what a seat would have done with the cards that it is guessed to hold.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardkit import PlayingCard, Suit, ace_high
from cardkit.games._sampling import each, highest, lowest
from cardkit.games.euchre._cards import CARDS, EuchreTrick

SUITS = list(Suit)
NOBODY = -1
_NINE_OF_TRUMPS = 1 << 24
PLAIN, TRUMPS = _NINE_OF_TRUMPS - 1, 0x7F * _NINE_OF_TRUMPS
ACES, KINGS = 0xF << 20, 0xF << 16
_PLAIN_SUITS = [0x111111 << suit for suit in range(4)]


def _bits(trumps: Suit | None) -> dict[PlayingCard, int]:
    trick = EuchreTrick(0, trumps=trumps)
    bits = {card: 1 << 4 * (ace_high(card) - 9) + SUITS.index(card.suit) for card in CARDS}
    in_order = sorted((c for c in CARDS if trick.suit_in_play(c) is trumps), key=trick.rank_in_play)
    return bits | {card: _NINE_OF_TRUMPS << place for place, card in enumerate(in_order)}


BITS = {trumps: _bits(trumps) for trumps in (None, *SUITS)}
SUIT_OF = {card: suit for suit in (*_PLAIN_SUITS, TRUMPS) for card in each(suit)}
_ABOVE = {card: suit & -2 * card for card, suit in SUIT_OF.items()}  # in the card's own suit
_BEATS = {card: above | (TRUMPS if card & PLAIN else 0) for card, above in _ABOVE.items()}


def discard(hand: int) -> int:
    """Give up the only card of a plain suit, unless it is an ace, or else the lowest card."""
    for card in each(hand & PLAIN & ~ACES):
        if hand & SUIT_OF[card] == card:
            return card
    return lowest(hand)


class Position(NamedTuple):
    """All that is public about a hand in play."""

    caller: int
    sits_out: int  # or NOBODY
    leader: int
    trick: Sequence[int]
    unplayed: int  # without a card that was turned down
    made: int = 0  # the callers' tricks
    lost: int = 0  # the other side's


# The seats that play after each leader, for each seat that may sit out.
_AFTER = {
    out: [[s % 4 for s in range(leader + 1, leader + 4) if s % 4 != out] for leader in range(4)]
    for out in (NOBODY, 0, 1, 2, 3)
}


def opening(caller: int, is_alone: bool, dealer: int, unplayed: int) -> Position:
    """Return the position before the first lead."""
    sits_out = caller ^ 2 if is_alone else NOBODY
    return Position(caller, sits_out, _AFTER[sits_out][dealer][0], (), unplayed)


def _lead(hand: int, out: int, seat: int, caller: int, sits_out: int) -> int:
    """Choose a lead. ``out`` is the cards that have not been played, and are not in the hand."""
    trumps, plain = hand & TRUMPS, hand & PLAIN
    if not plain:
        return highest(trumps)
    if trumps and seat & 1 == caller & 1:  # the callers draw trumps
        top, held, against = highest(trumps), trumps.bit_count(), (out & TRUMPS).bit_count()
        if top > out & TRUMPS or (held > 1 and sits_out != NOBODY):
            return top
        if held + against > 5 and (seat != caller or held > 2):
            return top
        if seat == caller and against > 2 and held + bool(plain & ACES) > 2:
            return lowest(trumps)
    rest = plain
    while rest:  # lead a card that is the best of its suit
        card = 1 << rest.bit_length() - 1
        if not _ABOVE[card] & out:
            return card
        rest &= ~SUIT_OF[card]
    return highest(plain)


def _follow(hand: int, out: int, led: int, best: int, is_partners: bool, is_last: bool) -> int:
    """Choose a card to a trick in the suit ``led``, which the card ``best`` is winning."""
    legal = hand & led or hand
    if winners := legal & _BEATS[best]:
        top = 1 << winners.bit_length() - 1
        follows_with_best = top & led and not _ABOVE[top] & out
        if not is_partners:
            return top if follows_with_best and not is_last else winners & -winners
        # Take over from the partner only if that card may be beaten, and this one is safer.
        if not is_last and best & led and _ABOVE[best] & out:
            if follows_with_best:
                return top
            if not top & led:
                return winners & -winners
    return legal & -legal if hand & led else _throw_away(hand, out)


def _throw_away(hand: int, out: int) -> int:
    """Give up a plain card that can be beaten. With trumps, prefer the last card of a suit."""
    choice, rest = 0, hand & PLAIN
    while rest:
        rest ^= (card := rest & -rest)
        if _ABOVE[card] & out:
            if hand < _NINE_OF_TRUMPS or hand & SUIT_OF[card] == card:
                return card
            choice = choice or card
    return choice or hand & -hand


def usual_card(position: Position, hand: int) -> int:
    """Return the card that the rules of thumb play from the hand of the seat to move."""
    caller, sits_out, leader, trick, unplayed, _, _ = position
    if not trick:
        return _lead(hand, unplayed & ~hand, leader, caller, sits_out)
    seats, best = [leader, *_AFTER[sits_out][leader]], trick[0]
    for card in trick:
        best = card if card & _BEATS[best] else best
    is_partners = seats[trick.index(best)] ^ 2 == seats[len(trick)]
    is_last = len(trick) == len(seats) - 1
    return _follow(hand, unplayed & ~hand, SUIT_OF[trick[0]], best, is_partners, is_last)


def play_out(position: Position, hands: Sequence[int], first: int = 0) -> int:
    """Finish the hand, starting with the card ``first`` if one is given.

    Return the callers' points, or -2 if they are euchred.
    """
    caller, sits_out, leader, trick, unplayed, made, lost = position
    hands, after, given = list(hands), _AFTER[sits_out], [first] if first else []
    given += reversed(trick)
    while True:
        hand, winner, seats = hands[leader], leader, after[leader]
        best = given.pop() if given else _lead(hand, unplayed & ~hand, leader, caller, sits_out)
        hands[leader] = hand & ~best
        unplayed &= ~best
        led, last = SUIT_OF[best], seats[-1]
        for seat in seats:
            hand = hands[seat]
            if given:
                card = given.pop()
            else:
                card = _follow(hand, unplayed & ~hand, led, best, winner ^ 2 == seat, seat == last)
            hands[seat] = hand & ~card
            unplayed &= ~card
            if card & _BEATS[best]:
                best, winner = card, seat
        leader = winner
        if (winner ^ caller) & 1:
            lost += 1
        else:
            made += 1
        if lost >= 3:
            return -2
        if made >= 3 and lost:
            return 1
        if made == 5:
            return 2 if sits_out == NOBODY else 4
