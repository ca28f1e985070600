import copy
import itertools
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import (
    ArgumentError,
    HistoryError,
    IllegalMoveError,
    SeededRng,
    Session,
    WrongDeckError,
    load_game,
    ms_deal,
)
from crazy_eights import CrazyEights
from toys import Dice, DiceState, Duel, altered


def test_an_illegal_move_changes_nothing():
    session = Session(Dice(), seed=1)
    session.play("d6")
    session.undo()
    before = session.state
    with pytest.raises(IllegalMoveError, match="the legal moves are d6, d20, shuffle"):
        session.play("d8")
    assert (session.state, session.history, session.can_redo) == (before, (), True)


def test_no_move_follows_the_end():
    session = Session(Dice(0), seed=1)
    for move in lambda: session.play("d6"), session.play_bot:
        with pytest.raises(IllegalMoveError, match="the game is over"):
            move()


@pytest.mark.parametrize("text", ["play AC", " PLAY  ac ", "play A♣", "play ace of clubs"])
def test_a_move_may_spell_its_card_in_any_way(text):
    session = Session(load_game("golf"), deck=ms_deal(2))
    expected = session.legal_moves()[0]
    assert (session.play(text), session.history) == (expected, (expected,))


@pytest.mark.parametrize("how", [{"seed": 1}, {"rng": random.SystemRandom()}])
def test_undo_and_redo_are_exact_all_the_way(how):
    session = Session(Dice(), **how)
    states = [session.state]
    while session.legal_moves():
        session.play_bot()
        states.append(session.state)
    moves = session.history
    for made in reversed(range(len(moves))):
        assert (session.undo(), session.state) == (moves[made], states[made])
    with pytest.raises(HistoryError):
        session.undo()
    for made, move in enumerate(moves, 1):
        assert (session.redo(), session.state) == (move, states[made])
    with pytest.raises(HistoryError):
        session.redo()


def test_undo_and_redo_cross_a_reshuffle_of_the_discards():
    for number in range(1, 200):
        session = Session(CrazyEights(players=4), seed=1, game_number=number)
        while session.legal_moves():
            before = session.state
            session.play_bot()
            if session._timeline.last.draws:
                after = session.state
                session.undo()
                assert session.state == before
                session.redo()
                assert session.state == after
                return
    pytest.fail("no game reshuffled")


@given(
    st.sampled_from([0, 62]),
    st.lists(st.sampled_from(["d6", "d20", "shuffle", "undo", "undo", "redo"]), max_size=40),
)
def test_undone_moves_leave_no_trace_on_a_seeded_game(lead_in, actions):
    session, straight = Session(Dice(), seed=5), Session(Dice(), seed=5)
    for action in ["d6"] * lead_in + actions:
        if action not in ("undo", "redo"):
            session.play(action)
            assert not session.can_redo
        elif getattr(session, f"can_{action}"):
            getattr(session, action)()
    for move in session.history:
        straight.play(move)
    assert (session.play_bot(), session.state) == (straight.play_bot(), straight.state)


def test_undo_cannot_be_used_to_roll_again():
    session = Session(Dice(), rng=random.SystemRandom())
    session.play("shuffle")
    first = session.state
    session.undo()
    session.play("shuffle")
    assert session.state == first


def test_rules_that_fail_halfway_change_nothing():
    def apply(self, move, rng):
        DiceState.apply(self, move, rng)
        if move == "d20":
            raise KeyError

    session = Session(altered(Dice, {"apply": apply})(), rng=random.Random(1))
    before = session.state
    session.play("shuffle")
    after = session.state
    session.undo()
    with pytest.raises(KeyError):
        session.play("d20")
    assert session.state == before
    session.redo()
    assert session.state == after


def test_what_a_session_hands_out_and_takes_in_are_copies():
    deck = Duel().deck()
    session = Session(Duel(), deck=deck)
    session.state.stock.deal_card()
    session.deck.deal_card()
    assert (len(session.state.stock), session.deck, deck) == (4, Duel().deck(), Duel().deck())


def test_an_unseeded_session_reports_its_seed():
    session = Session(load_game("clock"))
    assert Session(session.game, seed=session.seed).deck == session.deck


def test_bad_arguments_are_refused():
    with pytest.raises(ArgumentError, match="not both"):
        Session(Duel(), seed=1, rng=random.Random())
    with pytest.raises(ArgumentError, match="seat must be a whole number from 0 to 1"):
        Session(Duel()).view(-1)
    with pytest.raises(WrongDeckError, match="missing: 100 101"):
        Session(Duel(), deck=[])


def interrupted(call, at):
    """Make a call with Ctrl-C landing before its nth bytecode, and say whether it landed."""
    left = itertools.count(at, -1)

    def trace(frame, event, argument):
        frame.f_trace_opcodes = True
        if event == "opcode" and next(left) == 0:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # from 3.12, some frame must ask before tracing starts
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", ["undo", "redo", "play_bot"])
def test_ctrl_c_at_any_point_leaves_a_call_whole_or_unmade(name, install):
    install(dice="toys:Dice")
    start = Session(Dice(), seed=1)
    for _ in range(64):  # so that the next move makes a checkpoint
        start.play_bot()
    start.undo()
    assert start.state

    def observed(session):
        seen = [session.to_json(), session.state, session.can_redo]
        while session.can_redo:
            session.redo()
        session.play("d20"), session.play("d6"), session.undo()
        return [*seen, session.to_json(), session.state]

    done, frozen = copy.deepcopy(start), pickle.dumps(start)
    getattr(done, name)()
    allowed = observed(pickle.loads(frozen)), observed(done)
    for at in itertools.count(0, 7):
        session = pickle.loads(frozen)
        session.legal_moves()
        if not interrupted(getattr(session, name), at):
            break
        assert observed(session) in allowed
    assert at > 50


def test_another_move_after_an_undo_forgets_the_later_checkpoints():
    session, straight = Session(Dice(), seed=1), Session(Dice(), seed=1)
    for _ in range(70):
        session.play("d6")
    while len(session.history) > 60:
        session.undo()
    for move in ["d6"] * 60 + ["d20"] * 9:
        straight.play(move)
    for _ in range(10):
        session.play("d20")
    session.undo()
    assert session.state == straight.state


def test_new_chance_after_an_undo_does_not_draw_the_old_again(monkeypatch):
    session, draws = Session(Dice(), seed=1), []
    for _ in range(128):
        session.play("shuffle")
    session.play("d6")
    session.undo()
    real = SeededRng.randrange
    monkeypatch.setattr(SeededRng, "randrange", lambda *args: draws.append(1) or real(*args))
    session.play("d20")
    assert len(draws) == 1


def test_a_long_game_can_be_pickled():
    session = Session(Dice(5000), seed=1)
    while session.legal_moves():
        session.play("d6")
    for _ in range(2500):
        session.undo()
    twin = pickle.loads(pickle.dumps(session))
    assert (twin.redo(), twin.state) == (session.redo(), session.state)


def test_a_thread_that_only_looks_never_spoils_the_game(install):
    install(dice="toys:Dice")
    session, straight, is_over = Session(Dice(), seed=1), Session(Dice(), seed=1), Event()

    def look():
        while not is_over.is_set():
            assert session.view() in range(201)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(2) as threads:
        onlookers = [threads.submit(look) for _ in range(2)]
        try:
            while straight.legal_moves():
                session.play("d6"), session.undo(), session.play("shuffle")
                straight.play("shuffle")
        finally:
            is_over.set()
            sys.setswitchinterval(interval)
    assert [onlooker.exception() for onlooker in onlookers] == [None, None]
    assert session.state == Session.from_json(session.to_json()).state == straight.state
