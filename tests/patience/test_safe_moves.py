"""A move that a scene marks as safe keeps any win, or else puts up a finished suit."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import Scene, SeededRng, Session, copy_state, load_game
from family import described, position, small_position, wide_descriptions


def marked(view):
    found = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Scene, "safe_move", lambda scene, move: found.append(move))
        view.as_scene()
    return found


def after(state, move):
    state = copy_state(state)
    state.apply(move, SeededRng(0))
    return state


def can_win(state, most=20_000):
    """Try every move from every position. Give up, with ``None``, after that many positions."""
    waiting, seen = [attrs.evolve(state, stall_limit=None)], set()
    while waiting and len(seen) < most:
        state = waiting.pop()
        if state.most_up == 52 * state.rules.decks:
            return True
        piles = *state.columns, *state.cells, state.reserve, state.waste, state.stock
        if (key := (state.redeals, *[(p.face_down, p.face_up) for p in piles])) not in seen:
            seen.add(key)
            waiting += [after(state, move) for move in state.legal_moves()[::-1]]
    return None if waiting else False


@settings(max_examples=150)
@given(wide_descriptions(), st.integers(0, 10**6))
def test_a_safe_move_is_legal_and_keeps_the_win(rules, seed):
    state = Session(described(rules), board=small_position(rules, seed, left=8)).state
    for move in marked(state.view(0)):
        assert move in state.legal_moves()
        if rules.goes_up == "card-by-card" and can_win(after(state, move), most=100) is False:
            assert not can_win(state, most=500)


@pytest.mark.parametrize(("draw", "safe"), [(3, {"AH"}), (1, {"AH", "AS"})])
def test_aces_are_safe_except_from_a_waste_that_is_turned_in_threes(draw, safe):
    game = load_game("klondike", draw=draw)
    session = position(game, ["AH", "9C", "9S", "9D", "KH", "KS"], "Waste: 5C AS")
    assert {str(move.card) for move in marked(session.view())} == safe


def test_a_finished_suit_of_spider_goes_up():
    suit, game = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS", load_game("spider")
    for other, count in (suit, 2), (suit[3:] + " KS", 1):
        board = "\n".join([suit, other, *[":"] * 8, "Foundations:" + " KS" * 6])
        assert len(marked(Session(game, board=board).view())) == count


@pytest.mark.parametrize(
    ("draw", "seen", "stock", "finishes"),
    [
        (1, "no", "QS JS TS 9S 8S 7S", True),
        (3, "yes", "QS JS 7S 8S 9S TS", True),
        (3, "no", "QS JS 7S 8S 9S TS", False),  # the player cannot know that it would
        (3, "yes", "7S 8S TS 9S JS QS", False),
    ],
)
def test_an_open_klondike_finishes_by_itself_if_that_is_sure(draw, seen, stock, finishes):
    lines = ["KS", *[":"] * 6, "Foundations: KC KD KH 6S", f"Stock: {stock}", f"Stock seen: {seen}"]
    session = Session(load_game("klondike", draw=draw), board="\n".join(lines))
    while moves := marked(session.view()):
        session.play(moves[0])
    assert session.outcome().winners if finishes else not session.history
