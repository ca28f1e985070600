import json
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from cardkit import (
    ArgumentError,
    BotError,
    EditedSaveError,
    HistoryError,
    IllegalMoveError,
    SaveFileError,
    Session,
    Table,
    describe,
    load_game,
    ms_deal,
    outcomes,
)
from programs import DATA
from toys import Dice, Maze, altered, last_move

HEARTS = load_game("hearts", target=1)
MIXED = ["human", "careful", "human", "random"]


def hearts(seats=MIXED):
    return Table(Session(HEARTS, seed=1), seats)


def everything(table):
    return table.to_json(), [table.seat(n).as_dict() for n in range(len(table.seats))]


def take_turns(table, count):
    for _ in range(count):
        table.advance()
        seat = table.seat(table.session.player)
        seat.play(seat.legal_moves()[0])


def test_by_default_a_person_plays_the_usual_bot():
    assert Table(Session(HEARTS)).seats == ("human", "careful", "careful", "careful")
    assert hearts(["search:50", "human"]).seats == ("search:50", "human", "human", "human")


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        (["humna"], "did you mean 'human'"),
        (["human"] * 5, "hearts has 4 seats, but 5 players were given"),
        (["careful:9"], "no effort"),
        (["human:9"], "there is no bot"),
        ([7], "a bot is a name or a function"),
    ],
)
def test_bad_seats_are_refused(seats, cause):
    with pytest.raises(ArgumentError, match=cause):
        hearts(seats)


def test_a_game_is_not_taken_for_a_session():
    with pytest.raises(ArgumentError, match=r"Table\(Session\(game\)\)"):
        Table(HEARTS)
    with pytest.raises(ArgumentError, match="from 0 to 3"):
        hearts().seat(4)


def test_bots_play_the_game_that_simulate_counts_whether_stepped_or_not():
    [(_, outcome)] = outcomes(HEARTS, 1, seed=1, bots="careful")
    whole, stepped = hearts(["careful"]), hearts(["careful"])
    assert whole.advance() == 64
    assert [stepped.advance(1) for _ in range(66)] == [1] * 64 + [0, 0]
    assert whole.session.outcome() == stepped.session.outcome() == outcome
    assert whole.ending().startswith("Game over: Seat ")
    assert sum("takes the trick" in line for line in whole.news()) == 13


def test_an_endless_game_stops_at_the_limit():
    assert Table(Session(Maze()), ["first"]).advance() == 10_000


def test_a_refused_move_changes_nothing():
    table = hearts()
    shown = table.revision
    take_turns(table, 2)
    table.undo()
    before = everything(table)
    for number, move, revision, reason in [
        (2, "2c", None, "it is seat 0's turn"),
        (0, "2c", None, "you do not hold 2C"),
        (0, "qs", shown, "the table has changed since you chose it"),
        (0, "pass", None, "it could be pass 9C or pass 5D or"),
        (0, "qs ks qh", None, "choose 2 more to pass"),
        (0, object(), None, "the legal moves are pass 9C, "),
        (0, "q" * 10**6, None, "the legal moves are pass 9C, "),
    ]:
        with pytest.raises(IllegalMoveError, match=f"is not a move here: {reason}") as error:
            table.seat(number).play(move, revision=revision)
        assert error.value.reason.startswith(reason)
        assert everything(table) == before


def test_a_move_is_stale_even_if_as_many_moves_are_made_again():
    table = hearts()
    seat = table.seat(0)
    seat.play("qs")
    shown = seat.as_dict()
    table.undo(), seat.play("ks")
    for restored in table, Table.from_json(table.to_json()), pickle.loads(pickle.dumps(table)):
        assert restored.seat(0).as_dict()["made"] == shown["made"]
        with pytest.raises(IllegalMoveError, match="has changed"):
            restored.seat(0).play("qh", revision=shown["revision"])


def test_no_one_moves_for_a_bot_or_after_the_end():
    table = hearts(["careful"])
    with pytest.raises(IllegalMoveError, match="a bot plays this seat"):
        table.seat(0).play("qs")
    table.advance()
    for call in lambda: table.seat(0).play("qs"), table.seat(0).hint:
        with pytest.raises(IllegalMoveError, match="the game is over"):
            call()


@pytest.mark.parametrize("bot", [lambda turn: 1 / 0, lambda turn: "cheat"])
def test_a_bot_that_fails_changes_nothing(bot):
    table = hearts(["human", bot])
    table.seat(0).play("qs ks qh")
    before = everything(table)
    with pytest.raises(BotError, match="in seat 1, at move 4"):
        table.advance()
    assert everything(table) == before


def test_undo_goes_back_to_a_persons_move_and_redo_forward():
    table = hearts(["human", "careful"])
    take_turns(table, 5)
    table.advance()
    history = table.session.history
    assert [str(move) for move in table.undo(3)][-1] == "pass 5D"
    assert len(table.session.history) == 2
    for _ in range(3):
        table.redo()
    assert table.session.history == history
    assert len(table.undo(99)) == 5
    with pytest.raises(HistoryError):
        table.undo()


def test_the_bots_first_moves_cannot_be_undone():
    table = hearts(["careful", "human"])
    table.advance()
    assert not table.can_undo
    with pytest.raises(HistoryError):
        table.undo()
    assert len(table.session.history) == 3


def test_rewind_restarts_the_same_deal():
    table = hearts()
    start = table.seat(0).view()
    take_turns(table, 9)
    with pytest.raises(ArgumentError, match="made must be"):
        table.rewind(99)
    table.rewind()
    assert (table.seat(0).view(), table.seat(0).news()) == (start, [])


def test_safe_cards_go_up_and_come_back_with_the_move_that_freed_them():
    table = Table(Session(load_game("freecell"), deck=ms_deal(1)))
    seat, table.safe_moves = table.seat(0), True
    seat.play("3d cell"), table.advance()
    seat.play("2c cell")
    assert table.advance() == 3
    assert seat.news(2) == [f"You move {card} to a foundation." for card in ("AC", "AS", "2C")]
    restored = Table.from_json(table.to_json())
    assert [str(move) for move in restored.undo()] == ["2C to cell"]
    assert (restored.advance(), len(restored.session.history)) == (0, 1)


@pytest.mark.parametrize("turns", [0, 4, 30])
def test_a_stored_table_comes_back_with_its_seats_and_news(turns, tmp_path):
    table = hearts()
    take_turns(table, turns)
    table.session.tags["room"] = "7"
    table.save(tmp_path / "table.json")
    for restored in Table.from_json(table.to_json()), Table.load(tmp_path / "table.json"):
        assert everything(restored) == everything(table)
        assert restored.seat(2).news() == table.seat(2).news()
    assert Session.load(tmp_path / "table.json").history == table.session.history


@pytest.mark.parametrize("name", ["last_move", "expert", "human"])
def test_a_bot_of_your_own_must_be_seated_again(name):
    def bot(turn):
        return turn.moves[-1]

    bot.__name__ = name
    text = hearts(["human", "careful", bot, "careful"]).to_json()
    with pytest.raises(ArgumentError, match="the bot in seat 2 was your own"):
        Table.from_json(text)
    assert Table.from_json(text, ["human", last_move]).seats[3] == "last_move"
    assert (
        Table.from_json(hearts(["human", HEARTS.bots["careful"]]).to_json()).seats[1] == "careful"
    )


def test_saving_never_loses_another_programs_moves_and_is_private(tmp_path):
    hearts().save(path := tmp_path / "table.json")
    first, second = Table.load(path), Table.load(path)
    first.seat(0).play("qs"), first.save(path), second.seat(0).play("ks")
    with pytest.raises(SaveFileError, match="something else has written it"):
        second.save(path)
    assert Session.load(path).history == first.session.history
    assert path.stat().st_mode & 0o777 == 0o600
    second.save(path, replace=True)
    assert Session.load(path).history == second.session.history


def test_people_who_play_each_other_get_a_seed_too_long_to_guess():
    assert max(Table(Session(HEARTS), ["human"]).session.seed for _ in range(40)) >= 2**63


def test_your_own_tags_are_left_alone():
    table = hearts()
    tags = {"revision": "7", "seats": "window", "automatic": "", "table.colour": "green"}
    table.session.tags |= tags
    for _ in range(2):
        table = Table.from_json(table.to_json())
        assert (tags.items() <= table.session.tags.items(), table.revision) == (True, 0)
    session = Session(HEARTS)
    session.tags["seats"] = "north,east,south,west"
    assert Table(session).seats[0] == "human"


def test_a_bots_failure_tells_people_who_play_each_other_nothing():
    with pytest.raises(BotError, match=r"^a bot failed to move$") as error:
        hearts([lambda turn: "fly", "human"]).advance()
    assert "seed" in str(error.value.__cause__)


@pytest.mark.parametrize(
    "file",
    sorted({*(DATA / "saves").glob("*.json")} - {DATA / "saves/tarot-v1.json"}),
    ids=lambda file: file.name,
)
def test_any_released_save_opens_as_a_table(file):
    table = Table.load(file)
    assert json.dumps(table.seat(0).as_dict())
    assert table.revision >= len(table.session.history) > 0


def test_a_block_that_fails_puts_everything_back():
    table = hearts()
    take_turns(table, 2)
    table.undo()
    before = everything(table)
    with pytest.raises(OSError, match="full"), table.all_or_nothing():  # noqa: PT012
        table.seat(0).play("qs ks")
        table.advance()
        table.safe_moves, table.session.tags["room"] = True, "7"
        raise OSError("the disk is full")
    assert everything(table) == before


def test_threads_that_race_to_move_make_each_move_once():
    table = hearts()

    def play(number):
        seat, made = table.seat(number), 0
        while not (seen := seat.as_dict())["outcome"]:
            try:
                for move in seen["moves"][:1]:
                    made += bool(seat.play(move["text"], revision=seen["revision"]))
            except IllegalMoveError as error:
                assert "changed" in error.reason or "turn" in error.reason or "over" in error.reason  # noqa: PT017
            made += table.advance(1)
        return made

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert sum(threads.map(play, [0, 0, 2, 2])) == 64
    finally:
        sys.setswitchinterval(interval)
    alone = hearts()
    take_turns(alone, 32), alone.advance()
    assert table.session.history == alone.session.history


def test_a_table_can_be_used_while_a_bot_thinks_and_its_stale_move_is_dropped():
    is_thinking, may_answer = Event(), Event()

    def slow(turn):
        is_thinking.set()
        assert may_answer.wait(60)
        return turn.moves[0]

    table = hearts(["human", slow])
    table.seat(0).play("qs ks qh")
    with ThreadPoolExecutor(1) as thread:
        advanced = thread.submit(table.advance)
        assert is_thinking.wait(60)
        table.undo()
        may_answer.set()
    assert (advanced.result(), len(table.session.history)) == (0, 2)


def test_finish_falls_back_on_the_usual_bot_where_there_is_chance():
    table = Table(Session(altered(Dice, counts_as_patience=True)(5), seed=1))
    table.finish()
    assert table.session.outcome().winners
    with pytest.raises(IllegalMoveError, match="only a patience"):
        hearts().finish()


def test_describe_gives_what_a_menu_needs():
    about = json.loads(json.dumps(describe(HEARTS)))
    assert (about["players"], about["usual_bot"], about["is_patience"]) == (4, "careful", False)
    assert about["rules"].startswith(f"{about['summary']}\n\n")
    assert [
        (option["name"], option["value"], option["choices"]) for option in about["options"]
    ] == [
        ("target", "1", None),
        ("first_pass", "left", ["left", "right", "across", "none"]),
        ("players", "4", ["3", "4", "5"]),
        ("jack_of_diamonds", "false", ["false", "true"]),
        ("queen_breaks_hearts", "false", ["false", "true"]),
    ]
    found = [describe(load_game(name)) for name in ("golf", "one-pile", "blackjack")]
    assert [(each["is_patience"], each["has_numbered_deals"]) for each in found] == [
        (True, True),
        (True, False),
        (False, False),
    ]


def test_news_follows_an_undo_and_another_move():
    table = hearts()
    seat = table.seat(0)
    seat.play("qs ks")
    assert seat.news(1) == ["You choose to pass KS."]
    table.undo(), seat.play("qh")
    assert (seat.news(), seat.news(9)) == (["You choose to pass QS.", "You choose to pass QH."], [])
    seat.play("ks")
    assert table.seat(2).news() == table.news() == ["Seat 0 chooses cards to pass."]


@pytest.mark.parametrize("how", [{"seed": 1}, {"rng": random.Random(1)}], ids=["seed", "rng"])
def test_redo_is_stored_with_the_chance_that_it_drew(how, install):
    install(dice="toys:Dice")
    table = Table(Session(Dice(), **how))
    for move in ["d20", "shuffle", "d20"] * 4:
        table.seat(0).play(move)
    end = table.session.state
    table.rewind(2)
    restored = Table.from_json(Table.from_json(table.to_json()).to_json())
    assert everything(restored) == everything(table)
    while restored.can_redo:
        restored.redo()
    assert restored.session.state == end


def test_a_stored_redo_is_dropped_if_the_game_went_on_without_its_table():
    table = hearts()
    table.seat(0).play("qs ks"), table.undo()
    session = Session.from_json(table.to_json())
    session.play("pass QH")
    assert not Table.from_json(session.to_json()).can_redo


def test_storing_changes_nothing():
    table = hearts()
    table.rename(0, "Ada"), table.to_json()
    assert table.session.tags == {}


@pytest.mark.parametrize("tag", ["table.names", "table.pending"])
@pytest.mark.parametrize("text", ["{", "7", '["a", 1]'])
def test_a_tables_tag_that_makes_no_sense_is_refused(tag, text):
    session = Session(HEARTS)
    session.tags[tag] = text
    with pytest.raises(EditedSaveError, match="tags have been edited"):
        Table(session)


def test_can_undo_looks_at_each_automatic_move_once(monkeypatch):
    table, looked_at = Table(Session(load_game("clock"), seed=1)), []
    table.forced_moves = True
    monkeypatch.setattr(table._state, "awaits_person", looked_at.append)
    while table.advance(1):
        assert not table.can_undo
    assert len(looked_at) == len(table.session.history)
    monkeypatch.undo()
    table.forced_moves = False
    assert table.can_undo
