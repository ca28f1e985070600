"""Rules and bots that remember something outside the state, or have chance of their own."""

import functools
import itertools
import random
import secrets
from fractions import Fraction

import attrs
import numpy as np
import odds_toys as toys
import pytest
from odds_toys import Toy, nothing

from cardkit import Pile, UnsupportedGameError, simulate
from cardkit.odds import exact_odds


def guess_one(s, rng):
    s.score += s.stock.peek() == 1


def guess_two(s, rng):
    s.score += s.stock.peek() == 2


# A card is shown in a turn with no choice and taken away. Then the player names the other card.
GAME = Toy([toys.hide_the_top, (guess_one, guess_two)], [1, 2], setup=(toys.turn,))


def guess(turn, seen):
    return turn.moves[-1 if seen == 1 else 0]


class Counts:
    seen = None

    def __call__(self, turn):
        [self.seen] = turn.view[1] or [self.seen]
        return guess(turn, self.seen)


@attrs.frozen
class CountsInAPile:
    seen: Pile = attrs.field(factory=Pile, eq=False)

    def __call__(self, turn):
        for card in turn.view[1]:
            self.seen.add_card_face_up(card)
        return guess(turn, self.seen.top)


class CountsInItsClass:
    seen = None

    def __call__(self, turn):
        [CountsInItsClass.seen] = turn.view[1] or [self.seen]
        return guess(turn, self.seen)


class CountsInACache:
    @functools.cached_property
    def seen(self):
        return [None]

    def __call__(self, turn):
        return counts_in(self.seen, turn)


SEEN = None


def counts_in_a_global(turn):
    global SEEN
    [SEEN] = turn.view[1] or [SEEN]
    return guess(turn, SEEN)


def counts_in(seen, turn):
    [seen[0]] = turn.view[1] or [seen[0]]
    return guess(turn, seen[0])


def counts_in_a_closure():
    seen = None

    def bot(turn):
        nonlocal seen
        [seen] = turn.view[1] or [seen]
        return guess(turn, seen)

    return bot


@pytest.mark.parametrize(
    "make",
    [
        Counts,
        CountsInAPile,
        CountsInItsClass,
        CountsInACache,
        counts_in_a_closure,
        lambda: Counts().__call__,
        lambda: counts_in_a_global,
        lambda: functools.partial(counts_in, {}),
        lambda: functools.partial(counts_in, np.zeros(1)),
    ],
)
def test_a_bot_that_counts_the_cards_as_they_show_is_refused(make):
    assert simulate(GAME, 10, seed=1, bots=make(), workers=1).scores[0] == {1: 10}
    with pytest.raises(UnsupportedGameError, match="remember something outside the state"):
        exact_odds(GAME, bots=make())


def test_a_bot_that_keeps_count_of_turns_or_has_its_own_chance_is_refused():
    turns, own, wheel = itertools.count(), random.Random(1), itertools.cycle([0, -1])
    for bot in [
        lambda turn: turn.moves[-(next(turns) % 2)],
        lambda turn: turn.moves[next(wheel)],
        lambda turn: own.choice(turn.moves),
        lambda turn: turn.moves[random.random() < 1e-9],
        lambda turn: turn.moves[int(np.random.rand() < 1e-9)],
        lambda turn: random.Random().choice(turn.moves),
        lambda turn: secrets.choice(turn.moves),
        lambda turn: turn.moves[secrets.randbelow(len(turn.moves))],
        lambda turn: turn.moves[np.random.default_rng().integers(len(turn.moves))],
    ]:
        with pytest.raises(UnsupportedGameError, match="rng that"):
            exact_odds(GAME, bots=bot)


def test_rules_that_remember_or_shuffle_by_themselves_are_refused():
    played = []
    with pytest.raises(UnsupportedGameError, match="played changed during a move"):
        exact_odds(Toy([lambda s, rng: played.append(1)]))
    with pytest.raises(UnsupportedGameError, match="shuffled with no rng"):
        exact_odds(Toy([lambda s, rng: s.stock.shuffle(), nothing]))


class Caches:
    @functools.cached_property
    def choice(self):
        return first_of((0, 1))

    def __call__(self, turn):
        return turn.moves[self.choice]


@functools.cache
def first_of(items):
    return items[0]


def test_a_cache_is_not_taken_for_a_memory():
    assert exact_odds(GAME, bots=Caches()).scores[0][1] == Fraction(1, 2)
