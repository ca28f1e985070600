"""Plays a hand of tricks to its end, on bitmasks."""

from typing import Any, NamedTuple

from cardkit.tricks._expert import habits
from cardkit.tricks._expert.bits import count, highest, inner, jit, length
from cardkit.tricks._expert.deals import MOST_CARDS, WARM_UP, Guess, redeal
from cardkit.tricks._expert.habits import COVER, DODGE, LOSE, RESIST, SHOOT, WIN, Pack, suit_of

MOST_SEATS, NOBODY = 8, -1
# All that is public about a hand in play is in one array, called `now`, at these indexes.
SEAT, LEFT = 0, 1  # who is to play, and how many tricks are left
TRICK, LED, BEST, WINNER, PLAYERS = range(2, 7)  # this trick; PLAYERS masks those who have played
GONE, RESULT, TAKERS = range(7, 10)  # the earlier tricks; TAKERS masks the seats with penalties
TAKEN, LACKS, SIZE = range(10, 11 + 2 * MOST_SEATS, MOST_SEATS)  # each seat's tricks, and voids

_NOTICED = 3  # how many penalty cards a seat can take before the others resist its moon
_ODD_PLAY = 0.4  # how likely a seat is to hold a card that its habits would have played instead


class Contract(NamedTuple):
    """The rules of one hand, and what each seat wants from it."""

    pack: Pack
    has_moon: bool  # whether it pays to take every penalty
    playing: int  # how many seats play
    rules: Any  # three numbers for each: when it applies, what it allows, and what ends it
    nexts: Any  # for each seat, the next that plays
    partners: Any  # for each seat, a mask of its partners
    wants: Any  # for each seat, bit n says whether it wants another trick once it has n
    shy: int  # a mask of the seats that have a partner, and want no trick at all
    per_trick: int  # what a trick adds to its taker's digit of the RESULT
    per_card: Any  # what each card adds to it
    digits: Any  # for each seat, the unit of its digit
    live: int = 0  # the cards that a seat might hold
    opener: int = 0  # the card whose holder leads to the first trick, or 0


@inner
def legal_cards(terms: Contract, now: Any, hand: int) -> int:
    """Return the cards of a hand that may be played."""
    legal, rules = hand & now[LED] or hand, terms.rules
    for at in range(0, len(rules), 3):
        when = (now[LED] != 0) + 2 * (now[GONE] != 0)
        if rules[at] >> when & 1 and not rules[at + 2] & now[GONE]:
            legal = legal & rules[at + 1] or legal
    return legal


@inner
def play(terms: Contract, now: Any, card: int) -> None:
    """Play a card for the seat to play, and gather the trick if that completes it."""
    seat, pack, trick = now[SEAT], terms.pack, now[TRICK] | card
    if trick == card:
        now[LED], now[BEST], now[WINNER] = suit_of(pack, card), card, seat
    elif card > now[BEST] and card & (now[LED] | pack.trumps):
        now[BEST], now[WINNER] = card, seat
    if not card & now[LED]:
        now[LACKS + seat] |= now[LED]
    if count(trick) < terms.playing:
        now[SEAT], now[TRICK], now[PLAYERS] = terms.nexts[seat], trick, now[PLAYERS] | 1 << seat
        return
    seat, gain, scoring = now[WINNER], terms.per_trick, trick & (pack.bad | pack.good)
    while scoring:
        gain += terms.per_card[length(scoring) - 1]
        scoring ^= highest(scoring)
    now[SEAT], now[TRICK], now[LED], now[PLAYERS] = seat, 0, 0, 0
    now[LEFT] -= 1
    now[GONE] |= trick
    now[RESULT] += gain * terms.digits[seat]
    now[TAKERS] |= (trick & pack.bad != 0) << seat
    now[TAKEN + seat] += 1


@inner
def habit(terms: Contract, now: Any, hand: int, legal: int, shooter: int, me: int) -> int:
    """Return the card that the seat to play would choose, while ``shooter`` tries for the moon."""
    seat, pack, led, trick, winner = now[SEAT], terms.pack, now[LED], now[TRICK], now[WINNER]
    partners, out = terms.partners[seat], terms.live & ~(now[GONE] | trick | hand)
    is_ours, aim, wants = partners >> winner & 1 == 1, WIN, terms.wants[seat] >> now[TAKEN + seat]
    if seat == shooter:
        aim = SHOOT
    elif shooter != NOBODY and count(now[GONE] & pack.bad) >= (1 if seat == me else _NOTICED):
        aim, is_ours = RESIST if led else DODGE, winner != shooter
    elif not wants & 1:
        aim = DODGE if pack.bad else LOSE
    elif led and terms.shy >> winner & 1 and not now[TAKEN + winner]:
        aim = COVER if is_ours else LOSE
    elif terms.shy & partners & ~now[PLAYERS] and not now[TAKEN + length(partners) - 1]:
        aim = COVER
    elif 1 < length(~wants & wants + 1) <= now[LEFT]:  # it wants just so many: shed spare winners
        spare = habits.strength(pack, hand, out) - length(~wants & wants + 1) + 1
        winners = legal & -now[BEST] & (led | pack.trumps) if led else 0
        aim = LOSE if spare > (2.0 if not led else 2.75 if winners else 0.5) else WIN
        if aim == WIN and winners and spare > -0.5:
            return highest(winners)
    if led:
        later = terms.playing - count(trick) - 1
        return habits.follow(pack, aim, legal, out, trick, led, now[BEST], later, is_ours)
    lacking = 0
    for other in range(len(terms.nexts)):
        lacking |= 0 if (partners | 1 << seat) >> other & 1 else now[LACKS + other]
    return habits.lead(pack, aim, legal, hand, out, lacking)


@inner
def play_out(terms: Contract, now: Any, hands: Any, card: int, shooter: int, me: int) -> int:
    """Play a card, unless it is 0, and then play on by habit. Return how many were played.

    It stops once no card can change the result, or if a rival of ``me`` fails to shoot the moon.
    """
    played, scoring = 0, terms.pack.bad | terms.pack.good
    for seat in range(0 if now[GONE] | now[TRICK] else len(terms.nexts)):
        if hands[seat] & terms.opener:
            now[SEAT] = seat
    while now[LEFT] and (terms.per_trick or scoring & ~now[GONE]):
        hand = hands[now[SEAT]]
        card = card or legal_cards(terms, now, hand)
        if card & card - 1:
            card = habit(terms, now, hand, card, shooter, me)
        hands[now[SEAT]] = hand ^ card
        play(terms, now, card)
        card, played = 0, played + 1
        if shooter != NOBODY and now[TAKERS] & ~(1 << shooter):
            if shooter != me:
                break
            shooter = NOBODY
    return played


@jit
def read_plays(terms: Contract, now: Any, cards: Any, hands: Any, allowed: Any, odds: Any) -> None:
    """Play the cards, and note what each says about the hidden cards that its seat is ``allowed``.

    The seat cannot hold one that it would have had to play, and is less likely to hold one that
    it would have preferred. ``hands`` has the cards that each seat is known to have had.
    """
    for card in cards:
        seat, hidden = now[SEAT], allowed[now[SEAT]]
        while hidden:
            other = highest(hidden)
            hidden, hand = hidden ^ other, hands[seat] | other
            legal = legal_cards(terms, now, hand)
            is_rival = legal & other and (now[LED] or suit_of(terms.pack, card) & other)
            if not legal & card:
                allowed[seat] ^= other
            elif is_rival and habit(terms, now, hand, legal, NOBODY, NOBODY) == other:
                odds[seat * MOST_CARDS + length(other) - 1] *= _ODD_PLAY
        hands[seat] ^= card
        play(terms, now, card)


@jit
def try_plans(
    terms: Contract, start: Any, guess: Guess, steps: int, me: int, plans: Any, results: Any
) -> int:
    """Fill ``results`` with each plan's on one deal, then on the next. Return the cards played.

    A plan is three numbers: the card to play, or 0; two sets of cards that are to change hands
    first, as one mask; and whether to try for the moon. Each deal is ``steps`` on from the last.
    """
    now, hands, played, takers = start.copy(), guess.hands.copy(), 0, start[TAKERS]
    # A rival who has all the penalties so far is taken to shoot the moon on any deal where it can.
    is_threat = terms.has_moon and count(takers) == 1 and takers != 1 << me
    suspect = length(takers) - 1 if is_threat else NOBODY
    for at in range(len(results)):
        plan = 3 * at % len(plans)
        redeal(guess, 0 if plan else steps if at else steps * WARM_UP)
        swap, shooter = plans[plan + 1], me if plans[plan + 2] else suspect
        while True:
            for index in range(SIZE):
                now[index] = start[index]
            for pile in range(len(hands)):
                hands[pile] = guess.hands[pile] ^ (swap if guess.hands[pile] & swap else 0)
            played += play_out(terms, now, hands, plans[plan], shooter, me)
            if shooter in (NOBODY, me) or now[TAKERS] == takers:
                break
            shooter = NOBODY
        results[at] = now[RESULT]
    return played
