import warnings
from collections import Counter
from itertools import product
from typing import NamedTuple

import attrs
import numpy as np
import pytest

from cardkit import ArgumentError, Deck, SeededRng, Session, Suit, game_names, load_game
from cardkit._state.hidden_cards import redeal
from cardkit.envs import gymnasium_env
from cardkit.envs._layout import OLDER, History, Layout
from cardkit.envs._observations import Observer
from programs import python
from toys import Stairs, altered

NAMES = sorted({*game_names(), "crazy-eights"})
CARDS = Counter(Deck.standard()[:3])
ACE, TWO, THREE = CARDS


def written(layout, value):
    array, lost = np.zeros(layout.size, np.float32), []
    layout.write(value, array.data, 0, lost)
    return array.tolist(), lost


def positions(game, games, moves):
    for number in range(1, games + 1):
        session = Session(game, seed=9, game_number=number)
        for _ in range(moves):
            yield session
            if not session.legal_moves():
                break
            session.play_bot(getattr(game, "usual_bot", "first"))


@pytest.mark.parametrize("name", NAMES)
def test_redealing_the_hidden_cards_never_changes_an_observation(name):
    game, rng = load_game(name), SeededRng(1)
    observe = Observer(game, None)
    for session in positions(game, 2, 25):
        for seat in range(game.players):
            other = redeal(session.state, seat, rng)
            assert np.array_equal(observe(other.view(seat)), observe(session.view(seat)))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_good_play_loses_nothing_of_the_view(name):
    game = load_game(name)
    observe, views = Observer(game, None), {}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for session in positions(game, 3, 150):
            assert (
                views.setdefault(observe(session.view()).tobytes(), session.view())
                == session.view()
            )
    assert len(views) > 3


def test_four_split_hands_have_room():
    game = load_game("blackjack")
    session = Session(game, seed=1, first_cards="8h 6d 8s 9c 8d 8c 2c")
    for _ in range(3):
        session.play("split")
    assert written(Observer(game, None)._layout, session.view())[1] == []


@pytest.mark.filterwarnings("error")
def test_the_order_of_equal_cards_in_a_shoe_is_observed():
    game = load_game("blackjack")
    observe = Observer(game, None)
    one, other = (
        Session(game, seed=1, first_cards=f"2h 9d 3h 9c {rest}") for rest in ("2h 3h", "3h 2h")
    )
    for session in one, other, one, other:
        session.play("hit")
    assert observe(one.view()).tolist() != observe(other.view()).tolist()
    for session in positions(load_game("blackjack", rounds=300), 1, 1000):
        observe(session.view())


class Bid(NamedTuple):
    seat: int
    suit: Suit


@attrs.frozen
class Seen:
    is_last: bool
    bid: Bid | None


@pytest.mark.parametrize(
    ("examples", "value", "numbers"),
    [
        ([ACE], TWO, [0, 1, 0]),
        ([(), (ACE,)], (THREE, ACE), [2, 1, 0, 1, 1, 0, 2]),
        ([(None, None)], (TWO, None), [2, 0, 1, 0, 0, 2, 0]),
        ([(ACE, None, TWO)], (None, THREE, None), [3, 0, 0, 1, 0, 0, 2]),
        ([frozenset({ACE})], frozenset({TWO, THREE}), [0, 1, 1]),
        ([(1,), (1, 2)], (5, 6, 7), [3, 5, 6, 7, 0]),
        ([(1,), (1, 2)], History([5, 6, 7]), [3, 7, 6, 5, 0]),
        (["b", "a"], "b", [0, 1]),
        ([{Suit.CLUBS: 1}], {Suit.HEARTS: 9}, [0, 0, 0, 0, 1, 9, 0, 0]),
        ([None, 3], 0, [1, 0]),
        ([None, 3], None, [0, 0]),
        (
            [Seen(False, None), Seen(False, Bid(0, Suit.CLUBS))],
            Seen(True, Bid(2, Suit.SPADES)),
            [1, 1, 2, 0, 0, 0, 1],
        ),
    ],
)
def test_each_kind_of_value_is_laid_out_as_documented(examples, value, numbers):
    assert written(Layout(examples, CARDS), value) == (numbers, [])


@pytest.mark.parametrize(
    ("examples", "value", "lost"),
    [
        (["a"], "b", "b"),
        ([(1, 2)], (1, 2, 3), 3),
        ([None], 4, 4),
        ([(ACE,)], (ACE, ACE), ACE),
        ([(1, 2)], History([1, 2, 3]), OLDER),
        ([(ACE,)], History([ACE, ACE]), OLDER),
        ([{1: 1}], {2: 1}, 2),
        ([1], 2**24 + 1, 2**24 + 1),
        ([1], None, None),
        (list(map(str, range(201))), "7", "7"),
    ],
)
def test_what_has_no_room_is_noticed(examples, value, lost):
    assert written(Layout(examples, CARDS), value)[1] == [lost]


@pytest.mark.parametrize(("example", "copies"), [((), 4), ((ACE, ACE), 1)])
def test_different_sequences_of_cards_give_different_arrays(example, copies):
    layout = Layout([example], Counter([ACE, TWO] * copies))
    every = [cards for size in range(5) for cards in product([ACE, TWO, None], repeat=size)]
    arrays, lost = zip(*(written(layout, cards) for cards in every), strict=True)
    assert (len(set(map(tuple, arrays))), any(lost)) == (len(every), False)


@attrs.frozen
class Drawn:
    total: int
    sheet: tuple = attrs.field(metadata={"observed": False})


def test_a_field_that_is_only_drawn_can_be_left_out():
    assert written(Layout([Drawn(1, (1,))], CARDS), Drawn(9, (1, 3, 5))) == ([9], [])


def test_sets_within_sets_are_laid_out_alike_in_every_process():
    code = (
        "from itertools import combinations; from cardkit.envs._layout import Layout\n"
        "melds = [frozenset(pair) for pair in combinations('abcde', 2)]\n"
        "for keys in melds, [(1, meld) for meld in melds]:\n"
        "    layout = Layout([set(keys)], {})\n"
        "    for key in keys:\n"
        "        layout.write({key}, out := {}, 0, []); print(out)"
    )
    first, second = (python("-c", code, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert first == second != ""


@attrs.frozen
class Named:
    word: str


def test_views_that_have_no_place_are_still_told_apart_and_are_warned_of_once():
    game = altered(Stairs, {"view": lambda self, seat: Named("usual")})()
    observe = Observer(game, None)
    with pytest.warns(RuntimeWarning, match="no place for 'stars'.*observe=") as caught:
        arrays = [observe(Named(word)).tolist() for word in ("usual", "stars", "moons", "stars")]
    assert (len(caught), arrays[0]) == (1, [1, 0])
    assert arrays[1] == arrays[3] != arrays[2]


def test_a_callers_function_replaces_the_observation():
    env = gymnasium_env(load_game("one-pile"), observe=lambda view: (view.in_pile, view.in_deck))
    assert (env.reset(seed=1)[0].tolist(), env.observation_space.shape) == ([5, 10], (2,))


@pytest.mark.parametrize(
    ("observe", "words"),
    [(str, "finite numbers"), (lambda _: None, "finite"), (lambda v: [0] * v.in_deck, "one shape")],
)
def test_a_function_that_gives_no_fixed_array_is_refused(observe, words):
    def play():
        env = gymnasium_env(load_game("one-pile"), observe=observe)
        env.reset(seed=1), env.step(1)

    with pytest.raises(ArgumentError, match=words):
        play()


def test_cards_that_are_tuples_are_told_from_a_hand():
    cards = Counter([("red", 1), ("red", 2)])
    assert written(Layout([(("red", 1),), ()], cards), (("red", 2),)) == ([1, 0, 1, 0, 1], [])
