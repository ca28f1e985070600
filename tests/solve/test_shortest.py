"""``solve(shortest=True)``, against a breadth-first search of every move."""

import json

import pytest

from brute_force import verdict_of
from cardkit import Session, copy_state, load_game, ms_deal, solve
from layouts import small_board

PYRAMID, TRI_PEAKS, FREECELL = map(load_game, ["pyramid", "tri-peaks", "freecell"])


def fewest_moves(start):
    layer, seen, made = [start], set(), 0
    while layer:
        if any((outcome := state.outcome()) and outcome.winners for state in layer):
            return made
        before, layer, made = layer, [], made + 1
        for state in before:
            for move in state.legal_moves():
                (after := copy_state(state)).apply(move, None)
                if (key := after.key()) not in seen:
                    seen.add(key)
                    layer.append(after)
    return None


def require_fewest(state):
    solution, fewest = solve(state, shortest=True), fewest_moves(state)
    assert (len(solution.moves), solution.is_shortest) == (fewest or 0, fewest is not None)
    # The first win is often the shortest, which would hide a fault in the search for a shorter one.
    for most, verdict in [(fewest, "unsolvable"), (fewest + 1, "solvable")] if fewest else ():
        assert verdict_of(state.compiled_search(1).search_again(0, most, 10**6)) == verdict


@pytest.mark.parametrize(
    "seeds", [[0, 1, 2, 160], pytest.param(range(5, 120), marks=pytest.mark.long)]
)
@pytest.mark.parametrize("game", [PYRAMID, TRI_PEAKS], ids=str)
def test_small_layouts_are_won_in_the_fewest_moves(game, seeds):
    for seed in seeds:
        require_fewest(Session(game, board=small_board(game, seed, seed % 3)).state)


@pytest.mark.parametrize(
    "talon",
    [
        "Waste: 5C KC KD KH",  # a redeal is quicker than removing the kings
        "Waste: 5C KC\nRedeals: 0",
        "Talon: 5C\nWaste: KC",  # the king can stay
        "Talon: KC 2C 5C KD",
        "Talon: KC 7C\nWaste: 5C 6C\nRedeals: 0",  # the king lies between two cards that pair
        "Talon: 2C\nWaste: KC 5C 3C",
    ],
)
def test_kings_in_the_talon_are_removed_only_when_that_is_quickest(talon):
    rows = "Row 1: 8H\n" + "".join(f"Row {n}:{' -' * n}\n" for n in range(2, 8))
    require_fewest(Session(PYRAMID, board=rows + talon).state)


@pytest.mark.parametrize("name", ["golf", "one-pile", "pyramid", "tri-peaks"])
def test_a_whole_deal_gets_a_proof(name):
    game, seed = load_game(name), {"golf": 2}.get(name, 1)
    first, best = (solve(game, seed=seed, shortest=shortest) for shortest in (False, True))
    assert (first.is_shortest, best.is_shortest) == (False, True)
    assert len(best.moves) <= len(first.moves)
    assert f"in {len(best.moves)} moves, the fewest possible" in str(best)


@pytest.mark.parametrize("name", ["freecell", "klondike", "spider"])
def test_other_games_get_a_shorter_win_and_no_proof(name):
    session = Session(load_game(name), seed=1)
    best = solve(session, shortest=True, max_positions=40_000)
    assert len(best.moves) < len(solve(session).moves)
    assert (best.is_shortest, best.positions <= 40_000) == (False, True)
    for move in best.moves:
        session.play(move)
    assert session.outcome().winners


def test_a_short_ending_is_proved_in_any_game():
    board = "Foundations: H-K C-K D-K S-J\nQS KS" + "\n:" * 7
    solution = solve(FREECELL, board=board, shortest=True)
    assert (len(solution.moves), solution.is_shortest) == (3, True)


def test_a_limit_keeps_the_first_win_and_claims_no_proof():
    first = solve(PYRAMID, seed=1)
    limited = solve(PYRAMID, seed=1, shortest=True, max_positions=first.positions + 5)
    assert (limited.moves, limited.is_shortest) == (first.moves, False)
    assert solve(FREECELL, deck=ms_deal(1), shortest=True, max_seconds=0.5)


def test_the_command_says_whether_the_win_is_proved_shortest(command):
    assert json.loads(command("solve tri-peaks --seed 1 --shortest --json").out)["is_shortest"]
    out = command("solve freecell --ms-deal 1 --shortest --max-positions 30000").out
    assert "a shorter one may exist" in out
    assert "cannot go with --games" in command("solve golf --games 2 --shortest").err
