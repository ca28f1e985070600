import json
import math
import statistics
from collections import Counter

import attrs
import pytest

from cardkit import (
    ArgumentError,
    Estimate,
    Mean,
    Outcome,
    RulesError,
    SeededRng,
    Session,
    WrongDeckError,
    compare,
    load_game,
    outcomes,
    parse_cards,
    simulate,
    winnability,
)
from cardkit._measure.means import Sums, _student
from cardkit.fast import Kernel
from cardkit.games.blackjack import BASIC_CHART, Chart
from toys import Duel, Maze, Stairs, altered

BLACKJACK = load_game("blackjack", natural_pays="6:5")  # pays 1.2, which no float is


def test_means_are_those_of_the_single_games():
    games = [outcome for _, outcome in outcomes(Duel(), 50, seed=1)]
    result = simulate(Duel(), 50, seed=1)
    for seat in 0, 1:
        scores = [game.scores[seat] for game in games]
        mean, margin = statistics.mean(scores), 2.009575 * statistics.stdev(scores) / 50**0.5
        assert attrs.astuple(result.mean_scores[seat])[:3] == pytest.approx(
            (mean, mean - margin, mean + margin)
        )
        assert result.mean_payoffs[seat].value == result.wins[seat] / 50
    assert json.loads(result.to_json())["mean_scores"][1] == attrs.asdict(result.mean_scores[1])
    *_, shown, _, margin = str(result).split("\n\n")[1].splitlines()[1].split()
    paid = result.mean_payoffs[0]
    assert str(paid).startswith(f"{shown} (")
    assert float(margin) == pytest.approx(paid.high - paid.value, rel=0.1)


@pytest.mark.parametrize(
    ("freedom", "quantile"), [(1, 12.706), (6, 2.447), (10, 2.228), (120, 1.980)]
)
def test_students_quantiles(freedom, quantile):
    assert _student(freedom) == pytest.approx(quantile, abs=6e-4)


@pytest.mark.parametrize(
    ("values", "size"),
    [
        ([n.bit_count() for n in range(2**14)], 5),
        (range(-10, 11), 40),
        ([-2] * 4 + [-1] * 44 + [0] * 9 + [1] * 32 + [1.5] * 5 + [2] * 6, 60),
    ],
)
def test_intervals_cover_the_true_mean_nineteen_times_in_twenty(values, size):
    rng, truth, covered = SeededRng(1), statistics.mean(values), 0
    for _ in range(1500):
        mean = Sums.of(
            Counter(values[rng.randrange(len(values))] for _ in range(size)).items()
        ).mean()
        covered += mean.low <= truth <= mean.high
    assert 0.93 < covered / 1500 < 0.97


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ([-11] * 6 + [11] * 5 + [10], "-0.1 (95% interval -7.3 to 7.2)"),
        ([-1.0001, 1] * 50, "0.00 (95% interval -0.20 to 0.20)"),
        ([3, 3], "3 (the same every time)"),
        (
            [10**18, 10**18 + 1] * 5,
            "1000000000000000000 (95% interval 999999999999999872 to 1000000000000000128)",
        ),
        ([1e200, 2e200] * 50, "1.50e+200 (95% interval 1.40e+200 to 1.60e+200)"),
        ([1e-200, 2e-200] * 50, "1.50e-200 (95% interval 1.40e-200 to 1.60e-200)"),
    ],
)
def test_a_mean_of_any_size_prints_truly(values, text):
    assert str(Sums.of(Counter(values).items()).mean()) == text


@pytest.mark.parametrize("kind", [Estimate, Mean])
def test_a_measurement_converts_and_formats_as_its_value(kind):
    measured = kind(0.25, 0.2, 0.3)
    assert (float(measured), f"{measured:.1%}", f"{measured}") == (0.25, "25.0%", str(measured))
    assert not str(kind(-1e-6, -0.1, 0.1)).startswith("-")


def test_means_are_exact_across_engines_workers_and_merges():
    def run(games=900, **how):
        return simulate(BLACKJACK, games, seed=1, bots="basic", **how)

    merged = run(500, first_game=401, engine="kernel").merge(run(400))
    others = merged, run(engine="kernel", workers=2, chunk_size=7), run(chunk_size=13)
    assert {result.to_json() for result in others} == {run().to_json()}


def test_unfinished_games_are_left_out_and_it_says_so():
    result = simulate(Maze(((1, -1), (1,))), 20, seed=1, move_limit=5)
    assert result.mean_scores[0].value == -1
    said = f"(the same every time), leaving out {result.unfinished} unfinished"
    assert (str(result.mean_scores[0]), str(result.mean_payoffs[0])) == (f"-1 {said}", f"1 {said}")
    assert str(result).endswith("The means leave out the unfinished games.")
    assert json.loads(result.to_json())["mean_payoffs"][0]["unfinished"] == result.unfinished > 0


@pytest.mark.parametrize(
    "game",
    [
        Maze(),
        altered(
            Stairs, {"outcome": lambda self: Outcome(scores=[0], winners=[], payoffs=[-math.inf])}
        )(),
    ],
)
def test_a_mean_that_is_no_number_is_null_in_json(game):
    text = simulate(game, 2, seed=1, move_limit=5).to_json()
    [mean] = json.loads(text)["mean_payoffs"]
    assert (mean["value"], mean["low"], mean["high"]) == (None, None, None)


def test_a_kernel_that_cannot_give_payoffs_is_refused():
    game = altered(Stairs, kernel=lambda *_: Kernel(encode=ord, play=lambda *_: None))()
    with pytest.raises(RulesError, match=r"kernel failed.*missing.*outcome"):
        simulate(game, 20_000, seed=1)


def test_a_kernel_of_several_seats_gives_payoffs():
    def play(decks, scores, won):
        scores[:, 1], won[:, 0] = decks[:, 0] % 2, True

    def outcome(scores, winners):
        return Outcome(scores=scores, winners=winners, payoffs=[-scores[1], scores[1]])

    game = altered(Duel, kernel=lambda *_: Kernel(encode=int, play=play, outcome=outcome))()
    odd = sum(Session(game, seed=1, game_number=n).deck[0] % 2 for n in range(1, 41))
    result = simulate(game, 40, seed=1, engine="kernel")
    assert (result.wins, [m.value for m in result.mean_payoffs]) == ((40, 0), [-odd / 40, odd / 40])


def test_a_comparison_sees_a_gap_in_payoff_between_bots_that_win_as_often():
    never_double = Chart(BASIC_CHART.replace("Ds", "S").replace("D", "H"))
    how = {"seed": 1, "first_cards": "6S 6H 5D"}
    result = compare(BLACKJACK, "basic", never_double, 400, **how)
    means = [
        simulate(BLACKJACK, 400, bots=bot, **how).mean_payoffs[0] for bot in ("basic", never_double)
    ]
    assert list(result.mean_payoffs) == means
    assert result.payoff_difference.value == pytest.approx(means[0].value - means[1].value)
    assert (result.difference.value, result.payoff_difference.low > 0) == (0, True)


def test_compare_is_a_subcommand(command):
    expected = compare(load_game("one-pile"), "first", "search:50", 9, seed=2)
    words = "compare one-pile --bot first --bot search:50 --games 9 --seed 2"
    assert command(words).out == f"{expected}\n"
    assert json.loads(command(words, "--json").out)["payoff_difference"] == attrs.asdict(
        expected.payoff_difference
    )


def test_a_draw_is_neither_won_nor_lost(command):
    assert "Game drawn" in command("play blackjack --first-cards", "AS AH KD KC").out
    assert simulate(BLACKJACK, 3, first_cards="AS AH KD KC").draws == 3
    with pytest.raises(ArgumentError, match="no winners"):
        Outcome(scores=[0], winners=[0], drawn=True)


def test_first_cards_stack_the_top_and_the_seed_shuffles_the_rest():
    decks = [Session(BLACKJACK, seed=seed, first_cards="TS ts 6d").deck for seed in (1, 1, 2)]
    assert [deck[:3] for deck in decks] == [parse_cards("TS TS 6D")] * 3
    assert decks[0] == decks[1] != decks[2]
    assert Counter(decks[0]) == Counter(BLACKJACK.deck())
    how = {"games": 300, "seed": 1, "bots": "basic", "first_cards": "TS TH 6D"}
    assert simulate(BLACKJACK, **how, engine="kernel") == simulate(
        BLACKJACK, **how, engine="objects"
    )
    assert winnability(load_game("one-pile", pile_size=1), 9, first_cards="0 1").solvable == 9


def test_first_cards_that_the_deck_lacks_are_refused(command):
    with pytest.raises(WrongDeckError, match="extra: AS"):
        Session(load_game("golf"), first_cards="AS AS")
    with pytest.raises(ArgumentError, match="not both"):
        simulate(BLACKJACK, 1, deck=BLACKJACK.deck(), first_cards="AS")
    with pytest.raises(ArgumentError, match="differ in first cards"):
        simulate(BLACKJACK, 1, first_cards="AS").merge(simulate(BLACKJACK, 1))
    assert command("simulate golf --ms-deal 1 --first-cards AS").status == 2
