import dataclasses
from collections import Counter, defaultdict, deque
from fractions import Fraction
from types import SimpleNamespace
from typing import NamedTuple

import attrs
import pytest

from cardkit import Deck, Pile, RulesError, SeededRng
from cardkit._state.copies import copy_state
from cardkit._state.hidden_cards import redeal
from cardkit._state.keys import Snapshots
from cardkit._state.walk import holders


@attrs.frozen
class Seat:
    hand: Pile


class Pair(NamedTuple):
    left: Pile
    right: int


@dataclasses.dataclass
class Everything:
    grid: list
    by_name: dict
    seat: Seat
    pair: Pair
    queue: deque
    passed: set
    stock: Deck


def everything():
    return Everything(
        grid=[[Pile([*"ab"], ["c"])], (Pile([*"de"], seen_by=[0]),)],
        by_name=defaultdict(Pile, north=Pile([*"fg"], seen_by=[1])),
        seat=Seat(Pile(["h"])),
        pair=Pair(Pile(["i"]), 0),
        queue=deque([1]),
        passed={1},
        stock=Deck([*"jk"]),
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda state: state.grid[0][0].turn_up(),
        lambda state: state.grid[1][0].turn_up(),
        lambda state: state.by_name["north"].remove_card(),
        lambda state: state.by_name["south"],
        lambda state: state.seat.hand.turn_up(),
        lambda state: state.pair.left.turn_up(),
        lambda state: state.queue.pop(),
        lambda state: state.passed.add(2),
        lambda state: state.stock.cut(1),
    ],
)
def test_any_change_to_a_copy_shows_in_its_snapshot_alone(change):
    state, snapshot = everything(), Snapshots()
    twin = copy_state(state)
    assert snapshot(twin) == snapshot(state)
    change(twin)
    assert state == everything()
    assert snapshot(twin) != snapshot(state)


def test_an_object_that_might_change_is_never_shared():
    class Tally:
        def __init__(self):
            self.count = 0

    with pytest.raises(RulesError, match="holds a Tally cannot be copied"):
        copy_state(Seat(Tally()))
    comparable = Seat(SimpleNamespace(counts=[]))
    copy_state(comparable).hand.counts.append(1)
    assert comparable.hand.counts == []
    values = Seat((Fraction(1, 2), len, object()))
    assert copy_state(values) == values


def test_a_states_own_copy_method_is_used():
    class Special:
        def __copy__(self):
            return "mine"

    assert copy_state(Special()) == "mine"


def test_a_redeal_moves_exactly_the_cards_that_a_seat_cannot_see():
    state, seen_in_stock = everything(), set()
    for seed in range(60):
        twin = redeal(state, 0, SeededRng(seed))
        assert list(map(len, holders(twin))) == list(map(len, holders(state)))
        assert Counter(card for pile in holders(twin) for card in pile) == Counter("abcdefghijk")
        assert (twin.grid[0][0].face_up, twin.grid[1]) == (("c",), state.grid[1])
        seen_in_stock.update(twin.stock)
    assert seen_in_stock == set("abfghijk")
    assert state == everything()


@pytest.mark.parametrize("slots", [True, False])
@pytest.mark.parametrize("held", [(1, 2), ([1],)])
def test_a_record_that_caches_its_hash_is_copied_and_keyed_without_it(slots, held):
    fields = {"held": attrs.field(hash=False)}
    record = attrs.make_class(
        "Record", fields, frozen=True, cache_hash=True, unsafe_hash=True, slots=slots
    )(held)
    snapshot = Snapshots()
    before = snapshot(record)
    assert hash(record) == hash(copy_state(record))
    assert snapshot(record) == before


def test_every_way_to_declare_a_slot_is_copied():
    class Bare:
        __slots__ = "pile"

    class Private(Bare):
        __slots__ = ("__secret",)

        def __init__(self):
            self.pile, self.__secret = Pile(["a"]), Pile(["b"])

    assert holders(copy_state(Private())) == [Pile(["b"]), Pile(["a"])]
