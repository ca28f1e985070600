import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import ArgumentError, IllegalMoveError
from cardkit._protocol import checked_moves
from cardkit._protocol.amounts import Amount, grouped, thinned
from cardkit._protocol.checked_moves import checked
from cardkit._table.typed_moves import matching

MOVES = ["fold", "call", *Amount.range("raise", 4, 200)]


def texts(moves):
    return ", ".join(map(str, moves))


@given(st.integers(0, 800), st.integers(0, 800), st.sampled_from([0, 10**12]))
def test_a_range_has_every_amount_with_both_ends(least, most, offset):
    least, most = least + offset, most + offset
    expected = tuple(Amount("bet", value) for value in range(least, most + 1))
    assert Amount.range("bet", least, most) == expected


@pytest.mark.parametrize(
    ("least", "most", "message"),
    [(0, 100_000, "more than 100,000"), (1, 10**18, "larger units"), (0.5, 2, "least must be")],
)
def test_a_range_that_is_too_long_or_not_whole_is_refused(least, most, message):
    with pytest.raises(ArgumentError, match=message):
        Amount.range("bet", least, most)


def test_only_consecutive_amounts_of_one_word_are_grouped():
    moves = [*MOVES, Amount("raise", 250), Amount("bid", 251), Amount("bid", 252), "pass"]
    assert texts(grouped(moves)) == "fold, call, raise 4 to 200, raise 250, bid 251 to 252, pass"


def test_long_runs_are_thinned_to_five_sizes_and_short_ones_are_kept():
    assert texts(thinned(MOVES)) == "fold, call, raise 4, raise 16, raise 36, raise 102, raise 200"
    assert [bid.value for bid in thinned(Amount.range("bid", 0, 16))] == [0, 1, 2, 8, 16]
    bids = [*Amount.range("bid", 0, 13), *Amount.range("blind", 0, 13)]
    assert thinned(bids) == bids


@pytest.mark.parametrize("move", ["raise 20", " Raise  20 ", Amount("raise", 20)])
def test_an_amount_is_found_by_itself_or_by_its_text(move):
    assert checked(move, MOVES) is MOVES[18]


@pytest.mark.parametrize(
    "text",
    ["raise to 20", "raise $20", "Raise To £20.00", "raise: 20", "raise 20 chips", "raise20€"],
)
def test_an_amount_is_found_as_people_write_it(text):
    assert checked(text, MOVES) is MOVES[18]


@pytest.mark.parametrize("text", ["r to 20", "r $20", "$20", "20 chips"])
def test_such_an_amount_may_be_abbreviated_at_a_seat(text):
    assert matching(text, MOVES) == [MOVES[18]]


def test_to_is_kept_where_it_is_part_of_a_word():
    moves = [*Amount.range("raise", 1, 9), *Amount.range("raise to", 11, 19)]
    assert checked("raise to $12", moves) == Amount("raise to", 12)
    with pytest.raises(IllegalMoveError):
        checked("raise to 5", moves)


def test_an_amount_may_be_typed_with_commas_between_its_thousands():
    assert checked("bet 1,500", Amount.range("bet", 1, 2000)).value == 1500


def test_checking_a_typed_amount_does_not_respell_all_the_others(monkeypatch):
    respelt = []
    monkeypatch.setattr(checked_moves, "plain_words", lambda t: respelt.append(t) or t.lower())
    assert checked("RAISE 150", MOVES).value == 150
    assert len(respelt) < 10


@pytest.mark.parametrize(
    ("move", "legal", "reason"),
    [
        ("raise 201", MOVES, "the amount must be from 4 to 200"),
        ("Raise", MOVES, "the amount must be from 4 to 200"),
        ("raise -20", MOVES, "the amount must be from 4 to 200"),
        ("raise to $201", MOVES, "the amount must be from 4 to 200"),
        *[
            (text, MOVES, "write raise and then just a whole number, which must be from 4 to 200")
            for text in ("raise 20.5", "raise 4 to 200", "raise by 20", "raise ten", "raise 4.000")
        ],
        (Amount("raise", 3), MOVES, "the amount must be from 4 to 200"),
        ("raise 9", [*MOVES[:5], Amount("raise", 50)], "the amount must be from 4 to 6 or 50"),
        ("check", MOVES, "the legal moves are fold, call, raise 4 to 200"),
        ("raise 9", [], "the game is over"),
    ],
)
def test_an_error_gives_a_range_once(move, legal, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        checked(move, legal)
    assert refusal.value.reason == reason
    assert str(refusal.value) == f"{move!r} is not a legal move: {reason}"
