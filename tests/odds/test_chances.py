"""Questions about a deck, against known fractions; their results, limits and errors."""

import tracemalloc
from fractions import Fraction
from math import comb

import pytest

from cardkit import ArgumentError, CardNotFoundError, Deck, NotEnoughCardsError
from cardkit.odds import _limits, chances
from deck_questions import ACES, CARDS, QUESTIONS, RANK, TOO_LARGE, holdem_share, points
from programs import python


def aces(count):
    return lambda shoe: shoe.draw(count)["ace"]


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_known_answers(question):
    assert question.answer() == question.known


def test_the_ways_follow_the_answers_and_not_the_hands():
    assert QUESTIONS["ranks in 13"].answer(max_ways=39)
    with pytest.raises(ArgumentError, match=r"more than 38 ways.*by=.*samples=.*max_ways"):
        QUESTIONS["ranks in 13"].answer(max_ways=38)


def test_attempts_add_and_do_not_multiply():
    assert QUESTIONS["a combo in one of four hands"].answer(max_ways=500) == 336_446


def test_cards_may_be_exchanged_several_times():
    def exchanges(shoe):
        hand = shoe.draw(5)
        for _ in range(3):
            unwanted = ["other"] * hand["other"]
            shoe.put_back(unwanted)
            hand = hand - unwanted + shoe.draw(len(unwanted))
        return hand["key"] + hand["land"]

    found = chances({"land": 24, "key": 4, "other": 32}, exchanges, max_ways=10_000)
    assert found[0] == Fraction(comb(32, 5), comb(60, 5)) ** 4


def test_a_hand_sorts_texts_and_playing_cards():
    assert chances(["KD", "AS"], lambda shoe: tuple(shoe.draw(2).sorted())) == {("AS", "KD"): 1}
    assert chances(CARDS[2::-1], lambda shoe: tuple(shoe.draw(3).sorted())) == {CARDS[:3]: 1}


def test_two_hands_share_the_points():
    found = chances(CARDS, lambda shoe: (shoe.draw(13).sum(points), shoe.draw(13).sum(points)))
    # Sampling 26 of 52 values, whose variance is 290/169, without replacement.
    assert found.map(sum).variance == 26 * Fraction(290, 169) * Fraction(26, 51)


@pytest.mark.long
def test_a_holdem_all_in():
    assert f"{float(holdem_share()):.4%}" == "46.2145%"


def test_variance_at_least_and_map():
    found = chances(ACES, aces(2))
    assert found.variance == 2 * Fraction(1, 13) * Fraction(12, 13) * Fraction(50, 51)
    assert found.map(bool) == {False: Fraction(188, 221), True: Fraction(33, 221)}
    table = found.at_least()
    assert [table[n] for n in (-1, 0, 0.5, 2, 3)] == [1, 1, Fraction(33, 221), found[2], 0]
    assert str(table).splitlines()[1].split()[:4] == ["1", "or", "more", "33/221"]
    with pytest.raises(ArgumentError, match="overlap"):
        table.chance_that(bool)
    with pytest.raises(ArgumentError, match="'0' is not a finite number"):
        found.map(str).at_least()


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
        chances(CARDS, lambda shoe: max(shoe.draw(size).values()), by=RANK, max_ways=10_000)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(5) < peak(2) + 300_000  # 6,175 ways, against 91


@pytest.mark.parametrize("question", TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_question_that_is_too_large_is_refused_with_the_cures(question, monkeypatch):
    monkeypatch.setattr(_limits, "SECONDS", 0.05)
    with pytest.raises(ArgumentError, match=r"seconds.*attempt.*by=.*samples=.*max_ways="):
        chances(CARDS, question)


@pytest.mark.parametrize("name", ["every hand as an answer", "a sum that names every card"])
def test_memory_is_limited_however_long_one_waits(name, monkeypatch):
    monkeypatch.setattr(_limits, "_BYTES", 100_000)
    with pytest.raises(ArgumentError, match="too much memory"):
        chances(CARDS, TOO_LARGE[name], max_ways=10**9)


def until_an_ace_with_replacement(shoe):
    turns = 1
    while not (card := shoe.draw())["ace"]:
        shoe.put_back(card)
        turns += 1
    return turns


def test_a_question_that_may_never_end_is_refused_but_can_be_sampled():
    with pytest.raises(ArgumentError, match=r"may go on for ever.*samples="):
        chances({"ace": 4, "other": 48}, until_an_ace_with_replacement, max_ways=10_000)
    mean = chances(ACES, until_an_ace_with_replacement, samples=1000, seed=1).mean
    assert mean.low < 13 < mean.high


@pytest.mark.parametrize("jokers", [0, 2])
def test_a_hand_sorts_as_a_deck_does(jokers):
    deck = Deck.standard(jokers=jokers)
    [held] = chances(deck, lambda shoe: (*shoe.draw(len(shoe)).sorted(),))
    deck.sort()
    assert [*held] == [*deck]


def test_samples_give_intervals_and_a_seed_repeats_them():
    sampled, exact = chances(ACES, aces(13), samples=3000, seed=1), chances(ACES, aces(13))
    assert all(sampled[n].low <= exact[n] <= sampled[n].high for n in range(6))
    assert sampled.mean.low < 1 < sampled.mean.high
    assert sampled.variance == pytest.approx(exact.variance, rel=0.1)
    assert sampled.at_least()[1] == sampled.map(bool)[True]
    two = sampled.given(lambda n: n >= 1).chance_that(lambda n: n >= 2)
    assert two.low < Fraction(5359, 14498) < two.high
    assert str(sampled).startswith("3,000 samples, seed 1\n0  ")
    unseeded = chances(ACES, aces(13), samples=50)
    assert unseeded == chances(ACES, aces(13), samples=50, seed=unseeded.seed)


def test_progress_is_reported_and_ctrl_c_passes_through():
    def interrupt(ways):
        raise KeyboardInterrupt(ways)

    with pytest.raises(KeyboardInterrupt, match="2048"):
        chances(Deck.standard(), lambda shoe: shoe.deal(3)[0], progress=interrupt)


@pytest.mark.parametrize(
    ("deck", "question", "how", "error", "message"),
    [
        (ACES, aces(53), {}, NotEnoughCardsError, "cannot draw 53 cards: the shoe has 52 left"),
        (ACES, aces(-1), {}, ArgumentError, "number of cards must be a whole number"),
        (ACES, lambda shoe: shoe.draw(), {}, ArgumentError, "an answer must be hashable"),
        (ACES, lambda shoe: shoe.put_back(["ace"]), {}, CardNotFoundError, "none had been drawn"),
        (ACES, lambda shoe: shoe.put_back("ace"), {}, ArgumentError, r"such as \['ace'\]"),
        (ACES, lambda shoe: shoe.deal(53), {}, NotEnoughCardsError, "cannot draw 53 cards"),
        (ACES, lambda shoe: shoe.choice([]), {}, ArgumentError, "a list of options"),
        (ACES, lambda shoe: shoe.attempt(3), {}, ArgumentError, "a function of a shoe"),
        (ACES, lambda shoe: shoe.draw().count("ace"), {}, ArgumentError, r"hand\[kind\]"),
        (ACES, lambda shoe: shoe.draw().sum(lambda _: 0.5), {}, ArgumentError, "whole number"),
        (ACES, aces(1), {"seed": 1}, ArgumentError, "give samples too"),
        (ACES, aces(1), {"samples": 0}, ArgumentError, "samples must be"),
        (ACES, aces(1), {"by": "rank"}, ArgumentError, "by must be a function"),
        (ACES, 5, {}, ArgumentError, "question must be a function"),
        ({"ace": -1}, aces(1), {}, ArgumentError, "the count of 'ace'"),
        ("AS KD", aces(1), {}, ArgumentError, "parse_cards"),
        (range(10_001), aces(1), {}, ArgumentError, "at most 10,000 kinds"),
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
