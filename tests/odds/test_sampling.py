"""Estimates for any game: a question about each finished game, and the value of each move."""

from concurrent.futures import ThreadPoolExecutor

import odds_toys as toys
import pytest

from cardkit import ArgumentError, IllegalMoveError, RulesError, Session, Table, load_game, simulate
from cardkit.odds import measure, move_values
from kuhn_poker import KuhnPoker

ONE_PILE = load_game("one-pile")


def score(session):
    return session.outcome().scores[0]


@pytest.mark.parametrize(
    ("game", "how"),
    [
        (ONE_PILE, {"first_game": 7, "first_cards": "0 ?? 1"}),
        (load_game("blackjack", decks=1, rounds=12), {"bots": "basic"}),  # it shuffles again
        (KuhnPoker(), {"bots": ["monte-carlo:2", "random"]}),
    ],
)
def test_measure_plays_the_games_that_simulate_would(game, how):
    counts = simulate(game, 40, seed=3, **how).scores[0]
    measured = measure(game, score, 40, seed=3, **how)
    assert {answer: round(40 * rate.value) for answer, rate in measured.items()} == counts
    assert measured.mean == simulate(game, 40, seed=3, **how).mean_scores[0]


def test_workers_do_not_change_the_result():
    alone = measure(ONE_PILE, score, 100, seed=1)
    with ThreadPoolExecutor(2) as pool:
        assert measure(ONE_PILE, score, 100, seed=1, executor=pool) == alone
    assert measure(ONE_PILE, score, 100, seed=1, workers=2) == alone


def test_unfinished_games_are_left_out_and_counted():
    seen = []
    lengths = measure(
        ONE_PILE, lambda s: len(s.history), 60, seed=1, move_limit=11, progress=seen.append
    )
    left_out = simulate(ONE_PILE, 60, seed=1, move_limit=11).unfinished
    assert (lengths.unfinished, lengths.samples, max(lengths)) == (left_out, 60 - left_out, 11)
    assert f"leaving out {left_out} unfinished" in str(lengths)
    assert seen[-1] == lengths
    none = measure(ONE_PILE, score, 2, seed=1, move_limit=0)
    assert (str(none.mean), none[0].high) == ("unknown", 1)


def test_an_error_says_whose_it_is_and_in_which_game():
    with pytest.raises(ArgumentError, match="for game 1 with seed 2, the question raised Zero"):
        measure(ONE_PILE, lambda session: 1 / 0, 5, seed=2)
    with pytest.raises(ArgumentError, match="an answer must be hashable"):
        measure(ONE_PILE, lambda session: [], 5)
    with pytest.raises(ArgumentError, match="question must be a function"):
        measure(ONE_PILE, 100, score)
    with pytest.raises(RulesError, match="toy failed in game 1 with seed 2"):
        measure(toys.Toy([lambda s, rng: 1 / 0]), score, 5, seed=2)


def facing_a_bet(cards):
    table = Table(Session(KuhnPoker(), deck=cards, seed=1), ["human", "human"])
    table.seat(0).play("bet")
    return table


def test_each_move_gets_its_mean_payoff_from_what_the_seat_knows():
    table = facing_a_bet("JS QS KS")
    values = move_values(table.seat(1), samples=400, seed=1)
    assert list(values) == ["pass", "bet"]
    assert values["pass"].value == -1
    assert values["bet"].low < 0 < values["bet"].high  # it would be 2 for a seat that peeked
    assert values == move_values(facing_a_bet("KS QS JS").seat(1), samples=400, seed=1)
    assert table.session.history == ("bet",)


def test_the_usual_bot_plays_on_and_is_named():
    seat = Table(Session(load_game("blackjack"), first_cards="2S 7D 3H 9C")).seat(0)
    values = move_values(seat, samples=300, seed=1)
    assert values == move_values(seat, bots="basic", samples=300, seed=1)
    assert max(values, key=lambda move: values[move].value) == "hit"
    assert values.bots == ("basic",)
    assert str(values).splitlines()[:2] == [
        "Mean payoff of each move, with basic playing on:",
        f"stand   {values['stand']}",
    ]


def test_all_moves_are_tried_on_the_same_cards_with_the_same_luck():
    game = toys.Toy([(toys.roll, toys.roll), toys.score_next, (toys.nothing, toys.roll)])
    values = move_values(Table(Session(game, seed=1)).seat(0), samples=30, seed=1)
    assert values["a"] == values["b"]
    assert values["a"].low < values["a"].high


def test_move_values_takes_some_moves_and_names_each_mistake():
    table = facing_a_bet("JS QS KS")
    assert list(move_values(table.seat(1), moves="BET", samples=2)) == ["bet"]
    with pytest.raises(IllegalMoveError):
        move_values(table.seat(1), moves=["fold"])
    with pytest.raises(ArgumentError, match="seat 0 has no move to make now"):
        move_values(table.seat(0))
    with pytest.raises(ArgumentError, match="give a seat"):
        move_values(table.session)
    with pytest.raises(ArgumentError, match=r"too many to try.*moves="):
        move_values(Table(Session(load_game("blackjack", max_bet=5000))).seat(0))
    values = move_values(Table(Session(ONE_PILE, seed=1)).seat(0), samples=2, move_limit=1)
    assert "leaving out 2 unfinished" in str(values["draw"])


@pytest.mark.parametrize("bots", ["random", "careful"])
def test_a_question_sees_all_of_a_scripts_session(bots):
    def sees(session):
        return session.view(0), str(session.view(0))

    game = load_game("hearts", target=1)
    session = Session(game, seed=1)
    while session.legal_moves():
        session.play_bot(bots)
    assert len(session.view(0).last_hand) == 13
    assert [*measure(game, lambda s: sees(s) == sees(session), 1, seed=1, bots=bots)] == [True]
