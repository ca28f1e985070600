"""The compiled search and the general one, against the readable rules under brute force."""

import csv
import sys
import tracemalloc
import warnings

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brute_force import brute_force, verdict_of
from cardkit import (
    Deck,
    Pile,
    SeededRng,
    Session,
    copy_state,
    load_game,
    ms_deal,
    solve,
    winnability,
)
from cardkit._solve import verdicts
from cardkit._solve.limits import Limits
from cardkit.fast import jit
from cardkit.patience import Move, PatienceState, Rules
from cardkit.patience._solvers.bitmask import search as compiled
from cardkit.patience._solvers.bitmask.depth_first import DepthFirst
from cardkit.patience._solvers.bitmask.encoding import encode
from cardkit.patience._solvers.bitmask.moves import MOST_MOVES, list_moves, options, play, turnable
from cardkit.patience._solvers.scope import uses_only
from cardkit.patience._solvers.shared import slices
from family import RULE_SETS, described, descriptions, endgame
from programs import CARDKIT, ROOT, Terminal, python

KLONDIKE, FREECELL = RULE_SETS["klondike"], RULE_SETS["freecell"]
HARD = load_game("klondike", draw=1, redeals=1), 48  # undecided at the default limit

with (ROOT / "tests/benchmarks/patience.csv").open() as file:
    QUICK = [
        r
        for r in csv.DictReader(file)
        if int(r["deal"]) <= 12 and float(r["solvitaire_seconds"]) < 0.1
    ]


@settings(max_examples=250)
@given(descriptions(), st.integers(0, 10**6), st.integers(3, 16))
def test_both_searches_agree_with_brute_force(rules, seed, left):
    session = Session(described(rules), board=endgame(rules, seed, left))
    general = verdicts.search(session.state, Limits(600)).verdict
    assert {brute_force(session.state, 400), general} <= {solve(session).verdict, None, "unknown"}


@settings(max_examples=400)
@given(descriptions(), st.integers(0, 10**6), st.integers(8, 30))
def test_the_depth_first_search_agrees_with_the_best_first_one(rules, seed, left):
    state = described(rules).state_from_board(endgame(rules, seed, left))
    pair = DepthFirst(*encode(state), 30_000), compiled.BestFirst(state, 30_000)
    assert {*map(verdict_of, pair)} != {"solvable", "unsolvable"}


@pytest.mark.parametrize("name", ["klondike", "klondike-draw-1"])
def test_the_depth_first_search_gives_the_reference_verdicts(name):
    for row in (row for row in QUICK if row["rules"] == name):
        state = Session(RULE_SETS[name], deck=ms_deal(int(row["deal"]))).state
        assert verdict_of(DepthFirst(*encode(state), 10**6)) == row["verdict"]


def test_a_deal_that_takes_best_first_search_millions_of_positions_is_soon_proved_lost():
    assert solve(KLONDIKE, deck=ms_deal(48), max_positions=10**6).verdict == "unsolvable"


@jit
def compiled_moves(layout, position, moves):
    return list_moves(
        layout, position.tops, options(layout, position, turnable(layout, position)), moves
    )


@jit
def compiled_play(layout, position, move):
    return play(layout, position, move)


def moves_after_turning(state):
    """Map each card move that drawing and redealing can reach to the position before it."""
    state, found = copy_state(state), {}
    for _ in range(2 * (len(state.stock) + len(state.waste)) + 2):
        legal = state.legal_moves()
        found = {move: copy_state(state) for move in legal if isinstance(move, Move)} | found
        if not legal or isinstance(legal[-1], Move):
            break
        state.apply(legal[-1], None)
    return found


@given(descriptions(), st.integers(0, 10**6), st.integers(8, 40))
def test_the_compiled_moves_are_the_readable_ones(rules, seed, left):
    state, rng = Session(described(rules), board=endgame(rules, seed, left)).state, SeededRng(seed)
    (layout, position), listed = encode(state), np.empty(MOST_MOVES, np.int64)
    for _ in range(12):
        numbers = listed[: compiled_moves(layout, position, listed)].tolist()
        readable = moves_after_turning(state)
        if state.most_up == 52:
            break
        assert sorted(map(str, map(compiled.decoded, numbers))) == sorted(map(str, readable))
        if not numbers:
            break
        move = compiled.decoded(number := numbers[rng.randrange(len(numbers))])
        state, position = readable[move], compiled_play(layout, position, number)
        state.apply(move, None)
        assert position.waste == len(state.waste)


@pytest.mark.parametrize("name", sorted({row["rules"] for row in QUICK}))
def test_reference_deals_get_their_verdicts_and_short_solutions(name):
    for row in (row for row in QUICK if row["rules"] == name):
        solution = solve(RULE_SETS[name], deck=ms_deal(int(row["deal"])))
        assert (solution.verdict, len(solution.moves) <= 200) == (row["verdict"], True)


def test_freecell_11982_cannot_be_won():
    assert solve(FREECELL, deck=ms_deal(11982)).verdict == "unsolvable"


def test_a_solution_moves_runs_at_once():
    board = "Foundations: H-K C-K D-5 S-5\n6S KS QD JS TD 9S 8D 7S\nKD QS JD TS 9D 8S 7D 6D\n"
    moves = [str(move) for move in solve(FREECELL, board=board + ":\n" * 6).moves]
    assert [move for move in moves if "foundation" not in move] == ["KS to space"]


def test_a_win_that_breaks_the_stall_limit_is_unknown():
    solution = solve(load_game("freecell", stall_limit=2), deck=ms_deal(1))
    assert (solution.verdict, solution.limit) == ("unknown", "moves")


def test_the_limits_hold_and_slices_change_nothing(monkeypatch):
    game, deck, seen = HARD[0], ms_deal(HARD[1]), []
    solution = solve(game, deck=deck, max_positions=70_001, progress=seen.append)
    assert (solution.limit, solution.positions) == ("positions", 70_001)
    assert seen == sorted(seen) != []
    assert solve(game, deck=deck, max_seconds=1e-9).limit == "time"
    whole = solve(FREECELL, deck=ms_deal(617))
    monkeypatch.setattr(slices, "_SLICE", 7)
    monkeypatch.setattr(slices, "_FIRST_SIZE", 512)
    assert solve(FREECELL, deck=ms_deal(617), max_positions=whole.positions) == whole


def test_an_easy_deal_takes_almost_no_memory():
    tracemalloc.start()
    solve(FREECELL, deck=ms_deal(1))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2_000_000


def test_winnability_is_the_same_on_any_workers():
    how = {"games": 12, "seed": 1, "max_positions": 3000}
    results = [winnability(KLONDIKE, **how, workers=workers) for workers in (1, None, 2)]
    assert results[0] == results[1] == results[2]
    assert 0 < results[0].solvable < 12


def test_a_state_with_other_rules_is_not_given_the_compiled_search():
    class NoCells(PatienceState):
        def legal_moves(self):
            return [m for m in super().legal_moves() if m.to != "cell"]

    board = "Foundations: H-K C-K D-K S-J\nQS KS\n"
    state = Session(described(attrs.evolve(FREECELL.rules, columns=[52])), board=board).state
    changed = NoCells(**attrs.asdict(state, recurse=False))
    assert [verdicts.find_win(FREECELL, s, 99).verdict for s in (state, changed)] == [
        "solvable",
        "unsolvable",
    ]


def test_what_the_compiled_search_cannot_take_goes_to_the_general_one():
    session = Session(load_game("klondike", redeals=5000), deck=ms_deal(3))
    assert session.state.compiled_search(1) is None
    assert solve(session).verdict == "solvable"


def test_a_field_that_a_search_does_not_list_must_be_at_its_default():
    rules = Rules(columns=[50], reserve=2, build="any-suit")
    assert uses_only(rules, "columns", "reserve", build=["any-suit"])
    assert not uses_only(rules, "columns", build=["any-suit"])
    assert not uses_only(rules, "columns", "reserve", build=["same-suit"])


def hide_reserve(state):
    state.reserve = Pile(state.reserve.face_up[:-1], state.reserve.face_up[-1:])


def hide_column(state):
    state.columns[0] = Pile(state.columns[0].face_up)


def swap_foundations(state):
    state.foundations.reverse()


@pytest.mark.parametrize("change", [hide_reserve, hide_column, swap_foundations])
def test_a_position_that_the_usual_deal_cannot_lead_to_is_declined(change):
    game = described(Rules(columns=[50], reserve=2))
    state = game.state_from_board("Foundations: H-K C-K D-K S-9\nReserve: TS JS\nKS QS")
    assert (bool(state.compiled_search(1)), state.stand_in().is_classic) == (True, True)
    change(state)
    assert (state.compiled_search(1), state.stand_in().is_classic) == (None, False)


@pytest.mark.parametrize(
    ("cells", "stall_limit", "verdict"),
    [(1, 1, "unknown"), (1, 9, "solvable"), (0, 1, "unsolvable")],
)
def test_a_declined_position_is_decided_without_the_stall_limit(cells, stall_limit, verdict):
    game = described(Rules(columns=[50], reserve=2, cells=cells), stall_limit=stall_limit)
    state = game.state_from_board("Foundations: H-K C-K D-K S-9\nReserve: JS TS\nQS KS")
    hide_reserve(state)
    assert verdicts.find_win(FREECELL, state, 999).verdict == verdict


def test_the_compiled_search_also_runs_as_plain_python(tmp_path):
    board = "Foundations: H-K C-9 D-9 S-K\nTC KC QD JC\nTD KD QC JD\n" + ":\n" * 6
    (file := tmp_path / "board.txt").write_text(board)
    done = python(*CARDKIT, "solve", "freecell", "--board-file", file, NUMBA_DISABLE_JIT="1")
    assert (done.stdout.splitlines()[0], done.stderr) == (str(solve(FREECELL, board=board)), "")


@pytest.mark.slow
def test_without_numba_ordinary_deals_are_solved_and_it_says_so_once(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    verdicts._suggest_once.cache_clear()
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        solutions = [solve(game, deck=ms_deal(1)) for game in (FREECELL, KLONDIKE)]
    assert [0 < len(solution.moves) < 160 for solution in solutions] == [True, True]
    assert ["extra 'fast'" in str(note.message) for note in notes] == [True]


def test_a_long_search_shows_progress_and_stops_at_ctrl_c():
    words = f"solve klondike -o draw=1 -o redeals=1 --ms-deal {HARD[1]} --max-positions 1e8".split()
    with Terminal(*CARDKIT, *words) as terminal:
        terminal.expect(r"of 100,000,000 positions")
        terminal.interrupt()
        assert terminal.finish() == 130
    assert "Traceback" not in terminal.text


@pytest.mark.slow
def test_the_first_use_says_that_it_is_compiling_and_another_game_needs_none(tmp_path):
    def notes(name):
        done = python(*CARDKIT, "solve", name, "--ms-deal", 1, NUMBA_CACHE_DIR=str(tmp_path))
        assert done.stdout.startswith("solvable")
        return done.stderr

    assert (notes("freecell").count("Compiling"), notes("klondike")) == (1, "")


@settings(max_examples=30)
@given(descriptions(), st.integers(0, 10**6), st.integers(8, 40))
def test_checking_one_move_agrees_with_listing_them_all(rules, seed, left):
    state, rng = Session(described(rules), board=endgame(rules, seed, left)).state, SeededRng(seed)
    for _ in range(seed % 12):  # this builds some runs
        if legal := state.legal_moves():
            state.apply(legal[rng.randrange(len(legal))], rng)
    legal, ends = state.legal_moves(), [column.top for column in state.columns if column]
    up = [card for pile in state.foundations for card in pile]
    tried = copy_state(state)
    for card in Deck.standard():
        for move in (Move(card, to) for to in ("foundation", "cell", "space", *ends)):
            assert tried._makes_if_legal(move) == (move in legal and card not in up), move
            if move in legal and card not in up:
                (expected := copy_state(state)).apply(move, rng)
                assert tried == expected
                tried = copy_state(state)
    assert tried == state
