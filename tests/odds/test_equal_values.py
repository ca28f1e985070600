"""Values that are equal and yet can be told apart are never taken for one another."""

import random
from collections import Counter, namedtuple
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from types import MappingProxyType

import numpy as np
import odds_toys as toys
import pytest
from odds_toys import Toy

from cardkit import ArgumentError, Deck, NotEnoughCardsError, UnsupportedGameError, load_game
from cardkit._state.set_layouts import layout_of, set_with
from cardkit.odds import best_play, chances, exact_odds, measure

Keep, Mulligan = namedtuple("Keep", "size"), namedtuple("Mulligan", "size")
THIRD = Fraction(1, 3)


@dataclass(frozen=True)
class Noted:
    note: object = field(compare=False)


PAIRS = {
    "bool": lambda: (False, 0),
    "float": lambda: (1.0, 1),
    "zero": lambda: (-0.0, 0.0),
    "decimal": lambda: (Decimal("1.0"), Decimal("1.00")),
    "nested": lambda: ((1, (True,)), (1, (1,))),
    "named tuple": lambda: (Keep(7), Mulligan(7)),
    "field": lambda: (Noted(1), Noted(2)),
    "dict order": lambda: (Noted({1: 0, 2: 0}), Noted({2: 0, 1: 0})),
    "proxy": lambda: tuple(Noted(MappingProxyType(dict.fromkeys(k))) for k in ("ab", "ba")),
    "array": lambda: (Noted(np.zeros(1)), Noted(np.ones(1))),
    "set order": lambda: (frozenset([1, 9]), frozenset([9, 1])),
    "set member": lambda: (frozenset([1]), frozenset([True])),
}


@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_attempts_their_arguments_and_choices_keep_equal_values_apart(pair):
    def one(shoe):
        return pair()[shoe.draw()["a"]]

    def passes_it(shoe):
        return shoe.attempt(lambda _, value: repr(value), one(shoe))

    first, second = pair()
    assert first == second
    for question in [
        lambda shoe: repr(shoe.attempt(one)),
        lambda shoe: repr(shoe.attempt(lambda inner: inner.attempt(one))),
        lambda shoe: repr(shoe.choice([*pair(), pair()[1]])),
        passes_it,
    ]:
        assert chances("aab", question) == {repr(first): THIRD, repr(second): 2 * THIRD}


def test_a_constant_that_an_attempt_returns_stays_itself():
    keep, again = Noted(0), Noted(0)

    def one(shoe):
        return keep if "b" in shoe.draw() else again

    assert chances("aab", lambda shoe: shoe.attempt(one) is keep)[True] == THIRD
    assert (
        chances("aab", lambda shoe: shoe.attempt(lambda s: (one(s), 7))[0] is keep)[True] == THIRD
    )


def test_cards_may_refer_to_each_other():
    front, back = Noted([]), Noted([])
    front.note.append(back)
    back.note.append(front)
    found = chances([front, front, back], lambda shoe: shoe.attempt(lambda s: s.deal()[0]) is back)
    assert found[True] == THIRD


def test_equal_numbers_share_a_row_but_a_test_sees_each():
    def one(shoe):
        return False if "c" in (hand := shoe.draw(2)) else hand["a"]

    found = chances("aabbc", one)
    assert found[0] == Fraction(1, 2)
    assert found.chance_that(lambda answer: answer is False) == Fraction(2, 5)
    assert found.map(repr)["0"] == Fraction(1, 10)
    assert found.given(lambda answer: answer is not False)[0] == Fraction(1, 6)
    assert set(chances("aabbc", one, samples=99, seed=1).map(repr)) == {"False", "0", "1", "2"}
    ends = measure(load_game("one-pile"), lambda s: [0, False][len(s.history) % 2], 20, seed=1)
    assert set(ends.map(repr)) == {"0", "False"}


@pytest.mark.parametrize("name", ["named tuple", "field"])
def test_one_row_never_stands_for_two_things(name):
    pair = PAIRS[name]()
    with pytest.raises(ArgumentError, match="equal and yet differ"):
        chances("ab", lambda shoe: shoe.choice(pair))
    with pytest.raises(ArgumentError, match="equal and yet differ"):
        chances("ab", lambda shoe: shoe.draw()["a"]).map(pair.__getitem__)


def test_sets_are_one_answer_in_any_order():
    assert chances([1, 9], lambda shoe: frozenset(shoe.deal(2))) == {frozenset([1, 9]): 1}


@pytest.mark.parametrize("held", [0, 1], ids=["worked out once", "with a hand out"])
def test_an_attempts_exception_can_be_caught_and_its_cards_go_back(held):
    def one(shoe):
        [card] = shoe.draw()
        if card != "a":
            raise ValueError([card])
        return card

    def question(shoe):
        shoe.draw(held)
        try:
            return shoe.attempt(one), len(shoe)
        except ValueError as error:
            return error.args[0][0], len(shoe.deal(len(shoe)))

    expected = {(card, 3 - held): THIRD for card in "abc"}
    assert chances("abc", question) == expected
    assert set(chances("abc", question, samples=30, seed=1)) == set(expected)
    with pytest.raises(NotEnoughCardsError, match="cannot draw 4"):
        chances("abc", lambda shoe: shoe.attempt(lambda inner: inner.draw(4)))


def test_an_attempt_that_is_too_large_is_refused_even_if_that_is_caught():
    def question(shoe):
        try:
            return shoe.attempt(lambda inner: inner.deal(3)[0])
        except Exception:
            return None

    with pytest.raises(ArgumentError, match="more than 5 ways"):
        chances("abcde", question, max_ways=5)


def freeze(s, rng):
    s.kept = frozenset(s.stock.deal_cards(2))


def gather(s, rng):
    s.kept = set(s.stock.deal_cards(2))


def add(s, rng):
    s.kept |= {s.stock.deal_card()}


def pop(s, rng):
    s.score = 100 * s.score + s.kept.pop()


def first(s, rng):
    s.score = 100 * s.score + next(iter(s.kept))


@pytest.mark.parametrize(
    "turns",
    [[freeze, first], [freeze, add, first], [gather, pop], [gather, pop, add, add, pop, first]],
)
@pytest.mark.parametrize("cards", [[1, 9, 17, 2], [0, 7, 8, 15, 23]])
def test_a_set_in_a_state_keeps_its_order(turns, cards):
    game, expected, orders = Toy(turns, cards), Counter(), [*permutations(cards)]
    for order in orders:  # with no copy of the state, which would reorder its sets
        state = game.deal(Deck(order), None)
        for turn in turns:
            turn(state, None)
        expected[state.score] += Fraction(1, len(orders))
    assert dict(exact_odds(game).scores[0]) == dict(best_play(game).scores[0]) == expected


@pytest.mark.parametrize("name", [name for name in PAIRS if name != "proxy"])  # which is refused
def test_a_state_keeps_equal_values_apart(name):
    pair = PAIRS[name]

    def store(s, rng):
        s.kept = pair()[s.stock.deal_card() > 1]

    def tell(s, rng):
        s.score = int(repr(s.kept) == repr(pair()[0]))

    assert exact_odds(Toy([tell], [1, 2, 3], setup=(store,))).scores[0][1] == THIRD


def test_a_rebuilt_set_goes_on_as_the_first_would():
    rng = random.Random(1)
    for _ in range(30):
        members = set(rng.sample(range(200), rng.randrange(30)))
        for _ in range(40):
            twin = set_with(layout_of(members), [*members])
            more = set(rng.sample(range(200), rng.choice([1, 1, 1, 40])))
            change = rng.choice([set.update, set.difference_update, lambda s, _: s and s.pop()])
            assert change(twin, more) == change(members, more)
            assert [*twin] == [*members]


def test_best_play_refuses_only_if_the_order_of_a_set_in_a_view_matters(monkeypatch):
    def hide_two(s, rng):
        s.kept = s.stock.deal_cards(2)

    def rising(s, rng):
        s.score = int(s.kept[0] < s.kept[1])

    def falling(s, rng):
        s.score = int(s.kept[0] > s.kept[1])

    monkeypatch.setattr(toys.Scripted, "view", lambda s, seat: frozenset(s.kept))
    assert best_play(Toy([(rising,)], [1, 9], (hide_two,))).mean_payoffs == (Fraction(1, 2),)
    with pytest.raises(UnsupportedGameError, match="show a sorted tuple"):
        best_play(Toy([(rising, falling)], [1, 9], (hide_two,)))


def test_a_set_of_objects_that_can_change_is_refused():
    class Token:
        def __init__(self):
            self.uses = 0

    def store(s, rng):
        s.kept = frozenset([Token()])

    with pytest.raises(UnsupportedGameError, match="a set of objects that can change"):
        exact_odds(Toy([toys.nothing], setup=(store,)))
