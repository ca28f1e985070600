import json
from xml.etree import ElementTree

import attrs
import pytest

from cardkit import (
    Amount,
    Group,
    IllegalMoveError,
    Pile,
    Scene,
    Session,
    Table,
    game_names,
    load_game,
    ms_deal,
    parse_card,
    parse_cards,
)
from cardkit._play.views import scene_from_fields
from cardkit._table.clicks import Clicks
from cardkit.tricks import Trick
from programs import DATA
from table_toys import Sealed
from toys import HOSTILE, Duel, Rude, Stairs, altered
from whist import Whist

ADDED = {
    "short_label",
    "marked",
    "seat",
    "role",
    "sources",
    "title",
    "corner",
    "rules",
    "rank",
    "suit",
    "verb",
}


def seat_at(game, **how):
    return Table(Session(load_game(game) if isinstance(game, str) else game, **how)).seat(0)


def ids_of(seen):
    return [each["id"] for pile in seen["piles"] for each in (pile, *pile["cards"])]


def released_part(data):
    """Leave out the keys that were added after the first release that had seats."""
    if isinstance(data, dict):
        return {key: released_part(value) for key, value in data.items() if key not in ADDED}
    return list(map(released_part, data)) if isinstance(data, list) else data


def test_the_dict_of_the_specification():
    seat = seat_at("klondike", deck=ms_deal(1))
    seat.play("ah"), seat.play("draw")
    seen = seat.as_dict()
    assert (seen["seat"], seen["to_move"], seen["made"], seen["outcome"]) == (0, 0, 2, None)
    assert seen["news"] == ["You move AH to a foundation.", "You draw 4D."]
    assert seen["captions"] == []
    assert released_part(seen["piles"][11]) == {
        "id": "p11",
        "kind": "column",
        "row": 1,
        "column": 5,
        "label": "",
        "name": "",
        "face_down": 5,
        "cards": [
            {"id": "p11c0", "text": "5C", "face": "5♣", "colour": "black", "name": "five of clubs"}
        ],
    }
    assert released_part(seen["moves"][0]) == {
        "text": "4D to 5C",
        "label": "4D to 5C",
        "source": "p1c2",
        "targets": ["p11c0"],
    }
    assert released_part(seen["moves"][-1]) == {
        "text": "draw",
        "label": "Draw",
        "source": "p0",
        "targets": [],
    }


@pytest.mark.parametrize("name", game_names())
def test_every_game_gives_plain_json_whose_ids_are_in_its_picture(name):
    table = Table(Session(load_game(name), seed=3), ["human"])
    for made in range(24):
        if not table.session.legal_moves():
            break
        seat = table.seat(table.session.player)
        seen = seat.as_dict()
        ids = ids_of(seen)
        assert json.loads(json.dumps(seen)) == seen
        assert len(set(ids)) == len(ids)
        for move in seen["moves"]:
            assert {move["source"], *move["targets"]} <= {None, *ids}
        if made % 8 == 0:
            groups = ElementTree.fromstring(seat.picture()).findall(".//{*}g[@id]")
            assert sorted(group.get("id") for group in groups) == sorted(ids)
        text = seen["moves"][made % len(seen["moves"])]["text"]
        assert str(seat.play(text, revision=seen["revision"])) == text


@pytest.mark.parametrize(
    ("move", "sources", "targets"),
    [
        ("stand", [], []),
        ("draw", ["p0"], []),
        ("play QS", ["p2c0"], []),
        ("play QS for hearts", ["p2c0"], []),
        ("QS to foundation", ["p2c0"], ["p5", "p6"]),
        ("8S to foundation", ["p3c1"], ["p6"]),
        ("7H from 1 to 2", ["p3c2"], ["p4"]),
        ("7H from 2 to 1", ["p4c0"], ["p3"]),
        ("7H to QS", [], []),
        ("play red skip", ["p2c1"], []),
        ("play red", ["p2c2", "p2c3"], []),
        ("redraw AQS 12", [], []),
        ("foundation QS 8S", ["p2c0"], ["p5", "p6", "p3c1"]),
        ("draw to 8S", ["p0"], ["p3c1"]),
    ],
)
def test_clicks_follow_from_the_moves_text(move, sources, targets):
    scene = Scene()
    scene.stack(0, 0, face_down=3, name="draw")
    scene.stack(0, 1, ["red skip"])
    scene.fan(1, 0, ["QS", "red skip", "red", "red"])
    scene.column(2, 0, ["7H", "8S", "7H"], name="1")
    scene.column(2, 1, ["7H"], name="2")
    scene.stack(3, 0, name="foundation", takes=["QS"]), scene.stack(3, 1, name="foundation")
    assert Clicks(scene).of(move) == (sources, targets)


def test_a_view_with_no_scene_gets_one_from_its_fields():
    fields = ["my_hand", "up_card", "trick", "rows", "table", "chips", "bids"]
    cards = parse_cards("AS 2S 3S 4S 5S 6S 7S")
    rows, trick = ((cards[4],), ()), Trick(1, (cards[3],))
    view = attrs.make_class("View", fields)(
        tuple(cards[:2]), cards[2], trick, rows, Pile(face_up=cards[5:]), 12, (1, None)
    )
    scene = scene_from_fields(view, cards)
    assert [(s.kind, s.label, " ".join(map(str, s.cards))) for s in scene._piles] == [
        ("fan", "My hand", "AS 2S"),
        ("fan", "Up card", "3S"),
        ("fan", "Trick cards", "4S"),
        ("fan", "Rows 0", "5S"),
        ("fan", "Table", "6S 7S"),
    ]
    assert {"Trick leader: 1", "Chips: 12", "Bids: 1 -"} <= set(scene._captions)


def test_a_number_for_each_seat_goes_beside_that_seat():
    view = attrs.make_class("View", ["points", "bids", "dice"])(
        (10, 35), {1: 2, 0: None}, (1, 2, 3)
    )
    seen = seat_at(altered(Duel, {"view": lambda self, seat: view})()).as_dict()
    assert sorted((note["seat"], note["text"]) for note in seen["notes"]) == [
        (0, "Bids: -"),
        (0, "Points: 10"),
        (1, "Bids: 2"),
        (1, "Points: 35"),
    ]
    assert seen["captions"] == ["Dice: 1 2 3"]


def test_a_view_with_no_scene_keeps_its_own_words():
    view = attrs.make_class("View", ["top"], class_body={"__str__": lambda self: "Beat it."})
    scene = scene_from_fields(view(parse_card("AS")), parse_cards("AS"))
    assert str(scene) == "Top\nAS\nBeat it."


def test_a_game_whose_cards_cannot_be_placed_is_played_by_buttons():
    seen = seat_at(Duel(), seed=1).as_dict()
    assert [move["source"] for move in seen["moves"]] == [None] * 3
    assert seen["moves"][0]["text"].split()[1] in seen["captions"][0]


def test_a_games_text_stays_text():
    seat = seat_at(Rude(), seed=1)
    assert seat.as_dict()["captions"] == [f"{HOSTILE} AS"]
    assert "<script>" not in seat.picture()


def test_another_seats_move_is_named_only_if_the_game_makes_it_public():
    for game, is_named in (Duel(), False), (altered(Duel, public_moves=True)(), True):
        table = Table(Session(game, seed=1))
        mine = table.seat(0).play(table.seat(0).legal_moves()[0])
        table.advance()
        theirs = table.session.history[1] if is_named else "moved"
        assert table.seat(0).news() == [f"You: {mine}", f"Seat 1 (random): {theirs}"]


def test_amounts_are_one_move_with_a_range():
    def legal_moves(self):
        return ["fold", *Amount.range("raise", 4, 200)] if self.step < self.steps else []

    seat = seat_at(altered(Stairs, {"legal_moves": legal_moves})())
    assert seat.as_dict()["moves"][1:] == [
        {
            "text": "raise 4",
            "label": "Raise 4",
            "verb": "raise",
            "seat": None,
            "source": None,
            "sources": [],
            "targets": [],
            "amount": {"word": "raise", "least": 4, "most": 200},
        }
    ]
    for text in "raise 201", "r":
        with pytest.raises(IllegalMoveError, match="4 to 200"):
            seat.play(text)
    assert [seat.play("r 20"), seat.play("raise 200")] == [Amount("raise", n) for n in (20, 200)]


def test_an_ending_gives_the_games_reason_or_else_each_sides_score(monkeypatch):
    table = Table(Session(Whist(hands=1), seed=1), ["first"])
    table.advance()
    seen = table.seat(2).as_dict()
    assert seen["outcome"]["text"].splitlines()[1:] == [seen["ending"]]
    monkeypatch.setattr(Scene, "ending", lambda self, reason: None)
    seen, (ours, theirs, *_) = table.seat(2).as_dict(), table.session.outcome().scores
    assert seen["teams"] == [[0, 2], [1, 3]]
    assert seen["outcome"]["text"].splitlines()[1:] == [
        f"Your side (Seat 0 (first) and you) scored {ours}.",
        f"The side of Seat 1 (first) and Seat 3 (first) scored {theirs}.",
    ]


def test_a_hint_gives_a_move_and_says_whether_it_peeks():
    golf, hearts = seat_at("golf", deck=ms_deal(2)), seat_at("hearts", seed=1)
    hints = golf.hint("solver"), golf.hint(), hearts.hint()
    assert [(hint.peeks, "looks at the hidden" in str(hint)) for hint in hints] == [
        (True, True),
        (False, False),
        (False, False),
    ]
    assert (golf.play(hints[0].move), hearts.play(hints[2].move)) == (hints[0].move, hints[2].move)
    assert seat_at("golf", deck=ms_deal(1)).hint("solver").move is None


def test_a_bot_named_expert_gives_the_first_hint_with_its_remark():
    def expert(turn):
        turn.remark("it cannot lose")
        return turn.moves[0]

    seat = seat_at(altered(Stairs, bots={"expert": expert})())
    assert seat.as_dict()["hints"] == ["expert", "solver"]
    assert seat.hint().text == "Hint: up (it cannot lose)."
    assert "win in 3 moves" in seat.hint("solver").text


def test_a_games_own_bot_named_solver_is_still_asked_by_name():
    seat = seat_at(altered(Stairs, bots={"solver": lambda turn: turn.moves[0]})())
    assert seat.hint("solver").text == "Hint: up."


def test_a_stored_table_and_a_seats_json_are_as_apps_rely_on():
    table = Table.load(DATA / "saves/table-blackjack.json")
    seen, released = table.seat(0).as_dict(), json.loads((DATA / "seat.json").read_text())
    for key in released.keys() - {"piles", "captions", "moves", "news"}:  # which may be reworded
        assert seen[key] == released[key]
    assert [
        {key: move[key] for key in ("text", "source", "targets")} for move in seen["moves"]
    ] == released["moves"]
    assert {*map(frozenset, released_part(seen["piles"]))} == {*map(frozenset, released["piles"])}

    def cards(piles):
        found = [card | {"id": ""} for pile in released_part(piles) for card in pile["cards"]]
        return sorted(found, key=str)

    assert cards(seen["piles"]) == cards(released["piles"])


def test_an_app_that_knows_only_the_grid_finds_each_seats_cards_and_whose_they_are():
    table = Table(Session(Sealed(), first_cards="AS AH AD", seed=1), ["human"])
    table.rename(0, "Ada")
    piles = sorted(table.seat(1).as_dict()["piles"], key=lambda pile: pile["row"])
    assert [(pile["row"], pile["label"]) for pile in piles] == list(
        enumerate(["Ada played", "Ada", "Seat 2 played", "Seat 2", "You played", "Your hand"])
    )
    assert piles[-1]["cards"][0]["text"] == "AH"


def test_a_prompt_and_an_ending_show_only_when_they_apply():
    table = Table(Session(Sealed(), seed=1), ["human"])
    seat = table.seat(0)
    assert (seat.as_dict()["prompt"], seat.as_dict()["ending"]) == ("Outbid seat 1.", None)
    seat.play(seat.legal_moves()[0])
    assert (seat.as_dict()["prompt"], seat.made, seat.to_move) == (None, 1, 1)


@pytest.mark.parametrize("is_listed", [False, True])
def test_the_groups_of_a_word_are_one_move(is_listed):
    hand = parse_cards("3C 3C 5S")
    pair = [Group("lay", hand[:2]), Group("lay", hand[2:])]

    class View:
        def as_scene(self):
            scene = Scene()
            scene.stack(0, 0, hand[:1])
            scene.hand(0, hand)
            return scene

    members = {
        "legal_moves": lambda self: pair if is_listed else Group.any_of("lay", hand, 1, 2),
        "view": lambda self, seat: View(),
    }
    seat = seat_at(altered(Stairs, members)())
    [move] = seat.as_dict()["moves"]
    assert move["cards"] == {
        "word": "lay",
        "least": 1,
        "most": 2,
        "ids": ["p1c0", "p1c1", "p1c2"],
        "choices": ["3C", "3C", "5S"],
        "groups": [["3C", "3C"], ["5S"]] if is_listed else None,
    }
    assert str(seat.play(move["text"])) == move["text"]


def test_a_hint_that_cannot_run_is_not_offered():
    def expert(turn):
        return turn.moves[0]

    expert.can_run = False
    assert seat_at(altered(Stairs, bots={"expert": expert})()).as_dict()["hints"] == [
        "search",
        "solver",
    ]


@pytest.mark.parametrize(("stated", "hints"), [(True, ["first", "solver"]), (False, ["first"])])
def test_a_game_may_state_whether_it_is_a_patience(stated, hints):
    game = altered(Stairs, usual_bot="first", counts_as_patience=stated)
    assert seat_at(altered(game)()).as_dict()["hints"] == hints


def test_a_move_can_be_typed_by_the_words_on_its_button():
    class View:
        def as_scene(self):
            scene = Scene()
            scene.call_move("knock 7H", "Gin with 7H")
            return scene

    moves = ["discard 7H", "knock 7H", "ask Seat 0"]
    members = {
        "legal_moves": lambda s: moves,
        "view": lambda s, seat: View(),
        "apply": lambda *_: None,
    }
    table = Table(Session(altered(Stairs, members)()))
    seat = table.seat(0)
    table.rename(0, "Bo")
    assert [(move["label"], move["verb"], move["seat"]) for move in seat.as_dict()["moves"]] == [
        ("Discard 7H", "discard", None),
        ("Gin with 7H", "gin", None),
        ("Ask Bo", "ask", 0),
    ]
    assert (seat.matching_moves("gin"), seat.play("gin"), seat.play("ask bo")) == (
        ["knock 7H"],
        *moves[1:],
    )


def test_news_that_is_followed_plays_no_move_again(monkeypatch):
    table = Table(Session(load_game("hearts"), seed=1), ["first"])
    seat = table.seat(0)
    table.advance(1), seat.news()
    with monkeypatch.context() as patch:
        patch.delattr("cardkit._play.timeline.Timeline.replay")
        table.advance(70)
        followed = seat.news()
    assert followed == Table.from_json(table.to_json()).seat(0).news()


def test_drawing_on_a_seats_scene_changes_nothing_that_the_seat_gives_later():
    seat = Table(Session(load_game("hearts"), seed=1)).seat(0)
    before, scene = seat.as_dict(), seat.scene()
    scene.mark(seat.view().hand), scene.amount("All in", 9), scene.caption("Mine")
    assert seat.as_dict() == before


def test_a_refused_move_plays_no_move_again(monkeypatch):
    seat = Table(Session(load_game("hearts"), seed=1)).seat(0)
    monkeypatch.delattr("cardkit._play.timeline.Timeline.replay")
    with pytest.raises(IllegalMoveError):
        seat.play("nonsense")
    assert seat.legal_moves()
