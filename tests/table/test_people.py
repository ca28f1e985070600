"""Names, takeovers and resignations."""

import json

import pytest

from cardkit import ArgumentError, IllegalMoveError, Session, Table, load_game
from table_toys import Sealed
from toys import HOSTILE, Duel, altered


def named(*names):
    table = Table(Session(Sealed(), seed=1), ["human", "first"])
    for seat, name in enumerate(names):
        table.rename(seat, name)
    return table


def euchre():
    return Table(Session(load_game("euchre"), seed=1), ["human", "careful", "human", "careful"])


def test_names_replace_seats_in_all_that_a_player_reads():
    table = named("Ada", "Bo", "Cy")
    seat, texts = table.seat(0), []
    while seat.legal_moves():
        texts += [json.dumps(seat.as_dict()), str(seat), seat.picture()]
        seat.play(seat.legal_moves()[0]), table.advance()
    seen = seat.as_dict()
    assert "eat 0" not in (text := " ".join([*texts, json.dumps(seen), table.ending()]))
    assert "eat 1" not in text
    assert "eat 2" not in text
    assert (seen["news"][-1], seen["ending"]) == ("Cy: moved", "Cy bid last.")
    assert seen["outcome"]["text"].splitlines()[1] == "Cy bid last."
    assert seen["moments"][0]["text"] == "Ada and the rest show their bids."


def test_a_name_is_put_in_once_and_stays_text():
    table = named("Seat 1's", r"\1 <b>", HOSTILE[-20:])
    seen = table.seat(0).as_dict()
    assert (seen["captions"], seen["prompt"]) == (["Seat 1's bids first."], r"Outbid \1 <b>.")
    assert table.names[2].isprintable()
    assert "<script>" not in table.seat(0).picture()


def test_a_new_name_shows_in_older_news_and_in_refusals():
    table = named()
    table.seat(0).play(table.seat(0).legal_moves()[0])
    assert table.news() == ["Seat 0: moved"]
    table.rename(0, " Ada  L "), table.rename(1, "Bo")
    assert table.news() == ["Ada L: moved"]
    with pytest.raises(IllegalMoveError, match="it is Bo's turn"):
        table.seat(0).play("bid")


@pytest.mark.parametrize(("seat", "name"), [(3, "Ada"), (0, "A" * 25), (0, None)])
def test_a_bad_name_is_refused(seat, name):
    with pytest.raises(ArgumentError):
        named().rename(seat, name)


@pytest.mark.parametrize(
    "name",
    ["Bo", " bO", "B\u200bo", "B\u200do", "\uff22o", "you", "Seat 2", "First", "\u200b", "\u3164"],
)
def test_a_name_must_tell_its_player_from_the_others(name):
    table = named("Ada", "Bo")
    with pytest.raises(ArgumentError, match=r"called|can be seen"):
        table.rename(0, name)
    assert table.names == ("Ada", "Bo", "")


def test_a_name_loses_what_would_change_the_text_round_it_and_nothing_else():
    assert named("\u202eAda", "\u0301B\u2067o\u2028\ud800", "C\x1by").names == ("Ada", "Bo", "C y")
    names = "علی\u200cرضا", "ป่า", "ป้า"
    assert named(*names).names == names


def test_an_old_table_whose_names_would_now_be_refused_opens():
    session = Session(Sealed())
    session.tags["table.names"] = json.dumps(["Ann", "Ann", "\u202eYou"])
    assert Table(session).names == ("Ann", "Ann", "You")


def test_a_bot_takes_a_seat_over_and_gives_it_back():
    table = euchre()
    table.rename(0, "Ada"), table.reseat(0, "careful")
    with pytest.raises(IllegalMoveError, match="a bot plays this seat"):
        table.seat(0).play("pass")
    table = Table.from_json(table.to_json())
    assert (table.advance(1), table.names[0]) == (1, "Ada")
    table.reseat(0, "human"), table.reseat(2, "careful"), table.advance()
    assert table.seat(0).legal_moves()
    with pytest.raises(ArgumentError, match="cannot take a seat"):
        table.reseat(0, "nobody")


def test_a_bot_that_has_thought_does_not_think_again_or_move_for_a_person():
    asked = []
    table = Table(Session(Duel(), seed=1), [lambda turn: asked.append(1) or turn.moves[0], "human"])
    table.think(), table.think()
    assert (len(asked), table.revision, table.advance(), len(asked)) == (1, 0, 1, 1)
    table.seat(1).play(table.seat(1).legal_moves()[0]), table.think(), table.reseat(0, "human")
    assert table.advance() == 0


def test_a_resignation_ends_play_and_is_stored_beside_an_unfinished_game():
    table = euchre()
    table.rename(2, "Ada"), table.seat(0).play("pass")
    shown = table.revision
    table.resign(2)
    for ended in table, Table.from_json(table.to_json()):
        seen = ended.seat(0).as_dict()
        assert (seen["stopped"], seen["to_move"], seen["moves"]) == ({"seat": 2}, None, [])
        assert (seen["outcome"]["winners"], seen["revision"] > shown) == ([1, 3], True)
        assert ended.ending().endswith("won.\nAda resigned.")
        assert (ended.advance(), ended.session.outcome()) == (0, None)
        for call in ended.close, ended.seat(1).hint, lambda: ended.seat(1).play("pass"):  # noqa: B023
            with pytest.raises(IllegalMoveError, match="the game is over"):
                call()
    assert json.loads(table.to_json())["format_version"] == 1
    table.undo()
    assert (table.ending(), table.seat(0).to_move) == (None, 0)


def test_no_one_wins_when_a_table_is_closed_or_one_of_three_resigns():
    closed, resigned = euchre(), named()
    closed.close(), resigned.resign(0)
    outcomes = [table.seat(0).as_dict()["outcome"] for table in (closed, resigned)]
    assert [(outcome["winners"], outcome["text"]) for outcome in outcomes] == [
        ([], "The table was closed before the game ended."),
        ([], "You resigned."),
    ]


def test_a_block_that_fails_takes_back_what_people_did():
    table = euchre()
    before = table.to_json()
    with pytest.raises(OSError, match="full"), table.all_or_nothing():  # noqa: PT012
        table.rename(0, "Ada"), table.reseat(2, "careful"), table.resign(0)
        raise OSError("the disk is full")
    assert table.to_json() == before


def test_a_persons_partner_is_the_expert_unless_the_seats_are_given():
    game = altered(Sealed, teams=((0, 2), (1,)), bots={"expert": lambda turn: turn.moves[0]})()
    assert Table(Session(game)).seats == ("human", "random", "expert")
    assert Table(Session(game), ["human", "first"]).seats == ("human", "first", "first")
