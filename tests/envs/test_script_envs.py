"""The example scripts as environments."""

from functools import partial

import attrs
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from cardkit import Session
from cardkit.envs import gymnasium_env, pettingzoo_env
from cardkit.envs._observations import Observer
from cardkit.script import Script
from cardkit.tricks import TRICKS
from deck_builder import Harbour
from draft import Picnic
from durak import Durak
from go_fish import GoFish
from kuhn_poker import KuhnPoker
from leduc_poker import LeducPoker
from president import President
from whist import Whist

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    [Harbour, Picnic, Durak, GoFish, KuhnPoker, LeducPoker, President, partial(Whist, hands=1)],
)
def test_a_script_passes_both_libraries_checkers_without_a_warning(script):
    alone, together = gymnasium_env(script()), pettingzoo_env(script())
    alone.action_space.seed(0)
    for seed, agent in enumerate(together.possible_agents):
        together.action_space(agent).seed(seed)
    check_env(alone)
    api_test(together, num_cycles=100)


def test_whist_tells_seven_tricks_won_from_seven_lost():
    observe, view = Observer(Whist(hands=1), None), Session(Whist(hands=1), seed=1).view(0)
    won, lost = (attrs.evolve(view, facts=(*view._facts, ((TRICKS, s), 7))) for s in (0, 1))
    assert observe(won).tolist() != observe(lost).tolist()


@attrs.frozen
class Peek(Script):
    name = "peek"
    players = 2

    async def play(self, table):
        table.deal(1)
        me, them = table.players
        them.hand.show(to=me)
        await me.choose("Finish.", ["finish"])


def test_a_card_that_is_shown_to_one_seat_is_observed_by_that_seat():
    observe = Observer(Peek(), None)
    one, other = (Session(Peek(), seed=1, first_cards=cards) for cards in ("2C 3C", "2C 4C"))
    assert one.view(0).hand == other.view(0).hand
    assert observe(one.view(0)).tolist() != observe(other.view(0)).tolist()
