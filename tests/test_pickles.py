"""Objects that earlier releases pickled still load, and equal the same ones made today."""

import pickle

import pytest

from cardkit import (
    Deck,
    Outcome,
    Pile,
    SeededRng,
    Session,
    compare,
    load_game,
    simulate,
    solve,
    winnability,
)
from programs import DATA

# Each file is named after its release, and holds a dictionary of pickles.
PICKLES = {file.stem: pickle.loads(file.read_bytes()) for file in (DATA / "pickles").iterdir()}
GAMES = [
    (release, name)
    for release, pickles in sorted(PICKLES.items())
    for name in pickles
    if name not in ("primitives", "results", "table")
]


@pytest.mark.parametrize("release", sorted(PICKLES))
def test_primitives(release):
    *loaded, loaded_rng, outcome = pickle.loads(PICKLES[release]["primitives"])
    deck, rng = Deck.standard(jokers=2), SeededRng(7)
    deck.shuffle(rng)
    assert loaded == [deck, Pile(deck[:2], deck[2:4], capacity=9, seen_by=[1])]
    assert loaded_rng.randrange(10**9) == rng.randrange(10**9)
    assert outcome == Outcome(scores=[1, 2], winners=[1])


@pytest.mark.parametrize(("release", "name"), GAMES)
def test_games_in_play(release, name):
    game, state, view, moves, *sessions = pickle.loads(PICKLES[release][name])
    today = Session(load_game(name), seed=1)
    for move in moves:
        today.play(move)
    assert (game, view) == (today.game, today.view(0))
    assert str(view)
    assert tuple(state.legal_moves()) == today.legal_moves()
    for session in sessions:
        assert (session.undo(), session.play_bot()) == (today.undo(), today.play_bot())
        assert session.to_json() == today.to_json()


def test_a_table():
    table = pickle.loads(PICKLES["a7d8ce2"]["table"])
    table.rename(1, "Ada"), table.redo(), table.advance()
    assert (table.seat(0).made, table.seat(0).as_dict()["names"]) == (14, ["", "Ada", "", ""])


def test_results():
    simulation, comparison, solution, rate = pickle.loads(PICKLES["cf0aef1"]["results"])
    game = load_game("one-pile")
    later = simulate(game, 50, seed=1, first_game=51)
    assert simulation.merge(later) == simulate(game, 100, seed=1)
    assert str(comparison) == str(compare(game, "first", "random", 20, seed=1))
    assert (solution, rate) == (solve(game, seed=1), winnability(game, 10, seed=1))
