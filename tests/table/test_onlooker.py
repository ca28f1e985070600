"""What a watcher is shown, and what a seat can look back on."""

import json

import pytest

from cardkit import Scene, Session, Table, game_names, load_game
from table_toys import Sealed, SealedState, SealedView
from toys import altered

FOR_SEVERAL = [name for name in game_names() if load_game(name).players > 1]


def cards(seen, but=""):
    return {c["text"] for pile in seen["piles"] if pile["role"] != but for c in pile["cards"]}


def sizes(seen):
    found = dict.fromkeys(range(len(seen["seats"])), 0)
    for pile in seen["piles"]:
        if pile["role"] == "hand" or pile["short_label"] == "Chosen":  # which have not yet left it
            found[pile["seat"]] += pile["face_down"] + len(pile["cards"])
    return found


@pytest.mark.parametrize("name", FOR_SEVERAL)
def test_a_watcher_sees_the_cards_that_every_seat_sees_and_no_other(name):
    table = Table(Session(load_game(name), seed=2), ["random"])
    for _ in range(4):
        public = json.loads(json.dumps(table.public_dict()))
        seats = [table.seat(seat).as_dict() for seat in range(len(table.seats))]
        assert public.keys() == seats[0].keys()
        assert cards(public) <= set.intersection(*map(cards, seats))
        assert cards(public) >= set.intersection(*(cards(seen, "hand") for seen in seats))
        assert (sizes(public), public["scores"]) == (sizes(seats[0]), seats[0]["scores"])
        assert (public["seat"], public["moves"], public["prompt"]) == (None, [], None)
        table.advance(5)


@pytest.mark.parametrize("name", FOR_SEVERAL)
def test_a_watcher_cannot_tell_one_deal_of_hidden_hands_from_another(name):
    tables = (Table(Session(load_game(name), seed=seed), ["human"]) for seed in range(4))
    seen = [table.public_dict() for table in tables]
    hands = [[pile for pile in each["piles"] if pile["role"] == "hand"] for each in seen]
    assert all(hand == hands[0] for hand in hands)


def test_a_game_that_does_not_say_what_is_public_shows_a_watcher_nothing_of_its_table():
    class View(SealedView):
        def as_scene(self):
            scene = Scene()
            scene.caption("Bid high.")
            scene.caption(f"Your cards add up to {sum(card.value for card in self.hand)}.")
            return scene

    def view(self, seat):
        return View(seat, SealedState.view(self, seat).hand, (), (), (), ())

    session = Session(altered(Sealed, {"view": view})(), first_cards="AS AH AD 2S 2H 2D 3S 3H 3D")
    table = Table(session, ["human"])
    assert len({tuple(table.seat(seat).as_dict()["captions"]) for seat in range(3)}) == 1
    public = table.public_dict()
    assert (cards(public), public["notes"]) == (set(), [])
    assert public["captions"] == [
        "Only the players see this game's table. The log tells what happens."
    ]


def test_a_game_for_one_is_watched_as_its_player_sees_it():
    table = Table(Session(load_game("klondike"), seed=1), ["human"])
    assert table.public_dict()["piles"] == table.seat(0).as_dict()["piles"]


def test_a_watcher_follows_tricks_and_hears_the_result_in_no_seats_words():
    table = Table(Session(load_game("hearts", target=1), seed=1), ["first"])
    while not (moments := table.public_dict()["moments"]):
        table.advance(4)
    assert (len(cards(moments[-1])), "take" in moments[-1]["text"]) == (4, True)
    table.advance()
    assert "you" not in json.dumps(public := table.public_dict()).lower()
    assert public["outcome"]["winners"] == sorted(table.session.outcome().winners)


def test_look_back_gives_what_was_shown_in_this_hand_and_the_last():
    table = Table(Session(load_game("euchre"), seed=1), ["first"])
    seat, hands = table.seat(1), [[], []]
    assert seat.look_back() == []
    while len(hands) < 5 or len(hands[-1]) < 2:
        table.advance(1)
        hands[-1] += (moments := seat.as_dict()["moments"])
        if any(moment["wait"] for moment in moments):
            hands.append([])
    shown = [moment | {"hand": back} for back in (1, 0) for moment in hands[-1 - back]]
    assert Table.from_json(table.to_json()).seat(1).look_back() == shown
    table.advance()
    assert {moment["hand"] for moment in seat.look_back()} == {0, 1}
