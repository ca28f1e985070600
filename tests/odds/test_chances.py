"""Questions about a deck, against known fractions and a count over all orders."""

import itertools
import random
import tracemalloc
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import ArgumentError, CardNotFoundError, Deck, NotEnoughCardsError
from cardkit.odds import chances
from deck_questions import QUESTIONS, holdem_share
from programs import python

ACES = {"ace": 4, "other": 48}


def aces(count):
    return lambda shoe: shoe.draw(count)["ace"]


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_known_answers_in_the_known_number_of_ways(question):
    assert question.answer() == question.known
    if question.ways:
        assert question.answer(max_ways=question.ways) == question.known
        with pytest.raises(ArgumentError, match="more than"):
            question.answer(max_ways=question.ways - 1)


@pytest.mark.long
def test_a_holdem_all_in():
    assert f"{float(holdem_share()):.4%}" == "46.2145%"


def play(steps, draw, put_back):
    """A question in which what is drawn and put back depends on what came before."""
    hands = []
    for size, unlucky, returned in steps:
        hand = draw(size)
        hands.append(tuple(sorted(hand.elements())))
        if hand[unlucky]:
            break
        put_back(Counter({returned: hand[returned]}))
    return tuple(hands)


def over_all_orders(cards, steps):
    """Deal every order of the deck, and every order again after cards are put back."""
    if not steps:
        return {(): 1}
    (size, unlucky, returned), found = steps[0], Counter()
    orders = list(itertools.permutations(cards))
    for order, copies in Counter(orders).items():
        hand, rest = (
            tuple(sorted(order[:size])),
            order[size:] + (returned,) * order[:size].count(returned),
        )
        for later, share in over_all_orders(rest, [] if unlucky in hand else steps[1:]).items():
            found[hand, *later] += share * Fraction(copies, len(orders))
    return found


CARD = st.sampled_from("abcd")


@given(
    st.lists(CARD, min_size=4, max_size=5),
    st.lists(st.tuples(st.integers(0, 2), CARD, CARD), max_size=2),
)
def test_chances_equal_a_count_over_all_orders(cards, steps):
    found = chances(cards, lambda shoe: play(steps, shoe.draw, shoe.put_back))
    assert found == over_all_orders(tuple(cards), steps)


@given(st.lists(st.integers(0, 7), max_size=8), st.data())
def test_by_gives_what_the_whole_cards_would(cards, data):
    size = data.draw(st.integers(0, len(cards)))
    hands = Counter(
        tuple(sorted(n % 3 for n in hand)) for hand in itertools.combinations(cards, size)
    )
    found = chances(
        cards, lambda shoe: tuple(sorted(shoe.draw(size).elements())), by=lambda n: n % 3
    )
    assert found == {hand: Fraction(n, comb(len(cards), size)) for hand, n in hands.items()}


def test_a_result_is_a_mapping_that_gives_zero_for_any_other_answer():
    result = chances(ACES, aces(2))
    assert (list(result), result[3], 3 in result, result["x"]) == ([0, 1, 2], 0, False, 0)
    assert repr(chances("a", lambda shoe: len(shoe))) == "Chances({1: Fraction(1, 1)})"
    with pytest.raises(ArgumentError, match="no answer passes"):
        result.given(lambda n: n > 2)


def test_a_mean_is_exact_for_shares_and_refused_for_texts():
    assert chances(ACES, lambda shoe: shoe.draw()["ace"] / 3).mean == Fraction(1, 39)
    with pytest.raises(ArgumentError, match="'ace' is not a finite number"):
        _ = chances(ACES, lambda shoe: min(shoe.draw())).mean


def test_a_table_shows_rare_answers_and_keeps_text_as_text():
    full = chances(Deck.standard(), lambda s: max(s.draw(13).values()), by=lambda card: card.suit)
    assert str(full).splitlines()[-1].split() == [
        *["13", "1/158753389900", "under", "0.000000001%"],
        *["1", "in", "158,753,389,900"],
    ]
    assert "&lt;b&gt;" in chances(["<b>", None], lambda shoe: min(shoe.draw()))._repr_html_()
    assert str(chances(range(100), lambda shoe: min(shoe.draw()))).endswith("and 40 more")
    huge = chances(
        {"ace": 20_000, "other": 20_000}, lambda shoe: len(shoe.draw(1)) and aces(1)(shoe)
    )
    assert "50.00%" in str(huge)


def test_memory_does_not_grow_with_the_ways():
    def peak(size):
        tracemalloc.start()
        chances(Deck.standard(), lambda shoe: len(shoe.draw(size)), by=lambda card: card.rank)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(6) < peak(3) + 300_000  # 18,395 ways, against 455


def test_far_too_many_ways_are_refused_early_with_the_cures():
    calls = itertools.count()
    with pytest.raises(ArgumentError, match=r"more than 5,000,000 ways.*by=.*samples="):
        chances(Deck.standard(), lambda shoe: next(calls) * 0 + len(shoe.draw(2) + shoe.draw(5)))
    assert next(calls) < 3_000


def until_an_ace_with_replacement(shoe):
    turns = 1
    while not (card := shoe.draw())["ace"]:
        shoe.put_back(card)
        turns += 1
    return turns


def test_a_question_that_may_never_end_is_refused_but_can_be_sampled():
    with pytest.raises(ArgumentError, match=r"may go on for ever.*samples="):
        chances({"other": 48, "ace": 4}, until_an_ace_with_replacement)
    mean = chances(ACES, until_an_ace_with_replacement, samples=1000, seed=1).mean
    assert mean.low < 13 < mean.high


def test_a_question_that_does_not_repeat_itself_is_refused():
    rng, calls = random.Random(1), itertools.count()

    def hides_the_refusal(shoe):
        with suppress(Exception):
            shoe.draw(rng.randrange(1, 4))
        return 0

    for question in (
        lambda shoe: shoe.draw(rng.randrange(1, 4))["ace"],
        lambda shoe: [shoe.draw() for _ in range(1 + next(calls) % 2)] and 0,
        lambda shoe: shoe.draw(3)["ace"] + rng.random(),
        lambda shoe: rng.random(),
        hides_the_refusal,
    ):
        with pytest.raises(ArgumentError, match="same way twice"):
            chances(ACES, question)


def test_samples_give_intervals_and_a_seed_repeats_them():
    sampled, exact = chances(ACES, aces(13), samples=3000, seed=1), chances(ACES, aces(13))
    assert all(sampled[n].low <= exact[n] <= sampled[n].high for n in range(6))
    assert sampled.mean.low < 1 < sampled.mean.high
    two = sampled.given(lambda n: n >= 1).chance_that(lambda n: n >= 2)
    assert two.low < Fraction(5359, 14498) < two.high
    assert str(sampled).startswith("3,000 samples, seed 1\n0  ")
    unseeded = chances(ACES, aces(13), samples=50)
    assert unseeded == chances(ACES, aces(13), samples=50, seed=unseeded.seed)


def test_progress_is_reported_and_ctrl_c_passes_through():
    def interrupt(ways):
        raise KeyboardInterrupt(ways)

    with pytest.raises(KeyboardInterrupt, match="2048"):
        chances(Deck.standard(), lambda shoe: len(shoe.draw(3)), progress=interrupt)


@pytest.mark.parametrize(
    ("deck", "question", "how", "error", "message"),
    [
        (ACES, aces(53), {}, NotEnoughCardsError, "cannot draw 53 cards: the shoe has 52 left"),
        (ACES, aces(-1), {}, ArgumentError, "number of cards must be a whole number"),
        (ACES, lambda shoe: shoe.draw(), {}, ArgumentError, "an answer must be hashable"),
        (ACES, lambda shoe: shoe.put_back(["ace"]), {}, CardNotFoundError, "none had been drawn"),
        (ACES, lambda shoe: shoe.put_back("ace"), {}, ArgumentError, r"such as \['ace'\]"),
        (ACES, aces(1), {"seed": 1}, ArgumentError, "give samples too"),
        (ACES, aces(1), {"samples": 0}, ArgumentError, "samples must be"),
        (ACES, aces(1), {"by": "rank"}, ArgumentError, "by must be a function"),
        (ACES, 5, {}, ArgumentError, "question must be a function"),
        ({"ace": -1}, aces(1), {}, ArgumentError, "the count of 'ace'"),
        ("AS KD", aces(1), {}, ArgumentError, "parse_cards"),
        (52, aces(1), {}, ArgumentError, "a list of cards or counts"),
    ],
)
def test_mistakes_are_named(deck, question, how, error, message):
    with pytest.raises(error, match=message):
        chances(deck, question, **how)


def test_odds_load_only_when_asked_for_and_need_no_other_library():
    code = (
        "import sys, cardkit; assert 'cardkit.odds' not in sys.modules; import cardkit.odds; "
        "assert not {'numpy', 'numba', 'rich'} & set(sys.modules)"
    )
    assert python("-c", code).returncode == 0
