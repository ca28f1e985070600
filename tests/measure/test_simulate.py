import functools
import json
import multiprocessing
import pickle
import sys
from collections import Counter

import attrs
import pytest

from cardkit import (
    ArgumentError,
    BotError,
    IllegalMoveError,
    Outcome,
    RulesError,
    Session,
    load_game,
    outcomes,
    simulate,
)
from cardkit._measure import engines
from cardkit._measure.intervals import wilson
from cardkit.games.blackjack import BASIC_CHART, Chart
from programs import DATA, SAMPLE_DECK, python
from toys import (
    Crashing,
    Duel,
    Maze,
    Stairs,
    altered,
    last_move,
    sometimes_cheats,
    sometimes_raises,
)

CLOCK, ONE_PILE = load_game("clock"), load_game("one-pile")


def test_golden_results():
    assert simulate(CLOCK, 1000, seed=1).wins == (67,)
    assert simulate(ONE_PILE, 1000, seed=1).wins == (522,)
    assert simulate(load_game("crazy-eights", players=3), 100, seed=1).wins == (34, 37, 29)


@pytest.mark.parametrize("line", (DATA / "seeds.txt").read_text().splitlines())
def test_golden_scores(line):
    name, bot, *scores = line.split()
    played = outcomes(load_game(name), len(scores), seed=1, bots=bot)
    assert [",".join(map(str, outcome.scores)) for _, outcome in played] == scores


def test_the_result_counts_the_single_games_and_each_replays_alone():
    games = dict(outcomes(Duel(), 40, seed=3))
    result = simulate(Duel(), 40, seed=3)
    for seat in 0, 1:
        assert result.wins[seat] == sum(seat in game.winners for game in games.values())
        assert result.scores[seat] == Counter(game.scores[seat] for game in games.values())
    session = Session(Duel(), seed=3, game_number=29)
    while session.legal_moves():
        session.play_bot()
    assert session.outcome() == games[29]


def test_an_unseeded_run_reports_a_seed_that_repeats_it():
    result = simulate(Duel(), 10)
    assert result == simulate(Duel(), 10, seed=result.seed) != simulate(Duel(), 10)


def test_hash_seeds_and_global_random_calls_change_nothing():
    code = (
        "import cardkit, random; random.random()\n"
        "game = cardkit.load_game('crazy-eights')\n"
        "bots = [cardkit.MonteCarlo(samples=1), 'random']\n"
        "print(cardkit.simulate(game, 5, seed=1, bots=bots).to_json())"
    )
    first, second = (python("-c", code, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert json.loads(first) == json.loads(second)


def test_unfinished_games_are_counted_apart_from_losses():
    result = simulate(Maze(((1, 2, -1), (), (2,))), 90, seed=1, move_limit=10)
    assert result.wins[0] == result.scores[0][-1] > 0
    assert result.unfinished == 90 - result.wins[0] - result.scores[0][1] > 0
    assert result.win_rates[0].high > (result.wins[0] + result.unfinished) / 90
    assert f"{result.unfinished} unfinished after 10 moves" in str(result)


@pytest.mark.parametrize(("steps", "unfinished"), [(0, 0), (5, 0), (6, 1)])
def test_a_game_that_ends_on_the_limit_is_finished(steps, unfinished):
    assert simulate(Stairs(steps), 1, move_limit=5).unfinished == unfinished


def test_a_given_deck_is_dealt_in_every_game():
    assert simulate(ONE_PILE, 30, bots="first", deck=SAMPLE_DECK).scores == ({0: 30},)


@pytest.mark.parametrize(
    ("bot", "error"), [(sometimes_raises, BotError), (sometimes_cheats, IllegalMoveError)]
)
def test_a_bots_fault_stops_the_run_with_the_game_that_reproduces_it(bot, error):
    with pytest.raises(error, match=r"game \d+ with seed 8") as in_the_run:
        simulate(ONE_PILE, 1000, seed=8, bots=bot)
    number = int(str(in_the_run.value).split("game ")[1].split()[0])
    for again in {"games": 1, "first_game": number}, {"games": 1000, "workers": 2}:
        with pytest.raises(error) as alone:
            simulate(ONE_PILE, seed=8, bots=bot, **again)
        assert str(alone.value) == str(in_the_run.value)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Crashing(), "ZeroDivisionError"),
        (altered(Stairs, {"outcome": lambda self: None})(), "neither a legal move nor an outcome"),
        (altered(Stairs, {"outcome": lambda self: Outcome(scores=[], winners=[])})(), "1 seat"),
    ],
)
def test_a_games_fault_stops_the_run_too(game, message):
    with pytest.raises(RulesError, match=f"game 1 with seed 8: .*{message}"):
        simulate(game, 5, seed=8)


@pytest.mark.parametrize(
    "wrong",
    [
        {"games": 0},
        {"games": 1e3},
        {"games": None},
        {"seed": -1},
        {"first_game": 0},
        {"first_game": 2**63 - 2},
        {"workers": 0},
        {"chunk_size": 0},
        {"executor": 2},
        {"engine": "c"},
        {"engine": "kernel", "game": ONE_PILE},
        {"game": "clock"},
        {"game": Duel},
        {"game": 3},
    ],
)
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(ArgumentError):
        simulate(**{"game": CLOCK, "games": 5} | wrong)


def test_progress_reports_whole_shorter_runs():
    seen = []
    result = simulate(Duel(), 25, seed=1, chunk_size=10, progress=seen.append)
    assert seen == [simulate(Duel(), 10, seed=1), simulate(Duel(), 20, seed=1), result]


def test_without_numba_the_numbers_are_the_same_and_a_long_run_says_so(monkeypatch):
    expected = simulate(CLOCK, 300, seed=1, engine="kernel")
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr(engines, "_WORTH_A_KERNEL", 100)
    monkeypatch.setattr(engines, "_WORTH_A_HINT", 300)
    with pytest.warns(RuntimeWarning, match="extra 'fast'") as warnings:
        assert simulate(CLOCK, 300, seed=1) == expected
    assert len(warnings) == 1
    with pytest.raises(ArgumentError, match="needs Numba"):
        simulate(CLOCK, 1, engine="kernel")


def test_merged_runs_equal_one_long_run():
    parts = [simulate(Duel(), 10, seed=1, first_game=first) for first in (21, 1, 11)]
    assert parts[0].merge(parts[1]).merge(parts[2]) == simulate(Duel(), 30, seed=1)
    assert "from game 21" in str(parts[0])
    mixed = parts[1].merge(simulate(Duel(), 5, seed=2))
    assert (mixed.games, mixed.seed) == (15, None)
    assert "seeds 1, 2" in str(mixed)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"seed": 1, "first_game": 10}, "both runs hold game 10"),
        ({"bots": "first"}, "differ in bots"),
        ({"move_limit": 3}, "differ in move limit"),
        ({"deck": SAMPLE_DECK}, "differ in deck"),
        ({"game": load_game("one-pile", copies=5)}, "differ in game"),
    ],
)
def test_unlike_or_overlapping_runs_do_not_merge(other, message):
    with pytest.raises(ArgumentError, match=message):
        simulate(ONE_PILE, 10, seed=1).merge(simulate(**{"game": ONE_PILE, "games": 5} | other))


def test_a_result_is_a_frozen_value_that_converts_to_json():
    result = simulate(Stairs(), 4, seed=9)
    result.scores[0].clear()
    assert {pickle.loads(pickle.dumps(result))} == {result}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        result.wins = (0,)
    expected = {"seed": 9, "games": 4, "unfinished": 0, "wins": [4], "scores": [{"3": 4}]}
    assert json.loads(result.to_json()).items() >= expected.items()


def test_many_scores_are_grouped_without_losing_games():
    result = simulate(Duel(), 200, seed=1)
    headings, *rows = [line.split() for line in str(result).split("\n\n")[2].splitlines()]
    assert headings == ["score", "seat", "0", "seat", "1"]
    assert len(rows) <= 15 < len(result.scores[0])
    for seat, scores in enumerate(result.scores):
        shares = [row[3 + seat] for row in rows]
        games = [sum(scores[n] for n in range(int(row[0]), int(row[2]) + 1)) for row in rows]
        assert shares == [f"{count / 200:.2%}" if count else "-" for count in games]
        assert sum(games) == 200


@pytest.mark.parametrize("bot", ["first", last_move])
def test_the_length_is_that_of_the_finished_games(bot):
    game, lengths = load_game("one-pile"), []
    for number in range(1, 41):
        session = Session(game, seed=1, game_number=number)
        while session.legal_moves():
            session.play_bot(bot)
        lengths.append(len(session.history))
    limit = sorted(lengths)[20]
    kept = [length for length in lengths if length <= limit]
    how = {"seed": 1, "bots": bot, "move_limit": limit, "chunk_size": 7}
    result = simulate(game, 15, **how).merge(simulate(game, 25, first_game=16, **how))
    assert result.mean_length.value == pytest.approx(sum(kept) / len(kept))
    assert result.mean_length.unfinished == 40 - len(kept)


def test_no_length_is_given_for_games_that_a_kernel_played():
    plain = simulate(CLOCK, 20, seed=1)
    mixed = plain.merge(simulate(CLOCK, 20, seed=2, engine="kernel"))
    assert ("Moves in a game" in str(plain), "Moves in a game" in str(mixed)) == (True, False)
    assert mixed.mean_length is None


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (1, 29), (0, 20), (20, 20)])
def test_wilson_bounds_solve_the_score_equation(wins, games):
    estimate = wilson(wins, games)
    assert estimate.low < estimate.high
    for bound in estimate.low, estimate.high:
        spread = 1.959964**2 * bound * (1 - bound) / games
        assert (wins / games - bound) ** 2 == pytest.approx(spread)


def test_undecided_trials_count_both_ways():
    estimate = wilson(40, 100, undecided=10)
    assert (estimate.low, estimate.high) == (wilson(40, 100).low, wilson(50, 100).high)


def pick(turn, i):
    return turn.moves[i]


@attrs.frozen
class Picker:
    index: int
    cache: dict = attrs.field(factory=dict, repr=False, eq=False)
    note: str = "long enough that the name of the bot leaves its settings out"

    def __call__(self, turn):
        return self.cache.setdefault(tuple(turn.moves), turn.moves[self.index])


def look_up(settings, turn):
    return turn.moves[settings["at"][0]]


def picking(index):
    def bot(turn):
        return turn.moves[index]

    return bot


def pickled_run(game, bot, seed):
    return pickle.loads(pickle.dumps(simulate(game, 3, seed=seed, bots=bot)))


@pytest.mark.parametrize(
    ("game", "make"),
    [
        (Duel(), lambda i: functools.partial(pick, i=i)),
        (Duel(), lambda i: functools.partial(look_up, {"at": [i]})),
        (Duel(), picking),
        (Duel(), Picker),
        (load_game("blackjack"), lambda i: Chart(BASIC_CHART.replace("Ds", "SH"[i]))),
    ],
)
def test_bots_of_one_name_merge_only_if_their_settings_are_the_same(game, make):
    assert pickled_run(game, make(0), 1).merge(pickled_run(game, make(0), 2)).games == 6
    with pytest.raises(ArgumentError, match="differ in bots' settings"):
        pickled_run(game, make(0), 1).merge(pickled_run(game, make(-1), 2))


def remembering(turn, cache={}, model=None):  # noqa: B006
    return cache.setdefault(tuple(turn.moves), turn.moves[0])


@pytest.mark.parametrize("bot", [remembering, Picker(0)])
def test_runs_of_a_bot_that_keeps_a_cache_merge(bot):
    first, second = (simulate(Duel(), 3, seed=1, first_game=n, bots=bot) for n in (1, 4))
    assert first.merge(second) == simulate(Duel(), 6, seed=1, bots=bot)


@pytest.mark.parametrize(
    "bot", [lambda turn: turn.moves[0], functools.partial(remembering, model=object())]
)
def test_runs_of_a_bot_that_cannot_be_compared_do_not_merge(bot):
    with pytest.raises(ArgumentError, match="no telling whether the bot"):
        pickled_run(Duel(), bot, 1).merge(pickled_run(Duel(), bot, 2))


def test_outcomes_are_the_same_on_workers_up_to_a_failure():
    def until_failure(**how):
        seen = []
        with pytest.raises(BotError):
            seen.extend(outcomes(ONE_PILE, seed=8, bots=sometimes_raises, **how))
        return seen

    assert until_failure(workers=2) == until_failure() != []
    assert multiprocessing.active_children() == []
