"""The bots that think ahead keep to their effort, however many moves there are."""

from collections import Counter

import pytest

from cardkit import Group, MonteCarlo, SeededRng, Session, simulate
from cardkit._bots.simple import playout_move
from toys import Maze, MazeState, Shedding, SheddingState, altered, last_move


def highest(turn):
    return Group("shed", sorted(turn.view[0], key=lambda card: card.value)[-4:])


def counting(game, state, made, **members):
    def apply(self, move, rng):
        made.append(move)
        state.apply(self, move, rng)

    return altered(game, {"apply": apply}, **members)


@pytest.mark.parametrize("bot", ["search:300", "monte-carlo:2"])
def test_a_sample_of_the_groups_is_tried_with_the_usual_bots_own(bot):
    usual = {"bots": {"highest": highest}, "usual_bot": "highest"}
    game = counting(Shedding, SheddingState, made := [], **usual)()
    assert Session(game, seed=1).play_bot(bot) == Session(Shedding(), seed=1).play_bot(highest)
    assert 20 < len(made) < 150


@pytest.mark.parametrize("bot", ["search:300", "monte-carlo:2"])
def test_with_no_usual_bot_the_best_of_the_sample_is_chosen(bot):
    ours, theirs = simulate(Shedding(cards=6), 20, seed=1, bots=[bot, "random"]).mean_payoffs
    assert ours.low > theirs.high


@pytest.mark.parametrize("effort", [1, 100, 3000])
def test_search_keeps_to_its_effort_with_a_games_own_kind_of_move(effort):
    maze = counting(Maze, MazeState, made := [])((tuple(range(-1, -1093, -1)),))
    Session(maze, seed=1).play_bot(f"search:{effort}")
    cost = 6 * (len(made) - 1)  # each playout is one move, and five for setting it up
    assert max(effort, 12) <= cost <= max(1.3 * effort, 12)


def test_search_tries_the_usual_bots_move_and_others_from_all_over_the_list():
    usual = {"bots": {"last": last_move}, "usual_bot": "last"}
    maze = counting(Maze, MazeState, made := [], **usual)((tuple(range(-1, -1001, -1)),))
    Session(maze, seed=1).play_bot("search:1000")
    assert made[0] == -1000
    assert {-move // 250 for move in made[1:]} >= {0, 1, 2, 3}


def test_search_tries_every_move_if_its_effort_allows():
    maze = Maze(((*range(1, 99), -1), *[()] * 98))
    assert {Session(maze, seed=s).play_bot("search:600") for s in range(5)} == {-1}


def test_a_playout_counts_a_words_groups_as_one_move_and_takes_each_size_alike():
    moves, rng = Session(Shedding(), seed=1).state.legal_moves(), SeededRng(1)
    sizes = Counter(len(getattr(playout_move(moves, rng), "cards", ())) for _ in range(800))
    assert 360 < sizes.pop(0) < 440
    assert [70 < sizes[size] < 130 for size in (1, 2, 3, 4)] == [True] * 4


@pytest.mark.filterwarnings("error")
def test_in_a_match_that_no_playout_finishes_monte_carlo_looks_to_the_end_of_the_hand():
    paid = {"payoffs_between_hands": lambda self: [-abs(self.room - 2)]}
    endless = altered(Maze, paid)(((1, 2, 3), (1,), (2,), (3,)))
    assert {Session(endless, seed=s).play_bot(MonteCarlo(samples=1)) for s in range(5)} == {2}
    ending = altered(Maze, paid)(((1, 2, 3), (1,), (2,), (-1,)))
    assert Session(ending, seed=1).play_bot(MonteCarlo(samples=1)) == 3
