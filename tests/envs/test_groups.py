"""An agent makes a move of several cards by picking them one at a time, and then the word."""

from collections import Counter

import pytest
from gymnasium.utils.env_checker import check_env

from cardkit import BotError, Group, RulesError, SeededRng, Session, parse_cards
from cardkit.envs import gymnasium_env, pettingzoo_env
from cardkit.games.cheat import Cheat
from toys import Shedding, altered

KEEP, SHED = 0, 53


def blind(view):
    return [[0, 0], [0, 0]]


def allowed(env, mask):
    return {str(env.moves[action]) for action in mask.nonzero()[0]}


def action(env, text):
    return list(map(str, env.moves)).index(text)


def test_there_is_an_action_for_each_card_and_for_each_word():
    env = gymnasium_env(Shedding(cards=3), observe=blind)
    assert (len(env.moves), env.moves[KEEP], env.moves[SHED]) == (54, "keep", "shed")
    check_env(env, skip_render_check=True)


def test_equal_cards_are_picked_as_often_as_they_are_held_and_up_to_the_most():
    env = gymnasium_env(Shedding(), observe=blind, move_limit=3)
    _, info = env.reset(seed=1)
    hand = Counter(map(str, info["view"][0]))
    assert allowed(env, info["action_mask"]) == {*hand, "keep"}
    (twin, _), (other, _) = hand.most_common(2)
    for text in twin, twin:
        seen, reward, *_, info = env.step(action(env, text))
    assert allowed(env, info["action_mask"]) == {*hand, "shed"} - {twin}
    assert (seen.shape, seen[3 + action(env, twin)], seen.sum(), reward) == ((56,), 2, 2, 0)
    for text in other, other:
        *_, info = env.step(action(env, text))
    assert allowed(env, info["action_mask"]) == {"shed"}
    seen, _, terminated, _, info = env.step(SHED)
    assert Counter(map(str, info["view"][1][:4])) == {twin: 2, other: 2}
    assert (terminated, seen.sum()) == (True, 0)


def test_illegal_actions_finish_a_group_that_is_begun():
    env = gymnasium_env(Shedding(), observe=blind, move_limit=3)
    _, info = env.reset(seed=1)
    seen, *_ = env.step(action(env, str(info["view"][0][0])))
    for picks in 2, 3, 4, 0:
        seen, *_, info = env.step(KEEP)
        assert (info["illegal_action"], seen.sum()) == (True, picks)


def test_only_cards_that_lead_to_a_listed_group_are_allowed():
    groups = [Group("shed", parse_cards(text)) for text in ("2C 3C", "3C 4C 5C", "9H")]
    env = gymnasium_env(altered(Shedding, {"legal_moves": lambda self: groups})(), observe=blind)
    env.reset(seed=1)
    masks = [env.step(action(env, text))[-1]["action_mask"] for text in ("3C", "5C", "4C")]
    assert [allowed(env, mask) for mask in masks] == [{"2C", "4C", "5C"}, {"4C"}, {"shed"}]


def test_other_agents_do_not_see_the_picks_and_a_reset_forgets_them():
    env = pettingzoo_env(Shedding(cards=3))
    env.reset(seed=1)
    before = [env.observe(agent)["observation"].tolist() for agent in env.agents]
    env.step(env.last()[0]["action_mask"].nonzero()[0][-1])
    after = [env.observe(agent)["observation"].tolist() for agent in env.agents]
    assert (env.agent_selection, after[0] == before[0], after[1]) == ("player_0", False, before[1])
    env.reset(seed=1)
    assert env.last()[0]["observation"].tolist() == before[0]


def test_a_policy_is_asked_until_it_has_made_a_whole_move():
    env, session = gymnasium_env(Shedding(cards=3), observe=blind), Session(Shedding(cards=3))
    with pytest.raises(BotError, match="action 0 is not allowed after picking"):
        session.play_bot(env.as_bot(lambda seen, mask: 0 if seen.any() else mask.nonzero()[0][1]))
    hand = session.view()[0]
    move = session.play_bot(env.as_bot(lambda seen, mask: 1 + mask[1:].argmax()))
    assert move == Group("shed", hand)


def test_a_word_that_is_not_listed_is_the_games_fault():
    game = altered(Shedding, all_possible_moves=lambda self: ["keep"])()
    with pytest.raises(RulesError, match="'shed 1 to 4 cards' is legal, but all_possible_moves"):
        gymnasium_env(game, observe=blind).reset(seed=1)


@pytest.mark.filterwarnings("error")
def test_agents_play_cheat_to_its_end_and_their_observations_lose_nothing():
    env, rng, rewards = pettingzoo_env(Cheat(max_claims=30)), SeededRng(1), []
    env.reset(seed=1)
    for _ in env.agent_iter():
        seen, reward, terminated, _, info = env.last()
        actions = seen["action_mask"].nonzero()[0]
        rewards += [reward] * terminated
        assert not info["illegal_action"]
        env.step(None if terminated else actions[rng.randrange(len(actions))])
    assert (len(rewards), max(rewards)) == (4, 1)
