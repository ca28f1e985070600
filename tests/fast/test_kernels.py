import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import cardkit
from cardkit import (
    ArgumentError,
    Deck,
    Outcome,
    RulesError,
    SeededRng,
    load_game,
    outcomes,
    simulate,
)
from cardkit.fast import Kernel, shuffled_decks
from cardkit.fast._batches import play_batches
from programs import python
from toys import Stairs, altered

# With seed 1, these games' shuffles come close to a redraw (the first) or make one.
AT_A_REDRAW = [2521068, 4642031, 12573607, 22851418]


def dealt(size, seed, number):
    deck = Deck(range(size))
    deck.shuffle(SeededRng(seed, number))
    return list(deck)


@pytest.mark.parametrize("size", [1, 2, 3, 16, 51, 52, 256, 257])
@pytest.mark.parametrize(("seed", "first"), [(0, 1), (2**64 - 1, 2**63 - 70)])
def test_compiled_decks_are_the_seeded_decks(size, seed, first):
    decks = shuffled_decks(range(size), 70, seed=seed, first_game=first)
    assert decks.tolist() == [dealt(size, seed, first + row) for row in range(70)]


@pytest.mark.parametrize("number", AT_A_REDRAW)
def test_compiled_decks_agree_through_the_rejection_branch(number):
    decks = shuffled_decks(range(52), 5, seed=1, first_game=number - 2)
    assert decks.tolist() == [dealt(52, 1, number + step) for step in range(-2, 3)]


@pytest.mark.parametrize("cards", [[], [-1], [0.5], ["AS"]])
def test_cards_must_be_numbers(cards):
    with pytest.raises(ArgumentError, match="whole numbers"):
        shuffled_decks(cards, 1, seed=1)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("clock", {}),
        ("one-pile", {}),
        ("one-pile", {"values": 5, "copies": 3, "pile_size": 7}),
        ("one-pile", {"values": 2, "copies": 2, "pile_size": 3}),
        ("one-pile", {"values": 260, "copies": 1, "pile_size": 2}),
    ],
)
@pytest.mark.parametrize("first", [1, AT_A_REDRAW[1] - 100])
def test_kernel_and_objects_agree_game_by_game(name, options, first):
    game, numbers = load_game(name, **options), range(first, first + 203)
    [(scores, won)] = play_batches(game.kernel(("first",)), game.deck(), 1, 1, numbers)
    plain = [o for _, o in outcomes(game, len(numbers), seed=1, bots="first", first_game=first)]
    assert scores.tolist() == [list(outcome.scores) for outcome in plain]
    assert won.tolist() == [[bool(outcome.winners)] for outcome in plain]


def test_engines_threads_and_batches_give_one_answer():
    game = load_game("clock")
    assert simulate(game, 999, seed=2, engine="kernel") == simulate(
        game, 999, seed=2, engine="objects"
    )
    whole = simulate(game, 100_000, seed=2, chunk_size=100_000)
    assert whole == simulate(game, 100_000, seed=2, workers=3, chunk_size=777)


def test_a_kernel_is_not_used_where_it_would_answer_another_question():
    def first(turn):
        return turn.moves[-1]

    game = load_game("one-pile")
    for how in {"bots": first}, {"move_limit": 5}, {"deck": game.deck()}:
        with pytest.raises(ArgumentError, match="no kernel"):
            simulate(game, 5, engine="kernel", **{"bots": "first"} | how)


def ended(scores, winners):
    return Outcome(scores=scores, winners=winners)


@pytest.mark.parametrize("spread", [1, 10**12])
def test_any_range_of_scores_is_counted(spread):
    def play(decks, scores, won):
        scores[:, 0] = (np.arange(len(decks)) % 2 - 1) * spread

    game = altered(Stairs, kernel=lambda self, bots: Kernel(encode=ord, play=play, outcome=ended))()
    assert simulate(game, 5, engine="kernel", chunk_size=5).scores == ({-spread: 3, 0: 2},)


@pytest.mark.parametrize(
    "kernel",
    [lambda *_: 1 / 0, lambda *_: Kernel(encode=ord, play=lambda *_: 1 / 0, outcome=ended)],
)
def test_a_failing_kernel_is_named(kernel):
    with pytest.raises(RulesError, match="stairs's kernel failed"):
        simulate(altered(Stairs, kernel=kernel)(), 5, engine="kernel")


RUN = (
    "import cardkit as c; print(c.simulate(c.load_game('clock'), 99, seed=1, engine='kernel').wins)"
)


def test_a_second_run_compiles_nothing():
    expected = simulate(load_game("clock"), 99, seed=1, engine="kernel").wins
    log = python("-c", RUN, NUMBA_DEBUG_CACHE="1").stdout
    assert (log.count("data loaded"), log.count("data saved")) == (2, 0)
    assert log.endswith(f"{expected}\n")


@pytest.mark.slow
def test_an_install_with_nowhere_to_cache_still_works(tmp_path):
    # A file in each cache folder's place stops even root from writing there.
    package = tmp_path / "cardkit"
    shutil.copytree(Path(cardkit.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    for folder in [tmp_path, *(path for path in tmp_path.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()
    nowhere = str(tmp_path / "__pycache__")
    env = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], nowhere)
    done = python("-P", "-c", f"{RUN}; print(c.__file__)", PYTHONPATH=os.fspath(tmp_path), **env)
    expected = simulate(load_game("clock"), 99, seed=1).wins
    assert (done.stdout, done.stderr) == (f"{expected}\n{package / '__init__.py'}\n", "")
    assert not list(tmp_path.rglob("*.nbi"))
