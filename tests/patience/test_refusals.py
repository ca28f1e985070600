from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import Deck, IllegalMoveError, Session, game_names, load_game, ms_deal
from cardkit.patience import NumberedMove, Patience
from family import MORE, described, small_position, wide_descriptions

FAMILY = [name for name in game_names() if isinstance(load_game(name), Patience)]
CARDS = [str(card) for card in Deck.standard()]


def require_exact_reasons(session, every=1):
    """Require a reason against each move that is not legal, or against one in every so many."""
    state, possible = session.state, session.game.all_possible_moves()
    legal, asked = {*map(str, session.legal_moves())}, [*map(str, possible)]
    assert legal <= {*asked}
    if not isinstance(possible[0], NumberedMove):
        asked += [f"{card} to {to}" for card in CARDS for to in ("foundation", "cell", "space")]
    asked = asked[len(session.history) % every :: every]
    for text in {*asked, *legal, "draw", "redeal", "deal"} if legal else ():
        assert (state.reason_for_refusal(text.split()) is None) == (text in legal), text


@pytest.mark.slow
@pytest.mark.parametrize("name", FAMILY)
def test_there_is_a_reason_against_exactly_the_moves_that_are_not_legal(name):
    session = Session(load_game(name), seed=4)
    every = 1 + len(session.game.all_possible_moves()) // 400
    for made in range(120):
        if made % 8 == 0:
            require_exact_reasons(session, every)
        if session.legal_moves():
            session.play_bot("greedy")


@given(wide_descriptions(), st.integers(0, 10**6))
def test_the_reasons_are_exact_under_any_description(rules, seed):
    session = Session(described(rules), board=small_position(rules, seed))
    require_exact_reasons(session, every=3)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("7H from 1 to 3", "7H cannot go to column 3: ranks must go down by one"),
        ("7H from 2 to 3", "7H is not face up in column 2"),
        ("7H from 1 to 1", "it is there already"),
        ("7H from 1 to 11", "the columns are numbered from 1 to 10"),
        ("7H to waste", "no card may be put there"),
        ("7H to foundation", "only a whole suit goes up"),
        ("7H to 8S", "name the columns by number, as in 7H from 1 to 2"),
        ("7H to 8H", "8H is not at the end of a column"),
        ("8H from 3 to 4", "8H is covered by cards that are not a run of one suit with it"),
        ("deal", "fill the empty columns first"),
        ("draw", "the stock's move is deal"),
    ],
)
def test_a_wrong_drop_in_spider_gets_its_reason(words, reason):
    columns = "7H", "8S", "8H 7S", "KH QH JH TH 9H 6H 5H 4H 3H 2H AH", "KS QS JS TS 9S 6S 5S 4S"
    lines = [*columns, *[":"] * 5, "Talon: 3S 2S AS", "Foundations:" + " KH KS" * 3]
    state = Session(MORE["spider-2-suits"], board="\n".join(lines)).state
    assert reason in state.reason_for_refusal(words.split())


@pytest.mark.parametrize("words", ["2H to 3S", "2H from 1 to 3", "2H from 1 to 3S", "2H from 1"])
def test_a_covered_card_with_a_free_twin_is_said_to_be_covered(words):
    talon = "Talon: " + " ".join(c for c in CARDS + CARDS if c[1] in "HS" and c not in "2H 3S 9S")
    lines = ["2H 9S", "2H", "3S", "3S 9S", *[":"] * 6, talon, "Foundations: KH KH KS KS"]
    state = Session(MORE["spider-2-suits"], board="\n".join(lines)).state
    assert "2H is covered by" in state.reason_for_refusal(words.split())


@pytest.mark.parametrize("name", FAMILY)
def test_no_reason_is_given_for_words_that_fit_a_legal_move(name):
    session = Session(load_game(name), seed=5)
    for _ in range(12):
        state = session.state
        for move in session.legal_moves():
            first, *rest = str(move).split()
            for kept in (c for size in range(len(rest) + 1) for c in combinations(rest, size)):
                whole = [first, *kept]
                for words in whole, [word[0] if word.islower() else word for word in whole]:
                    assert state.reason_for_refusal(words) is None, words
        if session.legal_moves():
            session.play_bot("random")


def test_part_of_a_legal_move_is_refused_without_a_false_reason():
    with pytest.raises(IllegalMoveError, match=r"are AS to foundation[^(]*$"):
        Session(load_game("klondike"), seed=5).play("AS")


@pytest.mark.parametrize(
    ("name", "move", "reason"),
    [
        ("klondike", "JD to QH", "JD cannot go on QH: colours must alternate"),
        ("klondike", "5H to QC", "ranks must go down by one"),
        ("klondike", "5H to foundation", "AH must go first"),
        ("klondike", "5H to cell", "this game has none"),
        ("klondike", "QH to space", "no column is empty"),
        ("klondike", "KS to space", "KS is not face up"),
        ("klondike", "5C", "5C has nowhere to go"),
        ("klondike", "QC", "QC has nowhere to go"),
        ("klondike", "redeal", "the stock is not empty yet"),
        ("freecell", "JD to cell", "JD is covered by cards that are not a run with it"),
        ("freecell", "6S to 7H", "7H is not at the end of a column"),
        ("bakers-game", "2H to 3D", "suits must match"),
    ],
)
def test_a_session_gives_the_reason_too(name, move, reason):
    with pytest.raises(IllegalMoveError, match=f"the legal moves are .*{reason}"):
        Session(load_game(name), deck=ms_deal(1)).play(move)


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("klondike -o stall_limit=3", "Too many moves in a row brought out no new card."),
        ("klondike", "No card can move, however the stock is turned."),
        ("freecell -o cells=1", "No card can move."),
    ],
)
def test_a_lost_game_says_why(command, flags, why):
    assert any(why in command(f"play {flags} --seat greedy --seed {n}").out for n in range(8))
