"""A hand of Hearts on bitmasks, played by rules of thumb, for the bot ``expert``.

A card is bit ``13 * suit + rank``. Suits run clubs, diamonds, spades and hearts, and ranks from the
two up. No rule of thumb looks at another seat's cards.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardkit.games._sampling import each, highest, lowest
from cardkit.games.hearts._cards import PLACES, QUEEN_OF_SPADES, SEATS

BITS = {card: 1 << place for card, place in PLACES.items()}
NOBODY, MOON = -1, 26
_SUITS = _CLUBS, _DIAMONDS, _SPADES, HEARTS = [0x1FFF << 13 * suit for suit in range(4)]
DECK, QUEEN = sum(_SUITS), BITS[QUEEN_OF_SPADES]
SCORING = HEARTS | QUEEN
SUIT_OF = {card: suit for suit in _SUITS for card in each(suit)}
_RANK_OF = {card: place % 13 for place, card in enumerate(each(DECK))}
# For each binary digit of a rank, the cards whose rank has it.
_RANK_DIGITS = [sum(c for c, rank in _RANK_OF.items() if rank >> digit & 1) for digit in range(4)]
_LOW_SPADES = _SPADES & QUEEN - 1
_AFTER = [[(leader + step) % 4 for step in (1, 2, 3)] for leader in SEATS]


class Position(NamedTuple):
    """All that is public about a hand in play."""

    leader: int
    trick: Sequence[int] = ()
    unplayed: int = DECK
    points: Sequence[int] = (0, 0, 0, 0)


class Moon(NamedTuple):
    """Who tries to shoot the moon in a playout, until another seat takes a point."""

    shooter: int = NOBODY
    alarms: Sequence[int] = ()  # how many scoring cards each seat lets it take before resisting


def dangers(hand: int) -> list[int]:
    """Return the cards, from the best to pass: high spades, then high cards of short suits."""
    is_guarded = (hand & _LOW_SPADES).bit_count() >= 4

    def danger(card: int) -> float:
        suit, rank = SUIT_OF[card], _RANK_OF[card]
        if suit == _SPADES:
            return -20 if card < QUEEN else 0 if is_guarded else 30 - rank
        return rank - 1.5 * (hand & suit).bit_count() + (suit == HEARTS) * (2 if rank > 6 else -4)

    return sorted(each(hand), key=danger, reverse=True)


def losers(hand: int) -> list[int]:
    """Return the cards, from the best to pass for the moon: low hearts, then other low cards."""

    def use(card: int) -> int:
        suit = SUIT_OF[card]
        return _RANK_OF[card] + 2 * (hand & suit).bit_count() - 4 * (suit == HEARTS)

    return sorted(each(hand & ~QUEEN), key=use) + [QUEEN] * bool(hand & QUEEN)


def _lead(hand: int, out: int) -> int:
    """Lead the card least likely to take points, or a low spade to force out the queen.

    ``out`` is the cards that have not been played, and are not in the hand.
    """
    if (hand | out) & HEARTS == HEARTS:
        hand = hand & ~HEARTS or hand
    choice, least = 0, 99.0
    for suit in _SUITS:
        if held := hand & suit:
            card, others = held & -held, out & suit
            count, lower = others.bit_count(), (others & card - 1).bit_count()
            if lower == count:  # sure to win, which is worse the fewer seats can follow suit
                risk = 7.6 - 0.7 * count
            else:
                risk = 3 * lower / count + 2.4 - 0.3 * count if lower else 0
            if suit != _SPADES or not (hand | out) & QUEEN:
                risk += 0.2 * held.bit_count() + (2 if suit == HEARTS and lower > 1 else 0)
            elif card >= QUEEN:
                risk += 20 if lower or not count else 0
            else:
                risk += 3 if held >= QUEEN else -2.5
            if risk < least:
                choice, least = card, risk
    return choice


def _follow(legal: int, unplayed: int, trick: int, best: int, is_last: bool) -> int:
    """Play high while the trick is unlikely to cost points, and otherwise try to lose it."""
    if legal & QUEEN:
        if best > QUEEN or legal == QUEEN:
            return QUEEN
        legal ^= QUEEN
    # The first time that clubs or diamonds are played, every seat will probably follow suit.
    is_safe = is_last or (best <= _DIAMONDS and not SUIT_OF[best] & ~(unplayed | trick))
    if (ducks := legal & best - 1) and (not is_safe or trick & SCORING):
        return 1 << ducks.bit_length() - 1
    return 1 << legal.bit_length() - 1 if is_safe else legal & -legal


def _discard(legal: int, unplayed: int) -> int:
    """Throw the queen of spades, or else the spades above her, or else a high card."""
    if unplayed & QUEEN:
        if legal & _SPADES >= QUEEN:
            return legal & QUEEN or highest(legal & _SPADES)
        legal = legal & ~_SPADES or legal
    choice, most = 0, -99
    for suit in _SUITS:
        if held := legal & suit:
            card = 1 << held.bit_length() - 1
            danger = _RANK_OF[card] - held.bit_count() + (3 if suit == HEARTS else 0)
            if danger > most:
                choice, most = card, danger
    return choice


def _lead_for_moon(hand: int, out: int) -> int:
    """Lead the card that the fewest others can beat, and hearts last."""
    is_unbroken = (hand | out) & HEARTS == HEARTS
    choice, fewest = 0, 99
    for suit in _SUITS:
        held = hand & suit
        if held and not (suit == HEARTS and is_unbroken and held != hand):
            card = highest(held)
            if (above := (out & suit & -card).bit_count()) < fewest:
                choice, fewest = card, above
    return choice


def _play_for_moon(legal: int, unplayed: int, trick: int, best: int, is_last: bool) -> int:
    """Win any trick that may hold points, and otherwise get rid of a low card."""
    suit = SUIT_OF[best]
    if not legal & suit:
        return _lowest_rank(legal & ~SCORING or legal)
    winners = legal & -best
    is_harmless = is_last or (suit < _SPADES and not suit & ~(unplayed | trick))
    if not winners or (is_harmless and not trick & SCORING):
        return lowest(legal & ~QUEEN or legal)
    return (winners & QUEEN or lowest(winners)) if is_last else highest(winners)


def _play_against_moon(legal: int, trick: int, best: int, is_shooters: bool) -> int:
    """Take a point from the seat that has them all, or give one to another, and keep high cards."""
    if legal & SUIT_OF[best]:
        winners = legal & -best
        return highest(winners) if winners and trick & SCORING and is_shooters else lowest(legal)
    if not is_shooters and legal & SCORING:
        return highest(legal & SCORING)
    return _lowest_rank(legal)


def _lowest_rank(cards: int) -> int:
    return min(
        [held & -held for suit in _SUITS if (held := cards & suit)], key=_RANK_OF.__getitem__
    )


def height(hand: int) -> int:
    """Return the sum of a hand's ranks, counting a two as 0."""
    return sum([(hand & cards).bit_count() << digit for digit, cards in enumerate(_RANK_DIGITS)])


def usual_card(position: Position, hand: int, legal: int, *, for_moon: bool = False) -> int:
    """Return the one of the legal cards that the rules of thumb would play."""
    _, trick, unplayed, _ = position
    if not trick:
        return (_lead_for_moon if for_moon else _lead)(hand, unplayed & ~hand)
    cards, led = sum(trick), SUIT_OF[trick[0]]
    if not for_moon and not legal & led:
        return _discard(legal, unplayed)
    choose = _play_for_moon if for_moon else _follow
    return choose(legal, unplayed, cards, highest(cards & led), len(trick) == 3)


def play_out(position: Position, hands: Sequence[int], first: int, moon: Moon) -> list[int]:
    """Finish the hand, starting with the card ``first``, and return each seat's points."""
    shooter, alarms = moon
    leader, on_table, unplayed, taken = position
    hands, points, given = list(hands), list(taken), [first, *reversed(on_table)]
    unplayed |= sum(on_table)
    while unplayed & SCORING:
        hand, winner, seats = hands[leader], leader, _AFTER[leader]
        if given:
            best = given.pop()
        else:
            best = (_lead_for_moon if leader == shooter else _lead)(hand, unplayed & ~hand)
        shot = 0 if shooter == NOBODY else (SCORING & ~unplayed).bit_count()
        barred = SCORING if unplayed == DECK else 0
        hands[leader], trick, led, last = hand & ~best, best, SUIT_OF[best], seats[2]
        unplayed ^= best
        for seat in seats:
            hand = hands[seat]
            legal = hand & led or hand & ~barred or hand
            if given:
                card = given.pop()
            elif not legal & legal - 1:
                card = legal
            elif seat == shooter:
                card = _play_for_moon(legal, unplayed, trick, best, seat == last)
            elif shot and shot >= alarms[seat]:
                card = _play_against_moon(legal, trick, best, winner == shooter)
            elif legal & led:
                card = _follow(legal, unplayed, trick, best, seat == last)
            else:
                card = _discard(legal, unplayed)
            hands[seat] = hand & ~card
            unplayed ^= card
            trick |= card
            if card > best and card & led:
                best, winner = card, seat
        leader = winner
        if trick & SCORING:
            points[winner] += (trick & HEARTS).bit_count() + (13 if trick & QUEEN else 0)
            if winner != shooter:
                shooter = NOBODY
    return points
