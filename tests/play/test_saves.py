import json
import os
import random

import pytest

import toys
from cardkit import (
    DamagedSaveError,
    EditedSaveError,
    IllegalMoveError,
    MissingGameError,
    NewerSaveError,
    RulesChangedError,
    RulesError,
    SaveError,
    SaveFileError,
    Session,
    load_game,
)
from programs import DATA
from toys import Dice, Fussy, Speed, altered


@pytest.fixture
def path(tmp_path, install):
    """A file that holds three moves of Dice."""
    install(dice="toys:Dice", fussy="toys:Fussy")
    session = Session(Dice(), seed=1)
    for move in "d6", "shuffle", "d20":
        session.play(move)
    session.save(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("name", "moves", "scores"),
    [
        ("black-hole", 11, (40,)),
        ("blackjack", 24, (-25,)),
        ("clock", 35, (11,)),
        ("crazy-eights", 89, (0, 24, 13, 32)),
        ("golf", 36, (15,)),
        ("hearts", 244, (22, 24, 37, 21)),
        ("klondike", 137, (0,)),
        ("one-pile", 13, (2,)),
        ("euchre", 48, (0, 3, 0, 3)),
        ("forty-thieves", 405, (79,)),
        ("holdem", 24, (-1, -200, 203, -2)),
        ("pyramid", 44, (6,)),
        ("scorpion", 57, (0,)),
        ("simple-simon", 300, (52,)),
        ("spider", 116, (0,)),
        ("spiderette", 324, (52,)),
        ("tri-peaks", 40, (0,)),
        ("yukon", 321, (46,)),
        ("cheat", 116, (0, 23, 17, 12)),
        ("cribbage", 80, (92, 121)),
        ("gin-rummy", 179, (104, 85)),
    ],
)
def test_version_1_files_open_whole(name, moves, scores, tmp_path):
    file = DATA / f"saves/{name}-v1.json"
    session = Session.load(file)
    assert (session.game.name, len(session.history)) == (name, moves)
    assert session.outcome().scores == scores
    session.save(tmp_path / "again.json")
    new, old = json.loads((tmp_path / "again.json").read_text()), json.loads(file.read_text())
    assert new["options"].items() >= old.pop("options").items()
    assert new.items() >= (old | {"checksum": new["checksum"]}).items()


@pytest.mark.parametrize(
    "how", [{"seed": 2**64 - 1, "game_number": 9}, {"rng": random.SystemRandom()}]
)
def test_a_game_on_any_generator_loads_exactly(path, how):
    session = Session(Dice(), **how)
    session.tags["player"] = "Zoë"
    for _ in range(30):
        session.play_bot()
    session.undo()
    session.save(path, replace=True)
    loaded = Session.load(path)
    for name in "state", "history", "seed", "game_number", "deck", "tags":
        assert getattr(loaded, name) == getattr(session, name)
    assert loaded.play_bot() in session.legal_moves()


def test_a_seeded_game_goes_on_as_if_it_had_never_been_saved(path):
    loaded, straight = Session.load(path), Session(Dice(), seed=1)
    for move in loaded.history:
        straight.play(move)
    for _ in range(20):
        assert (loaded.play_bot(), loaded.state) == (straight.play_bot(), straight.state)


def test_a_dataclass_game_keeps_its_options(path, install):
    install("more", standard="toys:Standard")
    Session(load_game("standard", steps="5")).save(path, replace=True)
    assert Session.load(path).game == toys.Standard(5)


def test_every_option_is_saved(path):
    game = Fussy(speed=Speed.VERY_FAST, cap=2, label="none")
    Session(game).save(path, replace=True)
    assert len(json.loads(path.read_text())["options"]) == 9
    assert Session.load(path).game == game


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_was_only_reformatted_opens(path, encoding):
    text = json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True)
    path.write_text(text, encoding, newline="\r\n")
    assert Session.load(path).history == ("d6", "shuffle", "d20")


def test_a_file_cut_at_any_point_is_called_truncated(path):
    data = path.read_bytes().strip()
    for end in range(1, len(data)):
        path.write_bytes(data[:end])
        with pytest.raises(DamagedSaveError, match=r"game\.json: it is truncated"):
            Session.load(path)


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"{}", b"\x80\x04pickle", b"[" * 100_000, b" " * 10_000_001], ids=len
)
def test_another_kind_of_file_is_refused(path, data):
    path.write_bytes(data)
    with pytest.raises(DamagedSaveError, match=r"empty|not a game saved|over 10 MB"):
        Session.load(path)


@pytest.mark.parametrize(
    ("edit", "error", "message"),
    [
        ({"format_version": 3, "moves": None}, NewerSaveError, "version 3.*upgrade"),
        ({"format_version": 2}, EditedSaveError, "'board' is missing"),
        ({"game": "os:system"}, MissingGameError, "no game 'os:system'"),
        ({"rules_version": 2}, RulesChangedError, "version 2 of the rules of dice"),
        ({"moves": ["d6", "d7"]}, EditedSaveError, "at move 2, 'd7' is not a legal move"),
        ({"moves": ["d6", "d7"]}, IllegalMoveError, "edited"),
        ({"moves": ["d6"]}, EditedSaveError, "chance that the rules never ask for"),
        ({"chance": []}, EditedSaveError, "chance that was not saved"),
        ({"chance": [[8, 8]]}, EditedSaveError, "'chance' cannot be"),
        ({"deck": list("abcdefgz")}, EditedSaveError, "missing: h; extra: z"),
        ({"deck": list("abcdefgh")}, EditedSaveError, "checksum"),
        ({"options": {"cheat": 1}}, EditedSaveError, "no option 'cheat'"),
        ({"seed": -1}, EditedSaveError, "seed must be"),
    ],
)
def test_each_fault_has_its_own_error(path, edit, error, message):
    path.write_text(json.dumps(json.loads(path.read_text()) | edit))
    with pytest.raises(error, match=message):
        Session.load(path)


def test_no_field_can_be_dropped_or_replaced_unnoticed(path):
    fields = json.loads(path.read_text())
    for name in fields:
        edits = [fields | {name: junk} for junk in (True, 1.5, "x", [[]], {"a": {}})]
        for edited in [*edits, {key: fields[key] for key in fields if key != name}]:
            path.write_text(json.dumps(edited))
            with pytest.raises(SaveError):
                Session.load(path)


def test_rules_that_changed_are_told_from_an_edit(path, monkeypatch):
    monkeypatch.setattr(toys, "Dice", altered(Dice, rules_version=2))
    with pytest.raises(RulesChangedError, match="installed rules are version 2"):
        Session.load(path)
    monkeypatch.setattr(toys, "Dice", altered(Dice, {"legal_moves": lambda self: ["d4"]}))
    with pytest.raises(RulesChangedError, match="though their version has not"):
        Session.load(path)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch, step):
    def fail(*args):
        raise OSError(28, "No space left on device")

    before, session = path.read_bytes(), Session(load_game("clock"))
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(SaveFileError, match=r"game\.json: No space left"):
        session.save(path, replace=True)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    ("game", "tags"),
    [
        (Fussy(odds=1j), {}),
        (toys.Plain(steps=5), {}),
        (Fussy(), {"score": 1}),
        (Fussy(), {"long": "x" * 10_000_000}),
        (altered(Dice, deck=lambda self: toys.Deck([*range(8), "1"]))(), {}),
    ],
)
def test_a_game_that_would_not_load_is_not_saved(path, game, tags):
    before, session = path.read_bytes(), Session(game)
    session.tags = tags
    with pytest.raises(SaveError, match="cannot save"):
        session.save(path, replace=True)
    assert path.read_bytes() == before


def test_a_game_whose_version_is_no_number_is_refused_before_it_is_played():
    with pytest.raises(RulesError, match="rules_version"):
        Session(altered(Dice, rules_version="2")())


def test_saving_follows_a_link(path):
    link = path.with_name("link.json")
    link.symlink_to(path)
    Session(load_game("clock")).save(link, replace=True)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert Session.load(path).game.name == "clock"


def test_a_path_that_is_no_file_is_refused(tmp_path):
    for wrong in tmp_path, tmp_path / "missing/game.json":
        with pytest.raises(SaveFileError, match="cannot save to"):
            Session(Dice()).save(wrong)
        with pytest.raises(SaveFileError, match="cannot open"):
            Session.load(wrong)


def test_a_game_goes_to_a_string_and_back(path):
    session = Session.load(path)
    assert session.to_json() == path.read_text()
    assert Session.from_json(session.to_json()).state == session.state
    with pytest.raises(DamagedSaveError, match="truncated"):
        Session.from_json(session.to_json()[:-5])


def test_the_version_is_checked_before_the_options(path, monkeypatch):
    monkeypatch.setattr(toys, "Dice", altered(toys.Maze, name="dice", rules_version=2))
    with pytest.raises(RulesChangedError, match="installed rules are version 2"):
        Session.load(path)


@pytest.mark.parametrize("edit", [{"moves": ["A♠ " * 600_000]}, {"deck": ["x" * 9_000_000]}])
def test_a_huge_move_or_card_is_refused_in_few_words_and_unparsed(path, edit, monkeypatch):
    path.write_text(json.dumps(json.loads(path.read_text()) | edit))
    monkeypatch.delattr("cardkit._notation.card_text._Reader.scan")
    with pytest.raises(EditedSaveError) as refusal:
        Session.load(path)
    assert len(str(refusal.value)) < 500
