import copy
import pickle

import pytest

from cardkit import (
    ArgumentError,
    CardNotFoundError,
    Deck,
    NotEnoughCardsError,
    Pile,
    PileFullError,
    SeededRng,
)


def test_the_two_runs_are_counted_and_listed_apart():
    pile = Pile(capacity=5)
    assert str(pile) == "face down: - | face up: -"
    for card in 0, 1:
        pile.add_card_face_down(card)
    for card in 2, 3, 4:
        pile.add_card_face_up(card)
    assert (pile.number_of_face_down, pile.number_of_face_up, len(pile)) == (2, 3, 5)
    assert str(pile) == "face down: 1 0 | face up: 2 3 4"
    assert (list(pile), pile.top, pile.capacity) == ([0, 1, 2, 3, 4], 4, 5)
    assert [card in pile for card in (0, 4, 5)] == [True, True, False]


def test_remove_card_tells_a_falsy_card_from_none():
    pile = Pile([0], [7])
    assert [pile.remove_card(), pile.remove_card()] == [0, None]


def test_cards_are_turned_and_taken():
    pile = Pile([*"abc"], [*"bd"])
    assert (pile.turn_up(), pile) == ("c", Pile([*"ab"], [*"bdc"]))
    assert (pile.take_top(), pile.turn_down(), pile) == ("c", "d", Pile([*"abd"], ["b"]))
    assert (pile.take("b"), pile) == ("b", Pile([*"abd"]))
    assert (pile.take("b"), pile.take_all(), pile) == ("b", ["a", "d"], Pile())


def test_a_run_keeps_its_order():
    source, target = Pile(["x"], [*"abc"]), Pile([], ["z"])
    source.move_run(2, target)
    source.move_run(0, target)
    target.move_run(2, target)
    assert (source, target) == (Pile(["x"], ["a"]), Pile([], [*"zbc"]))


def test_a_shuffle_moves_only_the_face_down_cards():
    pile, deck = Pile(range(20), [*"ab"]), Deck(reversed(range(20)))
    pile.shuffle(SeededRng(1))
    deck.shuffle(SeededRng(1))
    assert pile == Pile(list(deck)[::-1], [*"ab"]) != Pile(range(20), [*"ab"])


@pytest.mark.parametrize("build", [Deck, Deck().put_back, Pile, lambda text: Pile(face_up=text)])
def test_card_text_is_not_taken_for_characters(build):
    with pytest.raises(ArgumentError, match="read it with parse_cards"):
        build("AS KD")


def test_sort_keeps_the_runs_apart():
    pile = Pile([*"ca"], [*"db"])
    pile.sort(key=str)
    assert (pile.face_down, pile.face_up) == (("a", "c"), ("b", "d"))


@pytest.mark.parametrize(
    ("operation", "error"),
    [
        (lambda down, up: down.add_card_face_down("x"), PileFullError),
        (lambda down, up: down.add_card_face_up("x"), PileFullError),
        (lambda down, up: up.move_run(1, down), PileFullError),
        (lambda down, up: up.move_run(3, down), NotEnoughCardsError),
        (lambda down, up: up.move_run(-1, down), ArgumentError),
        (lambda down, up: down.top, NotEnoughCardsError),
        (lambda down, up: down.take_top(), NotEnoughCardsError),
        (lambda down, up: down.turn_down(), NotEnoughCardsError),
        (lambda down, up: up.turn_up(), NotEnoughCardsError),
        (lambda down, up: up.take("a"), CardNotFoundError),
        (lambda down, up: Pile([*"abc"], capacity=2), PileFullError),
        (lambda down, up: Pile(capacity=-1), ArgumentError),
        (lambda down, up: Pile(seen_by="0"), ArgumentError),
    ],
)
def test_failed_operation_leaves_piles_whole(operation, error):
    down, up = Pile([*"ab"], capacity=2), Pile([], [*"cd"])
    with pytest.raises(error):
        operation(down, up)
    assert (down, up) == (Pile([*"ab"], capacity=2), Pile([], [*"cd"]))


@pytest.mark.parametrize(
    "other", [Pile([], ["a"]), Pile(["a"], capacity=1), Pile(["a"], seen_by=[0]), ["a"]]
)
def test_equality_covers_faces_capacity_and_seats(other):
    assert Pile(["a"]) != other


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda p: pickle.loads(pickle.dumps(p))]
)
def test_copies_are_equal_and_independent(clone):
    pile = Pile([*"ab"], ["c"], capacity=4, seen_by=[1])
    twin = clone(pile)
    assert twin == pile
    twin.turn_up()
    assert pile == Pile([*"ab"], ["c"], capacity=4, seen_by=[1])
