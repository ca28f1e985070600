import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import SeededRng, Session, Table, copy_state, load_game, solve
from cardkit.patience import Rules
from cardkit.patience._bots.hopeless import is_hopeless
from family import described, descriptions, small_position, wide_descriptions
from programs import ROOT

KLONDIKE = load_game("klondike")
BOARD = (ROOT / "tests/data/inputs/klondike-hopeless-board.txt").read_text()


def moves_without_progress(start, most=150):
    """Try every sequence of real moves, and count them. ``None`` if one makes progress."""
    start.stall_limit, start.most_up = None, sum(map(len, start.foundations))
    seen, waiting, count = set(), [start], 0
    while waiting and count <= most:
        state = waiting.pop()
        for move in state.legal_moves():
            after, count = copy_state(state), count + 1
            after.stalled = 1
            after.apply(move, None)
            if after.stalled == 0:
                return None
            if (board := after.as_board()) not in seen:
                seen.add(board)
                waiting.append(after)
    return count if count <= most else "many"


@settings(max_examples=120)
@given(descriptions() | wide_descriptions(), st.integers(0, 10**6), st.integers(6, 24))
def test_it_agrees_with_brute_force_and_the_solver(rules, seed, left):
    state, rng = described(rules).state_from_board(small_position(rules, seed, left)), SeededRng(0)
    for _ in range(seed % 25):
        if moves := state.legal_moves():
            state.apply(moves[rng.randrange(len(moves))], None)
    view, count = state.view(0), moves_without_progress(copy_state(state))
    if is_hopeless(view):
        assert count is not None
        assert not solve(state.stand_in(), max_positions=300)
    elif len(view.stock) == view.in_stock:
        assert count in (None, 0, "many")


def test_turning_the_stock_for_ever_is_hopeless_and_still_legal():
    session = Session(KLONDIKE, board=BOARD)
    for _ in range(12):
        assert is_hopeless(session.view())
        session.play(session.legal_moves()[-1])
    assert solve(session).verdict == "unsolvable"


def test_a_table_announces_it():
    seen = Table(Session(KLONDIKE, board=BOARD, seed=1)).seat(0).as_dict()
    assert seen["hopeless"] == "The moves that are left only go round in circles."


def test_a_stock_that_has_not_been_seen_may_hold_anything():
    board = BOARD.replace("Waste:", "Talon:").splitlines()
    session = Session(KLONDIKE, board="\n".join([board.pop(), *board]))
    while session.view().in_stock:
        assert not is_hopeless(session.view())
        session.play("draw")
    assert is_hopeless(session.view())


@pytest.mark.parametrize(("waste", "hidden", "is_lost"), [("QH", "QC", False), ("QC", "QH", True)])
def test_a_card_of_the_waste_may_need_a_king_worried_back(waste, hidden, is_lost):
    rules = Rules(columns=[43, 0], face_down=[1, 0], stock=9, spaces="king", worry_back=True)
    column = f"<JD> <QD> <KD> <KC> <KH> <{hidden}> <TC> <JH> JC"
    board = f"Foundations: C-9 D-T H-T S-K\n{column}\n:\nWaste: {waste}"
    assert is_hopeless(described(rules).state_from_board(board).view(0)) == is_lost


def test_a_game_that_is_over_or_has_too_many_moves_to_search_is_not_called_hopeless():
    won = Session(KLONDIKE, board="Foundations: C-K D-K H-K S-K\n" + ":\n" * 7)
    assert not is_hopeless(won.view())
    assert not is_hopeless(Session(load_game("freecell", cells=9), seed=1).view())


def test_a_thousand_positions_without_progress_are_hopeless_too():
    board = (ROOT / "tests/data/inputs/klondike-long-hopeless-board.txt").read_text()
    assert is_hopeless(Session(KLONDIKE, board=board).view())
