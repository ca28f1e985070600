import re
import runpy
import warnings
from functools import partial

import attrs
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from cardkit import (
    ArgumentError,
    Deck,
    Outcome,
    RulesError,
    Session,
    UnsupportedGameError,
    compare,
    game_names,
    load_game,
    outcomes,
    simulate,
)
from cardkit.envs import gymnasium_env, pettingzoo_env
from cardkit.games.golf import Golf
from programs import ROOT, python
from toys import Duel, Stairs, altered

NAMES = sorted({*game_names(), "crazy-eights"})
GOLF = "cardkit/golf-v0"


def first_legal(observation, mask):
    return mask.argmax()


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


def rewards_of(env, games, seed):
    for game in range(games):
        observation, info = env.reset(seed=None if game else seed)
        total, is_over = 0, False
        while not is_over:
            action = last_legal(observation, info["action_mask"])
            observation, reward, is_over, truncated, info = env.step(action)
            assert not truncated
            assert not info["illegal_action"]
            total += reward
        yield total


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_every_game_passes_both_libraries_checkers_without_a_warning(name):
    game = load_game(name)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium_env(game))
        api_test(pettingzoo_env(game), num_cycles=200)
        seed_test(partial(pettingzoo_env, game), num_cycles=50)


@pytest.mark.parametrize(
    ("game", "games", "seat", "others"),
    [
        (load_game("blackjack", natural_pays="6:5"), 300, 0, "random"),
        (load_game("blackjack", rounds=40, decks=1), 3, 0, "random"),
        (load_game("somerset", stall_limit=9), 20, 0, "random"),
        (load_game("hearts", target=30), 3, 2, "careful"),
        (load_game("crazy-eights", players=3), 20, 1, "random"),
    ],
)
def test_a_bot_earns_exactly_what_it_earns_in_simulate(game, games, seat, others):
    env = gymnasium_env(game, seat=seat, bots=others)
    bots = [env.as_bot(last_legal) if n == seat else others for n in range(game.players)]
    expected = [end.payoffs[seat] for _, end in outcomes(game, games, seed=7, bots=bots)]
    assert list(rewards_of(env, games, 7)) == expected
    assert len(set(expected)) > 1


@pytest.mark.parametrize(("name", "games"), [("crazy-eights", 10), ("blackjack", 100)])
def test_agents_earn_exactly_what_they_earn_in_simulate(name, games):
    env = pettingzoo_env(game := load_game(name))
    for number, outcome in outcomes(game, games, seed=7, bots=env.as_bot(last_legal)):
        env.reset(seed=7 if number == 1 else None)
        earned = dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            seen, reward, terminated, _, _ = env.last()
            earned[agent] += reward
            waiting = [a for a in env.agents if env.observe(a)["action_mask"].any()]
            assert waiting == ([] if terminated else [agent])
            env.step(None if terminated else last_legal(None, seen["action_mask"]))
        assert tuple(earned.values()) == outcome.payoffs


def test_a_natural_is_paid_by_the_first_step():
    game = load_game("blackjack")
    seed = next(n for n in range(99) if (end := Session(game, seed=n).outcome()) and end.winners)
    env = gymnasium_env(game)
    for action in range(len(env.moves)):
        assert env.reset(seed=seed)[1]["action_mask"].any()
        _, reward, terminated, truncated, info = env.step(action)
        assert (reward, terminated, truncated, info["illegal_action"]) == (1.5, True, False, False)


@pytest.mark.parametrize("wrong", [np.argmin, lambda mask: -1, len])
def test_illegal_actions_earn_just_what_the_first_legal_ones_do(wrong):
    game = load_game("hearts", target=1)
    env, table = gymnasium_env(game, bots="first"), pettingzoo_env(game)
    expected = next(iter(outcomes(game, 1, seed=1, bots=env.as_bot(first_legal))))[1].payoffs
    table.reset(seed=1)
    while not table.last()[2]:
        agent = table.agent_selection
        table.step(wrong(table.last()[0]["action_mask"]))
        assert table.infos[agent]["illegal_action"]
    assert tuple(table.rewards.values()) == expected

    env, is_over = gymnasium_env(game, bots=env.as_bot(first_legal)), False
    env.reset(seed=1)
    while not is_over:
        _, reward, is_over, truncated, info = env.step(wrong(env.action_masks()))
        assert (info["illegal_action"], truncated) == (True, False)
    assert reward == expected[0] < 0


@pytest.mark.parametrize(("name", "worst"), [("hearts", -1000), ("one-pile", 0)])
def test_running_out_of_moves_pays_no_more_than_any_ending(name, worst):
    game = load_game(name)
    env, table = gymnasium_env(game, move_limit=1), pettingzoo_env(game, move_limit=1)
    env.reset(seed=1), table.reset(seed=1)
    table.step(env.action_masks().argmax())
    assert env.step(env.action_masks().argmax())[1:4] == table.last()[1:4] == (worst, False, True)
    assert set(table.rewards.values()) == {worst}


def test_running_out_of_moves_pays_no_more_than_a_rare_loss():
    def outcome(self):
        paid = -5000 if self.step < 0 else 1
        return None if self.legal_moves() else Outcome(scores=[0], winners=[], payoffs=[paid])

    def apply(self, move, rng):
        self.step = -1 if self.deck.peek() == rare else self.step + 1

    members = {"outcome": outcome, "apply": apply}
    members["legal_moves"] = lambda self: ["up"] * (0 <= self.step < 2)
    game = altered(
        Stairs, members, deck=lambda self: Deck(range(2000)), all_possible_moves=lambda self: ["up"]
    )()
    rare = Session(game, seed=1).deck[0]
    env = gymnasium_env(game, move_limit=1, observe=lambda view: [0])
    env.reset(seed=1)
    assert env.step(0)[1:4] == (-5000, True, False)
    env.reset()
    assert env.step(0)[1:4] == (-5000, False, True)


def test_a_limit_that_the_bots_reach_truncates_at_the_first_step():
    env = gymnasium_env(load_game("hearts"), seat=3, move_limit=5)
    assert env.reset(seed=1)[1]["action_mask"].any()
    assert env.step(0)[2:4] == (False, True)


def test_a_step_needs_a_game_in_play():
    env = gymnasium_env(load_game("clock"), move_limit=1)
    for misuse in partial(env.step, 0), env.render, partial(pettingzoo_env(Golf()).step, 0):
        with pytest.raises(gymnasium.error.ResetNeeded, match="reset"):
            misuse()
    env.reset(), env.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded, match="this game is over"):
        env.step(0)


def test_make_takes_the_games_options_and_the_environments_own():
    env = gymnasium.make(
        "cardkit.envs:cardkit/hearts-v0", first_pass="none", seat=1, bots="careful"
    )
    view = env.reset(seed=1)[1]["view"]
    assert (view.seat, view.is_passing) == (1, False)
    assert env.get_wrapper_attr("action_masks")().dtype == bool


@pytest.mark.parametrize("context", ["spawn", None])
def test_environments_run_side_by_side_in_processes(context):
    make = partial(gymnasium_env, load_game("blackjack"))
    envs = gymnasium.vector.AsyncVectorEnv([make, make], context=context)
    try:
        observations, infos = envs.reset(seed=5)
        assert observations.tolist() == [make().reset(seed=n)[0].tolist() for n in (5, 6)]
        assert infos["view"][1] == Session(load_game("blackjack"), seed=6).view()
        paid = [envs.step(np.zeros(2, int))[1] for _ in range(20)]
    finally:
        envs.close()
    assert np.sum(paid, axis=0)[0] == sum(standing(make(), 10, 5))


def standing(env, games, seed):
    for game in range(games):
        env.reset(seed=None if game else seed)
        yield env.step(0)[1]


def test_render_draws_the_table(capsys):
    game = load_game("klondike")
    table = str(Session(game, seed=1).view())
    for make in gymnasium_env, pettingzoo_env:
        env = make(game, render_mode="ansi")
        env.reset(seed=1)
        assert env.render() == table
        make(game, render_mode="human").reset(seed=1)
        assert capsys.readouterr().out == f"{table}\n\n"


@pytest.mark.parametrize("make", [gymnasium_env, lambda _, **how: gymnasium.make(GOLF, **how)])
def test_ansi_list_gives_every_table_since_the_last_render(make):
    env = make(Golf(), render_mode="ansi_list")
    env.reset(seed=2)
    views = [
        env.reset(seed=1)[1]["view"],
        env.step(env.unwrapped.action_masks().argmax())[4]["view"],
    ]
    assert (env.render(), env.render()) == ([str(view.as_scene()) for view in views], [])


def test_asking_for_pictures_as_stable_baselines_does_only_warns():
    with pytest.warns(UserWarning, match="renders only text"):
        env = gymnasium.make("cardkit/blackjack-v0", render_mode="rgb_array")
    env.reset(seed=1)
    env.step(np.array(0))
    assert (env.render_mode, type(env.render())) == (None, str)


def test_the_seed_that_an_unseeded_environment_reports_deals_its_games_again():
    env = gymnasium.make(GOLF)
    views = [env.reset()[1]["view"] for _ in range(2)]
    assert [env.reset(seed=seed)[1]["view"] for seed in (env.np_random_seed, None)] == views


def test_a_policy_is_a_bot_on_any_workers():
    game = load_game("one-pile")
    bot = gymnasium_env(game).as_bot(last_legal)
    alone = simulate(game, 50, seed=1, bots=bot)
    assert simulate(game, 50, seed=1, bots=bot, workers=2).scores == alone.scores
    assert "last_legal" in str(compare(game, bot, "first", 20, seed=1))


def listing(moves):
    return attrs.frozen(type("Listed", (Golf,), {"all_possible_moves": lambda self: moves}))()


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: gymnasium_env(Duel()), UnsupportedGameError, "def all_possible_moves"),
        (lambda: pettingzoo_env("golf"), ArgumentError, "load_game"),
        (lambda: gymnasium_env(listing(["draw"] * 2)), RulesError, "'draw' twice"),
        (lambda: gymnasium_env(listing(["x"])).reset(seed=1), RulesError, "not list it.*override"),
        (lambda: gymnasium_env(Golf(), seat=1), ArgumentError, "seat"),
        (lambda: gymnasium_env(Golf(), bots="nobody"), ArgumentError, "no bot 'nobody'"),
        (lambda: gymnasium_env(load_game("hearts"), bots=["first"] * 4), ArgumentError, "3 seats"),
        (lambda: gymnasium_env(Golf(), render_mode="asni"), ArgumentError, "render_mode"),
        (lambda: gymnasium_env(Golf()).reset(seed=-1), ArgumentError, "seed"),
    ],
)
def test_a_mistake_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_without_the_extra_the_import_says_what_to_install():
    lacking = "sys.modules.update(gymnasium=None, pyspiel=None)"
    done = python("-c", f"import sys; {lacking}; import cardkit.envs")
    assert 'pip install ".[rl]"' in done.stderr.splitlines()[-1]


def test_the_example_starts_no_better_than_chance():
    example = runpy.run_path(ROOT / "examples/learn_one_pile.py")
    bot = example["ENV"].as_bot(example["learned"])
    assert simulate(example["GAME"], 500, seed=2, bots=bot).win_rates[0].high < 0.7


@pytest.mark.long
def test_the_example_learns_to_win_97_percent():
    out = python(ROOT / "examples/learn_one_pile.py").stdout
    assert float(re.search(r"([\d.]+)%", out)[1]) >= 97
