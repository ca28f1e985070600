"""The rules of thumb by which every seat plays in a playout. None looks at another seat's cards.

``out`` is always the cards that have not been played, and are not in the seat's own hand. The
weights were fitted by playing them against each other at Whist, Euchre, Oh Hell and Hearts.
"""

from typing import NamedTuple

from cardkit.tricks._expert.bits import count, highest, inner

# A seat's aim is to take tricks; to take none; to take no penalties; to keep a partner from taking
# a trick; to take every penalty (shoot the moon); or to keep another seat from doing that.
WIN, LOSE, DODGE, COVER, SHOOT, RESIST = range(6)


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
def strength(pack: Pack, hand: int, out: int) -> float:
    """Guess how many tricks a hand will take."""
    total = 0.0
    while hand:
        card = highest(hand)
        hand, above = hand ^ card, count(out & suit_of(pack, card) & -card)
        total += max(0.35, 1 - 0.12 * above) if card & pack.trumps else max(0, 0.75 - 0.3 * above)
    return total


@inner
def lead(pack: Pack, aim: int, legal: int, hand: int, out: int, lacking: int) -> int:
    """Choose a lead. ``lacking`` is the suits in which a rival has shown a void."""
    choice, most = 0, -999.0
    for suit in pack.suits:
        held, others = legal & suit, out & suit
        if not held:
            continue
        card, top, size, against = held & -held, highest(held), count(held), count(others)
        above, below = count(others & -top), count(others & card - 1)
        if aim in (SHOOT, COVER):
            card, merit = top, -above - 0.5 * (top & pack.bad != 0)
        elif aim != WIN:  # lead a card that will not win, from a short suit
            merit = 1.5 * against - 7.6 if below == against else (0.3 * against - 2) * (below > 0)
            merit -= 0.5 * (suit & lacking != 0) + 0.7 * size + 5 * (card & pack.good != 0)
            worst = (held | others) & pack.worst
            if worst:  # try to force out the worst card, unless this seat may be left with it
                may_win = below > 0 or not against
                merit += 3 if held < worst else -4 if card < worst else -20 * may_win
        elif suit == pack.trumps:  # draw trumps, if this seat has its share of them
            merit = 6 * size / (size + against) + size / 4 + (-4.4 if above else 4.7)
            merit -= 12 * (not against) + (suit & lacking != 0)
            card = top if above < 2 else card
        else:  # cash a winner, or drive out the one card above a sequence, or lead low
            is_run = above == 1 and highest(held ^ top | 1) > others & top - 1
            card = top if is_run or not above else card
            merit = 1.4 if is_run else 0.1 * min(above, 3) if above else 5 - 0.65 * against
            merit += 1.2 if size == 1 and hand & pack.trumps else -0.15 * size
            if out & pack.trumps and (suit & lacking or not against):
                merit -= 0.5 if above else 2.5
        if merit > most:
            choice, most = card, merit
    return choice


@inner
def follow(
    pack: Pack, aim: int, legal: int, out: int, trick: int, led: int, best: int, later: int,
    is_ours: bool,
) -> int:  # fmt: skip
    """Choose a card to a trick that ``best`` is winning, with ``later`` seats yet to play.

    ``is_ours`` says that a partner is winning it or, to a seat that resists, not the shooter.
    """
    winners = legal & -best & (pack.trumps if best & pack.trumps else led | pack.trumps)
    top, cheapest, losers = highest(winners | 1), winners & -winners, legal & ~winners
    # The first time that a suit without penalties is played, every seat will probably follow.
    is_clean = not trick & pack.bad and not (later and led & (pack.bad | ~(out | legal | trick)))
    if aim in (LOSE, DODGE):
        if winners and trick & pack.good and not trick & pack.worst:
            return top
        if losers and (losers & pack.worst or not legal & led):
            return _discard_to_lose(pack, losers, out)
        legal = legal & ~(pack.worst | pack.good) or legal
        if aim == DODGE and is_clean:
            return highest(legal)
        return highest(legal & losers or (legal & -legal if later else legal))
    if aim == RESIST:
        if winners and trick & pack.bad and not is_ours:
            return top
        if is_ours and legal & pack.bad and not legal & led:
            return highest(legal & pack.bad)
    elif aim == SHOOT:
        if winners and not is_clean:
            return top if later else cheapest
        legal = legal & ~pack.bad or legal
    elif winners:
        is_open = later and best & led and best < out & led  # a later seat may beat the best card
        is_sure = top > out & led or aim == COVER
        if aim == COVER or not is_ours or (is_open and (is_sure or not top & led)):
            return top if top & led and (later == 1 or (later and is_sure)) else cheapest
    if pack.good and aim == WIN:
        legal = legal & (pack.good if is_ours and not later else ~pack.good) or legal
    return legal & -legal if legal & led else _discard_to_win(pack, legal, out)


@inner
def _discard_to_win(pack: Pack, legal: int, out: int) -> int:
    """Give up the plain card that is least likely to win. With trumps, prefer to make a void."""
    choice, most = legal & -legal, -99.0
    for suit in pack.suits:
        held = legal & suit & ~pack.trumps
        card, above = held & -held, count(out & suit & -(held & -held))
        merit = min(above, 2.2) + 0.1 * above + 0.25 * count(held)
        if above and legal & pack.trumps:
            merit += 2.5 if held == card else -0.3 * count(held)
        if held and merit > most:
            choice, most = card, merit
    return choice


@inner
def _discard_to_lose(pack: Pack, legal: int, out: int) -> int:
    """Throw the worst card, or else one that may catch it, or else a high card of a short suit."""
    choice, most = legal & -legal, -99.0
    for suit in pack.suits:
        held, worst = legal & suit & ~pack.good, out & suit & pack.worst
        card = highest(held & pack.worst or held | 1)
        danger = count(suit & card - 1) - 3.5 * count(held) + 199 * (card & pack.worst != 0)
        danger += 3 * (card & (pack.bad | pack.trumps) != 0)
        danger += 0 if not worst else 36 if card > worst else -36
        if held and danger > most:
            choice, most = card, danger
    return choice
