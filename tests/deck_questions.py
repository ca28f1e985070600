"""Questions about a deck with known answers, for the tests and the benchmark.

The answers agree with icepool 2.1.3 or a closed form, and hold'em's is a plain count.
"""

from collections.abc import Callable
from fractions import Fraction
from math import comb
from operator import attrgetter, itemgetter
from typing import NamedTuple

from cardkit import Deck, ace_high, parse_cards
from cardkit.odds import chances

ACES = {"ace": 4, "other": 48}
CARDS = tuple(Deck.standard())
COSTS = {0: 37, 1: 8, 2: 14, 3: 14, 4: 10, 5: 7, 6: 5, 7: 4}
BALANCED = (4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2)
RANK, SUIT, MEAN = attrgetter("rank"), attrgetter("suit"), attrgetter("mean")


class Question(NamedTuple):
    deck: object
    ask: Callable
    known: Fraction
    read: Callable = itemgetter(True)

    def answer(self, **how):
        return self.read(chances(self.deck, self.ask, **how))


def on_curve(shoe):
    hand = shoe.draw(7)
    if not 2 <= hand["land"] <= 5:
        shoe.put_back(hand)
        hand = shoe.draw(7)
    hand += shoe.draw(3)
    return hand["land"] >= 3 and hand["key"] >= 1


def until_an_ace(shoe):
    while not shoe.draw()["ace"]:
        pass
    return 52 - len(shoe)


def shape(size, by):
    return lambda shoe: shoe.draw(size).pattern(by)


def points(card):
    return max(0, ace_high(card) - 10)


def opens_one_notrump(shoe):
    hand = shoe.draw(13)
    return 15 <= hand.sum(points) <= 17 and hand.pattern(SUIT) in BALANCED


def has_the_combo(shoe):
    hand = shoe.draw(7)
    return "first" in hand and "second" in hand and 2 <= hand["land"] <= 5


def aces_in_13(shoe):
    return shoe.draw(13)["ace"]


def four_hands(test):
    return lambda shoe: all(test(aces_in_13(shoe)) for _ in range(4))


QUESTIONS = {
    "a mulligan": Question(
        {"land": 24, "key": 4, "other": 32}, on_curve, Fraction(778632409846423, 1671125756006655)
    ),
    "two or more aces in 13": Question(
        ACES, aces_in_13, Fraction(5359, 20825), lambda aces: aces.at_least()[2]
    ),
    "the same, given one": Question(
        ACES, aces_in_13, Fraction(5359, 14498), lambda aces: aces.given(bool).at_least()[2]
    ),
    "a 4-4-3-2 hand": Question(
        CARDS, shape(13, SUIT), Fraction(342132219, 1587533899), itemgetter((4, 4, 3, 2))
    ),
    "five of a suit in seven": Question(
        CARDS, shape(7, SUIT), Fraction(78639, 2572780), lambda s: s.map(max).at_least()[5]
    ),
    "a full house": Question(CARDS, shape(5, RANK), Fraction(6, 4165), itemgetter((3, 2))),
    "ranks in seven": Question(
        CARDS, shape(7, RANK), Fraction(3478, 595), lambda shapes: shapes.map(len).mean
    ),
    "ranks in 13": Question(
        CARDS,
        shape(13, RANK),
        13 * (1 - Fraction(comb(48, 13), comb(52, 13))),
        lambda shapes: shapes.map(len).mean,
    ),
    "8 lands in 12": Question(
        {"land": 26, "other": 34},
        lambda shoe: shoe.draw(12)["land"] >= 8,
        Fraction(299759, 4443467),
    ),
    "an ace in each hand": Question(ACES, four_hands(bool), Fraction(2197, 20825)),
    "cards until an ace": Question(ACES, until_an_ace, Fraction(53, 5), MEAN),
    "the points of a hand": Question(CARDS, lambda shoe: shoe.draw(13).sum(points), 10, MEAN),
    "the cost of 14 cards from 99": Question(
        COSTS,
        lambda shoe: shoe.draw(14).sum(),
        Fraction(14 * sum(cost * n for cost, n in COSTS.items()), 99),
        MEAN,
    ),
    "balanced, with 15 to 17 points": Question(
        CARDS, opens_one_notrump, Fraction(3862151523, 79376694950)
    ),
    "a combo in one of four hands": Question(
        {"first": 4, "second": 4, "land": 22, "other": 30},
        lambda shoe: any(shoe.attempt(has_the_combo) for _ in range(4)),
        336_446,
        lambda found: round(found[True] * 10**6),
    ),
    "13,000 cards of 52,000": Question(
        {"ace": 4_000, "other": 48_000}, lambda shoe: shoe.draw(13_000)["ace"], 1_000, MEAN
    ),
}


def four_mulligans_card_by_card(shoe):
    for _ in range(4):
        shoe.put_back(hand := shoe.draw(7).sorted())
    return hand[0]


def until_all_four_suits(shoe):
    suits = set()
    while len(suits) < 4:
        suits.add(shoe.deal()[0].suit)
    return 52 - len(shoe)


TOO_LARGE = {
    "four mulligans, card by card": four_mulligans_card_by_card,
    "until all four suits appear": until_all_four_suits,
    "every hand as an answer": lambda shoe: tuple(shoe.draw(13).sorted()),
    "four hands' ranks": lambda shoe: sum((shoe.draw(13).pattern(RANK) for _ in range(4)), ()),
    "a sum that names every card": lambda shoe: shoe.draw(13).sum(lambda c: 2 ** CARDS.index(c)),
}


def holdem_share():
    """Return the share of the pot that AhKh wins against QsQd."""
    from phevaluator import evaluate_cards

    ours, theirs = ["AH", "KH"], ["QS", "QD"]
    rest = [card for card in Deck.standard() if card not in parse_cards("AhKh QsQd")]

    def share(shoe):
        board = shoe.draw(5).sorted()
        we, they = evaluate_cards(*ours, *board), evaluate_cards(*theirs, *board)
        return 1 if we < they else 0.5 if we == they else 0

    return chances(rest, share, by=str, max_ways=2_000_000).mean
