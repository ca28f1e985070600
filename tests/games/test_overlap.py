"""Pyramid and TriPeaks, against a second statement of their rules on plain lists."""

import csv
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import (
    BoardError,
    OptionError,
    Session,
    copy_state,
    load_game,
    ms_deal,
    simulate,
    solve,
)
from cardkit.testing import check_game
from layouts import small_board
from programs import ROOT

PYRAMID, TRI_PEAKS = load_game("pyramid"), load_game("tri-peaks")
CARDS = [*map(str, ms_deal(1))]
# The first of the two places that overlap each place above the bottom row.
IN_PYRAMID = [
    place + row + 1 for row in range(6) for place in range(sum(range(row + 1)), sum(range(row + 2)))
]
IN_PEAKS = [3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27)]


def value(card):
    return "A23456789TJQK".index(card[0]) + 1


def free(layout, covers):
    def is_free(place):
        return place >= len(covers) or not any(layout[covers[place] : covers[place] + 2])

    return [card for place, card in enumerate(layout) if card and is_free(place)]


def moves(session):
    return {*map(str, session.legal_moves())}


def removals(cards):
    ordered = sorted(cards, key=value, reverse=True)
    groups = [*combinations(ordered, 1), *combinations(ordered, 2)]
    return {" ".join(["remove", *group]) for group in groups if sum(map(value, group)) == 13}


def turned(stock, waste, redeals):
    if stock:
        return stock[1:], [*waste, stock[0]], redeals
    return (waste, [], redeals - 1) if waste and redeals else None


@pytest.mark.parametrize("deal", range(1, 13))
def test_pyramid_agrees_with_the_plain_rules(deal):
    cards = [*map(str, ms_deal(deal))]
    session = Session(load_game("pyramid", redeals=deal % 3), deck=cards, seed=deal)
    layout, talon, has_redealt = cards[:28], (cards[28:], [], deal % 3), False
    while any(layout):
        options, later = [], talon  # the removals now, and after each further turn of the stock
        while later:
            options.append(removals(free(layout, IN_PYRAMID) + later[0][:1] + later[1][-1:]))
            later = turned(*later)
        may_help = any(options) or (len(talon[0]) > 1 and not has_redealt)
        turn = {"draw" if talon[0] else "redeal"} if len(options) > 1 and may_help else set()
        assert moves(session) == options[0] | turn
        if not moves(session):
            break
        verb, *gone = str(session.play_bot("greedy" if deal % 2 else "random")).split()
        layout = [None if card in gone else card for card in layout]
        stock, waste = ([card for card in pile if card not in gone] for pile in talon[:2])
        talon = (stock, waste, talon[2]) if gone else turned(*talon)
        has_redealt |= verb == "redeal"
    assert session.outcome().scores == (28 - layout.count(None),)
    assert bool(session.outcome().winners) == (not any(layout))


@pytest.mark.parametrize("deal", range(1, 13))
def test_tri_peaks_agrees_with_the_plain_rules(deal):
    cards = [*map(str, ms_deal(deal))]
    session = Session(TRI_PEAKS, deck=cards, seed=deal)
    layout, top, stock = cards[:28], cards[28], cards[29:]
    while shown := free(layout, IN_PEAKS):
        assert [str(card) for card in session.view().layout if card] == shown
        plays = {f"play {card}" for card in shown if (value(card) - value(top)) % 13 in (1, 12)}
        assert moves(session) == plays | ({"draw"} if stock else set())
        if not moves(session):
            break
        move = str(session.play_bot("greedy" if deal % 2 else "random"))
        top = stock.pop(0) if move == "draw" else move[-2:]
        layout = [None if card == top else card for card in layout]
    assert session.outcome().scores == (28 - layout.count(None),)
    assert bool(session.outcome().winners) == (not any(layout))


@pytest.mark.parametrize("game", [PYRAMID, TRI_PEAKS], ids=str)
def test_there_is_a_reason_against_exactly_the_words_that_fit_no_move(game):
    session = Session(game, seed=3)
    asked = [str(move).split() for move in game.all_possible_moves() if str(move) != "redeal"]
    while legal := moves(session):
        state, named = session.state, " ".join(legal).split()
        for words in asked[len(session.history) % 4 :: 4]:
            assert (state.reason_for_refusal(words) is None) == (" ".join(words) in legal), words
            assert (state.reason_for_refusal(words[-1:]) is None) == (words[-1] in named), words
        session.play_bot("greedy")


@pytest.mark.parametrize(
    ("game", "words", "reason"),
    [
        (PYRAMID, "remove JD 2D", "JD is covered by 2D and 9H"),
        (PYRAMID, "3C to QH", "3C and QH add up to 15, not 13"),
        (PYRAMID, "remove 6H", "6H is not face up"),
        (PYRAMID, "redeal", "the stock is not empty yet"),
        (TRI_PEAKS, "JD", "JD is not face up"),
        (TRI_PEAKS, "QH to waste", "QH cannot go on 4H: ranks must differ by one"),
    ],
)
def test_reasons(game, words, reason):
    assert reason in Session(game, deck=CARDS).state.reason_for_refusal(words.split())


ENDING = "Row 1: 8H\nRow 2: KD -\n" + "".join(f"Row {n}:{' -' * n}\n" for n in range(3, 8))


@pytest.mark.parametrize(("talon", "verdict"), [("2C 5C", "solvable"), ("2C 6C", "unsolvable")])
def test_a_board_of_pyramid_is_solved(talon, verdict):
    assert solve(PYRAMID, board=f"Talon: {talon}\n{ENDING}").verdict == verdict


def brute_force(state, seen):
    """Say whether a position can be won, by trying every legal move."""
    if not any(state.layout):
        return True
    for move in state.legal_moves():
        (after := copy_state(state)).apply(move, None)
        # Only Pyramid ever comes back to the covered cards of the waste.
        waste = (*after.waste, after.redeals) if hasattr(after, "redeals") else after.waste.top
        if (key := (*map(len, after.layout), *after.stock, waste)) not in seen:
            seen.add(key)
            if brute_force(after, seen):
                return True
    return False


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from([PYRAMID, TRI_PEAKS]), st.integers(0, 10**6), st.integers(0, 2))
def test_the_compiled_search_agrees_with_brute_force(game, seed, redeals):
    state = Session(game, board=small_board(game, seed, redeals)).state
    assert state.compiled_search(1) is not None
    assert solve(state).verdict == ("solvable" if brute_force(state, set()) else "unsolvable")


@pytest.mark.parametrize(
    ("game", "deals"),
    [(PYRAMID, range(1, 20)), (TRI_PEAKS, range(1, 101))],
    ids=["pyramid", "tri-peaks"],
)
def test_reference_deals_get_their_verdicts(game, deals):
    with (ROOT / "tests/benchmarks/more-patiences.csv").open() as file:
        known = [row["verdict"] for row in csv.DictReader(file) if row["rules"] == game.name]
    assert [solve(game, deck=ms_deal(deal)).verdict for deal in deals] == known[: len(deals)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("KD -", "KD", "line 2: list its 2 places"),
        ("8H", "-", "line 1: the card under KD cannot have gone"),
        ("KD", "8H", "8H"),
        ("Row 1: 8H\n", "", "there is no line 'Row 1:'"),
        ("Row 1: 8H\n", "Row 1: 8H\nRedeals: 3\n", "from 0 to 2"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(BoardError, match=cause):
        Session(PYRAMID, board=ENDING.replace(old, new))


@pytest.mark.parametrize("redeals", [-1, 11, None, True])
def test_redeals_are_limited_so_that_every_game_ends(redeals):
    with pytest.raises(OptionError, match="redeals"):
        load_game("pyramid", redeals=redeals)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", [PYRAMID, TRI_PEAKS], ids=str)
def test_both_pass_every_check(game):
    assert check_game(game, 2) is None


@pytest.mark.parametrize("game", [PYRAMID, TRI_PEAKS], ids=str)
def test_greedy_wins_its_share(game):
    assert simulate(game, 60, seed=1, bots="greedy", workers=1).win_rates[0].value > 0.2


@pytest.mark.parametrize(
    "lines",
    [
        # The same cards must be searched again if they are reached with more of the stock left.
        "Talon: 3S / Waste: 3D KH / Row 1: <2S> <4S> <4H> / Row 2: AC KD 3C QH AS 2H",
        # And if they are reached with another rank on the waste.
        "Talon: AS / Waste: KS / Row 1: <QD> <AH> <3C> / Row 2: 3D KH 4C 2D QS 2C",
    ],
)
def test_positions_that_are_lost_if_too_much_is_merged_are_won(lines):
    board = lines.replace(" / ", "\n") + f"\nRow 3:{' -' * 9}\nRow 4:{' -' * 10}"
    assert solve(TRI_PEAKS, board=board)


def test_the_limit_on_positions_holds():
    for most in 1, 2, 1000:
        solution = solve(PYRAMID, deck=ms_deal(20), max_positions=most)
        assert (solution.limit, solution.positions) == ("positions", most)
