"""Questions about a deck with known answers, for the tests and the benchmark.

The answers agree with icepool 2.1.3 or a closed form, and hold'em's is a plain count.
"""

from collections.abc import Callable
from fractions import Fraction
from operator import attrgetter, itemgetter
from typing import NamedTuple

from cardkit import Deck, parse_cards
from cardkit.odds import chances

ACES = {"ace": 4, "other": 48}
RANK, SUIT = attrgetter("rank"), attrgetter("suit")


class Question(NamedTuple):
    deck: object
    ask: Callable
    by: Callable | None
    ways: int | None
    known: Fraction
    read: Callable = itemgetter(True)

    def answer(self, **how):
        return self.read(chances(self.deck, self.ask, by=self.by, **how))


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


def shape(size):
    return lambda shoe: tuple(sorted(shoe.draw(size).values(), reverse=True))


def ranks_in(size, ways=None, known=None):
    return Question(
        Deck.standard(), lambda shoe: len(shoe.draw(size)), RANK, ways, known, attrgetter("mean")
    )


QUESTIONS = {
    "a mulligan": Question(
        {"land": 24, "key": 4, "other": 32},
        on_curve,
        None,
        None,
        Fraction(778632409846423, 1671125756006655),
    ),
    "two or more aces in 13": Question(
        ACES, lambda shoe: shoe.draw(13)["ace"] >= 2, None, 5, Fraction(5359, 20825)
    ),
    "the same, given one": Question(
        ACES,
        lambda shoe: shoe.draw(13)["ace"],
        None,
        5,
        Fraction(5359, 14498),
        lambda aces: aces.given(lambda n: n >= 1).chance_that(lambda n: n >= 2),
    ),
    "a 4-4-3-2 hand": Question(
        Deck.standard(),
        shape(13),
        SUIT,
        560,
        Fraction(342132219, 1587533899),
        itemgetter((4, 4, 3, 2)),
    ),
    "five of a suit in seven": Question(
        Deck.standard(),
        lambda shoe: max(shoe.draw(7).values()) >= 5,
        SUIT,
        120,
        Fraction(78639, 2572780),
    ),
    "a full house": Question(
        Deck.standard(), shape(5), RANK, 6175, Fraction(6, 4165), itemgetter((3, 2))
    ),
    "8 lands in 12": Question(
        {"land": 26, "other": 34},
        lambda shoe: shoe.draw(12)["land"] >= 8,
        None,
        13,
        Fraction(299759, 4443467),
    ),
    "an ace in each hand": Question(
        ACES,
        lambda shoe: all(shoe.draw(13)["ace"] for _ in range(4)),
        None,
        None,
        Fraction(2197, 20825),
    ),
    "the same, by one ace each": Question(
        ACES,
        lambda shoe: all(shoe.draw(13)["ace"] == 1 for _ in range(4)),
        None,
        10,
        Fraction(2197, 20825),
    ),
    "cards until an ace": Question(
        ACES, until_an_ace, None, 49, Fraction(53, 5), attrgetter("mean")
    ),
    "ranks in seven": ranks_in(7, 49205, Fraction(3478, 595)),
}


def holdem_share():
    """Return the share of the pot that AhKh wins against QsQd."""
    from phevaluator import evaluate_cards

    ours, theirs = ["AH", "KH"], ["QS", "QD"]
    rest = [card for card in Deck.standard() if card not in parse_cards("AhKh QsQd")]

    def share(shoe):
        board = shoe.draw(5)
        we, they = evaluate_cards(*ours, *board), evaluate_cards(*theirs, *board)
        return 1 if we < they else 0.5 if we == they else 0

    return chances(rest, share, by=str).mean
