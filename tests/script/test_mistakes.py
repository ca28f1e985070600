"""Each mistake in a script is reported with the line that made it, which is marked "here"."""

import asyncio
import inspect
import random

import pytest

from cardkit import NoSampleError, RulesError, SeededRng, Session, copy_state, simulate
from cardkit._state.hidden_cards import sampler
from cardkit.script import Fact, Must, Place, Script
from script_toys import script

COUNT = Fact("Count", 0)
OUTSIDE = []


def assert_blamed(rules, words, *, game=None, run=None):
    lines, first = inspect.getsourcelines(rules)
    line = first + next(at for at, text in enumerate(lines) if text.endswith("# here\n"))
    with pytest.raises(RulesError, match=rf"test_mistakes.py, line {line}: .*{words}"):
        (run or play_with_copies)(game or script(rules))


def play_with_copies(game):
    state = game.deal(game.deck(), rng := SeededRng(1))
    for _ in range(20):
        state.apply(copy_state(state).legal_moves()[0], rng)


async def forgets_await(table):
    table.deal(2)
    table.players[0].play(to=table.discards)  # here
    await table.players[1].play(to=table.discards)


async def uses_the_question_as_its_answer(table):
    table.deal(2)
    card = table.players[0].play(to=table.discards)  # here
    table.players[0].score(card.value)


async def forgets_to_await_together(table):
    table.together(me.choose("Well?", ["stay", "go"]) for me in table.players)  # here


async def awaits_inside_together(table):
    await table.together([await table.players[0].choose("Well?", ["stay"])])  # here


async def has_no_options(table):
    await table.players[0].play(to=table.discards)  # here


async def picks_among_none(table):
    await table.players[0].pick("Whom?", [])  # here


async def words_a_secret(table):
    await table.players[0].pick("Bid.", range(3), secret=True, say=str)  # here


async def offers_a_set(table):
    await table.players[0].choose("Well?", {"stay", "go"})  # here


async def uses_random(table):
    while True:
        table[COUNT] = random.randrange(10**9)  # here
        await table.players[0].choose("Well?", ["stay"])


async def keeps_state_outside(table):
    while True:
        OUTSIDE.append(1)
        table[COUNT] = len(OUTSIDE)  # here
        await table.players[0].choose("Well?", ["stay"])


async def sets_an_attribute(table):
    table.players[0].coins = 3  # here


async def keeps_a_list_in_a_fact(table):
    table[Fact("Bids")] = [1, 2]  # here


async def reads_a_fact_too_soon(table):
    table.announce(table[Fact("Trumps")])  # here


async def never_asks(table):
    while True:
        table[COUNT] += 1  # here


async def sleeps(table):
    await asyncio.sleep(0)  # here


async def deals_too_many(table):
    table.deal(27)  # here


async def moves_a_card_that_is_elsewhere(table):
    table.discards.move_cards(table.stock.top, to=table.stock)  # here


async def chooses_unseen_cards(table):
    await table.players[0].play(source=table.stock)  # here


async def shares_a_private_place(table):
    len(table[Place("Hand", seen_by="owner")])  # here


async def misspells_a_look(table):
    len(table[Place("Row", look="fan")])  # here


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (forgets_await, "put await before it"),
        (uses_the_question_as_its_answer, "put await before it"),
        (forgets_to_await_together, "put await before it"),
        (awaits_inside_together, "with no await"),
        (has_no_options, "no options"),
        (picks_among_none, "no options"),
        (words_a_secret, "must be a fixed text"),
        (offers_a_set, "as a list"),
        (uses_random, "chance must come from the table"),
        (keeps_state_outside, "nowhere outside the table"),
        (sets_an_attribute, "keep it in a Fact or a Place"),
        (keeps_a_list_in_a_fact, "immutable"),
        (reads_a_fact_too_soon, "read before it is set"),
        (never_asks, "without a question"),
        (sleeps, "can await only its questions"),
        (deals_too_many, "cannot deal 27 cards each to 2 players: the stock has 52"),
        (moves_a_card_that_is_elsewhere, "is not in the discards"),
        (chooses_unseen_cards, "cannot see the stock"),
        (shares_a_private_place, "must be a player's"),
        (misspells_a_look, "with a look from"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_mistake_names_its_line(rules, words):
    assert_blamed(rules, words)


def test_a_method_that_is_wrong_as_a_whole_is_named_by_its_first_line():
    class Returns(Script):
        name, players = "returns", 2

        async def play(self, table):  # here
            return 3

    class NotAsync(Returns):
        def play(self, table):  # here
            table.deal(1)

    class NeverEnds(Returns):
        async def play(self, table):
            pass

        async def turn(self, table, me):  # here
            pass

    assert_blamed(Returns.play, "only the player to go next", game=Returns())
    assert_blamed(NotAsync.play, "async def", game=NotAsync())
    assert_blamed(NeverEnds.turn, "no question and no end", game=NeverEnds())


def test_an_endless_script_is_stopped_in_a_simulation_too():
    assert_blamed(never_asks, "without a question", run=lambda game: simulate(game, 1, seed=1))


async def tells_a_hand_in_words(table):
    table.deal(13)
    table.announce(f"The hand adds up as {[*table.players[1].hand]}.")  # here
    await table.players[0].play(Must("play a card", bool), to=table.discards)


def test_where_no_sample_fits_a_bot_makes_another_move_and_never_sees_the_truth():
    def sample(game):
        sampler(Session(game, seed=1).state, 0)(SeededRng(1))

    assert_blamed(tells_a_hand_in_words, "too few deals fit", run=sample)
    session = Session(script(tells_a_hand_in_words), seed=1)
    with pytest.raises(NoSampleError):
        sample(session.game)
    moves = session.legal_moves()
    assert session.play_bot("search") in moves
