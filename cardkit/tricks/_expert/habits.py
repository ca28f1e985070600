"""The rules of thumb by which every seat plays in a playout. None looks at another seat's cards.

``out`` is always the cards that have not been played, and are not in the seat's own hand.
"""

from typing import NamedTuple

from cardkit.tricks._expert.bits import count, highest, inner

# What a seat is trying to do.
WIN, LOSE, DODGE, COVER, SHOOT, RESIST = range(6)
"""Take tricks; take none; take no penalties; keep a partner from taking a trick; take every
penalty (shoot the moon); and keep another seat from doing that."""


class Pack(NamedTuple):
    """The kinds of card. Each suit is a run of bits, from its lowest card to its highest."""

    suits: tuple[int, ...]
    trumps: int  # these are the highest bits
    bad: int  # the cards that cost their taker
    worst: int  # those that cost far more than most, such as the queen of spades
    good: int  # the cards that pay their taker


@inner
def suit_of(pack: Pack, card: int) -> int:
    """Return all the cards of a card's suit."""
    for suit in pack.suits:
        if card & suit:
            return suit
    return 0


@inner
def lead(pack: Pack, aim: int, legal: int, hand: int, out: int, lacking: int) -> int:
    """Choose a lead. ``lacking`` is the suits in which a rival has shown a void."""
    choice, most = 0, -999.0
    for suit in pack.suits:
        held = legal & suit
        if held:
            if aim in (LOSE, DODGE):
                card, merit = _lead_to_lose(pack, held, hand, out & suit, out)
                merit -= 1.0 if suit & lacking else 0.0
            elif aim in (SHOOT, COVER):
                card = highest(held)
                merit = -count(out & suit & -card) - (0.5 if card & pack.bad else 0.0)
            else:
                card, merit = _lead_to_win(pack, held, hand, out & suit, out, lacking)
            if merit > most:
                choice, most = card, merit
    return choice


@inner
def _lead_to_win(
    pack: Pack, held: int, hand: int, others: int, out: int, lacking: int
) -> tuple[int, float]:
    """Draw trumps if they are strong, or cash a winner, or else lead low."""
    top, size = highest(held), count(held)
    if top & pack.trumps:
        is_long = 2 * size >= count(others) > 0
        if top > others:
            return top, 6.0 if is_long else 2.0 if others else -1.0
        return held & -held, 1.5 if is_long and size > 2 else -2.0
    may_be_ruffed = out & pack.trumps and (top & lacking or count(others) < 2)
    if top > others:
        return top, 0.5 if may_be_ruffed else 5.0 + 0.1 * count(others)
    above = count(others & -top)
    if size > 1 and highest(held ^ top) > others & top - 1 and above == 1:
        return top, 1.4  # it drives out the one card above a sequence
    merit = 1.2 if size == 1 and hand & pack.trumps else 0.1 * size + 0.1 * min(above, 3)
    return held & -held, merit - (1.0 if may_be_ruffed else 0.0)


@inner
def _lead_to_lose(pack: Pack, held: int, hand: int, others: int, out: int) -> tuple[int, float]:
    """Lead the card least likely to win, or a low one that may force out the worst card."""
    card, size = held & -held, count(others)
    lower = count(others & card - 1)
    if lower == size:  # sure to win, which is worse the fewer seats can follow suit
        risk = 7.6 - 0.7 * size
    else:
        risk = 3 * lower / size + 2.4 - 0.3 * size if lower else 0.0
    worst = (held | others) & pack.worst
    if not worst:
        risk += 0.2 * count(held) + (2 if card & (pack.bad | pack.trumps) and lower > 1 else 0)
    elif card >= worst & -worst:
        risk += 20 if lower or not size else 0
    else:
        risk += 3 if held >= worst & -worst else -2.5
    return card, -risk - (5 if card & pack.good and lower < size else 0)


@inner
def follow(
    pack: Pack, aim: int, legal: int, out: int, trick: int, led: int, best: int, later: int,
    is_ours: bool,
) -> int:  # fmt: skip
    """Choose a card to a trick that ``best`` is winning, with ``later`` seats yet to play.

    ``is_ours`` says that a partner is winning it or, to a seat that resists, not the shooter.
    """
    winners = legal & -best & (pack.trumps if best & pack.trumps else led | pack.trumps)
    if aim == DODGE and trick & pack.good and winners and not trick & pack.worst:
        return highest(winners)
    if aim in (LOSE, DODGE):
        # The first time that a suit is played, every seat will probably follow suit.
        is_safe = not later or not led & (~(out | legal | trick) | pack.bad | pack.worst)
        if not legal & led:
            return _discard_to_lose(pack, legal & ~winners or legal, out)
        losing = legal & ~winners & pack.worst
        if losing:
            return highest(losing)
        legal = legal & ~(pack.worst | pack.good) or legal
        if aim == DODGE and is_safe and not trick & pack.bad:
            return highest(legal)
        ducks = legal & ~winners
        if ducks:
            return highest(ducks)
        return highest(legal) if not later or (is_safe and aim == DODGE) else legal & -legal
    if aim == RESIST:
        if winners and trick & pack.bad and not is_ours:
            return highest(winners)
        if is_ours and legal & pack.bad and not legal & led:
            return highest(legal & pack.bad)
    elif aim == SHOOT:
        is_safe = not later or not led & (~(out | legal | trick) | pack.bad | pack.worst)
        if winners and (trick & pack.bad or not is_safe):
            return highest(winners) if later else winners & -winners
        legal = legal & ~pack.bad or legal
    elif winners:
        top, cheapest = highest(winners), winners & -winners
        if aim == COVER:
            return top if top & led and later else cheapest
        is_sure = top & led and top > out & led
        if not is_ours:
            if is_sure and later:  # the cheapest card that no one can beat
                winners &= -highest(out & led | 1)
                return winners & -winners
            return cheapest
        if later and best & led and best < out & led and (is_sure or not top & led):
            return top if is_sure else cheapest
    if pack.good and aim == WIN:
        legal = legal & (pack.good if is_ours and not later else ~pack.good) or legal
    return legal & -legal if legal & led else _discard_to_win(pack, legal, out)


@inner
def _discard_to_win(pack: Pack, legal: int, out: int) -> int:
    """Give up the plain card that is least likely to win. With trumps, prefer to make a void."""
    choice, most = legal & -legal, -99.0
    for suit in pack.suits:
        held = legal & suit & ~pack.trumps
        if held:
            card = held & -held
            above = count(out & suit & -card)
            merit = min(above, 4) + 0.1 * above
            if above and legal & pack.trumps:
                merit += 2.5 if held == card else -0.3 * count(held)
            if merit > most:
                choice, most = card, merit
    return choice


@inner
def _discard_to_lose(pack: Pack, legal: int, out: int) -> int:
    """Throw the worst card, or else one that may catch it, or else a high card of a short suit."""
    if legal & pack.worst:
        return highest(legal & pack.worst)
    choice, most = legal & -legal, -99
    for suit in pack.suits:
        held = legal & suit & ~pack.good
        if held:
            card = highest(held)
            danger = count(suit & card - 1) - count(held)
            danger += 3 if card & (pack.bad | pack.trumps) else 0
            worst = out & suit & pack.worst
            if worst:
                danger += 30 if card > worst else -30
            if danger > most:
                choice, most = card, danger
    return choice
