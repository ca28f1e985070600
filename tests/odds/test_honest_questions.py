"""Natural ways to write a question, each of which must be right or refused."""

import copy
import functools
import itertools
import os
import queue
import random
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from random import choice

import numpy as np
import pytest

from cardkit import ArgumentError, CardkitError, CardNotFoundError, Deck, Rank, SeededRng, ace_high
from cardkit.odds import chances
from deck_questions import ACES, CARDS, RANK, SUIT, points


@dataclass(frozen=True, order=True)
class ByRank:
    rank: int
    suit: str = field(compare=False)


TWINS = [ByRank(rank, suit) for suit in "CDHS" for rank in range(13)]


def unpacks(shoe):
    first, second = shoe.draw(2)
    return first > second


def adds_to(shoe, hand):
    hand += shoe.deal()


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (lambda shoe: sum(shoe.draw(13)), r"hand\.sum"),
        (unpacks, r"shoe\.deal"),
        (lambda shoe: 4 in list(shoe.draw(4).elements())[:2], r"shoe\.deal"),
        (lambda shoe: len(shoe.draw(2)), r"hand\.total\(\).*hand\.pattern\(\)"),
        (lambda shoe: Counter(shoe.draw(2))[4], r"hand\.sorted"),
        (lambda shoe: shoe.draw() == 4, "cannot be compared"),
        (lambda shoe: shoe.draw(2) != shoe.draw(2), "cannot be compared"),
        (lambda shoe: shoe.draw() in [3, 4], "cannot be compared"),
        (lambda shoe: copy.deepcopy(shoe).draw()[4], "cannot be copied"),
        (lambda shoe: shoe.attempt(lambda _: shoe.draw()[4]), "only by the question"),
        (lambda shoe: shoe.attempt(lambda _, hand: hand[4], shoe.draw()), "only by the question"),
        (lambda shoe: shoe.attempt(lambda inner: inner.draw()), "must be hashable"),
        (lambda shoe: shoe.attempt(adds_to, shoe.draw(0)), "only by the question"),
        (lambda shoe: shoe.attempt(lambda inner: len(inner.draw(2))), r"hand\.total"),
        (lambda shoe: shoe.draw(2).sum(lambda card: card / 2), r"sum\(map\(value, hand\.sorted"),
        (lambda shoe: (shoe.draw(2) - [5]).total(), "not a kind of card"),
        (lambda shoe: (shoe.draw(2) + [True]).total(), "just like True"),  # noqa: RUF005
        (
            lambda shoe: shoe.draw(2).count(lambda _: shoe.choice([0, 1])),
            "use the shoe.*for card in",
        ),
        (lambda shoe: shoe.draw(2)[5], "not a kind of card"),
    ],
)
@pytest.mark.parametrize("is_caught", [False, True])
def test_a_misuse_is_refused_even_if_the_error_is_caught(question, advice, is_caught):
    def catches(shoe):
        with suppress(Exception):
            return question(shoe)

    with pytest.raises(CardkitError, match=advice):
        chances(CARDS, catches if is_caught else question, by=points)


def test_the_calls_that_the_errors_name_are_right():
    def is_first_higher(shoe):
        first, second = shoe.deal(2)
        return first > second

    assert chances(CARDS, lambda shoe: shoe.draw(13).sum(), by=points).mean == 10
    assert chances(CARDS, is_first_higher, by=ace_high)[True] == Fraction(8, 17)
    assert chances(ACES, lambda shoe: "ace" in shoe.deal(4)[:2])[True] == Fraction(33, 221)


@pytest.mark.parametrize(
    ("deck", "by", "kind", "message"),
    [
        ({"land": 24, "spell": 36}, None, "Land", "nearest is 'land'"),
        (CARDS, None, "AS", r"nearest is Card\(Rank.ACE, Suit.SPADES\)"),
        (CARDS, RANK, CARDS[0], "nearest is Rank.ACE"),
        (CARDS, None, Rank.ACE, r"nearest is Card\(Rank.ACE"),
        ([("Island", 24), ("Bolt", 36)], None, "Island", r"nearest is \('Island', 24\).*dict"),
    ],
)
def test_an_unknown_kind_is_an_error_that_names_the_nearest(deck, by, kind, message):
    for question in lambda shoe: shoe.draw()[kind], lambda shoe: kind in shoe.draw():
        with pytest.raises(CardNotFoundError, match=message):
            chances(deck, question, by=by)


def test_a_kind_with_the_count_zero_is_known():
    assert chances({"land": 0, "spell": 9}, lambda shoe: shoe.draw(2)["land"]) == {0: 1}


def test_cards_that_are_equal_and_yet_differ_are_kept_apart():
    flush = Fraction(33, 16660)
    assert chances(TWINS, lambda shoe: max(shoe.draw(5).values()), by=SUIT)[5] == flush
    assert chances(TWINS, lambda shoe: shoe.draw(5).pattern(SUIT))[5,] == flush
    assert chances(TWINS, lambda shoe: shoe.draw()[TWINS[0]]).mean == Fraction(1, 13)
    assert chances(TWINS, lambda shoe: max(shoe.draw(2).values()))[2] == Fraction(1, 17)
    assert chances([1, True, 1.0], lambda shoe: str(shoe.deal()[0]))["True"] == Fraction(1, 3)
    for question in lambda shoe: shoe.deal()[0], lambda shoe: len(shoe.draw(2).items()):
        with pytest.raises(ArgumentError, match="equal and yet differ"):
            chances(TWINS, question)


def test_cards_that_agree_in_every_field_are_one_kind():
    @dataclass(frozen=True)
    class Spell:
        name: str

    deck = [Spell(name) for name in ["Heron", "Eel"] * 30]
    found = chances(deck, lambda shoe: len(shoe.draw(7).items()), max_ways=8)
    assert set(found) == {1, 2}


def test_a_function_whose_results_change_is_called_afresh():
    def trumps(shoe):
        state = {}

        def is_trump(card):
            return card == state["trump"]

        hand, counts = shoe.draw(2), []
        for state["trump"] in shoe.choice(["ab", "ba"]):
            counts.append(hand.count(is_trump))
        return tuple(counts)

    sixth = Fraction(1, 6)
    assert chances("aab", trumps) == {(2, 0): sixth, (0, 2): sixth, (1, 1): 4 * sixth}


def test_a_function_of_a_card_may_ask_about_another_hand():
    def matches(shoe):
        mine, yours = shoe.draw(2), shoe.draw()
        return mine.count(lambda card: card in yours), mine.count(lambda card: card == "a")

    assert chances("aabb", matches).map(lambda both: both[0]).mean == Fraction(2, 3)


def test_an_error_about_a_card_that_may_not_be_held_cannot_be_caught():
    def value(shoe):
        with suppress(KeyError):
            return shoe.draw().sum({"ace": 1}.__getitem__)

    with pytest.raises(KeyError, match="other"):
        chances(ACES, value)


def test_a_hand_behaves_as_counts_do_where_it_does_not_refuse():
    def question(shoe):
        hand = alias = shoe.draw(0)
        was_empty, kept = not hand, copy.deepcopy(hand)
        hand += shoe.draw(2)
        hand -= ["a"] * hand["a"]
        return was_empty, kept.total(), alias.total(), bool(alias), "'a'" in str(alias)

    third = Fraction(1, 3)
    assert chances("aab", question) == {
        (True, 0, 0, False, False): third,
        (True, 0, 1, True, False): 2 * third,
    }


def test_taking_away_a_card_that_is_not_held_is_an_error():
    def discards(shoe):
        hand = shoe.draw(2)
        with suppress(CardNotFoundError):
            hand -= ["b", "a"]
        return hand.total()

    assert chances("aab", discards) == {0: Fraction(2, 3), 2: Fraction(1, 3)}
    with pytest.raises(CardNotFoundError, match="cannot take 1 of 'b' from a hand that has none"):
        chances("aab", lambda shoe: (shoe.draw(2) - ["b"]).total())


def test_an_argument_that_an_attempt_changes_is_named():
    with pytest.raises(ArgumentError, match=r"an argument of shoe\.attempt is changed.*a copy"):
        chances("ab", lambda shoe: shoe.attempt(lambda s, seen: seen.extend(s.deal()), []))


def test_running_out_of_cards_may_be_caught():
    def question(shoe):
        with suppress(IndexError):
            return shoe.draw(1 + shoe.draw()["a"])["a"]

    assert chances("ab", question) == {None: Fraction(1, 2), 1: Fraction(1, 2)}


class Simulator:
    def __init__(self):
        self.rng, self.calls = random.Random(), 0

    def flip(self):
        return self.rng.random() < 0.5

    def tally(self, shoe):
        self.calls += 1
        return self.calls

    def aces(self, shoe):
        return shoe.draw(shoe.choice([1, 1]))["ace"]


def imports_it():
    import random as chance

    return chance.random() < 0.5


def shuffles_a_deck():
    deck = Deck.standard()
    deck.shuffle()
    return deck.deal_card()


GENERATOR = np.random.default_rng(1)


@pytest.mark.parametrize(
    "flip",
    [
        lambda: random.choice([0, 1]),
        lambda: choice([0, 1]),
        lambda: random.Random().random() < 0.5,
        lambda: secrets.randbelow(2),
        lambda: os.urandom(1)[0] % 2,
        lambda: np.random.randint(2),
        lambda: np.random.default_rng().integers(2),
        lambda: GENERATOR.integers(2),
        functools.partial(random.randrange, 2),
        functools.partial(SeededRng(1).randrange, 2),
        lambda: eval("__import__('random').random()") < 0.5,
        Simulator().flip,
        lambda: Simulator().flip(),
        imports_it,
        shuffles_a_deck,
    ],
)
def test_other_chance_is_refused_even_in_a_rare_branch(flip):
    with pytest.raises(ArgumentError, match=r"shoe\.choice"):
        chances(ACES, lambda shoe: shoe.draw(4)["ace"] == 4 and flip())


def test_chance_that_the_question_does_not_name_is_no_reason_to_refuse():
    @functools.cache
    def double(count):
        return 2 * count

    aces = Simulator().aces
    assert chances(ACES, lambda shoe: double(aces(shoe))).mean == Fraction(2, 13)


@dataclass(unsafe_hash=True)
class Result:
    aces: int = field(default=0, compare=False)


def questions_that_remember():
    seen, turns, deck, tally = set(), itertools.count(), Deck.standard(), np.zeros(2)
    waiting, table, other = queue.Queue(), Result(), Result([])
    large, dealer, names, stock, discards = [0] * 5_000, 0, {"first": 1}, [1], []

    def takes_turns(shoe):
        nonlocal dealer
        dealer = 1 - dealer
        return shoe.draw()["ace"] + dealer

    def has_a_default(shoe, hands=[]):  # noqa: B006
        hands.append(shoe.draw()["ace"])
        return max(hands)

    def counts_mulligans(shoe):
        taken = []
        shoe.attempt(lambda inner: taken.append(inner.draw()["ace"]))
        return len(taken)

    def collects(shoe):
        kinds = set()
        shoe.draw().count(kinds.add)
        return len(kinds)

    def changes_an_attempts_answer(shoe):
        result = shoe.attempt(lambda inner: Result())
        result.aces |= shoe.draw()["ace"]
        return result.aces

    def marks_a_class(shoe):
        if shoe.draw()["ace"]:
            Result.has_seen_an_ace = True
        return hasattr(Result, "has_seen_an_ace")

    yield from (changes_an_attempts_answer, marks_a_class)
    yield from (takes_turns, has_a_default, counts_mulligans, collects, Simulator().tally)
    yield lambda shoe: seen.update(shoe.deal()) or len(seen)
    yield lambda shoe: next(turns)
    yield lambda shoe: waiting.put(1)
    yield lambda shoe: vars(table).popitem() and 0
    yield lambda shoe: next(iter(vars(other).values())).append(1)
    yield lambda shoe: names.update({shoe.deal()[0]: names.popitem()[1]}) or 0
    yield lambda shoe: discards.extend(stock[:1]) or stock.clear() or 0
    yield lambda shoe: deck.deal_card()
    yield lambda shoe: tally.put(0, tally[0] + shoe.draw()["ace"]) or 0
    yield lambda shoe: large.append(shoe.draw()["ace"]) or len(large) > 6_000


@pytest.mark.parametrize("question", [*questions_that_remember()])
def test_what_one_call_leaves_for_the_next_is_refused(question):
    with pytest.raises(ArgumentError, match="one call could affect the next"):
        chances(ACES, question)


def test_a_change_to_a_card_is_refused():
    class Land:
        is_tapped = False

    def taps(shoe):
        [land] = shoe.draw()
        was_tapped, land.is_tapped = land.is_tapped, True
        return was_tapped

    with pytest.raises(ArgumentError, match="a card is changed"):
        chances([Land(), Land()], taps)


def test_a_question_that_a_file_sends_another_way_is_refused(tmp_path):
    name = str(tmp_path / "log")

    def calls():
        with open(name, "a") as log:  # noqa: PTH123
            log.write("x")
            return log.tell()

    for question in lambda shoe: shoe.draw(calls())["ace"], lambda shoe: calls():
        with pytest.raises(ArgumentError, match="same way twice"):
            chances(ACES, question)
