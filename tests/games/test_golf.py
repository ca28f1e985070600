from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import (
    Deck,
    OptionError,
    Pile,
    Rank,
    SeededRng,
    Session,
    Suit,
    load_game,
    ms_deal,
    outcomes,
    parse_cards,
    solve,
)
from cardkit._solve.depth_first import depth_first
from cardkit._solve.limits import Limits
from cardkit._solve.searched import Hooks
from cardkit._solve.verdicts import search
from cardkit.games.black_hole import BlackHole
from cardkit.games.golf import Golf, GolfState
from cardkit.patience._solvers.layouts.bounds import census, last_ranks


def test_golf_is_dealt_round_seven_columns():
    lines = str(Session(Golf(), deck=ms_deal(1)).view()).splitlines()
    assert lines[0] == "JD  2D  9H  JC  5D  7H  7C"
    assert lines[5:] == ["", "Foundation: TH    Stock: 16"]


def test_black_hole_takes_out_the_ace_of_spades():
    view = Session(BlackHole(), deck=ms_deal(11982)).view()
    assert [len(column) for column in view.columns] == [3] * 17
    assert [column[0] for column in view.columns[:3]] == parse_cards("AH 4H AC")
    assert str(view).endswith("\nFoundation: AS")


@pytest.mark.parametrize(
    ("wrap", "queens_on_kings", "on_a_king", "on_an_ace"),
    [
        (False, True, "QH", "2H"),
        (False, False, "", "2H"),
        (True, True, "AH QH", "2H KH"),
        (True, False, "AH", "2H KH"),
    ],
)
def test_options_decide_what_goes_on_kings_and_aces(wrap, queens_on_kings, on_a_king, on_an_ace):
    for top, expected in ("KS", on_a_king), ("AS", on_an_ace):
        columns = [Pile(face_up=[card]) for card in parse_cards("AH 2H 7H QH KH")]
        state = GolfState(columns, Pile(face_up=parse_cards(top)), Deck(), wrap, queens_on_kings)
        assert [move.card for move in state.legal_moves()] == parse_cards(expected)


def test_options_are_checked():
    with pytest.raises(OptionError, match="wrap must be true or false"):
        Golf(wrap="no")


@pytest.mark.parametrize(
    ("game", "solvable", "unsolvable"),
    [
        (Golf(), [19, 35, 37, 43, 82], [22, 24, 49, 65]),
        (Golf(wrap=True), [2, 16, 37, 47, 90], [30]),
        (Golf(queens_on_kings=False), [39, 41, 43, 79, 82], [22, 30, 46, 65]),
        (BlackHole(), [12, 50, 54, 62, 70], [27, 59, 68, 85]),
    ],
)
def test_verdicts_are_the_reference_solvers(game, solvable, unsolvable):
    for number in unsolvable:
        assert solve(game, deck=ms_deal(number)).verdict == "unsolvable"
    for number in solvable:
        session = Session(game, deck=ms_deal(number))
        for move in solve(session).moves:
            session.play(str(move))
        assert (session.outcome().winners, session.outcome().scores) == ({0}, (0,))


def brute_force(state):
    """Say whether a position can be won, by trying everything and using none of the solver."""

    @cache
    def wins(columns, top, stock):
        plays = (
            wins((*columns[:at], column[:-1], *columns[at + 1 :]), column[-1], stock)
            for at, column in enumerate(columns)
            if column and state.goes_on(column[-1], top)
        )
        return (
            not any(columns) or any(plays) or (bool(stock) and wins(columns, stock[0], stock[1:]))
        )

    columns = tuple(tuple(card.rank for card in column) for column in state.layout)
    return wins(columns, state.waste.top.rank, tuple(card.rank for card in state.stock))


@pytest.mark.parametrize("queens_on_kings", [True, False])
@pytest.mark.parametrize("wrap", [True, False])
def test_hooks_agree_with_brute_force_and_the_plain_search_on_small_games(wrap, queens_on_kings):
    verdicts = set()
    for number in range(1, 401):
        rng = SeededRng(2, number)
        lowest = rng.randrange(13)
        deck = Deck.of([Rank((lowest + step) % 13 + 1) for step in range(3 + number % 3)], Suit)
        deck.shuffle(rng)
        columns = [Pile(face_up=deck.deal_cards(1 + rng.randrange(2))) for _ in range(4)]
        foundation, stock = Pile(face_up=deck.deal_cards(1)), Deck(deck.deal_cards(number % 4))
        state = GolfState(columns, foundation, stock, wrap, queens_on_kings)
        expected = "solvable" if brute_force(state) else "unsolvable"
        assert search(state, Limits(10**6)).verdict == expected
        assert state.compiled_search(10**6) is not None
        assert solve(state).verdict == expected
        if number <= 40:
            assert depth_first(state, Hooks(None), Limits(10**6)).verdict == expected
        verdicts.add(expected)
    assert len(verdicts) == 2


def position(columns, top, stock="", **options):
    piles = [Pile(face_up=parse_cards(column)) for column in columns.split("/")]
    foundation, options = Pile(face_up=parse_cards(top)), {"wrap": False} | options
    return GolfState(piles, foundation, Deck(parse_cards(stock)), **options)


# Each can be won, but is called unsolvable by a search that ignores the condition that names it.
PRUNING_TRAPS = {
    "a card is skipped only if it is alone": position("5H 6S / 4S", "5C"),
    "and only for another of its rank": position("7C 5C / 6C / 4C 5S", "4H"),
    "and one lone card of a rank is kept": position("AD / QC", "KS", "KC", wrap=True),
    "a key holds the stock": position("QD", "QH", "QS KS"),
    "a key holds the top card": position("6C 4D 5C / 5H / 7C 6D", "4H"),
    "a key has room for each column": position("6S 8D 7H / 5S", "4H", "8H 6D 8C"),
    "dominance needs the same columns": position("4C 6D / 5S 4S", "5H", "7C"),
    "dominance needs the same top card": position("6H / 6D 7H 5D 7S", "7D", "6C 4D 5H"),
    "more stock dominates less": position(
        "5D 5H / 4C 8D 6D / 5S 9C / 5C 8S 6C 4D 7S", "6H", "7C 4H 7H 9S"
    ),
    "a cleared table is no dead end": position("7D", "6C", wrap=True),
    "the top card is a base": position("QS", "JH"),
    "the stock's cards are bases": position("6S", "4H", "5D"),
    "an ace is a base for a king, with wrap": position("KD", "AS", "KC", wrap=True),
    "a king is a base for a queen": position("QD", "KD"),
    "a king is a base for an ace, with wrap": position(
        "AD", "QD", "KD QS", wrap=True, queens_on_kings=False
    ),
    "one run is needed only with no stock": position("2D", "KS", "AH", wrap=True),
    "the run ends at a bottom card": position("JD QS", "JC", wrap=True),
    "the run may end in any column": position("QC / JD", "KD", wrap=True),
    "a gap in the run matters only with cards beyond it": position("8D 7D", "6C", wrap=True),
}


@pytest.mark.parametrize("name", PRUNING_TRAPS)
def test_no_pruning_rule_loses_a_win(name):
    assert brute_force(PRUNING_TRAPS[name])
    assert search(PRUNING_TRAPS[name], Limits(10**6)).verdict == "solvable"
    assert solve(PRUNING_TRAPS[name])


def test_a_small_search_stays_in_python_so_that_a_seed_keeps_its_winnable_deal():
    state = Session(Golf(), seed=1).state
    assert (state.compiled_search(50_000), bool(state.compiled_search(50_001))) == (None, True)


def test_a_position_with_equal_cards_goes_to_the_general_search():
    state = position("5H 6S / 4S", "5H")
    assert (state.compiled_search(10**6), solve(state).verdict) == (None, "solvable")


@settings(max_examples=200)
@given(st.lists(st.integers(0, 2), min_size=13, max_size=13), st.integers(0, 12))
def test_last_ranks_are_exactly_where_a_walk_can_end(counts, top):
    @cache
    def ends(counts, top):
        steps = [rank for rank in ((top - 1) % 13, (top + 1) % 13) if counts[rank]]
        rest = (ends((*counts[:r], counts[r] - 1, *counts[r + 1 :]), r) for r in steps)
        return frozenset().union(*rest) if any(counts) else {top}

    if any(counts):
        left = census(rank for rank, count in enumerate(counts) for _ in range(count))
        assert last_ranks(left, top) == sum(1 << rank for rank in ends(tuple(counts), top))


@given(st.lists(st.sampled_from([-1, 1, 1]), min_size=1, max_size=45), st.integers(0, 12))
def test_no_real_walk_is_ruled_out(steps, top):
    ranks = [(top + sum(steps[:end])) % 13 for end in range(1, len(steps) + 1)]
    if max(map(ranks.count, ranks)) <= 4:
        assert last_ranks(census(ranks), top) >> ranks[-1] & 1


def test_a_bot_is_paid_for_each_card_cleared():
    [(_, outcome)] = outcomes(load_game("golf"), 1, seed=1)
    assert outcome.payoffs[0] == -outcome.scores[0] < 0
