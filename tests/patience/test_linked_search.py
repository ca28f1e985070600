"""The compiled search for Spider, Yukon and their kind, against the readable rules."""

import csv
from statistics import median

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brute_force import brute_force, verdict_of
from cardkit import Pile, SeededRng, Session, copy_state, load_game, ms_deal, solve, winnable_deal
from cardkit.fast import jit
from cardkit.patience import Rules
from cardkit.patience._solvers.linked.attempt import _enter
from cardkit.patience._solvers.linked.dead_ends import ROOM, no_column_can_be_emptied
from cardkit.patience._solvers.linked.encoding import NODE, encode
from cardkit.patience._solvers.linked.moves import MOST_MOVES, list_moves
from cardkit.patience._solvers.linked.search import Attempt, LinkedSearch, decoded
from cardkit.patience._solvers.shared import slices
from family import MORE, described, small_position, wide_descriptions
from programs import CARDKIT, ROOT, python

with (ROOT / "tests/benchmarks/more-patiences.csv").open() as file:
    VERDICTS = {(row["rules"], int(row["deal"])): row["verdict"] for row in csv.DictReader(file)}


def exact_verdict(state):
    """Run the one attempt that can prove a loss, since the others' wins would hide its faults."""
    return verdict_of(Attempt(state, 0, 100_000, is_exact=True))


@jit
def compiled_moves(game, node):
    moves = np.empty(MOST_MOVES, np.int64)
    return moves[: max(list_moves(game, node, moves, np.empty(52, np.int64)), 0)]


@settings(max_examples=200)
@given(wide_descriptions(), st.integers(0, 10**6), st.integers(6, 30))
def test_the_compiled_moves_are_the_readable_ones(rules, seed, left):
    state, rng = described(rules).state_from_board(small_position(rules, seed, left)), SeededRng(1)
    for _ in range(8):
        if not (legal := state.legal_moves()):
            break
        game, node = encode(state)
        listed = {decoded(game, rules, node, move) for move in compiled_moves(game, node).tolist()}
        assert listed <= {*legal}
        if [getattr(move, "to", None) for move in listed] != ["foundation"]:  # else it may be safe
            spaces = [number for number, column in enumerate(state.columns, 1) if not column]
            alike = [] if rules.deal_onto != "waste" and state.stock else spaces[1:]
            assert listed == {move for move in legal if getattr(move, "to", None) not in alike}
        state.apply(legal[rng.randrange(len(legal))], rng)


@settings(max_examples=200)
@given(wide_descriptions(), st.integers(0, 10**6), st.integers(3, 12))
def test_the_search_agrees_with_brute_force(rules, seed, left):
    session = Session(described(rules), board=small_position(rules, seed, left))
    verdict = solve(session, max_positions=100_000).verdict
    answers = {verdict, exact_verdict(session.state), brute_force(session.state, 300)}
    assert len(answers - {None, "unknown"}) == 1


ROWS, WHOLE_SUITS = {"stock": 9, "deal_onto": "columns"}, {"goes_up": "whole-suits"}
FILLED, ANY_CARDS = ROWS | {"deal_onto": "filled-columns"}, {"runs": "any-cards"}
THIEVES, ONE_PASS = {"build": "same-suit"}, {"stock": 9, "draw": 1, "redeals": 0}

# The rules, the number of columns, and the lines of a board.
WINS = {
    "a whole suit may have to stay in its column": (
        FILLED | WHOLE_SUITS | {"build": "same-suit", "runs": "one-suit", "spaces": "none"}
        | {"cells": 1, "suits": 2}, 2,
        "Foundations: KH KH / Talon: 4S 5S / KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
        " / 3S 2S AS KS QS JS TS 9S 8S 7S 6S"),
    "no card is safe if cards can be worried back": (
        ROWS | ANY_CARDS | {"cells": 1, "worry_back": True}, 2,
        "Foundations: KC 6D QH QS / <8D> <JD> KH 9D / <TD> <KD> 7D QD KS"),
    "no card is safe while a row is still to be dealt": (
        FILLED | {"spaces": "king"}, 2,
        "Foundations: JC KD TH TS / Talon: KC KH JS KS / JH QC / QH QS"),
    "drawing three, a safe card may have to stay on the waste": (
        {"decks": 2, "spaces": "none", "stock": 9, "redeals": 1}, 3,
        "Foundations: KC JD JH QS JC JD JH QS / Talon: QC KS KC / Waste: QD / <KH> KH"
        " / <QH> <QD> KS KD / <QH> KD"),
    "a safe card needs its children to be up": (
        ANY_CARDS, 2, "Foundations: KC TD QH JS / JD KS QS QD / KH KD"),
    "a safe card must not take the place of its twin": (
        ANY_CARDS | {"decks": 2, "spaces": "none"}, 2,
        "Foundations: JC QD QH TS JC KD JH KS / KD KC QC JS QH QS / QC KH KC KH KS"),
    "before a deal, a whole column may move to a space, and the order of columns matters": (
        ROWS | WHOLE_SUITS | {"build": "any-suit", "runs": "whole", "spaces": "king"}, 2,
        "Foundations: KC KD KH / Talon: AS 2S 3S 4S / : / KS QS JS TS 9S 8S 7S 6S 5S"),
    "a cell may let a column be emptied": (
        THIEVES | {"cells": 1}, 2, "Foundations: KC KD JH JS / QS KS / QH KH"),
    "the reserve may let a column be emptied": (
        THIEVES | {"reserve": 2}, 2, "Foundations: KC KD JH JS / Reserve: QS QH / KS / KH"),
    "worrying back may let a column be emptied": (
        {"worry_back": True}, 2, "Foundations: KC KD 9H QS / KS TH JH / QH KH"),
    "a whole suit that goes up may empty a column": (
        THIEVES | WHOLE_SUITS, 1, "Foundations: KC KD KH / KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"),
    "a run that moves whole may let a column be emptied": (
        THIEVES | {"runs": "whole"}, 2, "Foundations: KC KD KH 8S / 9S JS TS / KS QS"),
    "a redeal may let a column be emptied": (
        THIEVES | ONE_PASS | {"redeals": 1}, 1, "Foundations: KC KD JH JS / Waste: QS KH / QH KS"),
    "a row may let a column be emptied": (
        THIEVES | ONE_PASS | ROWS, 2, "Foundations: KC KD JH TS / Talon: KS / QH KH / JS QS"),
    "a card of the stock may be built on, to empty a column": (
        THIEVES | ONE_PASS, 2, "Foundations: KC KD KH 8S / Talon: JS / 9S TS / KS QS"),
    "a buried card of the waste may come free, to empty a column": (
        THIEVES | ONE_PASS, 1, "Foundations: KC KD KH 9S / Talon: JS TS / Waste: QS / KS"),
}  # fmt: skip


def trap(name):
    options, count, lines = WINS[name]
    cards = 52 * options.get("decks", 1) - options.get("stock", 0) - options.get("reserve", 0)
    game = described(
        Rules(columns=[cards] + [0] * (count - 1), face_down=[1] + [0] * (count - 1), **options)
    )
    return game.state_from_board(lines.replace(" / ", "\n"))


@pytest.mark.parametrize("name", WINS)
def test_a_position_that_is_lost_without_a_pruning_rules_condition_is_won(name):
    state = trap(name)
    assert (exact_verdict(state), brute_force(state, 20_000)) == ("solvable", "solvable")


@pytest.mark.parametrize(
    ("name", "deals"),
    [
        ("scorpion", range(1, 10)),
        ("simple-simon", range(1, 21)),
        ("spiderette", [1, 2, 3, 57]),
        ("yukon", range(1, 13)),
    ],
)
def test_reference_deals_get_their_verdicts(name, deals):
    for deal in deals:
        if VERDICTS[name, deal] != "unknown":
            assert solve(MORE[name], deck=ms_deal(deal)).verdict == VERDICTS[name, deal]


@pytest.mark.parametrize("deal", [23, 24, 29, 38, 60, 61])
def test_brute_force_confirms_a_lost_deal_of_simple_simon(deal):
    session = Session(MORE["simple-simon"], deck=ms_deal(deal))
    assert solve(session).verdict == brute_force(session.state, 3000) == "unsolvable"


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_spider_is_won_in_few_enough_moves_to_follow(suits):
    wins = [solve(load_game("spider", suits=suits), seed=seed) for seed in range(1, 4)]
    assert all(wins)
    assert median(len(win.moves) for win in wins) <= 250


@pytest.mark.parametrize("name", MORE)
def test_a_winnable_deal_is_found_and_a_seed_keeps_its_deal(name):
    session = winnable_deal(MORE[name], seed=1)
    assert solve(session)
    assert session.game_number == (2 if name in ("forty-thieves", "spider-4-suits") else 1)


@pytest.mark.parametrize(
    ("name", "change"), [("yukon", {"build": "same-suit"}), ("forty-thieves", {"runs": "whole"})]
)
def test_russian_solitaire_and_josephine_are_solved_too(name, change):
    session = winnable_deal(described(attrs.evolve(MORE[name].rules, **change)), seed=1)
    assert isinstance(session.state.compiled_search(1), LinkedSearch)


def test_the_limit_on_positions_holds():
    for most in 1, 4000, 4001, 30_001:
        solution = solve(MORE["spiderette"], deck=ms_deal(19), max_positions=most)
        assert (solution.limit, solution.positions) == ("positions", most)


def test_an_attempt_finds_the_same_win_wherever_it_pauses(monkeypatch):
    whole = solve(MORE["yukon"], deck=ms_deal(1))
    monkeypatch.setattr(slices, "_SLICE", 7)
    monkeypatch.setattr(slices, "_FIRST_SIZE", 16)
    assert solve(MORE["yukon"], deck=ms_deal(1)).moves == whole.moves


def test_a_position_that_it_cannot_hold_is_declined():
    state = Session(MORE["yukon"], seed=1).state
    state.columns[0] = Pile(state.columns[0].face_up)
    wide = described(Rules(decks=2, columns=[2] * 52))
    assert [s.compiled_search(1) for s in (state, Session(wide, seed=1).state)] == [None, None]


def test_solving_klondike_loads_no_other_search():
    code = "import sys, cardkit as c; c.solve(c.load_game('klondike'), seed=1); print(*sys.modules)"
    loaded = python("-c", code).stdout
    assert [".bitmask" in loaded, ".linked" in loaded, ".layouts" in loaded] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("name", ["spider", "tri-peaks"])
def test_the_searches_also_run_as_plain_python(name):
    done = python(*CARDKIT, "solve", name, "--seed", 1, NUMBA_DISABLE_JIT="1")
    solution = solve(load_game(name), seed=1)
    assert (done.stdout.splitlines()[0], done.stderr) == (str(solution), "")


def thieves(seed):
    """Return a small position with no empty column, of a game whose dead ends are looked for."""
    rng = SeededRng(seed)
    build = ("same-suit", "same-suit", "alternate-colours", "any-suit")[rng.randrange(4)]
    decks, count, draw = 1 + rng.randrange(2), 2 + rng.randrange(2), 1 + rng.randrange(4) // 3
    columns = [52 * decks - 9] + [0] * (count - 1)
    rules = Rules(decks=decks, columns=columns, build=build, stock=9, draw=draw, redeals=0)
    return described(rules).state_from_board(small_position(rules, seed, 8 + rng.randrange(10)))


@jit
def is_cut_off(game, node):
    return no_column_can_be_emptied(game, node, np.empty(ROOM, np.int64))


@pytest.mark.parametrize("seeds", [150, pytest.param(4000, marks=pytest.mark.long)])
def test_every_position_that_is_cut_off_is_lost_by_brute_force(seeds):
    cut_off = [state for state in map(thieves, range(seeds)) if is_cut_off(*encode(state))]
    assert len(cut_off) > seeds // 20
    assert {brute_force(state, 20_000) for state in cut_off} == {"unsolvable"}


@pytest.mark.parametrize("deal", [36, 63, 64, 85])
def test_a_deal_of_forty_thieves_in_which_no_column_can_be_emptied_is_lost(deal):
    (deck := MORE["forty-thieves"].deck()).shuffle(SeededRng(deal))
    assert solve(MORE["forty-thieves"], deck=deck, max_positions=10**6).verdict == "unsolvable"


@pytest.mark.long
def test_the_proof_gets_most_of_the_positions_where_spaces_are_rare():
    (deck := MORE["forty-thieves"].deck()).shuffle(SeededRng(25))  # its proof takes 1.9 million
    assert solve(MORE["forty-thieves"], deck=deck, max_positions=2_500_000).verdict == "unsolvable"


def test_equal_cards_count_as_one():
    rules = Rules(decks=2, suits=1, columns=[104, 0, 0], build="same-suit", spaces="none")
    board = "Foundations: KS KS KS KS TS TS TS TS\nJS JS JS JS KS KS KS KS\nQS QS\nQS QS"
    state = described(attrs.evolve(rules, cells=2)).state_from_board(board)
    state.stall_limit, seen, waiting = None, set(), [state]
    for position in waiting:
        for move in position.legal_moves():
            (after := copy_state(position)).apply(move, None)
            key = tuple(tuple(sorted(map(str, row))) for row in (after.columns, after.cells))
            waiting += [] if key in seen else [after]
            seen.add(key)
    attempt = Attempt(state, 0, 10_000, is_exact=True)
    assert verdict_of(attempt) == "unsolvable"
    assert 3 < attempt.positions <= len(seen) + 1


def test_a_position_that_is_lost_does_not_stand_for_the_same_one_with_a_redeal_left():
    won = trap("a redeal may let a column be emptied")
    (game, node), lost = encode(won), attrs.evolve(copy_state(won), redeals=0)
    assert (brute_force(lost), brute_force(won)) == ("unsolvable", "solvable")
    nodes, slots = (
        np.array([encode(lost)[1], node, node], NODE).view(np.recarray),
        np.zeros(8, np.int64),
    )
    with np.errstate(over="ignore"):  # the helper runs uncompiled here, and its hash wraps round
        assert [_enter(game, True, nodes, slots, at, 1) for at in range(3)] == [True, True, False]
