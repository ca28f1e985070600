import itertools
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import ArgumentError, Deck, NumpyRng, SeededRng
from cardkit._primitives.rng import bot_draws, bot_rng

GAMMA = 0x9E3779B97F4A7C15


def mix(z):
    z %= 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


class Documented:
    """The generator as docs/randomness.md specifies it."""

    def __init__(self, seed, game=1, stream=0):
        start = mix(mix(mix(seed + GAMMA) + stream * GAMMA) + game * GAMMA)
        words = (mix(start + k * GAMMA) for k in itertools.count(1))
        self.draws = (half for word in words for half in divmod(word, 2**32))
        self.redraws = 0

    def randrange(self, stop):
        value, fraction = divmod(next(self.draws) * stop, 2**32)
        if fraction >= 2**32 % stop:
            return value
        self.redraws += 1
        return self.randrange(stop)


def documented_shuffle(cards, rng):
    cards = list(cards)
    for i in range(len(cards) - 1):
        j = i + rng.randrange(len(cards) - i)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def shuffled(cards, rng):
    deck = Deck(cards)
    deck.shuffle(rng)
    return list(deck)


def test_the_mixer_is_splitmix64():
    words = [mix(1234567 + k * GAMMA) for k in (1, 2, 3)]
    assert words == [6457827717110365317, 3203168211198807973, 9817491932198370423]


@pytest.mark.parametrize(
    ("key", "draws"),
    [
        ((0,), [19, 128127825, 1475437732, 225318699325614164606297228820]),
        ((1, 2, 3), [26, 1439662895, 2605330658, 336416024413998999340990612927]),
        ((2**64 - 1, 2**63 - 1, 1), [27, 3100871845, 510624773, 799052922229767257164294767867]),
    ],
)
def test_golden_draws(key, draws):
    rng = SeededRng(*key)
    assert [rng.randrange(stop) for stop in (52, 2**32, 3 * 2**30, 10**30)] == draws


def test_golden_deal_and_bot_stream():
    assert " ".join(map(str, shuffled(Deck.standard(), SeededRng(1)))) == (
        "8D 8C AS AD 5D TH 7H JH 3S 6S 3D 9S TS 7C 4D 6D 3C 9D QD JS 9H 2H JC JD QS TC "
        "8H 6H KS AH 7S 4C 8S 7D 2C 4S QH KD 2S 5C KH KC 3H 4H 5S QC 5H TD 9C AC 2D 6C"
    )
    assert bot_rng(1, 2, seat=1, moves_made=3).randrange(2**32) == 1087800349


@given(
    st.integers(0, 2**64 - 1),
    st.integers(1, 2**63 - 1),
    st.integers(0, 5),
    st.lists(st.integers(0, 60) | st.sampled_from([256, 312, 1000, 1001]), max_size=4),
    st.integers(1, 2**32),
)
def test_shuffles_and_draws_follow_the_documented_stream(seed, game, stream, sizes, stop):
    ours, documented = SeededRng(seed, game, stream), Documented(seed, game, stream)
    for size in sizes:
        assert shuffled(range(size), ours) == documented_shuffle(range(size), documented)
    assert ours.randrange(stop) == documented.randrange(stop)


@pytest.mark.parametrize(("game", "redraws"), [(2521068, 0), (4642031, 1), (12573607, 1)])
def test_a_shuffle_at_the_edge_of_a_redraw(game, redraws):
    documented = Documented(1, game)
    assert shuffled(range(52), SeededRng(1, game)) == documented_shuffle(range(52), documented)
    assert documented.redraws == redraws


@pytest.mark.parametrize("size", range(7))
def test_every_order_comes_from_exactly_one_sequence_of_draws(size):
    class Scripted:
        def __init__(self, draws):
            self.left = list(zip(stops, draws, strict=True))

        def randrange(self, stop):
            expected, draw = self.left.pop(0)
            assert stop == expected
            return draw

    stops = range(size, 1, -1)
    scripts = itertools.product(*map(range, stops))
    orders = Counter(tuple(shuffled(range(size), Scripted(draws))) for draws in scripts)
    assert orders == Counter(itertools.permutations(range(size)))


@pytest.mark.parametrize("bits", [30, 62])
def test_redrawing_removes_the_bias_of_an_awkward_range(bits):
    # Without redraws, half of these would be multiples of 3.
    rng = SeededRng(5)
    multiples = sum(rng.randrange(3 << bits) % 3 == 0 for _ in range(3000))
    assert 900 < multiples < 1100


def test_neighbouring_seeds_games_and_streams_share_nothing():
    keys = list(itertools.product(range(15), range(1, 15), range(4)))
    assert len({tuple(shuffled(range(52), SeededRng(*key))) for key in keys}) == len(keys)


@pytest.mark.parametrize("key", [(-1,), (2**64,), (1.0,), ("1",), (True,), (1, 0), (1, 1, -1)])
def test_a_bad_key_is_refused(key):
    with pytest.raises(ArgumentError, match="must be a whole number"):
        SeededRng(*key)


@pytest.mark.parametrize("stop", [0, -1, 2.5])
def test_an_empty_range_is_refused(stop):
    with pytest.raises(ArgumentError, match="stop must be"):
        SeededRng(1).randrange(stop)


def test_numpy_integers_count_as_ints():
    assert SeededRng(np.int64(3)).randrange(np.int64(10**6)) == SeededRng(3).randrange(10**6)


@pytest.mark.parametrize(
    "make", [random.Random, lambda seed: NumpyRng(np.random.default_rng(seed))]
)
def test_other_generators_drive_the_same_shuffle(make):
    assert shuffled(range(52), make(1)) == documented_shuffle(range(52), make(1))


def test_a_bare_numpy_generator_is_pointed_to_its_adapter():
    with pytest.raises(ArgumentError, match="NumpyRng"):
        shuffled(list("abc"), np.random.default_rng(1))
    with pytest.raises(ArgumentError, match=r"not a numpy\.random\.Generator"):
        NumpyRng(1)


@pytest.mark.parametrize("rng", [None, random.SystemRandom()])
def test_the_systems_generator_leaves_global_state_alone(rng):
    before = random.getstate()
    assert shuffled(range(52), rng) != shuffled(range(52), rng)
    assert random.getstate() == before


@given(st.integers(0, 2**64 - 1), st.integers(0, 999), st.sampled_from([1, 2, 13, 2**31 + 1]))
def test_a_bots_first_draw_is_its_generators(seed, made, stop):
    assert bot_draws(seed, 3)(1, made, stop) == bot_rng(seed, 3, 1, made).randrange(stop)
