"""Cribbage. The recorded hands were played in OpenSpiel 2.0.2."""

import json
import random
import warnings
from collections import Counter
from itertools import combinations, pairwise

import pytest

from cardkit import (
    ArgumentError,
    Deck,
    IllegalMoveError,
    SeededRng,
    Session,
    Suit,
    Table,
    compare,
    parse_cards,
)
from cardkit._state.hidden_cards import sampler
from cardkit.games.cribbage import Cribbage, count_hand
from cardkit.games.cribbage._counting import (
    aloud,
    for_ranks,
    for_suits,
    in_the_play,
    in_the_show,
    points,
)
from cardkit.testing import check_game
from programs import DATA

RECORDED = list(map(json.loads, (DATA / "cribbage.jsonl").read_text().splitlines()))
HANDS = "KC QC 5D 2H 7S 8S", "KD QD 9H 9S 3C 4C"
LAID = "crib 7S 8S, crib 3C 4C"
PLAYED = f"{LAID}, play KC, play KD, play 5D, play 2H, play QD, play QC, play 9H, play 9S"


def dealt(moves="", hands=HANDS, starter="6H", target=121):
    """Deal to seats 0 and 1, with seat 1 as dealer, and make moves that have commas between."""
    cards = [card for row in zip(*map(parse_cards, hands), strict=True) for card in row]
    session = Session(Cribbage(target=target), seed=1, first_cards=cards + parse_cards(starter))
    for move in filter(None, moves.split(", ")):
        session.play(move)
    return session


@pytest.mark.parametrize("hand", RECORDED, ids=range(len(RECORDED)))
def test_recorded_hands(hand):
    session = Session(Cribbage(target=hand["target"]), deck=hand["deck"], seed=1)
    for seat, move, *playable in hand["steps"]:
        assert session.player == seat
        if playable:
            assert {str(legal.card) for legal in session.legal_moves()} == set(playable[0].split())
        session.play(move)
    first, second = hand["scores"]
    outcome = session.outcome()
    assert (outcome.scores, outcome.payoffs) == ((first, second), (first - second, second - first))


@pytest.mark.parametrize(
    ("cards", "is_crib", "words"),
    [
        ("5C 5D KH 2S 7H", False, "fifteen 2, fifteen 4, and a pair is 6"),
        ("2C 4D 6H 8S QH", False, ""),
        ("2H 4H 6H 8H QS", False, "a flush is 4"),
        ("2H 4H 6H 8H QS", True, ""),
        ("2H 4H 6H 8H QH", True, "a flush is 5"),
        ("2H 4H 6H QS 8H", False, ""),
        ("JH 2C 4D 8S QH", True, "his nob is 1"),
        ("QH 2C 4D 8S JH", False, ""),
        ("QC KD KH AS JH", False, "a pair is 2, a run of three is 5, and a run of three is 8"),
    ],
)
def test_the_show_spells_out_each_count(cards, is_crib, words):
    *hand, starter = parse_cards(cards)
    assert ", ".join(aloud(in_the_show(hand, starter, is_crib=is_crib))) == words


def by_the_rules(hand, starter):
    """Count a hand by trying every subset of its cards."""
    subsets = [s for size in range(2, 6) for s in combinations([*hand, starter], size)]
    values = [sorted(card.value for card in subset) for subset in subsets]
    total = 2 * sum(sum(min(value, 10) for value in some) == 15 for some in values)
    total += 2 * sum(len(some) == 2 and some[0] == some[1] for some in values)
    runs = [len(v) for v in values if len(v) > 2 and all(b == a + 1 for a, b in pairwise(v))]
    total += sum(length for length in runs if length == max(runs))
    if len(hand) == 4 and len({card.suit for card in hand}) == 1:
        total += 4 + (starter.suit is hand[0].suit)
    return total + (f"J{starter.suit}" in map(str, hand))


def test_counting_is_that_of_the_rules():
    rng = random.Random(1)
    for most in [13, 7] * 500:
        *hand, starter = rng.sample([card for card in Deck.standard() if card.value <= most], 5)
        assert count_hand(hand, starter) == by_the_rules(hand, starter)


@pytest.mark.parametrize("cards", [parse_cards("5C 5C 5H JS 5S"), parse_cards("5C 5D"), "5C 5D"])
def test_count_hand_refuses_what_is_not_a_hand(cards):
    with pytest.raises(ArgumentError, match="five different cards"):
        count_hand(cards[:-1], cards[-1])


@pytest.mark.long
def test_all_12_994_800_hands_have_the_known_counts():
    """`in_the_show` adds two parts. Each is asked once for a rank or a suit, to save time."""
    deck, counts = [(card, card.value, card.suit) for card in Deck.standard()], Counter()
    for four in combinations(deck, 4):
        hand, values, _ = zip(*four, strict=True)
        left = [value for value in range(1, 14) if values.count(value) < 4]
        ranks = {value: points(for_ranks(*sorted([*values, value]))) for value in left}
        suits = {suit: points(for_suits(hand, suit, is_crib=False)) for suit in Suit}
        held = set(map(id, hand))
        counts.update(
            ranks[value] + suits[suit] for card, value, suit in deck if id(card) not in held
        )
    assert counts.total() == 12_994_800
    assert [counts[score] for score in (29, 28, 0)] == [4, 76, 1_009_008]
    assert set(range(30)) - set(counts) == {19, 25, 26, 27}


@pytest.mark.parametrize(
    ("values", "total"),
    [
        ([7, 8], 2),
        ([13, 12], 0),
        ([5, 5, 5], 8),
        ([3, 3, 3, 3], 12),
        ([3, 2, 3], 0),
        ([4, 6, 5], 5),
        ([2, 3, 3, 4], 0),
        ([12, 13, 1], 0),
        ([9, 1, 3, 2, 4], 4),
        ([1, 7, 2, 6, 3, 5, 4], 7),
        ([13, 12, 9, 1, 1], 4),
    ],
)
def test_what_a_card_scores_in_the_play(values, total):
    assert points(in_the_play(*values)) == total


def test_a_whole_hand_as_an_onlooker_hears_it():
    session = dealt(PLAYED)
    assert Table(session, ["human"]).news() == [
        "Seat 0 lays away 2 cards.",
        "Seat 1 lays away 2 cards.",
        "The starter is 6H.",
        "Seat 0 plays KC, making 10.",
        "Seat 1 plays KD, making 20.",
        "Seat 1 pegs 2 for a pair.",
        "Seat 0 plays 5D, making 25.",
        "Seat 1 says go.",
        "Seat 0 plays 2H, making 27.",
        "Seat 0 pegs 1 for the last card.",
        "Seat 1 plays QD, making 10.",
        "Seat 0 plays QC, making 20.",
        "Seat 0 pegs 2 for a pair.",
        "Seat 1 plays 9H, making 29.",
        "Seat 1 pegs 1 for the last card.",
        "Seat 1 plays 9S, making 9.",
        "Seat 1 pegs 1 for the last card.",
        "Seat 0 pegs 4 for the hand: fifteen 2, fifteen 4.",
        "Seat 1 pegs 6 for the hand: fifteen 2, fifteen 4, and a pair is 6.",
        "Seat 1 pegs 7 for the crib: fifteen 2, fifteen 4, and a run of three is 7.",
        "A new hand is dealt.",
    ]
    view = session.view()
    assert (view.totals, view.sheet, view.dealer, session.player) == ((7, 17), ((7, 17),), 0, 1)
    assert session.state.payoffs_between_hands() == (-10, 10)


def middle(scene):
    return [pile for pile in scene["piles"] if pile["seat"] is None]


def lit(session):
    """Return each moment's text, with the cards that it marks."""
    return [
        (m["text"], " ".join(c["text"] for p in middle(m) for c in p["cards"] if c["marked"]))
        for m in session.view(0).as_scene().as_dict()["moments"]
    ]


def test_each_fifteen_pair_and_run_is_lit_in_turn():
    assert lit(dealt(PLAYED))[4:] == [
        ("Fifteen 2.", "6H 9H"),
        ("Fifteen 4.", "6H 9S"),
        ("And a pair is 6.", "9H 9S"),
        ("Seat 1 pegs 6 for the hand: fifteen 2, fifteen 4, and a pair is 6.", "6H 9H 9S"),
        ("Fifteen 2.", "7S 8S"),
        ("Fifteen 4.", "3C 4C 8S"),
        ("And a run of three is 7.", "6H 7S 8S"),
        (
            "Seat 1 pegs 7 for the crib: fifteen 2, fifteen 4, and a run of three is 7.",
            "6H 3C 4C 7S 8S",
        ),
    ]
    [(text, cards)] = lit(dealt(f"{LAID}, play 2H, play KD, play KC"))
    assert (text, cards) == ("You play KC, making 22. You peg 2 for a pair.", "KD KC")


def test_the_show_is_a_moment_for_each_count_with_the_pegs_as_they_then_stood():
    session = dealt(PLAYED)
    moments = session.view(0).as_scene().as_dict()["moments"]
    scored = [moment for moment in moments if " peg" in moment["text"]]
    assert [(m["wait"], m["scores"]["totals"], middle(m)[-1]["label"]) for m in scored] == [
        (False, [3, 4], "Count: 9"),
        (True, [7, 4], "Your hand"),
        (True, [7, 10], "Seat 1's hand"),
        (True, [7, 17], "Seat 1's crib"),
    ]
    assert all(moment["scores"]["pegged"] for moment in moments)
    session.play_bot()
    assert not session.view(0).as_scene().as_dict()["moments"]


@pytest.mark.parametrize(
    ("moves", "starter", "target", "scores"),
    [
        (LAID, "JH", 2, (0, 2)),  # his heels
        (f"{LAID}, play KC, play KD", "6H", 1, (0, 1)),
        (PLAYED, "6H", 6, (6, 4)),  # the dealer has more in the show, but counts second
    ],
)
def test_the_game_ends_at_once_and_the_score_stops_at_the_target(moves, starter, target, scores):
    session = dealt(moves, starter=starter, target=target)
    assert (session.outcome().scores, session.outcome().winners) == (scores, {scores.index(target)})
    assert session.view(0).as_scene().as_dict()["ending"]


def test_a_seat_that_said_go_has_no_low_card_in_any_sample():
    sample = sampler(dealt(f"{LAID}, play KC, play KD, play 5D").state, 0)
    values = {card.value for seed in range(40) for card in sample(SeededRng(seed)).view(1).hand}
    assert values == set(range(7, 14))


def test_the_dealer_may_lay_away_first():
    table = Table(dealt(), ["human"])
    table.seat(1).choose("crib 4C 3C")
    assert table.seat(0).as_dict()["ready"] == [1]
    table.seat(0).choose("crib 8S 7S")
    table.advance()
    assert table.session.state == dealt(LAID).state


@pytest.mark.parametrize(
    ("moves", "typed", "reason"),
    [
        ("", "crib KC QC 5D", "crib takes 2 cards, not 3"),
        ("", "crib KC KD", "you do not hold KD"),
        ("", "play KC", "first lay away"),
        (LAID, "crib KC QC", "already made"),
        (f"{LAID}, play KC, play KD, play 5D", "play QC", "past 31"),
    ],
)
def test_refusals(moves, typed, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        dealt(moves).play(typed)


@pytest.mark.parametrize("seed", [1, 2])
def test_careful_lays_away_by_the_mean_over_the_starters(seed):
    session = Session(Cribbage(), seed=seed)
    for sign in -1, 1:
        hand = session.view().hand
        starters = [card for card in Deck.standard() if card not in hand]
        worth = {
            frozenset(away): sum(
                by_the_rules([card for card in hand if card not in away], starter)
                + sign * by_the_rules(away, starter)
                for starter in starters
            )
            for away in combinations(hand, 2)
        }
        assert worth[frozenset(session.play_bot("careful").cards)] == max(worth.values())


def test_it_passes_the_conformance_check_with_no_warning():
    with warnings.catch_warnings(action="error"):
        check_game(Cribbage(target=25), games=1)


def test_careful_beats_random():
    assert compare(Cribbage(), "careful", "random", 5, seed=1).payoff_difference.low > 10


def test_expert_does_not_lead_a_five_and_takes_a_fifteen():
    assert str(dealt(LAID).play_bot("expert")) != "play 5D"
    assert dealt(f"{LAID}, play 5D").play_bot("expert").card.value > 10
