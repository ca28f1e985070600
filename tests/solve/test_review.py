from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import ArgumentError, Outcome, Session, UnsupportedGameError, load_game, ms_deal, solve
from cardkit._solve import review as reviewing
from cardkit._solve import winnable
from cardkit._solve.limits import Finding
from cardkit._solve.review import review
from cardkit._solve.winnable import winnable_deal
from toys import Dice, Duel, Maze, altered

# Rooms 0 to 2 lead to the way out, and 3 to 5 do not.
DOORS = ((1,), (2, 3), (-1,), (4,), (5,), ())
mazes = st.lists(
    st.lists(st.integers(-1, 5), max_size=3, unique=True).map(tuple), min_size=6, max_size=6
).map(tuple)


def played(game, moves, **start):
    session = Session(game, **start)
    for move in moves:
        session.play(move)
    return session


@given(mazes, st.lists(st.integers(0, 2), max_size=9))
def test_the_review_finds_what_solving_every_position_finds(doors, choices):
    session = Session(Maze(doors))
    wins = [bool(solve(session))]
    for choice in choices:
        if moves := session.legal_moves():
            session.play(moves[choice % len(moves)])
            wins.append(bool(solve(session)))
    found = review(session)
    assert found.verdict == ("solvable" if wins[0] else "unsolvable")
    assert found.lost_after == (None if wins[-1] else wins.index(False))
    assert found.rewind_to == (found.lost_after - 1 if found.lost_after else None)
    if found.rewind_to is not None:
        assert solve(played(Maze(doors), [*session.history[: found.rewind_to], found.better_move]))


@pytest.mark.parametrize(
    ("doors", "moves", "text"),
    [
        (DOORS, [1], "This game can still be won."),
        (DOORS, [1, 2, -1], "This game was won."),
        (((1,), ()), [1], "This deal could not be won, however it was played."),
        (
            DOORS,
            [1, 3, 4, 5],
            "This deal could be won.\nAfter move 2 (3), it could not be won.\n"
            "At move 2, 2 would have kept the win.",
        ),
    ],
)
def test_the_report(doors, moves, text):
    assert str(review(played(Maze(doors), moves))).endswith(text)


@pytest.mark.parametrize(
    ("hard", "fields", "words"),
    [
        ({3}, ("solvable", 1, 3), "could not decide the position after move 2"),
        ({0}, ("solvable", 1, 2), "This deal could be won"),
        ({0, 1, 3}, ("unknown", None, 3), "could not decide whether this deal"),
    ],
)
def test_it_says_where_the_solver_cannot_decide(monkeypatch, hard, fields, words):
    def find_win(game, state, *limits, real=reviewing.find_win):
        return Finding("unknown", [], 1, "time") if state.room in hard else real(game, state, 99)

    monkeypatch.setattr(reviewing, "find_win", find_win)
    found = review(played(Maze(DOORS), [1, 3, 4, 5]))
    assert (found.verdict, found.rewind_to, found.lost_after) == fields
    assert words in str(found)


def test_a_lost_klondike_is_reviewed_with_progress_and_left_alone():
    session, shares = Session(load_game("klondike"), seed=1, deck=ms_deal(1)), []
    while not session.outcome():
        session.play_bot("greedy")
    before = session.to_json()
    found = review(session, shares.append)
    assert session.to_json() == before
    assert (shares == sorted(shares), shares[0] < 0.2, shares[-1]) == (True, True, 1)
    assert str(found).startswith("This review looks at the hidden cards.\nThis deal could be won.")
    kept = session.history[: found.rewind_to]
    assert solve(played(session.game, [*kept, found.better_move], deck=ms_deal(1)))


def test_a_game_that_ended_at_its_stall_limit_can_be_rewound_to_a_win():
    game = load_game("freecell", stall_limit=3)
    board = "Foundations: H-K C-K D-K S-T\nJS KS\nQS\n" + ":\n" * 6
    found = review(played(game, ["QS to cell", "QS to space", "QS to cell"], board=board))
    assert (found.rewind_to, found.lost_after) == (1, 3)
    assert "hidden" not in str(found)


def test_what_cannot_be_solved_cannot_be_reviewed():
    dice = Session(Dice())
    dice.play(dice.legal_moves()[0])
    for session in dice, Session(Duel()):
        with pytest.raises(UnsupportedGameError, match=f"cannot solve {session.game.name}"):
            review(session)
    with pytest.raises(ArgumentError, match="takes a Session"):
        review(Dice())


def test_a_winnable_deal_is_the_first_of_its_run_that_the_solver_wins():
    game = load_game("clock")
    wins = [n for n in range(3, 40) if solve(game, seed=5, game_number=n, max_positions=50_000)]
    session = winnable_deal(game, 5, 3)
    assert (session.seed, session.game_number, session.history) == (5, wins[0], ())
    assert str(winnable_deal(game, 5, first_cards="3S").deck.deal_card()) == "3S"
    assert winnable_deal(Maze(((),))) is None
    with pytest.raises(UnsupportedGameError, match="2 players"):
        winnable_deal(Duel())


def test_a_bare_state_is_solved_and_left_alone():
    session = Session(load_game("klondike"), deck=ms_deal(1))
    state = session.state
    assert (solve(state), state) == (solve(session), session.state)
    with pytest.raises(ArgumentError, match="its own deal"):
        solve(state, seed=1)
    drawn = Outcome(scores=[0, 0], winners=[])
    with pytest.raises(UnsupportedGameError, match="cannot solve this game: it has 2 players"):
        solve(Session(altered(Maze, {"outcome": lambda self: drawn})(((),))).state)


@pytest.mark.parametrize("name", ["klondike", "spider"])
def test_the_search_for_a_winnable_deal_gives_up_in_time(monkeypatch, name):
    game, tried = load_game(name, stall_limit=1), []
    monkeypatch.setattr(winnable, "time", SimpleNamespace(monotonic=lambda: 10.0 * len(tried)))
    monkeypatch.setattr(winnable, "solve", lambda s, **how: tried.append(s) or solve(s, **how))
    assert (winnable_deal(game, seed=1), len(tried)) == (None, 3)
