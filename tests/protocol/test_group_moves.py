"""Moves of several cards: counted without being built, typed in any order, and shown once."""

import pickle
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import Amount, ArgumentError, Deck, IllegalMoveError, SeededRng, parse_cards
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.groups import Group
from cardkit._protocol.many_moves import a_few, entries, frozen
from cardkit._table.typed_moves import matching, meant

HAND = parse_cards("3C 5S 5H TD KH AS")
ANY = Group.any_of("lay", HAND, 1, 4) + ["pass"]  # noqa: RUF005
SETS = [*(Group("play", parse_cards(text)) for text in ("3C", "5H", "5S", "5S 5H")), "pass"]
FORTY = Group.any_of("lay", list(Deck.standard())[:40], 1, 4)
hands = st.lists(st.integers(0, 12), max_size=8)


def lay(text):
    return Group("lay", parse_cards(text))


def every_group(hand, least, most):
    sizes = range(least, most + 1)
    found = [cards for size in sizes for cards in combinations(sorted(hand), size)]
    return [Group("lay", cards) for cards in dict.fromkeys(found)]


def test_the_order_of_a_groups_cards_does_not_matter():
    assert lay("AS 5D") == lay("5D AS")
    assert len({lay("AS 5D"), lay("5D AS")}) == 1
    assert str(lay("RJ AS TC 5D 5C")) == "lay 5C 5D TC AS RJ"
    assert pickle.loads(pickle.dumps(ANY)) == ANY


@given(hands, st.integers(0, 4), st.integers(0, 9))
def test_any_of_gives_each_group_once_and_in_order_even_with_equal_cards(hand, least, most):
    moves, expected = Group.any_of("lay", hand, least, most), every_group(hand, least, most)
    assert list(moves) == expected == [moves[n - len(moves)] for n in range(len(moves))]
    assert bool(moves) == bool(expected)
    for group in every_group([*hand, 3], 0, 5):
        assert (group in moves) == (group in expected)


@given(hands, st.integers(1, 3), st.integers(1, 4), st.data())
def test_a_card_can_join_exactly_if_some_group_holds_it_with_those_chosen(hand, least, most, data):
    every = every_group(hand, least, most)
    some = [group for group in every if data.draw(st.booleans())]
    for moves in filter(None, [Group.any_of("lay", hand, least, most), some]):
        (entry,), chosen = entries(moves), []
        assert list(entry) == list(moves)
        while joining := entry.joining(chosen):
            parts = {c for group in moves for c in combinations(group.cards, len(chosen) + 1)}
            assert set(joining) == {c for c in hand if tuple(sorted([*chosen, c])) in parts}
            chosen.append(data.draw(st.sampled_from(joining)))
        assert Group("lay", chosen) in moves


def test_other_moves_join_on_either_side():
    moves = ["draw"] + Group.any_of("lay", [1, 2], 2, 2) + ("pass",)
    assert list(map(str, moves)) == ["draw", "lay 1 2", "pass"]
    assert (moves[-1], moves[1:2], "pass" in moves) == ("pass", [Group("lay", [2, 1])], True)
    for index in 3, -4:
        with pytest.raises(IndexError):
            moves[index]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Group("lay", "3C 5S"), "is text, not cards"),
        (lambda: Group.any_of("lay", HAND, -1, 2), "least must be"),
        (lambda: ANY + "pass", r"a list, such as \['pass'\]"),
        (lambda: len(Group.any_of("lay", range(104), 1, 104)), "too many moves"),
    ],
)
def test_a_mistake_in_listing_groups_is_named(call, message):
    with pytest.raises(ArgumentError, match=message):
        call()


def test_a_hand_of_forty_builds_only_the_groups_that_are_asked_for(monkeypatch):
    built, build = [], Group.__init__
    monkeypatch.setattr(Group, "__init__", lambda *args: built.append(build(*args)))
    moves = frozen(FORTY + ["pass"])  # noqa: RUF005
    assert len(moves) == 102_091
    assert list(map(str, entries(moves))) == ["lay 1 to 4 cards", "pass"]
    assert checked(moves[100_000], moves) == moves[100_000]
    assert checked("LAY 5d 3c", moves) == matching("5d3c", moves)[0] == lay("3C 5D")
    assert meant("lay 2S", moves, lambda text: None)[0] == []
    assert {len(group.cards) for group in a_few(moves, SeededRng(1))[:-1]} == {1, 2, 3, 4}
    assert len(built) < 40


def test_a_menu_has_one_entry_for_each_word_in_the_place_of_its_first_move():
    moves = [SETS[0], *Amount.range("bet", 1, 3), *SETS[1:]] + ANY[:1]  # noqa: RUF005
    shown = entries(moves)
    assert list(map(str, shown)) == ["play 1 or 2 cards", "bet 1 to 3", "pass", "lay 1 card"]
    assert shown[0].listed == tuple(SETS[:4])
    assert entries(list(ANY)) == entries(ANY)
    two = Group.any_of("lay", [1, 2], 1, 2) + Group.any_of("lay", [3], 1, 1)
    assert [entry.listed for entry in entries(two)] == [tuple(two)]


@pytest.mark.parametrize("moves", [ANY, list(ANY)])
@pytest.mark.parametrize(
    "text", ["lay 3C TD", "lay TD 3C", "Lay 10♦, 3c", "lay td3c", " lay ten of diamonds 3c"]
)
def test_the_cards_are_typed_in_any_order_and_spelling(text, moves):
    assert checked(text, moves) == lay("3C TD")


def test_a_games_own_cards_are_read_by_their_texts():
    moves = Group.any_of("lay off", ["red 7", "red 7", "red", "a", "A", 1, 2], 0, 3)
    assert all(checked(str(move), moves) == move for move in moves)
    assert checked("Lay off RED 7, 1, red 7", moves).cards == (1, "red 7", "red 7")
    assert matching("lay off 12", moves) == []


def test_a_seat_may_shorten_the_word_or_leave_it_out():
    assert matching("l td 3c", ANY) == matching("td 3c", ANY) == [lay("3C TD")]
    assert matching("p", SETS) == ["pass"]
    assert matching("lay", ANY) == []
    both = ANY + SETS[:4]
    assert meant("5s 5h", both, lambda text: None) == ([], "it could be lay 5H 5S or play 5H 5S")
    with pytest.raises(IllegalMoveError):
        checked("TD 3C", ANY)


@pytest.mark.parametrize(
    ("text", "moves", "reason"),
    [
        ("lay 3C 5S 5H TD KH", ANY, "lay takes 1 to 4 cards, not 5"),
        ("3C 5S 5H TD KH", ANY, "lay takes 1 to 4 cards, not 5"),
        ("lay", ANY, "name the cards too, as in lay 3C"),
        ("lay 3C 3c", ANY, "3C can be named only once"),
        ("l 3C 9D", ANY, "lay takes 1 to 4 cards from 3C 5H 5S TD KH AS"),
        ("lay 3C junk", ANY, "lay takes 1 to 4 cards from 3C 5H 5S TD KH AS"),
        ("play 5S 3C", SETS, "those cards do not go together; 5S is in play 5S or play 5H 5S"),
        ("fold", ANY, "the legal moves are lay 1 to 4 cards, pass"),
        ("", ANY, "the legal moves are lay 1 to 4 cards, pass"),
        ("lay " + "3C " * 100_000, ANY, "3C can be named only once"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_what_is_wrong(text, moves, reason):
    assert meant(text, moves, lambda text: None) == ([], reason)


def test_the_games_own_reason_is_kept_for_several_moves_in_a_row():
    found = meant("discard KD AC", ["discard AC", "discard KD"], lambda text: "one at a time")
    assert found == (["discard KD", "discard AC"], "one at a time")


def test_a_game_with_its_own_moves_of_several_cards_is_told_their_order():
    for moves in ["lay 3C 5S"], ["lay 3C", "lay 5S", "lay 3C 5S"]:
        assert meant("lay 5S 3C", moves, lambda text: None)[1].endswith("order: lay 3C 5S")
