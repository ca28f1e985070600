"""Exact odds and OpenSpiel on scripts, against playing every order of the deck."""

from fractions import Fraction

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odds_toys import any_move, best_by_every_order, by_every_order
from open_spiel.python.algorithms.best_response import BestResponsePolicy
from open_spiel.python.algorithms.expected_game_score import policy_value

from cardkit import Deck, Suit, parse_cards
from cardkit.envs import openspiel_game, policy_from_bot
from cardkit.odds import best_play, exact_odds
from cardkit.script import Fact, Place, Script

HOLE, PEEK = Place("Hole"), Place("Peek", "owner")
TURNS = Fact[int]("Turns")
CARDS = parse_cards("AS 2H 3H")


def from_stock(place, **how):
    def action(table, me):
        table.stock.move(min(1, len(table.stock)), to=place(table, me), **how)

    return action


def recycle(table, me):
    table.discards.move_all(to=table.stock)
    table.stock.shuffle()


def return_the_hole(table, me):
    table[HOLE].move_all(to=table.stock)
    table.stock.shuffle()


def score_a_draw(table, me):
    me.score(sum(card is CARDS[0] for card in me.draw()))


ACTIONS = [
    from_stock(lambda table, me: table[HOLE]),
    from_stock(lambda table, me: table[HOLE], at_random=True),
    from_stock(lambda table, me: table.discards),
    from_stock(lambda table, me: me[PEEK], under=True),
    lambda table, me: me.draw(),
    lambda table, me: table.stock.shuffle(),
    lambda table, me: table[HOLE].show(to=me),
    lambda table, me: table[HOLE].has(lambda card: card.suit is Suit.HEARTS),
    lambda table, me: me.score(table.choice([-1, 2])),
    lambda table, me: me.score(sum(card.value - 2 for card in table[HOLE])),
    lambda table, me: me.score(sum(2 - card.value for card in table.stock[-1:])),
    recycle,
    return_the_hole,
    score_a_draw,
]


@attrs.frozen
class Whole(Script):
    """Each question offers two of the actions. At the end, a player may bet on the next card."""

    setup: tuple
    choices: tuple
    players: int = 1
    hands: int = 1

    name = "whole"

    def deck(self):
        return Deck(CARDS)

    async def play(self, table):
        self.set_up(table)
        for number in range(len(self.choices)):
            await self.ask(table, table.players[number % self.players], number)
        await self.bet(table)

    def set_up(self, table):
        table[TURNS] = 0
        for action in self.setup:
            ACTIONS[action](table, table.players[0])

    async def ask(self, table, me, number):
        action = await me.choose("Which?", dict(zip("ab", self.choices[number], strict=True)))
        ACTIONS[action](table, me)

    async def bet(self, table):
        me = table.players[0]
        if await me.choose("Bet?", {"a": False, "b": True}) and table.stock:
            me.score(3 if table.stock.top.suit is Suit.HEARTS else -2)

    def all_possible_moves(self):
        return ["a", "b"]


@attrs.frozen
class InTurns(Whole):
    async def play(self, table):
        self.set_up(table)

    async def turn(self, table, me):
        if table[TURNS] == len(self.choices):
            await self.bet(table)
            table.end_hand()
        await self.ask(table, me, table[TURNS])
        table[TURNS] += 1


ACTION = st.integers(0, len(ACTIONS) - 1)
GAMES = st.builds(
    lambda kind, *options: kind(*options),
    st.sampled_from([Whole, InTurns]),
    st.lists(ACTION, min_size=1, max_size=3).map(tuple),
    st.lists(st.tuples(ACTION, ACTION), min_size=1, max_size=2).map(tuple),
    st.sampled_from([1, 1, 2]),
)


def agrees_with_every_order(game):
    odds, spiel = exact_odds(game), openspiel_game(game)
    assert odds.scores[0] == by_every_order(game, any_move)
    root, policy = spiel.new_initial_state(), policy_from_bot(spiel, any_move)
    values = policy_value(root, [policy] * game.players)
    assert [*values] == pytest.approx([*map(float, odds.mean_payoffs)])
    if game.players == 1:
        best = best_by_every_order(game)
        assert best_play(game).mean_payoffs == (best,)
        assert BestResponsePolicy(spiel, 0, policy).value(root) == pytest.approx(float(best))


@settings(max_examples=8)
@given(GAMES)
def test_odds_best_play_and_openspiel_equal_playing_every_order(game):
    agrees_with_every_order(game)


@pytest.mark.long
@settings(max_examples=30)
@given(GAMES)
def test_they_do_in_many_more_scripts(game):
    agrees_with_every_order(game)


def test_they_do_over_several_hands():
    agrees_with_every_order(Whole((4,), (), hands=2))


@attrs.frozen
class HighCard(Script):
    name, players = "high-card", 1

    async def play(self, table):
        table.stock.move(26, to=table[HOLE])
        table[HOLE].move_all(to=table.stock)
        table.stock.shuffle()
        if await table.players[0].choose("Turn a card?", {"turn": True, "stop": False}):
            table.players[0].score(table.stock.top.value > 10)


def test_a_script_moves_and_shuffles_unseen_cards_without_deciding_them():
    assert best_play(HighCard(), by=lambda card: card.rank).mean_payoffs == (Fraction(3, 13),)
