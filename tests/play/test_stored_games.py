"""Every game, table and link that a release stored opens whole. See stored_games.py."""

import json

import pytest

from cardkit import Session, Table
from cardkit.web import create_app
from programs import DATA, ROOT
from serving import Player, serving
from stored_games import EXAMPLES, behaviour, redone, seat_facts, table_facts


def stored(kind):
    return [
        pytest.param(row, id=f"{file.stem}-{row['name'].replace(' ', '-')}")
        for file in sorted(DATA.glob(f"saves/*-{kind}.jsonl"))
        for row in map(json.loads, file.read_text().splitlines())
    ]


@pytest.fixture(autouse=True)
def examples(install, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    install("examples", **EXAMPLES)


def assert_behaves_as_it_did(session, row):
    assert list(map(str, session.history)) == row["save"]["moves"]
    now = behaviour(session)
    # Item n is the turn after n moves: the seat, how many moves it has, and a hash of them.
    assert now.pop("turns").split() == row["turns"].split()
    assert now == {key: row[key] for key in now}


def holds(now, then):
    """Say whether a seat is told all that it was. Later releases tell it more."""
    return {key: now[key] for key in then} == then


@pytest.mark.parametrize("row", stored("games"))
def test_a_stored_game_opens_and_saves_again(row):
    session = Session.from_json(Session.from_json(json.dumps(row["save"])).to_json())
    assert (session.tags, session.seed) == ({"player": "Zoë"}, row["save"]["seed"])
    assert_behaves_as_it_did(session, row)


@pytest.mark.parametrize("row", stored("tables"))
def test_a_stored_table_opens_and_saves_again(row):
    table = Table.from_json(Table.from_json(json.dumps(row["save"])).to_json())
    now, then = table_facts(table), dict(row["table"])
    for seat, stored_seat in zip(now.pop("seats"), then.pop("seats"), strict=True):
        assert holds(seat, stored_seat), (seat, stored_seat)
    assert now == then
    assert redone(table.session) == row["redone"]
    moves = row["save"]["moves"] + row["redone"]
    assert_behaves_as_it_did(table.session, row | {"save": {"moves": moves}})


def test_every_stored_link_opens_its_seat(tmp_path):
    rows = [param.values[0] for param in stored("links")]
    assert len(rows) >= 8
    for row in rows:
        name = next(iter(row["links"])).partition(".")[0]
        (tmp_path / f"{name}.json").write_text(json.dumps(row["save"]))
    with serving(create_app(tmp_path, pace=0)) as site:
        for row in rows:
            for key, then in row["links"].items():
                view = Player(site, key).view
                assert "error" not in view, (row["name"], view)
                assert holds(seat_facts(view), then), (seat_facts(view), then)
                assert view["names"] == row["names"]
