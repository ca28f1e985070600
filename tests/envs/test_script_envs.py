"""The example scripts as environments."""

from functools import partial

import attrs
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from cardkit import Session, load_game
from cardkit.envs import gymnasium_env, pettingzoo_env
from cardkit.envs._observations import Observer
from cardkit.script import OUT, Fact, Place, Script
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


@pytest.mark.parametrize("seat", range(3))
def test_every_seat_has_room_for_what_one_seat_was_seen_to_have(seat):
    observe, view = Observer(Durak(), None), Session(Durak(), seed=1).view(0)
    safe = attrs.evolve(view, facts=(*view._facts, ((OUT, seat), "safe")))
    assert observe(safe).tolist() != observe(view).tolist()


JACKPOTS, VAULT = Fact("Jackpots", 0), Place("Vault", seen_by="everyone")


def win_the_jackpot(table, me):
    table[JACKPOTS] = me[JACKPOTS] = 1
    me.hand.move_all(to=me[VAULT])
    table.stock.show()
    me.drop_out("rich")


@attrs.frozen
class Jackpot(Script):
    """A game in which random play never comes to most of the rules."""

    name = "jackpot"
    players = 2

    async def play(self, table):
        table.deal(4)
        for me in table.players:
            if all(card.rank.value == 1 for card in me.hand):
                await me.choose("Four aces!", ["claim"])
                win_the_jackpot(table, me)
        await table.players[0].choose("Finish.", ["finish"])

    def all_possible_moves(self):
        return ["finish", "claim"]


@pytest.mark.parametrize("cards", ["AC 2C AD 2D AH 2H AS 2S", "2C AC 2D AD 2H AH 2S AS"])
def test_what_a_script_names_has_room_though_random_play_never_comes_to_it(cards):
    observe, session = Observer(Jackpot(), None), Session(Jackpot(), seed=1, first_cards=cards)
    before = observe(session.view(0))
    session.play("claim")
    after = observe(session.view(0))
    assert (after.tolist() != before.tolist(), after[-1]) == (True, 0)


def test_a_hand_that_is_longer_than_any_example_keeps_its_latest_moves_and_a_checksum():
    game = load_game("gin-rummy")
    observe, session = Observer(game, None), Session(game, seed=1)
    for _ in range(100):
        session.play("take")
        session.play(session.legal_moves()[0])
        if (checksum := observe(session.view(0))[-1]) != 0:
            break
    assert checksum != 0
